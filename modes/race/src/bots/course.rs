//! What a racing bot knows of the way ahead.

use crate::physics::Gate;
use glam::Vec3;
use ringer_bots::Mind;
use ringer_rules::{Aim, flat};

/// What the marker on a racer's next gate tells its bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NextGate {
    pub gate: Gate,
    /// Where the lap goes after the gate.
    pub onward: Vec3,
    /// The racer's place in the race.
    pub place: Option<u16>,
}

impl NextGate {
    pub(super) fn of(mind: &Mind) -> Option<Self> {
        mind.nearest_marker(|_: &Self| true).map(|(_, next)| *next)
    }

    /// Radians by which the way from `feet` turns at the gate.
    pub(super) fn bend(&self, feet: Vec3) -> f32 {
        angle(self.gate.foot - feet, self.onward - self.gate.foot).abs()
    }
}

/// Radians to the left from one level direction to another.
pub(super) fn angle(from: Vec3, to: Vec3) -> f32 {
    Aim::towards(flat(from)).turn_to(Aim::towards(flat(to))).0
}
