//! A player's body, and the step that one command makes it take.

use super::slide::{Obstacles, Slider};
use super::swim::{self, Stroke};
use super::{Jetpack, MovementTuning, Surroundings};
use crate::collision::{Bounds, SKIN, World};
use crate::rounding::all_rounded;
use crate::{Buttons, Command, TICK_SECONDS, flat};
use glam::{Vec3, Vec3A};

/// The grid that positions are rounded to after each step, in metres. Snapshots carry it exactly,
/// so a client that resumes from one gets the server's numbers.
pub const POSITION_STEP: f32 = 1.0 / 1024.0;
/// The grid of velocities, in metres a second.
pub const VELOCITY_STEP: f32 = 1.0 / 128.0;

/// A body falls no faster than this many metres a second, so that the grid can hold its speed.
const TERMINAL_SPEED: f32 = 80.0;
/// A step seldom tries a body further than this from its straight way.
const LEEWAY: Vec3 = Vec3::new(0.03, 0.35, 0.03);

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
    /// The number of spawns so far, and of times that the server has placed the body. It wraps
    /// around.
    pub life: u8,
    /// The number of teleporters gone through in this life. It wraps around.
    pub teleports: u8,
    /// The yaw that the last of them turns the player to, as in an [`Aim`](crate::Aim).
    pub exit_yaw: i16,
    /// Whether the body has yet to step out of a teleporter that it has arrived in.
    pub arriving: bool,
}

/// What happened in a step, for damage and sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Whether a jump pad threw the body.
    pub launched: bool,
    /// The downward speed with which the body met the ground, if it did.
    pub landing_speed: Option<f32>,
    /// The teleporter that the body has gone through, by its place in [`World::portals`].
    pub teleported: Option<usize>,
}

/// Rounds to what the wire carries, so that a server and a client go on from the same numbers.
#[inline]
pub fn on_grid(vector: Vec3, step: f32) -> Vec3 {
    (all_rounded(Vec3A::from(vector) / step) * step).into()
}

impl Body {
    /// This body's next life, at rest at `feet`.
    pub fn placed_at(&self, feet: Vec3) -> Self {
        let feet = on_grid(feet, POSITION_STEP);
        Self { feet, grounded: true, life: self.life.wrapping_add(1), ..Self::default() }
    }

    /// The box that the body fills.
    #[inline]
    pub fn bounds(&self, tuning: &MovementTuning) -> Bounds {
        tuning.bounds(self.feet, self.crouched)
    }

    /// The position of the eyes, from which shots start.
    #[inline]
    pub fn eye(&self, tuning: &MovementTuning) -> Vec3 {
        tuning.eye(self.feet, self.crouched)
    }

    /// The fuel left in the jetpack, from 0 to 1, or `None` without a jetpack.
    pub fn fuel(&self) -> Option<f32> {
        self.jetpack.map(|jetpack| jetpack.fuel())
    }

    /// Whether the water is deep enough here for the body to swim.
    pub fn is_swimming(&self, tuning: &MovementTuning, world: &World) -> bool {
        swim::liquid_around(self.feet, tuning, world).is_some()
    }

