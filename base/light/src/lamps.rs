//! The light that comes straight from lamps.

use crate::lattice::{Lattice, cells, index_in};
use crate::level::{Lamp, brightness};
use crate::tracer::Tracer;
use glam::{IVec3, Vec3};

/// The cells along each side of the grid by which lamps are found.
const CELLS: i32 = 16;
/// Less light than this is not worth a ray.
const FAINT: f32 = 0.004;
/// Only the brightest of the lamps in reach of a point count, which bounds the time.
const MOST_AT_ONCE: usize = 32;
/// A face this near to a lamp is its housing, and casts no shadow.
const HOUSING_M: f32 = 0.2;
/// The share of its light that a lamp gives to a surface that it only grazes.
const GRAZING: f32 = 0.3;

/// The light of a lamp at `place` if nothing is between them, and the way to the lamp.
fn beam(lamp: &Lamp, place: Vec3) -> Option<(Vec3, Vec3)> {
    let offset = lamp.place - place;
    if offset.length_squared() >= lamp.radius * lamp.radius {
        return None;
    }
    let (way, distance) = offset.normalize_and_length();
    let within = lamp.cone.map_or(1.0, |cone| {
        ((-way.dot(cone.axis) - cone.outer) / (cone.inner - cone.outer).max(0.02)).clamp(0.0, 1.0)
    });
    let light = lamp.colour * (1.0 - distance / lamp.radius).powi(2) * within;
    (brightness(light) > FAINT).then_some((light, way))
}

fn reaches(tracer: &Tracer, lamp: &Lamp, place: Vec3) -> bool {
    tracer.is_clear(place, lamp.place.move_towards(place, HOUSING_M))
}

/// The share of the light from `way` that a surface takes.
pub fn slant(normal: Vec3, way: Vec3) -> f32 {
    let cosine = normal.dot(way).max(0.0);
    GRAZING * (cosine * 10.0).min(1.0) + (1.0 - GRAZING) * cosine
}

/// The light of one lamp on a surface.
pub fn light_of(tracer: &Tracer, lamp: &Lamp, place: Vec3, normal: Vec3) -> Vec3 {
    let beam = beam(lamp, place).filter(|_| reaches(tracer, lamp, place));
    beam.map_or(Vec3::ZERO, |(light, way)| light * slant(normal, way))
}

/// Lamps, sorted into a grid by where they reach.
pub struct Lamps {
    all: Vec<Lamp>,
    origin: Vec3,
    cell: Vec3,
    cells: Vec<Vec<u32>>,
}

impl Lamps {
    pub fn new(all: Vec<Lamp>, lattice: &Lattice) -> Self {
        let size = lattice.place_of(lattice.bricks * crate::lattice::BRICK) - lattice.origin;
        let (origin, cell) = (lattice.origin, size / CELLS as f32);
        let in_reach = |at: IVec3| {
            let low = origin + at.as_vec3() * cell;
            let is_near =
                |lamp: &Lamp| lamp.place.clamp(low, low + cell).distance(lamp.place) < lamp.radius;
            (0..).zip(&all).filter(|(_, lamp)| is_near(lamp)).map(|(index, _)| index).collect()
        };
        Self { cells: cells(IVec3::splat(CELLS)).map(in_reach).collect(), all, origin, cell }
    }

    /// Tells `take` the light of each lamp that reaches `place`, and the way to it. With a `normal`,
    /// the lamps behind that surface are left out.
    pub fn each_at(
        &self,
        tracer: &Tracer,
        place: Vec3,
        normal: Vec3,
        mut take: impl FnMut(Vec3, Vec3),
    ) {
        let at = ((place - self.origin) / self.cell).as_ivec3();
        let at = at.clamp(IVec3::ZERO, IVec3::splat(CELLS - 1));
        let near = self.cells[index_in(IVec3::splat(CELLS), at)].iter();
        let near = near.map(|&index| &self.all[index as usize]);
        let beams = near.filter_map(|lamp| Some((lamp, beam(lamp, place)?)));
        let mut beams: Vec<_> = beams.filter(|(_, (_, way))| way.dot(normal) >= 0.0).collect();
        if beams.len() > MOST_AT_ONCE {
            beams.sort_by(|(_, a), (_, b)| brightness(b.0).total_cmp(&brightness(a.0)));
        }
        for (lamp, (light, way)) in beams.into_iter().take(MOST_AT_ONCE) {
            if reaches(tracer, lamp, place) {
                take(light, way);
            }
        }
    }

    /// The light of all the lamps on a surface.
    pub fn on(&self, tracer: &Tracer, place: Vec3, normal: Vec3) -> Vec3 {
        let mut sum = Vec3::ZERO;
        self.each_at(tracer, place, normal, |light, way| sum += light * slant(normal, way));
        sum
    }
}
