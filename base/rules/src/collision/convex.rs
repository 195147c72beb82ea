//! Convex solids as sets of planes, and the sweep of a box or a ray against one.

use super::{Bounds, Triangle};
use glam::Vec3;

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
pub(super) struct Plane {
    normal: Vec3,
    offset: f32,
}

impl Plane {
    fn gap_to(&self, mover: Bounds) -> f32 {
        self.normal.dot(mover.centre) - self.offset - self.normal.abs().dot(mover.half)
    }
}

const AXES: [Vec3; 6] = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

pub(super) fn box_planes(bounds: Bounds) -> [Plane; 6] {
    AXES.map(|normal| Plane {
        normal,
        offset: normal.dot(bounds.centre) + normal.abs().dot(bounds.half),
    })
}

pub(super) fn normal_of([a, b, c]: &Triangle) -> Vec3 {
    (*b - *a).cross(*c - *a).normalize_or_zero()
}

/// Every plane that can separate a box from the hull of `triangles`: its faces, the box's faces,
/// and those along an edge of each. Without the last two kinds, sharp corners would reach too far.
pub(super) fn planes_around(triangles: &[Triangle]) -> Vec<Plane> {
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
    planes
}

fn edges(&[a, b, c]: &Triangle) -> impl Iterator<Item = [Vec3; 2]> {
    [[a, b], [b, c], [c, a]].into_iter()
}

/// The gap between the solid and `mover`, negative if they overlap, and the shortest way out.
pub(super) fn gap(planes: &[Plane], mover: Bounds) -> (f32, Vec3) {
    let gaps = planes.iter().map(|plane| (plane.gap_to(mover), plane.normal));
    gaps.fold((f32::MIN, Vec3::Y), |widest, next| if next.0 > widest.0 { next } else { widest })
}

pub(super) fn sweep(planes: &[Plane], mover: Bounds, motion: Vec3) -> Option<Hit> {
    match clip(planes, motion, |plane| plane.gap_to(mover) - TOUCH)? {
        Crossing::Enters(hit) => {
            let approach = -hit.normal.dot(motion);
            Some(Hit { fraction: (hit.fraction - (SKIN - TOUCH) / approach).max(0.0), ..hit })
        }
        // A box that starts inside may leave or slide, but not go deeper.
        Crossing::StartsInside => {
            let (_, normal) = gap(planes, mover);
            (normal.dot(motion) < -1e-5).then_some(Hit { fraction: 0.0, normal })
        }
    }
}

pub(super) fn cast(planes: &[Plane], from: Vec3, motion: Vec3) -> Option<Hit> {
    // A hair of thickness closes the cracks between the triangles of a mesh.
    match clip(planes, motion, |plane| plane.normal.dot(from) - plane.offset - 1e-4)? {
        Crossing::Enters(hit) => Some(hit),
        Crossing::StartsInside => {
            Some(Hit { fraction: 0.0, normal: -motion.normalize_or(Vec3::Y) })
        }
    }
}

enum Crossing {
    Enters(Hit),
    StartsInside,
}

fn clip(planes: &[Plane], motion: Vec3, gap_to: impl Fn(&Plane) -> f32) -> Option<Crossing> {
    let mut entry = Hit { fraction: -1.0, normal: Vec3::ZERO };
    let mut exit = 1.0_f32;
    for plane in planes {
        let start = gap_to(plane);
        let end = start + plane.normal.dot(motion);
        if start > 0.0 {
            if end > 0.0 {
                return None;
            }
            let fraction = start / (start - end);
            if fraction > entry.fraction {
                entry = Hit { fraction, normal: plane.normal };
            }
        } else if end > 0.0 {
            exit = exit.min(start / (start - end));
        }
    }
    if entry.fraction < 0.0 {
        Some(Crossing::StartsInside)
    } else {
        (entry.fraction <= exit).then_some(Crossing::Enters(entry))
    }
}
