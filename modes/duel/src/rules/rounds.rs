//! Who fights in each round, and where they start.

use crate::combat::Side;
use crate::controller::DuelController;
use fyrox::scene::graph::Graph;
use ringer_game::objects::{Controller, Objects};
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::Field;
use ringer_rules::{NetId, ticks_in};

/// Seconds on the mark before a round that has no countdown.
const READY_S: f32 = 1.2;

/// Begins a round when a fallen fighter is due back, or when the players have changed so that the
/// wrong ones are fighting. Nobody spawns in any other way.
pub(super) fn arrange(field: &mut Field) {
    let due = field.take_due_spawns();
    let (boss, queue) = line_up(field.authority.objects(), field.graph);
    let [challenger_now, boss_now] =
        [Side::Challenger, Side::Boss].map(|side| fighter(field, side));
    let is_over = due.iter().any(|&id| [challenger_now, boss_now].contains(&Some(id)));
    let is_decided = is_round_decided(field, challenger_now).unwrap_or_default();
    let stays = challenger_now.filter(|id| !(is_over && is_decided) && queue.contains(id));
    let next = queue.iter().find(|&&id| Some(id) > challenger_now).or(queue.first());
    let challenger = stays.or(next.copied());
    if is_over || (boss, challenger) != (boss_now, challenger_now) {
        begin_round(field, [(Side::Challenger, challenger), (Side::Boss, boss)]);
    }
}

/// The boss, who is the first bot or else the first of several people, and those who take turns
/// against it: the people, or if there are none, the other bots.
pub(super) fn line_up(objects: &Objects, graph: &Graph) -> (Option<NetId>, Vec<NetId>) {
    let players = objects.scripts::<PlayerStats>(graph).filter(|(_, stats)| stats.competes());
    let (bots, people): (Vec<_>, Vec<_>) =
        players.map(|(id, _)| id).partition(|&id| Bot::drives(objects, graph, id));
    match (&bots[..], &people[..]) {
        ([boss, others @ ..], []) | ([], [boss, others @ ..]) if !others.is_empty() => {
            (Some(*boss), others.to_vec())
        }
        _ => (bots.first().copied(), people),
    }
}

fn begin_round(field: &mut Field, fighters: [(Side, Option<NetId>); 2]) {
    for id in field.ids_with::<DuelController>() {
        field.withdraw(id);
        if let Some(controller) = field.script_mut::<DuelController>(id) {
            controller.turn.side = None;
            controller.turn.is_decided = false;
        }
    }
    for (side, player) in fighters {
        if let Some(player) = player {
            enter(field, player, side);
        }
    }
}

/// The challenger starts on the spawn point of greatest X, which is on the left of the picture, and
/// the boss on that of least.
fn enter(field: &mut Field, player: NetId, side: Side) -> Option<()> {
    let mut marks: Vec<_> = field.spawn_points().iter().map(|&(mark, _)| mark).collect();
    marks.sort_by(|a, b| b.feet.x.total_cmp(&a.feet.x));
    let &mark = if side == Side::Boss { marks.last() } else { marks.first() }?;
    field.begin_life(player, mark);
    let controller = field.script_mut::<DuelController>(player)?;
    controller.turn.side = Some(side);
    let stance = &mut controller.driven_mut().pawn_mut()?.stance;
    stance.side = side;
    if stance.held == 0 {
        stance.held = ticks_in(READY_S) as u16;
    }
    Some(())
}

/// Notes and tells whether anyone has fallen in the challenger's round. A round that merely starts
/// over, as it does at the countdown, is still that challenger's.
fn is_round_decided(field: &mut Field, challenger: Option<NetId>) -> Option<bool> {
    let someone_fell = !field.deaths().is_empty();
    let turn = &mut field.script_mut::<DuelController>(challenger?)?.turn;
    turn.is_decided |= someone_fell;
    Some(turn.is_decided)
}

/// The player who has this side in the present round, standing or fallen.
pub(super) fn fighter(field: &Field, side: Side) -> Option<NetId> {
    let mut all = field.authority.objects().scripts::<DuelController>(field.graph);
    all.find(|(_, controller)| controller.turn.side == Some(side)).map(|(id, _)| id)
}
