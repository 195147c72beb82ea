//! A duellist's buttons, each tick: the dash that slips an attack, the parry, and its own attack.

use super::fighter::{Fighter, Incoming, incoming};
use crate::combat::Slot;
use glam::Vec3;
use ringer_bots::{ArenaMap, COMMAND_DELAY_S, Pilot, SlowShot};
use ringer_rules::collision::World;
use ringer_rules::{Command, flat};

/// Seconds before an attack lands at which a dash or a parry should be under way.
const EARLY_S: f32 = 0.06;
/// Seconds from the end of a wind-up until a dash can cut in, or near enough.
const STRIKE_S: f32 = 0.25;
/// Metres that must be free for a dash to go that way.
const DASH_ROOM_M: f32 = 3.0;
/// The cosine of the angle between the aim and the enemy within which an attack is begun.
const ON_TARGET: f32 = 0.85;

/// What the actions of one think ask of a duellist's buttons.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moves {
    pub perform: Option<Slot>,
    pub parry: Option<Slot>,
    /// The least damage that the bot dashes from.
    pub dash_from: Option<f32>,
}

pub(super) fn command(pilot: &mut Pilot) -> Option<Command> {
    let fighter = Fighter::of(pilot.mind)?;
    let (moves, arena) = (pilot.wish::<Moves>(), pilot.arena);
    let bolt_speed = moves.perform.and_then(|slot| fighter.own_action(slot).bolt_speed);
    let (way, _) = pilot.walk_and_look(bolt_speed.map(|speed| SlowShot { speed, gravity: 0.0 }));

    let fighter = Fighter::of(pilot.mind)?;
    let attacks = incoming(fighter.mind, fighter.mind.me.body.feet, arena.world);
    let damage: f32 = attacks.iter().map(|attack| attack.damage).sum();
    let is_grave = moves.dash_from.is_some_and(|least| damage > 0.0 && damage >= least);
    let (slot, way) = match reflex(moves, &attacks, is_grave, fighter, arena) {
        Some((slot, escape)) => (Some(slot), escape.unwrap_or(way)),
        None => {
            let is_safe =
                |&slot: &Slot| !is_grave || attacks.iter().all(|it| outruns(slot, it, fighter));
            let is_ready = |&slot: &Slot| is_worth_starting(slot, fighter, arena.world);
            (moves.perform.filter(is_safe).filter(is_ready), way)
        }
    };
    let mut command = Command { aim: fighter.mind.aim, ..Command::default() };
    command.buttons = slot.map(Slot::button).unwrap_or_default();
    command.steer(way);
    Some(command)
}

/// The answer to an attack that is about to land, with the way to go if the answer is a dash.
fn reflex(
    moves: Moves,
    attacks: &[Incoming],
    is_grave: bool,
    fighter: Fighter,
    arena: ArenaMap,
) -> Option<(Slot, Option<Vec3>)> {
    let due = |slot: Slot| {
        let notice_s = fighter.own_action(slot).windup_s + COMMAND_DELAY_S + EARLY_S;
        attacks.iter().filter(move |attack| fighter.can_begin(slot) && attack.seconds <= notice_s)
    };
    if let Some(slot) = moves.parry.filter(|&slot| due(slot).any(|it| it.bolt_miss.is_some())) {
        return Some((slot, None));
    }
    let first = due(Slot::Dash).next().filter(|_| is_grave)?;
    let feet = fighter.mind.me.body.feet;
    let way = first.ways_out().into_iter().find(|&way| arena.has_room(feet, way * DASH_ROOM_M));
    Some((Slot::Dash, way))
}

/// Whether the action in `slot` would have struck in time to dash from `attack`.
fn outruns(slot: Slot, attack: &Incoming, fighter: Fighter) -> bool {
    slot != Slot::Dash && fighter.own_action(slot).windup_s + STRIKE_S < attack.seconds
}

fn is_worth_starting(slot: Slot, fighter: Fighter, world: &World) -> bool {
    let mind = fighter.mind;
    let is_harmless = fighter.own_action(slot).reach_m == 0.0;
    let is_aimed = mind.visible_enemy().is_some_and(|enemy| {
        flat(enemy.feet - mind.me.body.feet).normalize_or_zero().dot(mind.aim.forward()) > ON_TARGET
    });
    is_harmless || (is_aimed && fighter.reaches(slot, world))
}
