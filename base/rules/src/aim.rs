//! Where a player looks.
//!
//! The axes are the engine's: Y is up, and at zero yaw a player faces +Z with +X on their left.

use crate::rounding::rounded;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

const STEPS_PER_RADIAN: f32 = 65536.0 / TAU;
/// The yaw of a bot's hand, or of a pose, is a multiple of this.
const COMMON_YAW_STEP: i16 = 16;
/// The sine and cosine of each such yaw, which a bot needs several times in each tick.
static COMMON_YAWS: LazyLock<Box<[(f32, f32)]>> = LazyLock::new(|| {
    let yaws = (0..=u16::MAX).step_by(COMMON_YAW_STEP as usize);
    yaws.map(|yaw| libm::sincosf(Aim { yaw: yaw as i16, pitch: 0 }.yaw_radians())).collect()
});

/// Returns `vector` with its height set to zero.
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A direction of view, with its angles in 65,536ths of a turn. Every value is valid, so a client
/// cannot send a NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    /// The angle from +Z. It grows to the left.
    pub yaw: i16,
    /// The angle from level. It grows upwards, and is read as no steeper than [`Aim::MAX_PITCH`].
    pub pitch: i16,
}

impl Aim {
    /// The steepest pitch, in radians. It is just short of straight up, so that "forward" is always
    /// defined.
    pub const MAX_PITCH: f32 = FRAC_PI_2 - 0.02;

    /// The aim nearest to these angles. The yaw wraps around, and the pitch is clamped.
    #[inline]
    pub fn from_radians(yaw: f32, pitch: f32) -> Self {
        let steps = |angle: f32| rounded(angle * STEPS_PER_RADIAN) as i64 as i16;
        Self { yaw: steps(yaw), pitch: steps(pitch.clamp(-Self::MAX_PITCH, Self::MAX_PITCH)) }
    }

    /// The aim that looks along `direction`, which need not have a length of 1.
    pub fn towards(direction: Vec3) -> Self {
        Self::from_radians(
            libm::atan2f(direction.x, direction.z),
            libm::atan2f(direction.y, flat(direction).length()),
        )
    }

    /// The yaw in radians, from -π to π.
    pub fn yaw_radians(self) -> f32 {
        f32::from(self.yaw) / STEPS_PER_RADIAN
    }

    /// The pitch in radians, clamped to [`Aim::MAX_PITCH`] either way.
    #[inline]
    pub fn pitch_radians(self) -> f32 {
        (f32::from(self.pitch) / STEPS_PER_RADIAN).clamp(-Self::MAX_PITCH, Self::MAX_PITCH)
    }

    /// The shortest turn to `other`, as radians of yaw and of pitch.
    #[inline]
    pub fn turn_to(self, other: Aim) -> (f32, f32) {
        let yaw = f32::from(other.yaw.wrapping_sub(self.yaw)) / STEPS_PER_RADIAN;
        (yaw, other.pitch_radians() - self.pitch_radians())
    }

    /// This aim after a turn of `yaw` radians to the left and `pitch` radians upwards.
    #[inline]
    pub fn turned(self, yaw: f32, pitch: f32) -> Self {
        Self::from_radians(self.yaw_radians() + yaw, self.pitch_radians() + pitch)
    }

    /// The aim that is `share` of the way along the shortest turn to `other`.
    pub fn lerp(self, other: Aim, share: f32) -> Self {
        let (yaw, pitch) = self.turn_to(other);
        self.turned(yaw * share, pitch * share)
    }

    /// The direction of view, as a unit vector.
    pub fn direction(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch_radians());
        (self.forward() * cos).with_y(sin)
    }

    /// The level unit vector that points ahead, whatever the pitch.
    #[inline]
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = match self.yaw % COMMON_YAW_STEP {
            0 => COMMON_YAWS[usize::from(self.yaw as u16 / COMMON_YAW_STEP as u16)],
            _ => libm::sincosf(self.yaw_radians()),
        };
        Vec3::new(sin, 0.0, cos)
    }

    /// The level unit vector that points to the player's right.
    pub fn right(self) -> Vec3 {
        self.forward().cross(Vec3::Y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_survives_the_round_trip() {
        let direction = Vec3::new(-3.0, 1.0, -2.0).normalize();
        assert!(Aim::towards(direction).direction().distance(direction) < 2e-4);
        assert!(Aim::default().right().distance(Vec3::NEG_X) < 1e-6);
    }

    #[test]
    fn turning_takes_the_short_way_round() {
        let (from, to) = (Aim::from_radians(3.0, 0.0), Aim::from_radians(-3.0, 0.0));
        assert!((from.turn_to(to).0 - (TAU - 6.0)).abs() < 1e-3);
        assert!(from.lerp(to, 0.5).forward().z < -0.999);
    }
}
