//! A soldier's keys and mouse buttons, each tick.

use super::Pilot;
use crate::arena::ArenaMap;
use crate::hands::SlowShot;
use crate::mind::Mind;
use glam::Vec3;
use ringer_rules::weapons::{Loadout, Trigger, Weapon};
use ringer_rules::{Aim, Buttons, Command};

/// A button is fired at when the aim is within this many radians of it.
const ON_BUTTON: f32 = 0.02;

pub(super) fn command(pilot: &mut Pilot) -> Command {
    let arena = pilot.arena;
    let loadout = &pilot.mind.me.loadout;
    let weapon = arena.arsenal.get(loadout.current);
    let (direction, leaps) = pilot.walk_and_look(weapon.and_then(|it| slow_shot(it, loadout)));
    let button = pilot.button();
    let Pilot { mind, legs, hands, tagging, intent, .. } = pilot;
    let body = mind.me.body;
    let mut command = Command { aim: mind.aim, ..Command::default() };
    command.steer(direction);
    command.slot = intent.weapon.map_or(0, |weapon| weapon.slot());
    let mut fires = hands.trigger(intent, mind, arena);
    if let Some(mark) = button {
        fires = shoots_button(mark, &mut command, mind, arena);
    }
    let sights = weapon.filter(|weapon| {
        (intent.sights || intent.buttons.holds(Buttons::ALT)) && weapon.trigger != Trigger::Paired
    });
    let is_pair = weapon.is_some_and(|weapon| weapon.trigger == Trigger::Paired);
    mind.zoom = sights.map_or(1.0, |weapon| weapon.zoom);
    let only = weapon.filter(|weapon| weapon.tags).map(|_| tagging.uses_second_button());
    command.buttons.set(Buttons::FIRE, fires && only != Some(true));
    command
        .buttons
        .set(Buttons::ALT, sights.is_some() || (is_pair && fires && only != Some(false)));
    // The jumps and drops of a route were tested upright and at a walk, and only work that way.
    let (free, step) = (!legs.needs_care(&body, arena), legs.step());
    // In the air the same button would fire a jetpack.
    let hops = (leaps || (intent.jump && free)) && (body.grounded || body.jetpack.is_none());
    let presses = (hops || (intent.jet && free)) && !body.jump_spent;
    command.buttons.set(Buttons::JUMP, presses || step.rise);
    command
        .buttons
        .set(Buttons::CROUCH, (intent.crouch && free) || step.crouch || legs.is_ducking());
    command.buttons.set(Buttons::SPRINT, intent.sprint && free);
    command
}

/// Takes up a weapon that has no blast, and tells whether to fire it at `mark` in this tick.
fn shoots_button(mark: Vec3, command: &mut Command, mind: &Mind, arena: ArenaMap) -> bool {
    let loadout = &mind.me.loadout;
    let owned = arena.arsenal.iter().filter(|(id, _)| loadout.owns(*id));
    let best = owned.min_by_key(|(id, it)| (it.tags, it.blast_m > 0.0, *id != loadout.current));
    let other = best.map(|(id, _)| id).filter(|&id| id != loadout.current);
    command.slot = other.map_or(0, |id| id.slot());
    let (yaw, pitch) = mind.aim.turn_to(Aim::towards(mark - mind.me.body.eye(arena.tuning)));
    // Every sort of trigger fires if it is pressed and let go.
    other.is_none() && yaw.abs().max(pitch.abs()) < ON_BUTTON && mind.now.0 % 16 < 10
}

fn slow_shot(weapon: &Weapon, loadout: &Loadout) -> Option<SlowShot> {
    let speed = weapon.speed + (weapon.charge.speed - weapon.speed) * loadout.charged(weapon);
    (speed < Weapon::INSTANT_SPEED).then_some(SlowShot { speed, gravity: weapon.gravity })
}
