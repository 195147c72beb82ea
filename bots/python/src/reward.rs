//! What happened to a learner in a step, as the parts of its reward.

use ringer_game::scripts::{Phase, PlayerStats};
use ringer_game::simulation::Simulation;
use ringer_rules::NetId;

pub const PARTS: [&str; 9] = [
    "points",
    "lead",
    "win",
    "kills",
    "guards",
    "deaths",
    "pickups",
    "damage_dealt",
    "damage_taken",
];

/// Keeps count for one player.
#[derive(Default)]
pub struct Ledger {
    /// The totals at the end of the last step, for the parts that the match itself counts.
    totals: [i64; 7],
    dealt: f32,
    taken: f32,
}

impl Ledger {
    /// Adds the wounds of the tick that has just been run. Those of teammates earn nothing.
    pub fn note_tick(&mut self, player: NetId, simulation: &Simulation) {
        let seen = &simulation.authority().last_tick;
        for &(damage, share) in &seen.wounds {
            if damage.victim == player {
                self.taken += share;
            } else if damage.attacker == Some(player)
                && !seen.faction_of(player).is_allied(seen.faction_of(damage.victim))
            {
                self.dealt += share;
            }
        }
    }

    /// Each of [`PARTS`] since the last call.
    pub fn settle(&mut self, player: NetId, simulation: &Simulation) -> [f32; PARTS.len()] {
        let totals = totals_of(player, simulation).unwrap_or(self.totals);
        let before = std::mem::replace(self, Self { totals, ..Self::default() });
        let [points, lead, win, kills, guards, deaths, pickups] =
            std::array::from_fn(|part| (totals[part] - before.totals[part]) as f32);
        [points, lead, win, kills, guards, deaths, pickups, before.dealt, before.taken]
    }
}

fn totals_of(player: NetId, simulation: &Simulation) -> Option<[i64; 7]> {
    let me = simulation.authority().last_tick.me(player)?;
    let (stats, status) = (simulation.script::<PlayerStats>(player)?, simulation.status());
    let win = status.winner.as_ref().filter(|_| status.phase == Phase::Results).map(|winner| {
        let team = stats.team().map(|team| simulation.settings().mode.team_name(team));
        let side = team.map_or_else(|| stats.name().to_string(), str::to_owned);
        if winner.to_string() == side { 1 } else { -1 }
    });
    Some([
        me.standing.points.into(),
        i64::from(me.standing.side) - i64::from(me.standing.rival),
        win.unwrap_or(0),
        me.kills.into(),
        me.guards.into(),
        me.deaths.into(),
        stats.activity.pickups.into(),
    ])
}
