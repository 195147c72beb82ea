//! Moving through water, and climbing out of it.

use super::MovementTuning;
use super::slide::{Obstacles, Slider};
use crate::collision::{Bounds, Liquid, SKIN, World};
use crate::{Buttons, Command, TICK_SECONDS, flat};
use glam::Vec3;

/// A body swims once the water is up to this share of its standing height.
const SWIMMING_DEPTH: f32 = 2.0 / 3.0;
/// How quickly a swimmer's velocity nears the one asked for, per second.
const RESPONSE: f32 = 5.0;
/// The metres a second at which a swimmer who does nothing sinks.
const SINKING_SPEED: f32 = 0.5;
/// A swimmer is at the surface within this many metres of floating on it.
const NEAR_SURFACE_M: f32 = 0.3;
/// The highest bank that a swimmer climbs, in metres above the water.
const BANK_M: f32 = 0.9;
/// The metres by which the leap onto a bank clears it.
const CLEARANCE_M: f32 = 0.35;

fn chest_of(feet: Vec3, tuning: &MovementTuning) -> Vec3 {
    feet + Vec3::Y * tuning.height * SWIMMING_DEPTH
}

/// The water that a body with these `feet` swims in.
pub(super) fn liquid_around<'a>(
    feet: Vec3,
    tuning: &MovementTuning,
    world: &'a World,
) -> Option<&'a Liquid> {
    world.liquid_at(chest_of(feet, tuning))
}

/// One step's worth of a swimmer's efforts.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    /// The body walks along the bottom with this velocity.
    Wading(Vec3),
    /// The body swims with this velocity.
    Free(Vec3),
}

/// Forward follows the view, jump rises and crouch dives.
pub(super) fn stroke(
    slider: Slider,
    grounded: bool,
    command: &Command,
    liquid: &Liquid,
    tuning: &MovementTuning,
    world: &World,
) -> Stroke {
    let held = |button| f32::from(u8::from(command.buttons.holds(button)));
    let along = command.aim.direction() * f32::from(command.forward)
        + command.aim.right() * f32::from(command.right);
    let rise = Vec3::Y * (held(Buttons::JUMP) - held(Buttons::CROUCH));
    let wish = (along / f32::from(Command::FULL_AXIS) + rise).clamp_length_max(1.0);
    let towards = |velocity: Vec3, target: Vec3| {
        // Rounding would otherwise leave a swimmer adrift for ever.
        let has_arrived = velocity.distance(target) < 0.15;
        if has_arrived { target } else { velocity.lerp(target, RESPONSE * TICK_SECONDS) }
    };

    let chest = chest_of(slider.bounds.centre - Vec3::Y * slider.bounds.half.y, tuning);
    let is_dry = |height: f32| world.liquid_at(chest + Vec3::Y * height).is_none();
    let least_m = if grounded { tuning.step_height_in(world) } else { 0.0 };
    if wish.y > -0.7
        && is_dry(NEAR_SURFACE_M)
        && let Some(height) = bank_ahead(slider.bounds, command.wish(), tuning, world)
        && height > least_m
    {
        let leap = (2.0 * tuning.gravity * (height + CLEARANCE_M)).sqrt();
        return Stroke::Free((command.wish() * liquid.swim_speed).with_y(leap));
    }
    if grounded && wish.y < 0.25 {
        return Stroke::Wading(towards(flat(slider.velocity), command.wish() * liquid.swim_speed));
    }
    let target =
        if wish == Vec3::ZERO { Vec3::NEG_Y * SINKING_SPEED } else { wish * liquid.swim_speed };
    let mut velocity = towards(slider.velocity, target);
    // A swimmer floats at the surface, and only something that throws them takes them through it.
    let is_own_effort = velocity.y > 0.0 && velocity.y < liquid.swim_speed + 0.1;
    if is_own_effort && is_dry(velocity.y * TICK_SECONDS + SKIN) {
        velocity.y = 0.0;
    }
    Stroke::Free(velocity)
}

/// The height above the feet of a ledge that `body` pushes against, if it can be climbed.
fn bank_ahead(body: Bounds, wish: Vec3, tuning: &MovementTuning, world: &World) -> Option<f32> {
    let ahead = wish.try_normalize()?;
    world.sweep(body, ahead * 0.1).filter(|wall| wall.normal.y < tuning.floor_normal_y())?;
    let most = tuning.height * SWIMMING_DEPTH + NEAR_SURFACE_M + BANK_M;
    let room = most * world.sweep(body, Vec3::Y * most).map_or(1.0, |hit| hit.fraction);
    let (raised, onto) = (body.moved(Vec3::Y * room), ahead * 0.3);
    world.sweep(raised, onto).is_none().then_some(())?;
    let top = world.sweep(raised.moved(onto), Vec3::NEG_Y * room)?;
    (top.normal.y >= tuning.floor_normal_y()).then_some(room * (1.0 - top.fraction))
}

/// Moves with no gravity, and tells whether the move ends on the bottom.
pub(super) fn glide(slider: &mut Slider, tuning: &MovementTuning, around: &Obstacles) -> bool {
    let is_sinking = slider.velocity.y < 0.0;
    let touched = around.slide(slider, TICK_SECONDS, |normal| normal);
    let below = || around.sweep(slider.bounds, Vec3::NEG_Y * 2.0 * SKIN);
    let has_landed =
        touched && is_sinking && below().is_some_and(|hit| hit.normal.y >= tuning.floor_normal_y());
    if has_landed {
        slider.velocity.y = 0.0;
    }
    has_landed
}
