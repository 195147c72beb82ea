//! High ground: whoever stands clearly above all the others earns a point each second.

use ringer_game::simulation::{Deathmatch, Field, Mode, Table};
use ringer_rules::{PlayerName, TICK_RATE};

/// Metres above the next highest player.
const LEAD_M: f32 = 1.0;

#[derive(Debug)]
pub struct HighGround;

impl Mode for HighGround {
    fn name(&self) -> &'static str {
        "high-ground"
    }

    fn title(&self) -> &'static str {
        "High ground"
    }

    // Any arena for deathmatch will do.
    fn layout(&self) -> &'static str {
        Deathmatch.layout()
    }

    fn default_arena(&self) -> &'static str {
        "spire"
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(60)
    }

    fn referee(&self, field: &mut Field) -> bool {
        if field.authority.tick().0.is_multiple_of(TICK_RATE) {
            let mut heights: Vec<_> = field.living().map(|(id, body)| (body.feet.y, id)).collect();
            heights.sort_by(|a, b| b.0.total_cmp(&a.0));
            if let [(top, player), (next, _), ..] = heights[..]
                && top >= next + LEAD_M
            {
                field.award(player, 1);
            }
        }
        false
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        Deathmatch.best_score(table)
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        Deathmatch.leader(table)
    }
}
