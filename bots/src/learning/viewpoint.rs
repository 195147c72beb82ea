//! The arena as one bot faces it.

use crate::percept::Own;
use glam::Vec3;
use ringer_rules::{Aim, flat};

/// Maps all numbers into -1 to 1. It is steepest at 0, and gives a half for `half`.
pub(super) fn squash(value: f32, half: f32) -> f32 {
    value / (value.abs() + half)
}

/// Falls from 1 towards 0 as the seconds pass. What never happened gives 0.
pub(super) fn recency(ago_s: Option<f32>) -> f32 {
    ago_s.map_or(0.0, |seconds| 1.0 - squash(seconds.max(0.0), 1.0))
}

pub(super) struct Viewpoint {
    pub feet: Vec3,
    pub eye: Vec3,
    pub aim: Aim,
    pub ahead: Vec3,
    pub left: Vec3,
}

impl Viewpoint {
    pub const PLACE: [&str; 5] = ["known", "ahead", "left", "up", "distance"];

    pub fn of(me: &Own) -> Self {
        let aim = Aim::from_radians(me.yaw_deg.to_radians(), me.pitch_deg.to_radians());
        Self { feet: me.position, eye: me.eye, aim, ahead: aim.forward(), left: -aim.right() }
    }

    /// The numbers that [`Self::PLACE`] names.
    pub fn place(&self, place: Vec3) -> [f32; 5] {
        let offset = place - self.feet;
        let way = flat(offset).normalize_or_zero();
        let (up, distance) = (squash(offset.y, 2.0), squash(offset.length(), 15.0));
        [1.0, way.dot(self.ahead), way.dot(self.left), up, distance]
    }

    /// The degrees left and up from the crosshair to `point`.
    pub fn turn_to(&self, point: Vec3) -> [f32; 2] {
        let (left, up) = self.aim.turn_to(Aim::towards(point - self.eye));
        [left.to_degrees(), up.to_degrees()]
    }

    /// A velocity as its parts ahead, left and up.
    pub fn motion(&self, velocity: Vec3) -> [f32; 3] {
        [self.ahead, self.left, Vec3::Y].map(|axis| squash(velocity.dot(axis), 8.0))
    }
}
