//! Each name's record over all of a server's matches.

use ringer_game::simulation::MatchReport;
use ringer_game::state_dir::Stored;
use ringer_game::{Result, StateDir};
use ringer_rules::{PlayerName, composed};
use serde::{Deserialize, Deserializer, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// How many entries a client is sent.
const SENT_ENTRIES: usize = 20;
/// How many of a track's times a client is sent, of people and again of bots.
const SENT_TIMES_PER_TRACK: usize = 5;
/// How many times a client is sent in all.
const SENT_TIMES: usize = 60;

/// The totals of one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    /// The name that was played under. Names are not accounts.
    pub name: String,
    /// Whether these are a bot's totals. A person and a bot can share a name.
    pub bot: bool,
    /// How many matches the name has played in.
    pub matches: u64,
    /// How many matches the name or its team has won.
    pub wins: u64,
    /// The kills in all those matches.
    pub kills: u64,
    /// The deaths in all those matches.
    pub deaths: u64,
}

/// The best finish of one name in one arena. A mode that is played against the clock gives these
/// by setting `finish_seconds` in its players' reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BestTime {
    /// The name of the arena.
    pub track: String,
    /// Who set the time.
    pub name: String,
    /// Whether a bot set it.
    pub bot: bool,
    /// The time from the start to the finish.
    pub milliseconds: u32,
}

impl BestTime {
    /// The time as a stopwatch shows it, such as `1:05.20`.
    pub fn text(&self) -> String {
        let hundredths = self.milliseconds / 10;
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// The totals and best times of everyone who has played on the servers that share a state folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaderboard {
    /// People come before bots, who play day and night. Then the most wins come first, and then the
    /// most kills.
    #[serde(deserialize_with = "read_entries")]
    pub players: Vec<Entry>,
    /// The times are sorted by track, with the fastest first.
    #[serde(default, deserialize_with = "read_times")]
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

    /// Counts a finished match.
    pub fn add(&mut self, report: &MatchReport) {
        let entries = report.players.iter().map(|player| Entry {
            name: player.name.clone(),
            bot: player.bot,
            matches: 1,
            wins: (report.winner.as_ref() == player.team.as_ref().or(Some(&player.name))).into(),
            kills: player.kills.into(),
            deaths: player.deaths.into(),
        });
        self.players = merged(self.players.drain(..).chain(entries));
        let times = report.players.iter().filter_map(|player| {
            Some(BestTime {
                track: composed(&report.arena),
                name: player.name.clone(),
                bot: player.bot,
                milliseconds: (player.finish_seconds?? * 1000.0).round() as u32,
            })
        });
        self.times = fastest(self.times.drain(..).chain(times));
    }

    /// The part of the leaderboard that a client is sent.
    pub fn top(&self) -> Self {
        let mut counts = BTreeMap::new();
        let times = self.times.iter().filter(|time| {
            let count = counts.entry((&time.track, time.bot)).or_insert(0);
            *count += 1;
            *count <= SENT_TIMES_PER_TRACK
        });
        let players = self.players.iter().take(SENT_ENTRIES).cloned().collect();
        Self { players, times: times.take(SENT_TIMES).cloned().collect() }
    }
}

/// Adds up the entries of each name, and sorts them in the leaderboard's order.
fn merged(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let (mut totals, mut places) = (Vec::<Entry>::new(), BTreeMap::new());
    for entry in entries {
        let place = *places.entry((entry.name.clone(), entry.bot)).or_insert(totals.len());
        match totals.get_mut(place) {
            None => totals.push(entry),
            Some(total) => {
                total.matches = total.matches.saturating_add(entry.matches);
                total.wins = total.wins.saturating_add(entry.wins);
                total.kills = total.kills.saturating_add(entry.kills);
                total.deaths = total.deaths.saturating_add(entry.deaths);
            }
        }
    }
    totals.sort_by_key(|entry| (entry.bot, Reverse((entry.wins, entry.kills))));
    totals
}

/// The best time of each name on each track, in the leaderboard's order.
fn fastest(times: impl Iterator<Item = BestTime>) -> Vec<BestTime> {
    let (mut times, mut seen) = (times.collect::<Vec<_>>(), BTreeSet::new());
    times.sort_by(|a, b| (&a.track, a.milliseconds).cmp(&(&b.track, b.milliseconds)));
    times.retain(|time| seen.insert((time.track.clone(), time.name.clone(), time.bot)));
    times
}

/// The spelling that a stored name has in play. A file can hold one person under two spellings.
fn respelled(stored: String) -> String {
    PlayerName::try_from(stored.clone()).map_or(stored, String::from)
}

fn read_entries<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<Entry>, D::Error> {
    let entries = Vec::<Entry>::deserialize(field)?.into_iter();
    Ok(merged(entries.map(|entry| Entry { name: respelled(entry.name), ..entry })))
}

fn read_times<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<BestTime>, D::Error> {
    let times = Vec::<BestTime>::deserialize(field)?.into_iter();
    Ok(fastest(times.map(|time| BestTime {
        track: composed(&time.track),
        name: respelled(time.name),
        ..time
    })))
}

/// A client's copy of the leaderboard of the server that it was on last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LastLeaderboard {
    /// The server's address.
    pub server: String,
    /// What that server sent.
    #[serde(flatten)]
    pub board: Leaderboard,
}

impl Stored for LastLeaderboard {
    const FILE: &'static str = "last-leaderboard.json";
    const VERSION: u64 = 1;
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::StateDir;

    #[test]
    fn one_bad_entry_costs_a_leaderboard_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let (state, mut notices) = (StateDir::open(Some(folder.path())).unwrap(), Vec::new());
        let text = r#"{"version": 1, "players": [
            {"name": "Ada", "wins": 3}, {"name": "Bo", "wins": "many"}, {"name": "Cy", "wins": 1},
        ]}"#;
        std::fs::write(state.join("leaderboard.json"), text).unwrap();
        let board: Leaderboard = state.read_or_start_over(&mut notices);
        let wins: Vec<_> = board.players.iter().map(|it| (it.name.as_str(), it.wins)).collect();
        assert_eq!(wins, [("Ada", 3), ("Cy", 1)]);
        assert!(notices[0].contains("many") && notices[0].contains("line 2"), "{notices:?}");
        assert_eq!(state.read(), Ok(board));
    }
}
