//! Everyone against everyone.

use super::{Mode, Table};
use crate::scripts::PlayerStats;
use ringer_rules::PlayerName;

#[derive(Debug)]
pub struct Deathmatch;

impl Mode for Deathmatch {
    fn name(&self) -> &'static str {
        "deathmatch"
    }

    fn title(&self) -> &'static str {
        "Deathmatch"
    }

    fn default_arena(&self) -> &'static str {
        "kiln"
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(15)
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        let players = table.objects.scripts::<PlayerStats>(table.graph);
        players.filter(|(_, stats)| stats.competes()).map(|(_, stats)| stats.tally().score).max()
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        match PlayerStats::standings(table.objects, table.graph)[..] {
            [(_, first), (_, second), ..] if first.tally().score == second.tally().score => None,
            [(_, first), ..] => Some(first.name().clone()),
            [] => None,
        }
    }
}
