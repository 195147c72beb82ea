//! What a character's body must show, smoothed from one frame to the next.

use super::Gait;
use crate::scene::ease;
use glam::{Quat, Vec3};
use ringer_rules::movement::Pose;
use std::f32::consts::TAU;

/// Directions are in the character's frame, where it faces +Z and has its left towards +X.
#[derive(Default)]
pub struct Motion {
    /// Its horizontal velocity.
    pub travel: Vec3,
    /// How hard the legs work, from 0 at rest to 1 at a run.
    pub effort: f32,
    /// The phase of its walk, in radians.
    pub phase: f32,
    /// Radians by which the hips face away from the aim, along the way of travel.
    pub twist: f32,
    /// Radians by which it aims upwards.
    pub pitch: f32,
    /// These three go from 0 to 1.
    pub crouch: f32,
    pub airborne: f32,
    pub recoil: f32,
    /// The phase of its breath, in radians.
    pub breath: f32,
    pub is_armed: bool,
    /// Whether it has a gun for each hand.
    pub is_pair: bool,
    /// Where the left hand goes, from the weapon's grip.
    pub foregrip: Vec3,
}

impl Motion {
    pub fn follow(&mut self, pose: Pose, gait: &Gait, dt: f32) {
        self.travel = Quat::from_rotation_y(-pose.aim.yaw_radians()) * gait.velocity;
        self.effort = gait.effort();
        self.phase = gait.phase;
        self.pitch = pose.aim.pitch_radians();
        let heading = (self.travel.x * self.sense()).atan2(self.travel.z.abs());
        let twist = heading.clamp(-0.9, 0.9) * self.effort - 0.3 * (1.0 - self.effort);
        ease(&mut self.twist, twist, 10.0, dt);
        ease(&mut self.crouch, f32::from(u8::from(pose.crouched)), 16.0, dt);
        ease(&mut self.airborne, f32::from(u8::from(!pose.grounded)), 10.0, dt);
        ease(&mut self.recoil, 0.0, 12.0, dt);
        self.breath = (self.breath + dt * 1.9) % TAU;
    }

    /// This is -1 for someone who backs away, and otherwise 1.
    pub fn sense(&self) -> f32 {
        if self.travel.z < -1.0 { -1.0 } else { 1.0 }
    }

    /// The way that the feet go, with a length of 1 at a run on the ground.
    pub fn stride(&self) -> Vec3 {
        self.travel.normalize_or_zero() * self.effort * (1.0 - self.airborne)
    }
}
