//! Steers a body across a link. The bake tries each link with this, and the legs then take it with
//! this, so a link that was found works.

use super::Gait;
use glam::Vec3;
use ringer_rules::collision::{Pad, World};
use ringer_rules::movement::{Body, MovementTuning};
use ringer_rules::{TICK_SECONDS, flat, ticks_in};

/// Ticks from the situation that a command is made from until it runs.
pub(super) const COMMAND_DELAY: usize = 2;
/// The seconds from the situation that a bot makes a command from until that command runs.
pub const COMMAND_DELAY_S: f32 = COMMAND_DELAY as f32 * TICK_SECONDS;
/// A leap that has not landed after this many seconds has gone wrong.
const MAX_S: f32 = 2.5;
/// The seconds that a body has for coming to rest at its take-off.
const SETTLING_S: f32 = 1.0;
/// A body that flies or swims up to a ledge keeps this many metres short of its landing until it is
/// high enough, since the ledge may overhang.
const STAND_OFF_M: f32 = 1.6;
/// A correction in the air that is weaker than this is within the rounding of a command.
const LEAST_PUSH: f32 = 0.03;
/// The share of its walking speed at which a body follows a trail.
const TRAIL_PACE: f32 = 0.65;
/// A jetpack brakes a fall of more metres a second than this.
const BRAKED_FALL: f32 = 13.0;

/// One tick's work for the legs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub way: Vec3,
    /// Jumps off the ground.
    pub jump: bool,
    /// Holds the jump button, to fly or to swim up.
    pub rise: bool,
    /// Crouches, or dives.
    pub crouch: bool,
}

impl Step {
    pub fn along(way: Vec3) -> Self {
        Self { way, ..Self::default() }
    }

    /// The same step for a swimmer who makes for `place`.
    pub fn swimming_to(self, place: Vec3, body: &Body) -> Self {
        let climb = place.y - body.feet.y - body.velocity.y * COMMAND_DELAY_S;
        // A body on the bottom walks up slopes and steps.
        let rise = climb > if body.grounded { 0.7 } else { -0.3 };
        Self { rise, crouch: !body.grounded && climb < -0.5, ..self }
    }
}

/// Where a walking body would come to rest if it let go of the keys now.
pub(crate) fn resting_place(body: &Body, tuning: &MovementTuning) -> Vec3 {
    body.feet + flat(body.velocity) * (TICK_SECONDS + 1.0 / tuning.ground_response)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    from: Vec3,
    to: Vec3,
    gait: Gait,
    /// If the leap has no room for error, the body stops at `from`, and then runs this many metres.
    run_up: Option<f32>,
    committed: bool,
    airborne: bool,
    ticks_left: u32,
}

impl Leap {
    pub fn new(
        [from, to]: [Vec3; 2],
        gait: Gait,
        run_up: Option<f32>,
        tuning: &MovementTuning,
    ) -> Self {
        let metres = from.distance(to);
        let seconds = match gait {
            Gait::Crouch | Gait::Narrow => {
                0.7 + metres / (tuning.walk_speed * tuning.crouch_factor)
            }
            Gait::Swim => MAX_S + metres / 2.0,
            Gait::Fly => MAX_S + tuning.jet_pause_s + tuning.jet_refill_s + 2.0 * tuning.jet_fuel_s,
            _ => MAX_S,
        };
        let ticks_left = ticks_in(seconds + run_up.map_or(0.0, |_| SETTLING_S));
        Self { from, to, gait, run_up, committed: false, airborne: false, ticks_left }
    }

    /// The walk onto `pad`, and the flight to its target.
    pub fn thrown_by(pad: &Pad, tuning: &MovementTuning) -> Self {
        let target = pad.place_after(pad.flight_s, tuning.gravity);
        let leap = Self::new([pad.centre, target], Gait::Launch, None, tuning);
        Self { ticks_left: leap.ticks_left.saturating_add(ticks_in(pad.flight_s)), ..leap }
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn start(&self) -> Vec3 {
        self.from
    }

    /// Whether the body has begun its run.
    pub fn is_committed(&self) -> bool {
        self.committed
    }

    pub fn has_flown(&self) -> bool {
        self.airborne
    }

    /// One tick's step; none once the leap is over, whether or not it worked.
    pub fn steer(&mut self, body: &Body, tuning: &MovementTuning, world: &World) -> Option<Step> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        match self.gait {
            Gait::Crouch | Gait::Narrow => self.follow_line(body, tuning),
            Gait::Swim => self.swim(body, tuning, world),
            _ if self.airborne && (body.grounded || body.is_swimming(tuning, world)) => None,
            _ if body.grounded => Some(self.take_off(body, tuning)),
            _ => {
                self.airborne = true;
                Some(self.glide(body, tuning))
            }
        }
    }

    fn ahead(&self) -> Vec3 {
        flat(self.to - self.from).normalize_or_zero()
    }

