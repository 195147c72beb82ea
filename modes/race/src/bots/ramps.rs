//! The ramps that rise out of a track's water, and that a hovercraft can jump from.

use crate::physics::Sea;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::flat;
use ringer_rules::movement::MovementTuning;
use std::collections::BTreeMap;
use std::ops::Range;

/// The upward part of a ramp's normal: a slope from 30 down to 3 degrees.
const FLATNESS: Range<f32> = 0.866..0.9986;
/// Metres above the water to which a craft climbs without any ramp.
const STEP_M: f32 = 0.8;

/// A slope that a hovercraft can jump from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ramp {
    /// The middle of the line at which it leaves the water, and the middle of its upper edge.
    pub foot: Vec3,
    pub lip: Vec3,
    /// The level direction in which it rises.
    pub way: Vec3,
    pub half_width: f32,
    /// Where a craft at top speed comes down.
    pub landing: Vec3,
}

/// The ramps of a track, which bots find among the features of the navmesh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ramps(pub(super) Vec<Ramp>);

/// Triangles that lie in one plane and hang together.
struct Slope {
    normal: Vec3,
    corners: Vec<Vec3>,
}

impl Slope {
    fn touches(&self, other: &Self) -> bool {
        let is_shared = |corner: &Vec3| other.corners.iter().any(|it| it.distance(*corner) < 0.01);
        self.corners.iter().any(is_shared)
    }

    /// The least and the most that it reaches along `axis`.
    fn span(&self, axis: Vec3) -> (f32, f32) {
        let along = self.corners.iter().map(|corner| corner.dot(axis));
        (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max))
    }

    /// None if a craft could not get onto it, or would hit something after it.
    fn as_ramp(&self, world: &World, level: f32, tuning: &MovementTuning) -> Option<Ramp> {
        let way = -flat(self.normal).normalize();
        let across = Vec3::Y.cross(way);
        let ((low, high), (right, left)) = (self.span(Vec3::Y), self.span(across));
        let (height, half_width) = (high - level, (left - right) / 2.0);
        if low > level + STEP_M || height <= STEP_M || half_width < 1.5 * tuning.radius {
            return None;
        }
        let (sine, cosine) = (flat(self.normal).length(), self.normal.y);
        let lip = (way * self.span(way).1 + across * (right + half_width)).with_y(high);
        let foot = (lip - way * height * cosine / sine).with_y(level);
        let rising = tuning.walk_speed * sine;
        let falling = (rising * rising + 2.0 * tuning.gravity * height).sqrt();
        let flight = way * tuning.walk_speed * (rising + falling) / tuning.gravity;
        let landing = (lip + flight).with_y(level);
        let (top, bottom) = (lip + Vec3::Y * STEP_M, landing + Vec3::Y * STEP_M);
        let is_free =
            |from: Vec3, to: Vec3| world.sweep(tuning.bounds(from, false), to - from).is_none();
        (is_free(top, top + flight) && is_free(top + flight, bottom)).then_some(Ramp {
            foot,
            lip,
            way,
            half_width,
            landing,
        })
    }
}

fn slopes_in(world: &World) -> Vec<Slope> {
    // Sorted by their normals, a landscape's many triangles are not all compared with each other.
    let mut by_normal: BTreeMap<[i32; 3], Vec<Slope>> = BTreeMap::new();
    for &[a, b, c] in world.triangles() {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if FLATNESS.contains(&normal.y) {
            let slopes = by_normal.entry((normal * 50.0).round().as_ivec3().into()).or_default();
            let mut slope = Slope { normal, corners: vec![a, b, c] };
            let joined: Vec<_> = slopes.extract_if(.., |other| other.touches(&slope)).collect();
            slope.corners.extend(joined.into_iter().flat_map(|other| other.corners));
            slopes.push(slope);
        }
    }
    by_normal.into_values().flatten().collect()
}

impl Ramps {
    /// The ramps in the water of `world`, for a craft of this size and top speed.
    pub fn find(world: &World, tuning: &MovementTuning) -> Self {
        let Some(sea) = world.attached::<Sea>() else { return Self::default() };
        let slopes = slopes_in(world);
        Self(slopes.iter().filter_map(|it| it.as_ramp(world, sea.level, tuning)).collect())
    }
}
