//! Everyone against everyone.

use super::{Contest, Mode, Table};
use ringer_rules::PlayerName;

/// Everyone plays against everyone, and the highest score wins.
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

    fn leaves_nodes_alone(&self) -> bool {
        true
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(15)
    }

    fn contest(&self) -> Contest {
        // Long enough for the power to return several times, so that timing it pays.
        Contest::of(300.0)
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        table.best_player_score()
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        table.leading_player()
    }
}
