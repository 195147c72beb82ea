//! What a racer knows of the way ahead.

use super::Mind;
use crate::Sign;
use crate::language::Goal;
use glam::Vec3;
use ringer_rules::race::Gate;
use ringer_rules::{Aim, flat};

/// Radians to the left from one level direction to another.
pub(crate) fn angle(from: Vec3, to: Vec3) -> f32 {
    Aim::towards(flat(from)).turn_to(Aim::towards(flat(to))).0
}

impl Mind {
    /// The next gate, where the lap goes after it, and the bot's place in the race.
    pub fn next_gate(&self) -> Option<(Gate, Vec3, Option<u8>)> {
        let Sign::Gate { gate, onward, place } = self.goal(Goal::Gate)?.sign else { return None };
        Some((gate, onward, place))
    }

    /// Radians by which the way turns at the next gate.
    pub fn bend(&self) -> f32 {
        let feet = self.me.body.feet;
        self.next_gate()
            .map_or(0.0, |(gate, onward, _)| angle(gate.foot - feet, onward - gate.foot).abs())
    }

    /// Radians between its nose and the next gate.
    pub fn off_course(&self) -> f32 {
        let feet = self.me.body.feet;
        self.next_gate().map_or(0.0, |(gate, ..)| angle(self.aim.forward(), gate.foot - feet).abs())
    }

    pub fn place_in_race(&self) -> Option<u8> {
        self.next_gate()?.2
    }
}
