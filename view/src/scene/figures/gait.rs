//! The rhythm of someone's feet, from how they really move.

use crate::audio::Sound;
use glam::Vec3;
use ringer_rules::flat;
use ringer_rules::movement::Pose;
use std::f32::consts::{PI, TAU};

/// Metres in one step of a run.
const STRIDE: f32 = 2.4;

#[derive(Default)]
pub struct Gait {
    last: Option<Pose>,
    /// The horizontal velocity, smoothed over a few frames.
    pub velocity: Vec3,
    /// The phase of the walk, in radians. A foot lands at each half turn.
    pub phase: f32,
}

impl Gait {
    /// How hard the legs work, from 0 at rest to 1 at a run.
    pub fn effort(&self) -> f32 {
        (self.velocity.length() / 7.0).min(1.0)
    }

    /// Notes that a platform has moved the body by `shift`, which is no work for the legs.
    pub(crate) fn ride(&mut self, shift: Vec3) {
        if let Some(last) = &mut self.last {
            last.feet += flat(shift);
        }
    }

    /// Follows the body, and gives the sound that its feet make.
    pub(crate) fn advance(&mut self, pose: Option<Pose>, dt: f32) -> Option<Sound> {
        let (last, pose) = std::mem::replace(&mut self.last, pose)
            .zip(pose)
            .filter(|(last, pose)| last.leads_to(pose))?;
        let moved = pose.feet - last.feet;
        self.velocity = self
            .velocity
            .lerp((flat(moved) / dt.max(1e-4)).clamp_length_max(20.0), 1.0 - (-14.0 * dt).exp());
        let stride = if pose.crouched { STRIDE / 2.0 } else { STRIDE };
        let phase =
            self.phase + if pose.grounded { flat(moved).length() / stride * PI } else { 0.0 };
        let stepped = (phase / PI).floor() != (self.phase / PI).floor();
        self.phase = phase % TAU;
        match (last.grounded, pose.grounded) {
            (false, true) => Some(Sound::LAND),
            (true, false) => (moved.y >= 0.0).then_some(Sound::JUMP),
            _ => (stepped && !pose.crouched).then_some(Sound::STEP),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_sound_by_distance_at_any_frame_rate_and_not_when_crouched() {
        let steps = |frames: u16, crouched| {
            let mut gait = Gait::default();
            let pose = |frame| Pose {
                feet: Vec3::X * 25.0 * f32::from(frame) / f32::from(frames),
                grounded: true,
                crouched,
                ..Pose::default()
            };
            (0..=frames)
                .filter(|&frame| {
                    gait.advance(Some(pose(frame)), 3.0 / f32::from(frames)) == Some(Sound::STEP)
                })
                .count()
        };
        assert_eq!([steps(60, false), steps(432, false), steps(180, true)], [10, 10, 0]);
    }
}
