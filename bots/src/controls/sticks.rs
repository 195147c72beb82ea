//! A duellist's buttons, each tick: the dash that slips an attack, the parry, and its own attack.

use super::Operator;
use crate::actions::Intent;
use crate::arena::Arena;
use crate::hands::SlowShot;
use crate::mind::{Mind, Ringside, Threat};
use crate::nav::COMMAND_DELAY_S;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::duel::Slot;
use ringer_rules::{Command, flat};

/// Seconds before an attack lands at which a dash or a parry should be under way.
const EARLY_S: f32 = 0.06;
/// Seconds from the end of a wind-up until a dash can cut in, or near enough.
const STRIKE_S: f32 = 0.25;
/// Metres that must be free for a dash to go that way.
const DASH_ROOM_M: f32 = 3.0;
/// The cosine of the angle between the aim and the enemy within which an attack is begun.
const ON_TARGET: f32 = 0.85;

pub(super) fn command(operator: &mut Operator) -> Option<Command> {
    let (duel, intent, arena) = (operator.mind.duel()?, operator.intent, operator.arena);
    let bolt_speed = intent.perform.and_then(|slot| duel.arm(slot).bolt_speed);
    let (way, _) = operator.walk_and_look(bolt_speed.map(|speed| SlowShot { speed, gravity: 0.0 }));
    let mind = &*operator.mind;
    let mut command = Command { aim: mind.aim, ..Command::default() };
    let threats = mind.threats(mind.me.body.feet, arena.world);
    let damage: f32 = threats.iter().map(|threat| threat.damage).sum();
    let is_grave = intent.dash_from.is_some_and(|least| damage > 0.0 && damage >= least);
    let (slot, way) = match reflex(intent, &threats, is_grave, mind, arena) {
        Some((slot, escape)) => (Some(slot), escape.unwrap_or(way)),
        None => {
            let is_safe =
                |&slot: &Slot| !is_grave || threats.iter().all(|it| outruns(slot, it, mind));
            (intent.perform.filter(is_safe).filter(|&slot| is_ripe(slot, mind, arena.world)), way)
        }
    };
    command.buttons = slot.map(Slot::button).unwrap_or_default();
    command.steer(way);
    Some(command)
}

/// The answer to an attack that is about to land, with the way to go if it is a dash.
fn reflex(
    intent: &Intent,
    threats: &[Threat],
    is_grave: bool,
    mind: &Mind,
    arena: Arena,
) -> Option<(Slot, Option<Vec3>)> {
    let (duel, feet) = (mind.duel()?, mind.me.body.feet);
    let due = |slot: Slot| {
        let notice_s = duel.arm(slot).windup_s + COMMAND_DELAY_S + EARLY_S;
        threats.iter().filter(move |threat| duel.can_begin(slot) && threat.seconds <= notice_s)
    };
    if let Some(slot) = intent.parry.filter(|&slot| due(slot).any(|it| it.bolt_miss.is_some())) {
        return Some((slot, None));
    }
    let first = due(Slot::Dash).next().filter(|_| is_grave)?;
    let way = first.ways_out().into_iter().find(|&way| arena.has_room(feet, way * DASH_ROOM_M));
    Some((Slot::Dash, way))
}

/// Whether the action in `slot` would have struck in time to dash from `threat`.
fn outruns(slot: Slot, threat: &Threat, mind: &Mind) -> bool {
    let is_quick = |duel: &Ringside| duel.arm(slot).windup_s + STRIKE_S < threat.seconds;
    slot != Slot::Dash && mind.duel().is_some_and(is_quick)
}

fn is_ripe(slot: Slot, mind: &Mind, world: &World) -> bool {
    let is_harmless = mind.duel().is_some_and(|duel| duel.arm(slot).reach_m == 0.0);
    let is_aimed = mind.visible_enemy().is_some_and(|enemy| {
        flat(enemy.feet - mind.me.body.feet).normalize_or_zero().dot(mind.aim.forward()) > ON_TARGET
    });
    is_harmless || (is_aimed && mind.reaches(slot, world))
}
