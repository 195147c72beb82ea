//! Each name's record over all of a server's matches.

use crate::simulation::MatchReport;
use crate::state_dir::Stored;
use crate::{Result, StateDir};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// The entries that a client is sent.
const SENT_ENTRIES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    pub name: String,
    pub bot: bool,
    pub matches: u64,
    pub wins: u64,
    pub kills: u64,
    pub deaths: u64,
}

/// People come before bots, who play day and night; then the most wins, then the most kills.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaderboard {
    pub players: Vec<Entry>,
}

impl Stored for Leaderboard {
    const FILE: &'static str = "leaderboard.json";
    const VERSION: u64 = 1;
}

impl Leaderboard {
    /// The leaderboard of the servers that have used `state`.
    pub fn read(state: &StateDir) -> Result<Self> {
        state.read()
    }

    pub(crate) fn add(&mut self, report: &MatchReport) {
        for player in &report.players {
            let (name, bot) = (player.name.clone(), player.bot);
            let place = self
                .players
                .iter()
                .position(|entry| entry.name == name && entry.bot == bot)
                .unwrap_or_else(|| {
                    self.players.push(Entry { name, bot, ..Entry::default() });
                    self.players.len() - 1
                });
            let entry = &mut self.players[place];
            entry.matches = entry.matches.saturating_add(1);
            let side = player.team.as_ref().unwrap_or(&player.name);
            entry.wins = entry.wins.saturating_add((report.winner.as_ref() == Some(side)).into());
            entry.kills = entry.kills.saturating_add(player.kills.into());
            entry.deaths = entry.deaths.saturating_add(player.deaths.into());
        }
        self.players.sort_by_key(|entry| (entry.bot, Reverse((entry.wins, entry.kills))));
    }

    pub(crate) fn top(entries: &[Entry]) -> Vec<Entry> {
        entries.iter().take(SENT_ENTRIES).cloned().collect()
    }
}

/// A client's copy of the leaderboard of the server that it was on last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastLeaderboard {
    pub server: String,
    pub players: Vec<Entry>,
}

impl Stored for LastLeaderboard {
    const FILE: &'static str = "last-leaderboard.json";
    const VERSION: u64 = 1;
}
