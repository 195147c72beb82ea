//! Steers a body across a jump, a drop or a pad's arc. The bake tries each link with this, and the
//! legs then take it with this, so a link that was found works.

use super::Gait;
use glam::Vec3;
use ringer_rules::collision::Pad;
use ringer_rules::movement::{Body, MovementTuning};
use ringer_rules::{TICK_SECONDS, flat, ticks_in};

/// Ticks from the situation that a command is made from until it runs.
pub(super) const COMMAND_DELAY: usize = 2;
/// The seconds from the situation that a bot makes a command from until that command runs.
pub const COMMAND_DELAY_S: f32 = COMMAND_DELAY as f32 * TICK_SECONDS;
/// A leap that has not landed after this many ticks has gone wrong.
const MAX_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    from: Vec3,
    to: Vec3,
    gait: Gait,
    committed: bool,
    airborne: bool,
    ticks_left: u32,
}

impl Leap {
    pub fn new(from: Vec3, to: Vec3, gait: Gait) -> Self {
        Self { from, to, gait, committed: false, airborne: false, ticks_left: MAX_TICKS }
    }

    /// The walk onto `pad`, and the flight to its target.
    pub fn thrown_by(pad: &Pad, tuning: &MovementTuning) -> Self {
        let target = pad.place_after(pad.flight_s, tuning.gravity);
        let ticks_left = MAX_TICKS.saturating_add(ticks_in(pad.flight_s));
        Self { ticks_left, ..Self::new(pad.centre, target, Gait::Launch) }
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn has_flown(&self) -> bool {
        self.airborne
    }

    /// One tick's direction and jump button; none once the leap is over, whether or not it worked.
    pub fn steer(&mut self, body: &Body, tuning: &MovementTuning) -> Option<(Vec3, bool)> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        if self.airborne && body.grounded {
            return None;
        }
        let velocity = flat(body.velocity);
        let feet = body.feet + velocity * COMMAND_DELAY_S;
        if !body.grounded {
            self.airborne = true;
            let wanted = match self.gait {
                Gait::Launch => self.on_arc(body, tuning).unwrap_or(velocity),
                _ => (flat(self.to - feet) * 4.0).clamp_length_max(tuning.air_speed),
            };
            return Some((((wanted - velocity) / 2.0).clamp_length_max(1.0), false));
        }
        if self.gait == Gait::Launch {
            return Some((flat(self.from - body.feet).normalize_or_zero(), false));
        }
        // Speed across the line of flight cannot be shed in the air in time.
        let ahead = flat(self.to - self.from).normalize_or_zero();
        self.committed |= (velocity - ahead * velocity.dot(ahead).max(0.0)).length() < 2.5;
        Some(if self.committed {
            (flat(self.to - feet).normalize_or_zero(), self.gait == Gait::Jump)
        } else {
            (flat(self.from - feet).clamp_length_max(1.0), false)
        })
    }

    /// The level velocity that brings a falling body down on the target, while there is time to steer.
    fn on_arc(&self, body: &Body, tuning: &MovementTuning) -> Option<Vec3> {
        let (rising, drop) = (body.velocity.y, body.feet.y - self.to.y);
        let seconds =
            (rising + (rising * rising + 2.0 * tuning.gravity * drop).sqrt()) / tuning.gravity;
        // A target that is out of reach gives no number, which fails this too.
        (seconds > 4.0 * COMMAND_DELAY_S).then(|| flat(self.to - body.feet) / seconds)
    }

    pub fn has_landed_well(&self, body: &Body) -> bool {
        body.grounded
            && flat(body.feet - self.to).length() < 1.2
            && (body.feet.y - self.to.y).abs() < 0.45
    }
}
