//! One challenger at a time against a boss, round after round.

mod blows;
mod rounds;

use crate::controller::DuelController;
use ringer_game::scripts::{HealthSync, PlayerStats};
use ringer_game::simulation::{Chassis, Column, Contest, Field, Mode, Statistic, Summary, Table};
use ringer_rules::PlayerName;

/// Challengers take turns against a boss, one round each.
#[derive(Debug)]
pub struct Duel;

impl Mode for Duel {
    fn name(&self) -> &'static str {
        "duel"
    }

    fn title(&self) -> &'static str {
        "Duel"
    }

    fn default_arena(&self) -> &'static str {
        "crucible"
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(2)
    }

    fn implied_score_limit(&self) -> Option<u32> {
        self.default_score_limit()
    }

    fn chassis(&self) -> Chassis {
        Chassis::of::<DuelController>("data/prefabs/duellist.rgs", "data/prefabs/duellist_bot.rgs")
    }

    fn seats(&self) -> Option<u32> {
        Some(2)
    }

    fn lines_up(&self) -> bool {
        true
    }

    fn conceals(&self) -> bool {
        false
    }

    fn default_behaviours(&self) -> &'static [&'static str] {
        &[
            "data/bots/modes/boss.ron",
            "data/bots/modes/fencer.ron",
            "data/bots/modes/gunner.ron",
            "data/bots/modes/trickster.ron",
        ]
    }

    fn arbitrate(&self, field: &mut Field) {
        rounds::arrange(field);
        blows::exchange(field);
    }

    /// There is none until every challenger has had a round, or the boss could win before their turn.
    fn best_score(&self, table: &Table) -> Option<i32> {
        let Table { objects, graph, .. } = *table;
        let (_, queue) = rounds::line_up(objects, graph);
        let mut tallies =
            queue.iter().filter_map(|&id| objects.script(graph, id)).map(PlayerStats::tally);
        tallies.all(|it| it.kills + it.deaths > 0).then(|| table.best_player_score())?
    }

    /// Of those with the most rounds, the one with more health in the present round.
    fn leader(&self, table: &Table) -> Option<PlayerName> {
        let Table { objects, graph, .. } = *table;
        let health = |id| {
            let is_up = objects.presence(graph, id).is_some_and(|pawn| pawn.body().is_some());
            objects.script::<HealthSync>(graph, id).filter(|_| is_up).map_or(0.0, HealthSync::share)
        };
        let standings = self.standings(objects, graph).into_iter();
        let mut ranked: Vec<_> =
            standings.map(|(id, stats)| ((stats.tally().score, health(id)), stats)).collect();
        ranked.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let present = match ranked[..] {
            [(first, _), (second, _), ..] if first == second => None,
            _ => ranked.first().map(|(_, stats)| stats.name().clone()),
        };
        table.leader_by_score(present)
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::of("rounds_won", Summary::Total, |report| Some(report.score.into())),
            Statistic::of("rounds_lost", Summary::Total, |report| Some(report.deaths.into())),
        ]
    }

    fn contest(&self) -> Contest {
        Contest::of(120.0)
    }

    fn columns(&self) -> [Column; 3] {
        [Column { title: "ROUNDS", ..Column::SCORE }, Column::KILLS, Column::DEATHS]
    }
}
