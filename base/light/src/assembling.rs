//! Packs the samples and the probes into the two textures of a [`Volume`].

use crate::lattice::{BRICK, FACINGS, Lattice, axes_across, cells, index_in, weights};
use crate::probes::Probe;
use crate::samples::Samples;
use crate::shading::Shading;
use crate::tracer::Tracer;
use crate::volume::{Volume, packed};
use glam::{IVec3, Vec3, Vec4};
use rayon::prelude::*;

/// A brick keeps the nodes on all its sides, so that it can be filtered by itself.
const NODES: IVec3 = IVec3::splat(BRICK + 1);
/// It is filled from the samples up to one node beyond those.
const PADDED: IVec3 = IVec3::splat(BRICK + 3);
const HALVES: IVec3 = IVec3::splat(3);
/// A sloping surface also gives its light to each facing that has this much of its normal. The
/// shader ignores any facing with less than 0.3.
const LEANING: f32 = 0.15;
const TALLEST_ATLAS: i32 = 2048;

struct Assembler<'a> {
    tracer: &'a Tracer<'a>,
    samples: &'a Samples,
    shading: &'a Shading<'a>,
    probes: &'a [Probe],
    /// The light of each sample, as the volume keeps it.
    light: Vec<Vec4>,
}

/// The bricks that have `node` among their own, or at most `margin` nodes outside.
fn bricks_round(lattice: &Lattice, node: IVec3, margin: i32) -> impl Iterator<Item = usize> {
    let (size, brick) = (lattice.bricks, IVec3::splat(BRICK));
    let low = (node - margin - 1).div_euclid(brick).max(IVec3::ZERO);
    let high = (node + margin).div_euclid(brick).min(size - 1);
    cells(high - low + 1).map(move |at| index_in(size, low + at))
}

fn bytes(light: Vec4) -> [u8; 4] {
    (light * 255.0 + 0.5).to_array().map(|part| part as u8)
}

impl Assembler<'_> {
    /// The light in the air at every other node of a brick, from the probes that can see the node.
    fn air_in(&self, brick: IVec3) -> Vec<[Vec4; 6]> {
        let lattice = &self.samples.lattice;
        let air_at = |half: IVec3| {
            let place = lattice.place_of(brick * BRICK + half * BRICK / 2);
            let (mut sides, mut total, mut is_free) = ([Vec4::ZERO; 6], 0.0, false);
            let is_corner = half % 2 == IVec3::ZERO;
            for (corner, weight) in weights(half.as_vec3() / 2.0) {
                let probe = &self.probes[index_in(lattice.bricks + 1, brick + corner)];
                let sees =
                    !is_corner && probe.place.is_some_and(|it| self.tracer.is_clear(it, place));
                let weight = weight * if sees { 1.0 } else { 0.001 };
                for (side, light) in sides.iter_mut().zip(probe.sides) {
                    *side += light * weight;
                }
                total += weight;
                is_free |= sees;
            }
            let sun = is_free.then(|| self.shading.sun_at(place, Vec3::ZERO));
            sides.map(|side| side / total).map(|side| side.with_w(sun.unwrap_or(side.w)))
        };
        cells(HALVES).map(air_at).collect()
    }

    /// The light of the surfaces with one facing, spread to the nodes next to their samples.
    fn surfaces_in(&self, brick: IVec3, near: &[u32], facing: usize) -> Vec<Option<Vec4>> {
        let mut light = Vec::new();
        let mut leanings = [LEANING; (PADDED.x * PADDED.y * PADDED.z) as usize];
        for &index in near {
            let sample = &self.samples.all[index as usize];
            let at = index_in(PADDED, sample.node - brick * BRICK + 1);
            let leaning = sample.normal.dot(FACINGS[facing]);
            if leaning > leanings[at] {
                light.resize(leanings.len(), None);
                light[at] = Some(self.light[index as usize]);
                leanings[at] = leaning;
            }
        }
        let [u, v] = axes_across(facing);
        for axis in [facing / 2, u, v] {
            let (before, stride) = (light.clone(), index_in(PADDED, IVec3::AXES[axis]));
            for (node, (at, own)) in cells(PADDED).zip(light.iter_mut().enumerate()) {
                if own.is_none() && (1..=BRICK + 1).contains(&node[axis]) {
                    // Within a wall, the darker side wins.
                    let sides = [before[at - stride], before[at + stride]].into_iter().flatten();
                    *own = sides.min_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
                }
            }
        }
        light
    }

    /// The texels of a brick: all its nodes for one facing, and then for the next.
    fn texels_of(&self, brick: IVec3, near: &[u32], blends: &[Vec<(usize, f32)>]) -> Vec<[u8; 4]> {
        let air = self.air_in(brick);
        let mut texels = Vec::with_capacity(6 * blends.len());
        for (facing, _) in FACINGS.iter().enumerate() {
            let surfaces = self.surfaces_in(brick, near, facing);
            for (node, blend) in cells(NODES).zip(blends) {
                let in_air = || blend.iter().map(|&(half, share)| air[half][facing] * share).sum();
                let on_surface = surfaces.get(index_in(PADDED, node + 1)).copied().flatten();
                texels.push(bytes(on_surface.unwrap_or_else(in_air)));
            }
        }
        texels
    }
}