    /// Runs one tick of `command`, after the movers have done what they did in the last
    /// [`World::pass`].
    pub fn step(
        &mut self,
        command: &Command,
        tuning: &MovementTuning,
        around: Surroundings,
    ) -> Motion {
        let carried = self.ride(tuning, around.world);
        let liquid = swim::liquid_around(self.feet, tuning, around.world);
        // In water the crouch button dives, until the bottom is reached.
        self.crouched = (command.buttons.holds(Buttons::CROUCH)
            && (liquid.is_none() || self.grounded))
            || (self.crouched && !around.fits(tuning.bounds(self.feet, false)));
        let jump_held = command.buttons.holds(Buttons::JUMP);
        let jumped = jump_held && !self.jump_spent && self.grounded;
        // An empty tank needs a new press, or it would sputter as it refills.
        let thrusts = jump_held && !self.jump_spent && !self.grounded && liquid.is_none();
        self.jetting =
            self.jetpack.as_mut().is_some_and(|pack| pack.step(thrusts, self.grounded, tuning));
        let ran_dry = thrusts && self.fuel() == Some(0.0);
        self.jump_spent = jump_held && (self.jump_spent || jumped || ran_dry || liquid.is_some());
        let pad = around.world.pad_under(self.feet).filter(|_| self.grounded);

        let mut slider =
            Slider { bounds: self.bounds(tuning), velocity: self.steered(command, tuning) };
        let reach = slider.bounds.swept(slider.velocity * TICK_SECONDS);
        let obstacles = around.within(Bounds { half: reach.half + LEEWAY, ..reach });
        let nudge = obstacles.solids.push_out(slider.bounds);
        slider.bounds.centre += nudge;
        let mut landing_speed = None;
        if let Some(liquid) = liquid.filter(|_| pad.is_none()) {
            slider.velocity = self.velocity;
            let stroke = swim::stroke(slider, self.grounded, command, liquid, tuning, around.world);
            let (Stroke::Wading(velocity) | Stroke::Free(velocity)) = stroke;
            slider.velocity = velocity;
            self.grounded = match stroke {
                Stroke::Wading(_) => walk(&mut slider, tuning, &obstacles),
                Stroke::Free(_) => swim::glide(&mut slider, tuning, &obstacles),
            };
        } else if self.grounded && !jumped && pad.is_none() {
            self.grounded = walk(&mut slider, tuning, &obstacles);
        } else {
            if let Some(pad) = pad {
                slider.velocity = pad.throw_from(self.feet);
            } else if jumped {
                // A jump keeps a platform's speed, and clears even a fast lift.
                slider.velocity += flat(carried);
                slider.velocity.y = tuning.jump_speed.max(carried.y + tuning.jump_speed / 2.0);
            } else if self.jetting {
                slider.velocity.y += thrust(slider.velocity.y, tuning);
            }
            landing_speed = fly(&mut slider, tuning, &obstacles);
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
        Motion {
            launched: pad.is_some(),
            landing_speed,
            teleported: self.teleport(tuning, around.world),
        }
    }

    /// Lets the movers carry or push the body, and returns the velocity of the one that it rides.
    fn ride(&mut self, tuning: &MovementTuning, world: &World) -> Vec3 {
        if !world.has_movers() {
            return Vec3::ZERO;
        }
        let shove = world.shove(self.bounds(tuning), self.grounded);
        self.feet += shove.motion;
        self.feet += world.way_out(self.bounds(tuning)).unwrap_or_default();
        self.feet = on_grid(self.feet, POSITION_STEP);
        shove.carrier.map_or(Vec3::ZERO, |carrier| world.velocity_of(carrier))
    }

    /// Takes the body through a teleporter that it has entered. An exit may lie in another
    /// entrance, so a body that arrives must first step out.
    fn teleport(&mut self, tuning: &MovementTuning, world: &World) -> Option<usize> {
        let touched = world.portals().iter().position(|it| it.volume.touches(self.bounds(tuning)));
        let was_arriving = std::mem::replace(&mut self.arriving, touched.is_some());
        let portal = &world.portals()[touched.filter(|_| !was_arriving)?];
        self.feet = on_grid(portal.exit, POSITION_STEP);
        self.velocity = on_grid(portal.facing.forward() * portal.exit_speed, VELOCITY_STEP);
        self.grounded = true;
        self.teleports = self.teleports.wrapping_add(1);
        self.exit_yaw = portal.facing.yaw;
        touched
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
fn walk(slider: &mut Slider, tuning: &MovementTuning, around: &Obstacles) -> bool {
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
    let reach = tuning.step_height_in(around.world).max(slope_rise);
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
fn fly(slider: &mut Slider, tuning: &MovementTuning, around: &Obstacles) -> Option<f32> {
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
