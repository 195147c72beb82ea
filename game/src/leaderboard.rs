//! Each name's record over all of a server's matches.

use crate::scripts::RaceTime;
use crate::simulation::MatchReport;
use crate::state_dir::Stored;
use crate::{Result, StateDir};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The entries that a client is sent.
const SENT_ENTRIES: usize = 20;
/// The times of each track that a client is sent, for people and for bots, and of all tracks.
const SENT_TIMES: (usize, usize) = (5, 60);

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

/// The best finish of one name on one track.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BestTime {
    pub track: String,
    pub name: String,
    pub bot: bool,
    pub milliseconds: u32,
}

/// People come before bots, who play day and night; then the most wins, then the most kills.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaderboard {
    pub players: Vec<Entry>,
    /// By track, and the fastest first.
    #[serde(default)]
    pub times: Vec<BestTime>,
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
        self.add_times(report);
    }

    fn add_times(&mut self, report: &MatchReport) {
        self.times.extend(report.players.iter().filter_map(|player| {
            let (track, name, bot) = (report.arena.clone(), player.name.clone(), player.bot);
            Some(BestTime {
                track,
                name,
                bot,
                milliseconds: RaceTime::of_seconds(player.finish_seconds??).0,
            })
        }));
        self.times.sort_by(|a, b| (&a.track, a.milliseconds).cmp(&(&b.track, b.milliseconds)));
        let mut seen = BTreeSet::new();
        self.times.retain(|time| seen.insert((time.track.clone(), time.name.clone(), time.bot)));
    }

    /// As much as a client is sent and keeps.
    pub(crate) fn top(&self) -> Self {
        let (each, all) = SENT_TIMES;
        let mut counts = BTreeMap::new();
        let times = self.times.iter().filter(|time| {
            *counts.entry((&time.track, time.bot)).and_modify(|count| *count += 1).or_insert(1)
                <= each
        });
        let players = self.players.iter().take(SENT_ENTRIES).cloned().collect();
        Self { players, times: times.take(all).cloned().collect() }
    }
}

/// A client's copy of the leaderboard of the server that it was on last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastLeaderboard {
    pub server: String,
    #[serde(flatten)]
    pub board: Leaderboard,
}

impl Stored for LastLeaderboard {
    const FILE: &'static str = "last-leaderboard.json";
    const VERSION: u64 = 1;
}
