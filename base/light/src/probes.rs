//! The light in the air, at the corners of the bricks.

use crate::lattice::{BRICK, FACINGS, Lattice, cells, index_in, sphere};
use crate::samples::{SKY, Samples};
use crate::shading::Shading;
use crate::tracer::{FAR, Tracer};
use crate::volume::packed;
use glam::{IVec3, Vec3, Vec4};
use rayon::prelude::*;
use std::collections::VecDeque;

const RAYS: usize = 40;
/// Probes are taken this many bricks out from a surface. Those further out are copies.
const LAYERS: usize = 3;
/// The metres by which a probe stays clear of the face in its way.
const GAP_M: f32 = 0.25;

#[derive(Clone, Copy, Default)]
pub struct Probe {
    /// The free point near the corner at which the light was taken. A copy has none.
    pub place: Option<Vec3>,
    /// The light for each facing, as the volume keeps it.
    pub sides: [Vec4; 6],
}

fn corners_beside(size: IVec3, corner: IVec3) -> impl Iterator<Item = IVec3> {
    let beside = FACINGS.into_iter().map(move |step| corner + step.as_ivec3());
    beside.filter(move |it| it.cmpge(IVec3::ZERO).all() && it.cmplt(size).all())
}

/// For each corner, the nearest point to it that can be reached from where players go.
fn places(tracer: &Tracer, samples: &Samples, starts: &[Vec3]) -> Vec<Option<Vec3>> {
    let spacing = samples.lattice.spacing * BRICK as f32;
    let (size, corners) = (samples.lattice.bricks + 1, Lattice { spacing, ..samples.lattice });
    let mut places: Vec<Option<Vec3>> = vec![None; size.element_product() as usize];
    let lookouts = samples.all.iter().step_by(3).map(|it| (it.lookout, it.normal * spacing / 3.0));
    let aims = lookouts.chain(starts.iter().map(|&start| (start, Vec3::ZERO)));
    let aims = aims.filter_map(|(from, lean)| Some((from, corners.node_near(from + lean)?)));
    let mut tries: Vec<_> = aims.filter(|(_, corner)| corner.cmplt(size).all()).collect();
    for _ in 0..LAYERS {
        let go =
            |&(from, corner): &(Vec3, IVec3)| tracer.slide(from, corners.place_of(corner), GAP_M);
        let reached: Vec<_> = tries.par_iter().map(go).collect();
        let mut new = Vec::new();
        for ((_, corner), place) in tries.into_iter().zip(reached) {
            let miss = |place: Vec3| place.distance(corners.place_of(corner));
            let known = &mut places[index_in(size, corner)];
            if miss(place) < known.map_or(spacing * 0.9, miss) && known.replace(place).is_none() {
                new.push(corner);
            }
        }
        let onwards = new.into_iter().filter_map(|it| Some((places[index_in(size, it)]?, it)));
        tries = onwards
            .flat_map(|(from, corner)| corners_beside(size, corner).map(move |next| (from, next)))
            .filter(|&(_, next)| places[index_in(size, next)] != Some(corners.place_of(next)))
            .collect();
    }
    places
}

/// A probe for every corner, in the order of [`index_in`].
pub fn bake(tracer: &Tracer, samples: &Samples, shading: &Shading, starts: &[Vec3]) -> Vec<Probe> {
    let ways: Vec<_> = sphere(RAYS).collect();
    let probe_at = |place: Vec3| {
        let mut scattered = [Vec3::ZERO; 6];
        for &way in &ways {
            let hit = tracer.cast(place, way, FAR);
            let seen = hit.map_or(SKY, |hit| samples.at(place + way * hit.distance, hit));
            let light = shading.light_from(seen) * 4.0 / RAYS as f32;
            for (side, facing) in scattered.iter_mut().zip(FACINGS) {
                *side += light * facing.dot(way).max(0.0);
            }
        }
        Probe { place: Some(place), sides: shading.in_air(place, scattered).map(packed) }
    };
    let places = places(tracer, samples, starts).into_par_iter();
    let mut probes: Vec<_> = places.map(|place| place.map(probe_at).unwrap_or_default()).collect();

    let size = samples.lattice.bricks + 1;
    let mut is_set: Vec<_> = probes.iter().map(|probe| probe.place.is_some()).collect();
    let mut pending: VecDeque<_> = cells(size).filter(|&it| is_set[index_in(size, it)]).collect();
    while let Some(corner) = pending.pop_front() {
        for next in corners_beside(size, corner) {
            if !std::mem::replace(&mut is_set[index_in(size, next)], true) {
                probes[index_in(size, next)].sides = probes[index_in(size, corner)].sides;
                pending.push_back(next);
            }
        }
    }
    probes
}
