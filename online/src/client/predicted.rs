//! The client's own player, ahead of what the server has confirmed.

use super::own_projectiles::OwnProjectiles;
use glam::Vec3;
use ringer_game::objects::Forecast;
use ringer_rules::Moment;
use ringer_rules::collision::Bounds;
use ringer_rules::movement::Body;
use ringer_rules::weapons::Loadout;
use std::time::Instant;

/// A correction is drawn as an offset that fades at this rate, per second.
const ERROR_FADE: f32 = 12.0;

/// The predicted state of a living player on foot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soldier {
    /// Where the player is and how they move.
    pub body: Body,
    /// The player's weapons and ammunition.
    pub loadout: Loadout,
}

pub(super) struct Predicted {
    pub pawn: Box<dyn Forecast>,
    /// Only a living player who has an inventory has a loadout.
    pub loadout: Option<Loadout>,
    pub projectiles: OwnProjectiles,
    /// The moment at which the pawn met the movers in the last command.
    pub clock: Option<Moment>,
    /// The move that the last command made.
    pub stride: Vec3,
    /// What is left to show of past corrections.
    pub error: Vec3,
    last_frame: Option<Instant>,
    /// Where the others are expected at the next command, and how far each goes in one.
    pub others: Vec<Bounds>,
    pub drifts: Vec<Vec3>,
}

impl Predicted {
    pub fn new(pawn: Box<dyn Forecast>) -> Self {
        let (loadout, projectiles, stride, error, last_frame, others, drifts) = Default::default();
        Self { pawn, clock: None, loadout, projectiles, stride, error, last_frame, others, drifts }
    }

    /// Where to draw the feet, `progress` of the way through the last command.
    pub fn drawn_feet(&self, progress: f32) -> Option<Vec3> {
        Some(self.pawn.body()?.feet - self.stride * (1.0 - progress) + self.error)
    }

    pub fn fade_error(&mut self, now: Instant) {
        let elapsed = now.saturating_duration_since(self.last_frame.replace(now).unwrap_or(now));
        self.error *= (-ERROR_FADE * elapsed.as_secs_f32()).exp();
    }
}
