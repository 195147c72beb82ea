//! Who fights in each round, and where they start.

use crate::objects::{Controller, Objects};
use crate::scripts::{Bot, DuelController, PlayerStats, Respawner};
use crate::simulation::{Field, placing};
use fyrox::scene::graph::Graph;
use ringer_rules::duel::Side;
use ringer_rules::{NetId, ticks_in};

/// Seconds on the mark before a round that has no countdown.
const READY_S: f32 = 1.2;

/// Begins a round when a fallen fighter is due back, or when the players have changed so that the
/// wrong ones are fighting. Nobody spawns in any other way.
pub(super) fn call_up(field: &mut Field) {
    let due = std::mem::take(&mut field.authority.intents.spawns);
    let (boss, queue) = line_up(&field.authority.objects, field.graph);
    let [challenger_now, boss_now] = [Side::Challenger, Side::Boss].map(|side| field.fighter(side));
    let is_over = due.iter().any(|&(id, _)| [challenger_now, boss_now].contains(&Some(id)));
    let is_decided = field.note_a_fall(challenger_now).unwrap_or_default();
    let stays = challenger_now.filter(|id| !(is_over && is_decided) && queue.contains(id));
    let next = queue.iter().find(|&&id| Some(id) > challenger_now).or(queue.first());
    let challenger = stays.or(next.copied());
    if is_over || (boss, challenger) != (boss_now, challenger_now) {
        begin_round(field, [(Side::Challenger, challenger), (Side::Boss, boss)]);
    }
    for (player, _) in due {
        let respawner = field.authority.objects.script_mut::<Respawner>(field.graph, player);
        respawner.into_iter().for_each(|respawner| respawner.set_due(None));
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

fn begin_round(field: &mut Field, cast: [(Side, Option<NetId>); 2]) {
    let Field { authority, graph, .. } = field;
    for id in authority.objects.ids_with::<DuelController>(graph) {
        authority.set_body(id, None);
        authority.objects.presence_mut(graph, id).into_iter().for_each(|pawn| pawn.withdraw());
        authority
            .objects
            .script_mut::<Respawner>(graph, id)
            .into_iter()
            .for_each(|it| it.set_due(None));
    }
    authority.objects.for_each_mut::<DuelController>(graph, |_, it| {
        (it.turn.side, it.turn.is_decided) = (None, false)
    });
    for (side, player) in cast {
        player.and_then(|player| enter(field, player, side));
    }
}

/// The challenger starts on the spawn point of greatest X, which is on the left of the picture, and
/// the boss on that of least.
fn enter(Field { authority, graph, .. }: &mut Field, player: NetId, side: Side) -> Option<()> {
    let mut marks: Vec<_> = authority.arena.spawns.iter().map(|&(mark, _)| mark).collect();
    marks.sort_by(|a, b| b.feet.x.total_cmp(&a.feet.x));
    let &mark = if side == Side::Boss { marks.last() } else { marks.first() }?;
    placing::begin_life(authority, graph, player, mark)?;
    let controller = authority.objects.script_mut::<DuelController>(graph, player)?;
    controller.turn.side = Some(side);
    let stance = &mut controller.driven_mut().pawn_mut()?.stance;
    stance.side = side;
    if stance.held == 0 {
        stance.held = ticks_in(READY_S) as u16;
    }
    Some(())
}

impl Field<'_> {
    /// Tells whether anyone has fallen in the challenger's round. One that merely starts over, as
    /// at the countdown, is still theirs.
    fn note_a_fall(&mut self, challenger: Option<NetId>) -> Option<bool> {
        let turn =
            &mut self.authority.objects.script_mut::<DuelController>(self.graph, challenger?)?.turn;
        turn.is_decided |= !self.authority.last_tick.deaths.is_empty();
        Some(turn.is_decided)
    }

    /// Whoever has this side in the present round, standing or fallen.
    pub(super) fn fighter(&self, side: Side) -> Option<NetId> {
        let mut all = self.authority.objects.scripts::<DuelController>(self.graph);
        all.find(|(_, controller)| controller.turn.side == Some(side)).map(|(id, _)| id)
    }
}
