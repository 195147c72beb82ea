//! A player's body, and the step that one command makes it take.

use super::slide::Slider;
use super::{Jetpack, MovementTuning, Surroundings};
use crate::collision::{Bounds, SKIN};
use crate::{Buttons, Command, TICK_SECONDS, flat};
use glam::Vec3;

/// The grid that positions are rounded to after each step, in metres. Snapshots carry it exactly,
/// so a client that resumes from one gets the server's numbers.
pub const POSITION_STEP: f32 = 1.0 / 1024.0;
/// The grid of velocities, in metres a second.
pub const VELOCITY_STEP: f32 = 1.0 / 128.0;

/// A body falls no faster than this many metres a second, so that the grid can hold its speed.
const TERMINAL_SPEED: f32 = 80.0;

/// The physical state of a player on foot. [`Body::step`] moves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The position of the middle of the body's base.
    pub feet: Vec3,
    /// The velocity, in metres a second.
    pub velocity: Vec3,
    /// Whether the body stands on something.
    pub grounded: bool,
    /// Whether the body is crouched. It stays so until there is room to stand.
    pub crouched: bool,
    /// Whether the held jump button has been used. It must then be let go before the next jump.
    pub jump_spent: bool,
    /// The jetpack, if the player has one.
    pub jetpack: Option<Jetpack>,
    /// Whether the jetpack gave thrust in the last step.
    pub jetting: bool,
    /// The number of spawns and teleports so far. It wraps around.
    pub life: u8,
}

/// What happened in a step, for damage and sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Whether a jump pad threw the body.
    pub launched: bool,
    /// The downward speed with which the body met the ground, if it did.
    pub landing_speed: Option<f32>,
}

/// Rounds to what the wire carries, so that a server and a client go on from the same numbers.
pub fn on_grid(vector: Vec3, step: f32) -> Vec3 {
    (vector / step).round() * step
}

impl Body {
    /// This body's next life, at rest at `feet`.
    pub fn placed_at(&self, feet: Vec3) -> Self {
        let feet = on_grid(feet, POSITION_STEP);
        Self { feet, grounded: true, life: self.life.wrapping_add(1), ..Self::default() }
    }

    /// The box that the body fills.
    pub fn bounds(&self, tuning: &MovementTuning) -> Bounds {
        tuning.bounds(self.feet, self.crouched)
    }

    /// The position of the eyes, from which shots start.
    pub fn eye(&self, tuning: &MovementTuning) -> Vec3 {
        tuning.eye(self.feet, self.crouched)
    }

    /// The fuel left in the jetpack, from 0 to 1, or `None` without a jetpack.
    pub fn fuel(&self) -> Option<f32> {
        self.jetpack.map(|jetpack| jetpack.fuel())
    }

    /// Runs one tick of `command`.
    pub fn step(
        &mut self,
        command: &Command,
        tuning: &MovementTuning,
        around: Surroundings,
    ) -> Motion {
        self.crouched = command.buttons.holds(Buttons::CROUCH)
            || (self.crouched && !around.fits(tuning.bounds(self.feet, false)));
        let jump_held = command.buttons.holds(Buttons::JUMP);
        let jumped = jump_held && !self.jump_spent && self.grounded;
        // An empty tank needs a new press, or it would sputter as it refills.
        let thrusts = jump_held && !self.jump_spent && !self.grounded;
        self.jetting =
            self.jetpack.as_mut().is_some_and(|pack| pack.step(thrusts, self.grounded, tuning));
        let ran_dry = thrusts && self.fuel() == Some(0.0);
        self.jump_spent = jump_held && (self.jump_spent || jumped || ran_dry);
        let pad = around.world.pad_under(self.feet).filter(|_| self.grounded);

        let mut slider =
            Slider { bounds: self.bounds(tuning), velocity: self.steered(command, tuning) };
        let nudge = around.world.push_out(slider.bounds);
        slider.bounds.centre += nudge;
        let mut landing_speed = None;
        if self.grounded && !jumped && pad.is_none() {
            self.grounded = walk(&mut slider, tuning, around);
        } else {
            if let Some(pad) = pad {
                slider.velocity = pad.throw_from(self.feet);
            } else if jumped {
                slider.velocity.y = tuning.jump_speed;
            } else if self.jetting {
                slider.velocity.y += thrust(slider.velocity.y, tuning);
            }
            landing_speed = fly(&mut slider, tuning, around);
            self.grounded = landing_speed.is_some();
        }

        let feet = slider.bounds.centre - Vec3::Y * slider.bounds.half.y;
        let feet = on_grid(feet, POSITION_STEP);
        // In a narrow wedge, the nudge away from one side can be a push into the other.
        let fits = |feet| around.world.fits(tuning.bounds(feet, self.crouched));
        if nudge == Vec3::ZERO || fits(feet) || !fits(self.feet) {
            self.feet = feet;
        }
        self.velocity = on_grid(slider.velocity, VELOCITY_STEP);
        Motion { launched: pad.is_some(), landing_speed }
    }

