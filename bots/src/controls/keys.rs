//! A soldier's keys and mouse buttons, each tick.

use super::Pilot;
use crate::hands::SlowShot;
use ringer_rules::weapons::{Loadout, Trigger, Weapon};
use ringer_rules::{Buttons, Command};

pub(super) fn command(pilot: &mut Pilot) -> Command {
    let arena = pilot.arena;
    let loadout = &pilot.mind.me.loadout;
    let weapon = arena.arsenal.get(loadout.current);
    let (direction, leaps) = pilot.walk_and_look(weapon.and_then(|it| slow_shot(it, loadout)));
    let Pilot { mind, legs, hands, tagging, intent, .. } = pilot;
    let body = mind.me.body;
    let mut command = Command { aim: mind.aim, ..Command::default() };
    command.steer(direction);
    command.slot = intent.weapon.map_or(0, |weapon| weapon.slot());
    let fires = hands.trigger(intent, mind, arena);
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
    let free = !legs.is_near_leap(body.feet);
    // In the air the same button would fire a jetpack.
    let hops = (leaps || (intent.jump && free)) && (body.grounded || body.jetpack.is_none());
    command.buttons.set(Buttons::JUMP, (hops || (intent.jet && free)) && !body.jump_spent);
    command.buttons.set(Buttons::CROUCH, (intent.crouch && free) || legs.is_ducking());
    command.buttons.set(Buttons::SPRINT, intent.sprint && free);
    command
}

fn slow_shot(weapon: &Weapon, loadout: &Loadout) -> Option<SlowShot> {
    let speed = weapon.speed + (weapon.charge.speed - weapon.speed) * loadout.charged(weapon);
    (speed < Weapon::INSTANT_SPEED).then_some(SlowShot { speed, gravity: weapon.gravity })
}
