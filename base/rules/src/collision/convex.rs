//! Convex solids as sets of planes, and the sweep of a box or a ray against one.

use super::{Bounds, Triangle};
use glam::{Vec3, Vec4};

/// The gap, in metres, that a stopped box leaves to a surface.
///
/// A sweep counts as a hit only if it would come within a quarter of this. A body that slides
/// along one piece therefore passes the edge of the next without touching it, rounding and all.
pub const SKIN: f32 = 1.0 / 128.0;
const TOUCH: f32 = SKIN / 4.0;

/// The place where a moving box or a ray meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How much of the motion was free, from 0 to 1.
    pub fraction: f32,
    /// The unit vector that points out of the surface that was met.
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Plane {
    normal: Vec3,
    offset: f32,
}

const LANES: usize = 4;

/// Four of a solid's planes, which one SIMD instruction tests together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Planes {
    /// The three axes of the normals.
    normals: [Vec4; 3],
    offsets: Vec4,
}

impl Planes {
    /// The last of `planes` also fills the lanes that are left over, which changes no answer.
    fn of(planes: &[Plane]) -> Self {
        let lanes = |part: &dyn Fn(&Plane) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| part(&planes[lane.min(planes.len() - 1)])))
        };
        let normals = [0, 1, 2].map(|axis| lanes(&|plane| plane.normal[axis]));
        Self { normals, offsets: lanes(&|plane| plane.offset) }
    }

    #[inline]
    fn along(&self, vector: Vec3) -> Vec4 {
        let [x, y, z] = self.normals;
        x * vector.x + y * vector.y + z * vector.z
    }

    #[inline]
    fn gaps_to(&self, Bounds { centre, half }: Bounds) -> Vec4 {
        let [x, y, z] = self.normals;
        self.along(centre) - self.offsets - (x.abs() * half.x + y.abs() * half.y + z.abs() * half.z)
    }
}

/// The greatest of the numbers that a solid's planes have given so far, lane by lane.
struct Greatest {
    values: Vec4,
    /// The place among the solid's planes of the one that gave each.
    places: Vec4,
    next_places: Vec4,
}

impl Greatest {
    #[inline]
    fn above(least: f32) -> Self {
        let next_places = Vec4::new(0.0, 1.0, 2.0, 3.0);
        Self { values: Vec4::splat(least), places: Vec4::ZERO, next_places }
    }

    #[inline]
    fn add(&mut self, values: Vec4) {
        let is_greater = values.cmpgt(self.values);
        self.values = Vec4::select(is_greater, values, self.values);
        self.places = Vec4::select(is_greater, self.next_places, self.places);
        self.next_places += LANES as f32;
    }

    #[inline]
    fn value(&self) -> f32 {
        self.values.max_element()
    }

    /// The normal of the first plane that gave it.
    #[inline]
    fn normal(&self, solid: &[Planes]) -> Vec3 {
        let is_greatest = self.values.cmpeq(Vec4::splat(self.value()));
        let place = Vec4::select(is_greatest, self.places, Vec4::MAX).min_element() as usize;
        let normal = |planes: &Planes| planes.normals.map(|axis| axis.to_array()[place % LANES]);
        solid.get(place / LANES).map_or(Vec3::Y, |planes| normal(planes).into())
    }
}

const AXES: [Vec3; 6] = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

pub(super) fn box_planes(bounds: Bounds) -> [Planes; 2] {
    let planes = AXES.map(|normal| Plane {
        normal,
        offset: normal.dot(bounds.centre) + normal.abs().dot(bounds.half),
    });
    [Planes::of(&planes[..LANES]), Planes::of(&planes[LANES..])]
}

pub(super) fn normal_of([a, b, c]: &Triangle) -> Vec3 {
    (*b - *a).cross(*c - *a).normalize_or_zero()
}

