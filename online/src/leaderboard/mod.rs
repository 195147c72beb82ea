//! Each player's record over all of a server's matches.

mod database;
mod first_format;
mod scribe;

pub(crate) use scribe::Scribe;

use crate::identity::Identity;
use database::Database;
use ringer_game::simulation::MatchReport;
use ringer_game::state_dir::Stored;
use ringer_game::{Result, StateDir};
use ringer_rules::composed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many entries a client is sent.
const SENT_ENTRIES: usize = 20;
/// How many of a track's times a client is sent, of people and again of bots.
const SENT_TIMES_PER_TRACK: usize = 5;
/// How many times a client is sent in all.
const SENT_TIMES: usize = 60;

/// The totals of one player, who is a name under a key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    /// The name that the player asked for.
    pub name: String,
    /// Their key in hexadecimal digits. A bot has none, and neither has a record from the first
    /// release that nobody has played under since.
    pub key: String,
    /// Whether these are a bot's totals. A person and a bot can share a name.
    pub bot: bool,
    /// How many matches they have played in.
    pub matches: u64,
    /// How many matches they or their team have won.
    pub wins: u64,
    /// The kills in all those matches.
    pub kills: u64,
    /// The deaths in all those matches.
    pub deaths: u64,
}

/// The best finish of one player in one arena. A mode that is played against the clock gives these
/// by setting `finish_seconds` in its players' reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BestTime {
    /// The name of the arena.
    pub track: String,
    /// Who set the time.
    pub name: String,
    /// Their key, as in an [`Entry`].
    pub key: String,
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
    pub players: Vec<Entry>,
    /// The times are sorted by track, with the fastest first.
    #[serde(default)]
    pub times: Vec<BestTime>,
}

impl Leaderboard {
    /// The leaderboard of the servers that have used `state`.
    pub fn read(state: &StateDir) -> Result<Self> {
        Database::read(state)
    }

    /// What one finished match adds. `people` has who is behind each name in the report.
    pub(crate) fn of_match(report: &MatchReport, people: &BTreeMap<String, Identity>) -> Self {
        let mut board = Self::default();
        for player in &report.players {
            let (name, key) = match people.get(&player.name).filter(|_| !player.bot) {
                Some(person) => (person.name.to_string(), person.key.to_string()),
                None => (player.name.clone(), String::new()),
            };
            board.times.extend(player.finish_seconds.flatten().map(|seconds| BestTime {
                track: composed(&report.arena),
                name: name.clone(),
                key: key.clone(),
                bot: player.bot,
                milliseconds: (seconds * 1000.0).round() as u32,
            }));
            board.players.push(Entry {
                name,
                key,
                bot: player.bot,
                matches: 1,
                wins: (report.winner.as_ref() == player.team.as_ref().or(Some(&player.name)))
                    .into(),
                kills: player.kills.into(),
                deaths: player.deaths.into(),
            });
        }
        board
    }

    /// Drops whatever is past the limits of what a server sends.
    pub(crate) fn cut_to_size(&mut self) {
        self.players.truncate(SENT_ENTRIES);
        self.times.truncate(SENT_TIMES);
    }

    /// Gives what to show for a name and a key: the name, and the start of the key if another
    /// person here has that name too.
    pub fn labeller(&self) -> impl Fn(&str, &str) -> String {
        let players = self.players.iter().filter(|it| !it.bot).map(|it| (&*it.name, &*it.key));
        let times = self.times.iter().filter(|it| !it.bot).map(|it| (&*it.name, &*it.key));
        let mut only_key = BTreeMap::new();
        for (name, key) in players.chain(times) {
            only_key.entry(name).or_insert(Some(key)).take_if(|first| *first != key);
        }
        move |name, key| match key.get(..8).filter(|_| only_key.get(name) == Some(&None)) {
            Some(fingerprint) => format!("{name} #{fingerprint}"),
            None => name.to_owned(),
        }
    }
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

    fn folder_with(old: &str) -> (tempfile::TempDir, StateDir) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("leaderboard.json"), old).unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        (folder, state)
    }

    fn win_by(key: &str, name: &str) -> Leaderboard {
        let entry =
            Entry { name: name.to_owned(), key: key.to_owned(), wins: 1, ..Entry::default() };
        Leaderboard { players: vec![entry], times: Vec::new() }
    }

    fn wins(board: &Leaderboard) -> Vec<(String, u64)> {
        let label = board.labeller();
        board.players.iter().map(|it| (label(&it.name, &it.key), it.wins)).collect()
    }

    #[test]
    fn one_bad_entry_costs_an_old_leaderboard_no_other() {
        let (_folder, state) = folder_with(
            r#"{"version": 1, "players": [
            {"name": "Ada", "wins": 3}, {"name": "Bo", "wins": "many"}, {"name": "Cy", "wins": 1},
        ]}"#,
        );
        let mut notices = Vec::new();
        let board = Database::update(&state, &Leaderboard::default(), &mut notices).unwrap();
        assert_eq!(wins(&board), [("Ada".to_owned(), 3), ("Cy".to_owned(), 1)]);
        assert!(notices[0].contains("many") && notices[0].contains("line 2"), "{notices:?}");
        assert_eq!(Leaderboard::read(&state), Ok(board));
    }

    #[test]
    fn an_old_record_goes_to_the_first_who_plays_under_its_name_and_is_taken_in_once() {
        let (_folder, state) = folder_with(
            r#"{"version": 1, "players": [{"name": "Ada", "wins": 3}, {"name": "Ada", "bot": true}],
            "times": [{"track": "lagoon", "name": "Ada", "milliseconds": 900}]}"#,
        );
        for key in ["aaaaaaaa", "bbbbbbbb", "aaaaaaaa"] {
            Database::update(&state, &win_by(key, "Ada"), &mut Vec::new()).unwrap();
        }
        let board = Leaderboard::read(&state).unwrap();
        let expected = [("Ada #aaaaaaaa", 5), ("Ada #bbbbbbbb", 1), ("Ada", 0)];
        assert_eq!(wins(&board), expected.map(|(name, wins)| (name.to_owned(), wins)));
        assert_eq!((&*board.times[0].key, board.times[0].milliseconds), ("aaaaaaaa", 900));
    }

    #[test]
    fn a_damaged_database_is_set_aside_and_a_newer_one_is_left_alone() {
        let (_folder, state) = folder_with(r#"{"version": 1, "players": []}"#);
        let (file, mut notices) = (state.join("leaderboard.sqlite"), Vec::new());
        std::fs::write(&file, [7; 5000]).unwrap();
        assert!(Leaderboard::read(&state).unwrap_err().to_string().contains("not a database"));
        let board = Database::update(&state, &win_by("a", "Bo"), &mut notices).unwrap();
        assert_eq!((wins(&board).len(), notices.len()), (1, 1));
        assert_eq!(std::fs::read(state.join("leaderboard.sqlite.damaged-1")).unwrap(), [7; 5000]);

        rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 3).unwrap();
        let before = std::fs::read(&file).unwrap();
        let refusal = Database::update(&state, &win_by("a", "Bo"), &mut notices).unwrap_err();
        assert!(refusal.to_string().contains("from a newer Ringer"));
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}