/// The size of one facing's part of the atlas: the probes, with layers of `count` bricks on top.
fn atlas_part(probes: IVec3, count: i32) -> IVec3 {
    let mut size = probes.max(NODES);
    loop {
        let in_layer = (size.x / NODES.x) * (size.z / NODES.z);
        size.y = probes.y + (count + in_layer - 1) / in_layer * NODES.y;
        if 6 * size.y <= TALLEST_ATLAS {
            return size;
        }
        size += if size.x < size.z { IVec3::X } else { IVec3::Z };
    }
}

pub fn volume(tracer: &Tracer, samples: &Samples, shading: &Shading, probes: &[Probe]) -> Volume {
    let lattice = &samples.lattice;
    let mut near = vec![Vec::new(); lattice.bricks.element_product() as usize];
    let mut is_fine = vec![false; near.len()];
    for (index, sample) in (0..).zip(&samples.all).filter(|(_, sample)| !sample.is_in_crack()) {
        bricks_round(lattice, sample.node, 0).for_each(|brick| is_fine[brick] = true);
        bricks_round(lattice, sample.node, 1).for_each(|brick| near[brick].push(index));
    }
    let fine: Vec<_> =
        cells(lattice.bricks).filter(|&brick| is_fine[index_in(lattice.bricks, brick)]).collect();

    let light = shading.on_surfaces().into_iter().map(packed).collect();
    let assembler = Assembler { tracer, samples, shading, probes, light };
    let blend = |node: IVec3| {
        let shares = weights((node % 2).as_vec3() / 2.0);
        shares.map(|(half, share)| (index_in(HALVES, node / 2 + half), share)).collect()
    };
    let blends: Vec<_> = cells(NODES).map(blend).collect();
    let texels_of = |&brick: &IVec3| {
        assembler.texels_of(brick, &near[index_in(lattice.bricks, brick)], &blends)
    };
    let texels: Vec<_> = fine.par_iter().map(texels_of).collect();

    let corners = lattice.bricks + 1;
    let part = atlas_part(corners, fine.len() as i32);
    let atlas_size = part.with_y(6 * part.y);
    let mut atlas = vec![[0; 4]; atlas_size.element_product() as usize];
    let mut put = |at: IVec3, facing: usize, texel| {
        atlas[index_in(atlas_size, at + IVec3::Y * part.y * facing as i32)] = texel;
    };
    for (corner, probe) in cells(corners).zip(probes) {
        for (facing, side) in probe.sides.into_iter().enumerate() {
            put(corner, facing, bytes(side));
        }
    }
    let entry = |at: IVec3, cells: i32| at.extend(cells).as_u16vec4().to_array();
    let mut index: Vec<_> = cells(lattice.bricks).map(|brick| entry(brick, 1)).collect();
    let slots = cells((part - IVec3::Y * corners.y) / NODES);
    for ((brick, texels), slot) in fine.into_iter().zip(texels).zip(slots) {
        let origin = slot * NODES + IVec3::Y * corners.y;
        index[index_in(lattice.bricks, brick)] = entry(origin, BRICK);
        for (facing, texels) in texels.chunks(blends.len()).enumerate() {
            cells(NODES).zip(texels).for_each(|(node, &texel)| put(origin + node, facing, texel));
        }
    }
    Volume {
        origin: lattice.origin,
        brick_m: lattice.spacing * BRICK as f32,
        bricks: lattice.bricks,
        index: index.into_flattened().into_iter().flat_map(u16::to_le_bytes).collect(),
        atlas_size,
        atlas: atlas.into_flattened(),
        sun: shading.sun,
        sky: shading.sky,
        gain: shading.gain,
    }
}
