//! A body as everyone but its owner knows it: drawn by clients, and rewound to judge shots.

use super::{Body, MovementTuning};
use crate::Aim;
use glam::Vec3;

/// The grid of a pose's position, in metres.
pub const POSE_STEP: f32 = 1.0 / 64.0;
/// The number of low bits of each angle that a pose leaves out.
pub const POSE_AIM_SHIFT: u32 = 6;

/// A coarse copy of a [`Body`], with only what other players can see of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The position of the feet, on the grid of [`POSE_STEP`].
    pub feet: Vec3,
    /// Where the player looks.
    pub aim: Aim,
    /// Whether the body is crouched.
    pub crouched: bool,
    /// Whether the body stands on something.
    pub grounded: bool,
    /// Whether the player wears a jetpack.
    pub has_jetpack: bool,
    /// Whether the jetpack gives thrust.
    pub jetting: bool,
    /// How much wider a target the body is than a player's, in centimetres on each side.
    pub girth_cm: u8,
    /// The value of [`Body::life`]. Poses of different lives are never blended, and a shot at one
    /// life cannot hit the next.
    pub life: u8,
    /// The value of [`Body::teleports`]. Nothing is blended or rewound across a teleport either.
    pub teleports: u8,
}

impl Pose {
    /// The pose of `body` when its player looks along `aim`.
    #[inline]
    pub fn of(body: &Body, aim: Aim) -> Self {
        let coarse = |angle: i16| angle >> POSE_AIM_SHIFT << POSE_AIM_SHIFT;
        Self {
            feet: super::on_grid(body.feet, POSE_STEP),
            aim: Aim { yaw: coarse(aim.yaw), pitch: coarse(aim.pitch) },
            crouched: body.crouched,
            grounded: body.grounded,
            has_jetpack: body.jetpack.is_some(),
            jetting: body.jetting,
            girth_cm: 0,
            life: body.life,
            teleports: body.teleports,
        }
    }

    /// Whether the body has come from one pose to the other without a spawn or a teleport.
    pub fn leads_to(&self, other: &Pose) -> bool {
        (self.life, self.teleports) == (other.life, other.teleports)
    }

    /// The pose `share` of the way to `next`.
    pub fn blend(&self, next: &Pose, share: f32) -> Pose {
        if !self.leads_to(next) {
            return *self;
        }
        Pose {
            feet: self.feet.lerp(next.feet, share),
            aim: self.aim.lerp(next.aim, share),
            ..*self
        }
    }

    /// The position of the eyes.
    #[inline]
    pub fn eye(&self, tuning: &MovementTuning) -> Vec3 {
        tuning.eye(self.feet, self.crouched)
    }

    /// The middle of the body.
    pub fn centre(&self, tuning: &MovementTuning) -> Vec3 {
        tuning.bounds(self.feet, self.crouched).centre
    }

    /// The share of `motion` after which a shot from `from` enters this body, or `None` if it
    /// misses. The body counts as an upright cylinder, and `reach` is the shot's own radius.
    #[inline]
    pub fn struck_by(
        &self,
        tuning: &MovementTuning,
        from: Vec3,
        motion: Vec3,
        reach: f32,
    ) -> Option<f32> {
        let radius = tuning.radius + f32::from(self.girth_cm) / 100.0 + reach;
        let start = from - self.feet + Vec3::Y * reach;
        let a = motion.x * motion.x + motion.z * motion.z;
        let b = start.x * motion.x + start.z * motion.z;
        let c = start.x * start.x + start.z * start.z - radius * radius;
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        if a > 1e-9 {
            let discriminant = b * b - a * c;
            if discriminant < 0.0 {
                return None;
            }
            enter = enter.max((-b - discriminant.sqrt()) / a);
            leave = leave.min((-b + discriminant.sqrt()) / a);
        } else if c > 0.0 {
            return None;
        }
        let height = tuning.body_height(self.crouched) + 2.0 * reach;
        if motion.y.abs() > 1e-6 {
            let (sole, crown) = (-start.y / motion.y, (height - start.y) / motion.y);
            enter = enter.max(sole.min(crown));
            leave = leave.min(sole.max(crown));
        } else if !(0.0..=height).contains(&start.y) {
            return None;
        }
        (enter <= leave).then_some(enter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    #[test]
    fn shots_meet_the_side_and_top_and_pass_over_a_crouch() {
        let tuning = MovementTuning::default();
        let standing = Pose { feet: vec3(0.0, 0.0, 5.0), ..Pose::default() };
        let level = |pose: Pose, x| pose.struck_by(&tuning, vec3(x, 1.5, 0.0), Vec3::Z * 10.0, 0.0);
        assert!((level(standing, 0.0).unwrap() - 0.465).abs() < 1e-4);
        assert_eq!(level(standing, 0.36), None);
        assert_eq!(level(Pose { crouched: true, ..standing }, 0.0), None);
        assert!(level(Pose { girth_cm: 20, ..standing }, 0.54).is_some());
        let from_above = standing.struck_by(&tuning, vec3(0.0, 3.8, 5.0), Vec3::NEG_Y * 4.0, 0.0);
        assert!((from_above.unwrap() - 0.5).abs() < 1e-5);
    }
}
