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
        let present = match PlayerStats::standings(table.objects, table.graph)[..] {
            [(_, first), (_, second), ..] if first.tally().score == second.tally().score => None,
            [(_, first), ..] => Some(first.name().clone()),
            [] => None,
        };
        table.leader_by_score(present)
    }
}

impl Table<'_> {
    /// `present` leads those who are still here. Someone who has left leads instead if they scored
    /// more, unless they had nobody to beat.
    pub(super) fn leader_by_score(&self, present: Option<PlayerName>) -> Option<PlayerName> {
        let best_present = Deathmatch.best_score(self);
        let best = self.departed.iter().map(|(_, score)| *score).max();
        if best.is_none() || best < best_present {
            return present;
        }
        let had_a_rival = best_present.is_some() || self.departed.len() > 1;
        let mut leaders = self.departed.iter().filter(|(_, score)| Some(*score) == best);
        match (leaders.next(), leaders.next()) {
            (Some((name, _)), None) if best > best_present && had_a_rival => Some(name.clone()),
            _ => None,
        }
    }
}
