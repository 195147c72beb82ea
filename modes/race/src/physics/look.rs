//! A hovercraft as others draw it. They draw the water of another moment than the one that it rode,
//! so it is sent with the water that was under it, and set down on theirs.

use super::{Craft, Surface};
use glam::{Vec2, Vec3};
use ringer_rules::Aim;
use ringer_rules::movement::Pose;

/// Metres each way over which the slope of the water under a craft is judged.
const REACH: f32 = 1.3;
/// Metres above the water from which a craft is in the air, and in full.
const AIRBORNE: (f32, f32) = (1.5, 4.0);

/// What others are sent to draw a hovercraft with, besides its pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CraftLook {
    /// Radians by which its left side is raised. The pose has its yaw and pitch.
    pub roll: f32,
    /// The water under it: its height, and its slopes to the left and ahead.
    pub swell: Vec3,
    /// The share of full thrust.
    pub engine: f32,
}

/// Where to draw a hull.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// The middle of the hull's underside.
    pub feet: Vec3,
    /// The way that it points, in radians to the left of +Z.
    pub yaw: f32,
    /// See [`Craft::tilt`].
    pub tilt: Vec2,
    /// Metres above the water.
    pub clearance: f32,
}

fn swell_under(feet: Vec3, aim: Aim, surface: &Surface) -> Vec3 {
    let slope = |way: Vec3| surface.slope(feet, way * REACH);
    Vec3::new(surface.height(feet), slope(-aim.right()), slope(aim.forward()))
}

impl CraftLook {
    /// The look of a craft. `ridden` is the water at the craft's own time.
    pub fn of(craft: &Craft, ridden: Option<&Surface>) -> Self {
        let swell = swell_under(craft.feet, craft.aim(), ridden.unwrap_or(&Surface::NONE));
        Self { roll: craft.tilt.x, swell, engine: craft.engine }
    }

    /// The look `share` of the way to `next`.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let (roll, engine) = (mix(self.roll, next.roll), mix(self.engine, next.engine));
        Self { roll, swell: self.swell.lerp(next.swell, share), engine }
    }

    /// The craft on `surface`, as high above it and as tilted against it as it really was.
    pub fn stance(&self, pose: &Pose, surface: &Surface) -> Stance {
        let swell = swell_under(pose.feet, pose.aim, surface);
        let (low, high) = AIRBORNE;
        let afloat = ((high - (pose.feet.y - self.swell.x)) / (high - low)).clamp(0.0, 1.0);
        let shift = (swell - self.swell) * afloat;
        let feet = pose.feet + Vec3::Y * shift.x;
        let tilt = Vec2::new(self.roll + shift.y, pose.aim.pitch_radians() + shift.z);
        Stance { feet, yaw: pose.aim.yaw_radians(), tilt, clearance: feet.y - swell.x }
    }
}