    fn take_off(&mut self, body: &Body, tuning: &MovementTuning) -> Step {
        if self.gait == Gait::Launch {
            return Step::along(flat(self.from - body.feet).normalize_or_zero());
        }
        let (velocity, ahead) = (flat(body.velocity), self.ahead());
        let feet = body.feet + velocity * COMMAND_DELAY_S;
        let Some(run_up) = self.run_up else {
            // Speed across the line of flight cannot be shed in the air in time.
            self.committed |= (velocity - ahead * velocity.dot(ahead).max(0.0)).length() < 2.5;
            return match self.committed {
                true => Step {
                    jump: self.gait == Gait::Jump,
                    ..Step::along(flat(self.to - feet).normalize_or_zero())
                },
                false => Step::along(flat(self.from - feet).clamp_length_max(1.0)),
            };
        };
        let miss = flat(self.from - resting_place(body, tuning));
        let is_there = miss.length() < 0.08;
        let has_fuel = self.gait != Gait::Fly || body.fuel().is_some_and(|fuel| fuel > 0.99);
        self.committed |= is_there && velocity.length() < 1.0 && has_fuel;
        if !self.committed {
            return Step::along(if is_there { Vec3::ZERO } else { miss.clamp_length(0.1, 1.0) });
        }
        let has_run = run_up == 0.0 || (feet - self.from).dot(ahead) >= run_up;
        let way = match self.gait {
            Gait::Fly => Vec3::ZERO,
            // A short drop at full speed would carry the body past its landing.
            Gait::Drop => ahead * (flat(self.to - self.from).length() / 3.0).clamp(0.4, 1.0),
            _ => ahead,
        };
        Step { jump: has_run && self.gait != Gait::Drop, ..Step::along(way) }
    }

    fn glide(&self, body: &Body, tuning: &MovementTuning) -> Step {
        let velocity = flat(body.velocity);
        let feet = body.feet + velocity * COMMAND_DELAY_S;
        let towards = |place: Vec3| (flat(place - feet) * 4.0).clamp_length_max(tuning.air_speed);
        let wanted = match (self.gait, self.run_up, self.on_arc(body, tuning)) {
            (Gait::Launch, _, on_arc) => on_arc.unwrap_or(velocity),
            (Gait::Fly, ..) => towards(self.aim_from(body.feet.y < self.to.y)),
            (_, Some(_), Some(on_arc)) if on_arc.length() > towards(self.to).length() => on_arc,
            _ => towards(self.to),
        };
        let push = ((wanted - velocity) / 2.0).clamp_length_max(1.0);
        Step {
            rise: self.gait == Gait::Fly && !body.jump_spent && self.needs_thrust(body, tuning),
            ..Step::along(if push.length() < LEAST_PUSH { Vec3::ZERO } else { push })
        }
    }

    /// The place to make for, which is short of the landing while the body is too low for that.
    fn aim_from(&self, is_too_low: bool) -> Vec3 {
        let short = flat(self.to - self.from).clamp_length_max(STAND_OFF_M);
        if is_too_low { self.to - short } else { self.to }
    }

    fn needs_thrust(&self, body: &Body, tuning: &MovementTuning) -> bool {
        let (rising, gap) = (body.velocity.y, flat(self.to - body.feet).length());
        let peak = body.feet.y + rising.max(0.0).powi(2) / (2.0 * tuning.gravity);
        let gets_there = self.fall_s(body, tuning) * tuning.air_speed * 0.7 >= gap - 0.5;
        let is_too_low = peak < self.to.y + 0.8 && gap > 0.5;
        rising < -BRAKED_FALL || (rising <= tuning.jet_climb_speed && (is_too_low || !gets_there))
    }

    /// The seconds until the body comes down to the height of the landing. If it never gets that
    /// high, this is no number.
    fn fall_s(&self, body: &Body, tuning: &MovementTuning) -> f32 {
        let (rising, drop) = (body.velocity.y, body.feet.y - self.to.y);
        (rising + (rising * rising + 2.0 * tuning.gravity * drop).sqrt()) / tuning.gravity
    }

    /// The level velocity that brings a falling body down on the target, while there is time to steer.
    fn on_arc(&self, body: &Body, tuning: &MovementTuning) -> Option<Vec3> {
        let seconds = self.fall_s(body, tuning);
        (seconds > 4.0 * COMMAND_DELAY_S).then(|| flat(self.to - body.feet) / seconds)
    }

    fn follow_line(&self, body: &Body, tuning: &MovementTuning) -> Option<Step> {
        let (place, ahead) = (resting_place(body, tuning), self.ahead());
        let (gone, length) = ((place - self.from).dot(ahead), flat(self.to - self.from).length());
        if gone > length - 0.05 {
            return None;
        }
        let lure = self.from + ahead * (gone + 0.3);
        let crouch = self.gait == Gait::Crouch;
        let pace = if crouch && body.crouched { 1.0 } else { TRAIL_PACE };
        Some(Step { crouch, ..Step::along(flat(lure - place).normalize_or_zero() * pace) })
    }

    fn swim(&self, body: &Body, tuning: &MovementTuning, world: &World) -> Option<Step> {
        let is_swimming = body.is_swimming(tuning, world);
        let is_near = flat(self.to - body.feet).length() < 0.6;
        if is_near && (body.feet.y - self.to.y).abs() < 0.45 && (body.grounded || is_swimming) {
            return None;
        }
        let is_under = world.liquid_at(body.feet + Vec3::Y * tuning.height * 0.8).is_some();
        let aim = self.aim_from(is_swimming && is_under && body.feet.y < self.to.y - 0.2);
        let gap = flat(aim - body.feet - body.velocity * 0.2);
        let way = if gap.length() < 0.25 { Vec3::ZERO } else { gap.clamp_length_max(1.0) };
        let step = Step::along(way);
        Some(if is_swimming { step.swimming_to(self.to, body) } else { step })
    }

    pub fn has_landed_well(&self, body: &Body) -> bool {
        let (gap, rise) = (flat(body.feet - self.to).length(), (body.feet.y - self.to.y).abs());
        match self.gait {
            // The body is still on its way to where it will rest.
            Gait::Crouch | Gait::Narrow => self.ticks_left > 0 && gap < 1.2 && rise < 1.0,
            Gait::Swim => gap < 1.2 && rise < 0.45,
            _ => body.grounded && gap < 1.2 && rise < 0.45,
        }
    }
}
