//! Two teams: a point for each enemy killed, and one off for a suicide or a teammate.

use super::{Contest, Field, Mode, Table};
use ringer_rules::{PlayerName, Team};

/// Two teams score a point for each enemy killed, and lose one for a suicide or a teammate.
#[derive(Debug)]
pub struct TeamDeathmatch;

impl Mode for TeamDeathmatch {
    fn name(&self) -> &'static str {
        "teams"
    }

    fn title(&self) -> &'static str {
        "Team deathmatch"
    }

    fn default_arena(&self) -> &'static str {
        "kiln"
    }

    fn leaves_nodes_alone(&self) -> bool {
        true
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(40)
    }

    fn teams(&self) -> &'static [Team] {
        &Team::BOTH
    }

    fn contest(&self) -> Contest {
        Contest { team_size: 3, ..Contest::of(120.0) }
    }

    fn referee(&self, field: &mut Field) -> bool {
        for death in field.authority.last_tick.deaths.clone() {
            let seen = &field.authority.last_tick;
            let Some(victims) = seen.faction_of(death.victim).team() else { continue };
            let killers = death.killer.map_or(Some(victims), |id| seen.faction_of(id).team());
            if let Some(team) = killers {
                field.award_team(team, if team == victims { -1 } else { 1 });
            }
        }
        false
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        table.best_team_score()
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        table.leading_team()
    }
}
