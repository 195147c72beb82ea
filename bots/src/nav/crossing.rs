//! The ways from one polygon to another, and what each counts as in a route.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A metre under water counts as this many on land.
pub(super) const WET: f32 = 1.7;
/// A drop of more metres than this hurts, and counts as this many metres more.
const PAINFUL_DROP_M: f32 = 9.0;
const PAIN_M: f32 = 40.0;

/// How a corner of a route is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// By walking.
    Walk,
    /// By walking off a ledge.
    Drop,
    /// By jumping.
    Jump,
    /// By stepping on a jump pad.
    Launch,
    /// By crouching through a low gap.
    Crouch,
    /// By walking with care, where there is little room.
    Narrow,
    /// By swimming.
    Swim,
    /// With a jetpack.
    Fly,
    /// Through a teleporter.
    Teleport,
    /// By riding a lift, or another mover.
    Lift,
}

/// All that a search reads of most crossings, worked out once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// Where a route is taken to enter and to leave the crossing.
    pub entry: Vec3,
    pub exit: Vec3,
    /// What it counts as.
    pub metres: f32,
    pub to: u32,
}

/// A way from one polygon into another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Crossing {
    pub to: usize,
    pub gait: Gait,
    /// On foot, the right and left ends of the shared edge. Otherwise take-off and landing.
    pub ends: [Vec3; 2],
    /// The metres that are run from a standstill, for a leap that has no room for error.
    pub run_up: Option<f32>,
    /// The index of its passage, if it leads through a gate.
    pub passage: Option<usize>,
}

impl Crossing {
    pub fn new(to: usize, gait: Gait, ends: [Vec3; 2]) -> Self {
        Self { to, gait, ends, run_up: None, passage: None }
    }

    pub fn span(&self) -> Span {
        let span = |entry, exit, metres| Span { entry, exit, metres, to: self.to as u32 };
        let [first, second] = self.ends;
        let length = first.distance(second);
        let pain = if first.y - second.y > PAINFUL_DROP_M { PAIN_M } else { 0.0 };
        let metres = match self.gait {
            Gait::Walk => return span(first.midpoint(second), first.midpoint(second), 0.0),
            Gait::Launch => length + 2.0,
            Gait::Drop => length + 2.0 + pain,
            Gait::Jump => length + 5.0 + pain,
            Gait::Crouch => length * 2.2,
            Gait::Narrow | Gait::Lift => length * 1.6,
            Gait::Swim => length * WET + 2.0,
            Gait::Fly => length + 15.0,
            Gait::Teleport => 2.0,
        };
        span(first, second, metres + self.run_up.map_or(0.0, |_| 5.0))
    }
}
