//! Distances to the arena's solids, which every player is taken to know. Rays pass through bodies.

use super::viewpoint::{Viewpoint, squash};
use glam::Vec3;
use ringer_rules::collision::World;
use std::f32::consts::TAU;

const REACH_M: f32 = 30.0;
/// Level rays start this far above the feet, so that they pass over a step and meet a low wall.
const HEIGHT_M: f32 = 0.7;
/// The floor is probed this far from the feet.
const PROBE_M: f32 = 2.0;

pub(super) fn names(count: usize) -> impl Iterator<Item = String> {
    let others = ["ray.aim", "drop.ahead", "drop.left", "drop.behind", "drop.right"];
    (0..count).map(|ray| format!("ray{ray}")).chain(others.map(str::to_owned))
}

/// Adds the numbers that [`names`] names. The first ray points ahead, and the rest go round to the left.
pub(super) fn cast(count: usize, view: &Viewpoint, world: &World, row: &mut Vec<f32>) {
    let free_m = |from: Vec3, way: Vec3, most_m: f32| {
        world.cast(from, from + way * most_m).map_or(most_m, |hit| hit.fraction * most_m)
    };
    let start = view.feet + Vec3::Y * HEIGHT_M;
    let (sin, cos) = libm::sincosf(TAU / count as f32);
    let mut way = view.ahead;
    for _ in 0..count {
        row.push(squash(free_m(start, way, REACH_M), 5.0));
        way = way * cos + Vec3::Y.cross(way) * sin;
    }
    row.push(squash(free_m(view.eye, view.aim.direction(), REACH_M), 5.0));
    for way in [view.ahead, view.left, -view.ahead, -view.left] {
        // A probe stops short of a wall, so that it does not look down inside it.
        let over = start + way * (free_m(start, way, PROBE_M) - 0.05).max(0.0);
        row.push(squash(free_m(over, Vec3::NEG_Y, REACH_M) - HEIGHT_M, 2.0));
    }
}