    fn steered(&self, command: &Command, tuning: &MovementTuning) -> Vec3 {
        let level = flat(self.velocity);
        if !self.grounded {
            let pushed = level + command.wish() * tuning.air_acceleration * TICK_SECONDS;
            let limit = tuning.air_speed.max(level.length());
            return pushed.clamp_length_max(limit).with_y(self.velocity.y);
        }
        let factor = match (self.crouched, command.buttons.holds(Buttons::SPRINT)) {
            (true, _) => tuning.crouch_factor,
            (false, true) => tuning.sprint_factor,
            (false, false) => 1.0,
        };
        let target = command.wish() * tuning.walk_speed * factor;
        let response = (tuning.ground_response * TICK_SECONDS).min(1.0);
        // Rounding would otherwise hold the speed just short of its target, and a body would never
        // stop.
        let arrived = level.distance(target) * response < VELOCITY_STEP;
        if arrived { target } else { level.lerp(target, response) }
    }
}

/// The upward speed that a jetpack adds in a tick, including the part that gravity will take away.
/// A jetpack brakes a fall harder than it climbs.
fn thrust(rising: f32, tuning: &MovementTuning) -> f32 {
    let brake = if rising < 0.0 { tuning.gravity } else { 0.0 };
    let pull = tuning.gravity * TICK_SECONDS;
    let gain =
        ((tuning.jet_acceleration + brake) * TICK_SECONDS).min(tuning.jet_climb_speed - rising);
    (gain + pull).max(0.0)
}

/// Moves along the ground, over steps and down slopes. Returns whether there is still ground below.
fn walk(slider: &mut Slider, tuning: &MovementTuning, around: Surroundings) -> bool {
    let floor_y = tuning.floor_normal_y();
    // On foot every obstacle is a wall, so a steep slope gives no lift. Gentle ones are climbed
    // as steps are, which keeps the speed and the heading across them.
    let as_wall = |normal: Vec3| flat(normal).normalize_or(normal);
    let stride = slider.velocity.length() * TICK_SECONDS;
    let slope_rise = stride * (1.0 - floor_y * floor_y).sqrt() / floor_y;
    let settle = |slider: &mut Slider, depth: f32| {
        let mut bounds = slider.bounds;
        let ground = around.advance(&mut bounds, Vec3::NEG_Y * (depth + 2.0 * SKIN));
        let standing = ground.is_some_and(|hit| hit.normal.y >= floor_y);
        if standing {
            slider.bounds = bounds;
        }
        standing
    };

    let start = *slider;
    let reach = tuning.step_height.max(slope_rise);
    if around.slide(slider, TICK_SECONDS, as_wall) {
        let mut stepper = start;
        around.advance(&mut stepper.bounds, Vec3::Y * (reach + SKIN));
        around.slide(&mut stepper, TICK_SECONDS, as_wall);
        let progress = |end: &Slider| (end.bounds.centre - start.bounds.centre).dot(start.velocity);
        let lift = stepper.bounds.centre.y - start.bounds.centre.y;
        if progress(&stepper) > progress(slider) + 1e-4 && settle(&mut stepper, lift + reach) {
            *slider = stepper;
            return true;
        }
    }
    settle(slider, reach)
}

/// Moves through the air. Returns the downward speed if the move ends on the ground.
fn fly(slider: &mut Slider, tuning: &MovementTuning, around: Surroundings) -> Option<f32> {
    // Half the pull before the move and half after gives the exact arc.
    let pull = tuning.gravity * TICK_SECONDS / 2.0;
    slider.velocity.y = (slider.velocity.y - pull).max(-TERMINAL_SPEED);
    let before = slider.velocity;
    let touched = around.slide(slider, TICK_SECONDS, |normal| normal);
    let ground = touched.then(|| around.sweep(slider.bounds, Vec3::NEG_Y * 2.0 * SKIN)).flatten();
    match ground {
        Some(hit) if hit.normal.y >= tuning.floor_normal_y() && before.dot(hit.normal) <= 0.0 => {
            // A fall onto a slope must not turn into a push down it.
            slider.velocity = flat(slider.velocity).clamp_length_max(flat(before).length());
            Some((-before.y).max(0.0))
        }
        // A body that is wedged between steep slopes counts as standing, so that it can jump out.
        Some(_) if before.y < 0.0 && slider.velocity.y.abs() < 1e-3 => Some(-before.y),
        _ => {
            slider.velocity.y -= pull;
            None
        }
    }
}