/// Every plane that can separate a box from the hull of `triangles`: its faces, the box's faces,
/// and those along an edge of each. Without the last two kinds, sharp corners would reach too far.
pub(super) fn planes_around(triangles: &[Triangle]) -> Vec<Planes> {
    let mut planes: Vec<Plane> = Vec::new();
    let mut add = |direction: Vec3, through: &[Vec3]| {
        let Some(normal) = direction.try_normalize() else { return };
        if planes.iter().any(|known| known.normal.dot(normal) > 0.99999) {
            return;
        }
        let offset =
            triangles.as_flattened().iter().map(|p| p.dot(normal)).fold(f32::MIN, f32::max);
        if through.iter().all(|point| point.dot(normal) > offset - 1e-3) {
            planes.push(Plane { normal, offset });
        }
    };
    for triangle in triangles {
        add(normal_of(triangle), &[]);
    }
    if let [sheet] = triangles {
        let normal = normal_of(sheet);
        add(-normal, &[]);
        for [from, to] in edges(sheet) {
            add((to - from).cross(normal), &[]);
        }
    }
    for axis in AXES {
        add(axis, &[]);
    }
    for [from, to] in triangles.iter().flat_map(edges) {
        let along = (to - from).normalize_or_zero();
        let across = AXES.into_iter().map(|axis| along.cross(axis));
        for normal in across.filter(|normal| normal.length_squared() > 1e-6) {
            add(normal, &[from, to]);
        }
    }
    planes.chunks(LANES).map(Planes::of).collect()
}

fn edges(&[a, b, c]: &Triangle) -> impl Iterator<Item = [Vec3; 2]> {
    [[a, b], [b, c], [c, a]].into_iter()
}

#[inline]
fn gaps(solid: &[Planes], mover: Bounds) -> Greatest {
    let mut widest = Greatest::above(f32::MIN);
    solid.iter().for_each(|planes| widest.add(planes.gaps_to(mover)));
    widest
}

/// The gap between the solid and `mover`, negative if they overlap.
#[inline]
pub(super) fn gap(solid: &[Planes], mover: Bounds) -> f32 {
    gaps(solid, mover).value()
}

/// The direction of the shortest way for `mover` out of the solid.
pub(super) fn outwards(solid: &[Planes], mover: Bounds) -> Vec3 {
    gaps(solid, mover).normal(solid)
}

#[inline]
pub(super) fn sweep(solid: &[Planes], mover: Bounds, motion: Vec3) -> Option<Hit> {
    let entry = clip(solid, motion, |planes| planes.gaps_to(mover) - TOUCH)?;
    // A box that starts inside may leave or slide, but not go deeper.
    if entry.value() < 0.0 {
        let normal = outwards(solid, mover);
        return (normal.dot(motion) < -1e-5).then_some(Hit { fraction: 0.0, normal });
    }
    let normal = entry.normal(solid);
    let approach = -normal.dot(motion);
    Some(Hit { fraction: (entry.value() - (SKIN - TOUCH) / approach).max(0.0), normal })
}

#[inline]
fn clip_line(solid: &[Planes], from: Vec3, motion: Vec3) -> Option<Greatest> {
    // A hair of thickness closes the cracks between the triangles of a mesh.
    clip(solid, motion, |planes| planes.along(from) - planes.offsets - 1e-4)
}

pub(super) fn cast(solid: &[Planes], from: Vec3, motion: Vec3) -> Option<Hit> {
    let entry = clip_line(solid, from, motion)?;
    Some(match entry.value() < 0.0 {
        true => Hit { fraction: 0.0, normal: -motion.normalize_or(Vec3::Y) },
        false => Hit { fraction: entry.value(), normal: entry.normal(solid) },
    })
}

/// Whether [`cast`] would find a hit.
#[inline]
pub(super) fn blocks(solid: &[Planes], from: Vec3, motion: Vec3) -> bool {
    clip_line(solid, from, motion).is_some()
}

/// The share of `motion` after which it enters the solid, if it does. That is negative if it starts
/// inside.
#[inline]
fn clip(solid: &[Planes], motion: Vec3, gaps: impl Fn(&Planes) -> Vec4) -> Option<Greatest> {
    let (mut entry, mut exits, mut misses) = (Greatest::above(-1.0), Vec4::ONE, 0);
    for (index, planes) in solid.iter().enumerate() {
        let start = gaps(planes);
        let end = start + planes.along(motion);
        let (starts_outside, ends_outside) = (start.cmpgt(Vec4::ZERO), end.cmpgt(Vec4::ZERO));
        let shares = start / (start - end);
        misses |= (starts_outside & ends_outside).bitmask();
        entry.add(Vec4::select(starts_outside, shares, Vec4::NEG_ONE));
        exits = Vec4::select(ends_outside, shares, Vec4::ONE).min(exits);
        // Most solids are boxes, for which leaving early costs more in missed branches than it saves.
        if index > 1 && misses != 0 {
            return None;
        }
    }
    ((misses == 0) & (entry.value() <= exits.min_element())).then_some(entry)
}
