//! The results that have come in, kept in the tournament's folder.

use super::entries::Entry;
use crate::tells::Ranking;
use ringer_bots::language::Traits;
use ringer_game::lines::{LineFile, decode_cut};
use ringer_game::simulation::PlayerReport;
use ringer_game::state_dir::unique_name;
use ringer_game::{FileKind, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The files that a tournament leaves for its user.
pub(super) const REPORTS: [(&str, FileKind); 5] = [
    ("matches.jsonl", FileKind::new("matches", |text| text.starts_with("{\"key\":"))),
    ("standings.json", FileKind::new("standings", |text| text.contains("\"standings\": ["))),
    (
        "standings.csv",
        FileKind::new("standings", |text| text.starts_with("place,bot,file,rating,")),
    ),
    ("report.html", FileKind::new("page", |text| text.contains("<title>Ringer tournament<"))),
    ("players.csv", FileKind::new("players", |text| text.starts_with("place,bot,player,"))),
];
const PROGRESS: &str = "progress";
const LOCK: &str = "lock";

/// One line of a journal, and of `matches.jsonl`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MatchResult {
    pub key: String,
    pub arena: String,
    pub seed: u64,
    pub ticks: u32,
    pub state_hash: String,
    pub winner: Option<String>,
    /// In the order in which they joined.
    pub players: Vec<Side>,
    /// The shell command that plays the match again and shows it.
    pub command: String,
}

/// One entry's part in a match. For a team, the figures are those of its players together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Side {
    #[serde(flatten)]
    pub report: PlayerReport,
    /// How well the bot did, where that is not its score. See [`super::merit`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merit: Option<i32>,
    pub file: String,
    /// The traits that the bot played with.
    #[serde(default)]
    pub traits: Traits,
    /// Each state that was entered, with the seconds spent in it.
    pub state_seconds: BTreeMap<String, f64>,
    /// How the numbers that were taken of its movement rank among people's.
    #[serde(default, skip_serializing_if = "Ranking::is_empty")]
    pub tells: Ranking,
    /// In a mode with teams, the side's players in the order in which they joined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Player>,
    /// In a cooperative mode, whether the side beat the arena.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cleared: bool,
}

/// One player of a team.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    #[serde(flatten)]
    pub report: PlayerReport,
    /// The role that they started with.
    pub role: String,
}

impl MatchResult {
    /// Whether a program failed for want of something that the user may have installed since.
    pub fn lacked_software(&self) -> bool {
        let mut faults = self.players.iter().filter_map(|side| side.report.fault.as_ref());
        faults.any(|fault| lacks_software(fault))
    }
}

/// Whether the fault of a program says that something is not installed.
pub(crate) fn lacks_software(fault: &str) -> bool {
    let signs = ["No module named", "the PATH", "prlimit: failed to execute"];
    signs.iter().any(|sign| fault.contains(sign))
}

impl Side {
    /// The number by which the bots of one match are ranked.
    pub fn merit(&self) -> i32 {
        self.merit.unwrap_or(self.report.score)
    }
}

/// Whether a tournament wrote this file or folder, in which case it is no part of a class.
pub(super) fn is_output(path: &Path) -> bool {
    let holds_results = |folder: &Path| folder.join(PROGRESS).join(LOCK).is_file();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_ours = name == PROGRESS || REPORTS.iter().any(|(report, _)| name == *report);
    holds_results(path) || (is_ours && path.parent().is_some_and(holds_results))
}

/// A tournament's folder, in which each run appends its results to a file of its own.
pub(super) struct Journal {
    folder: PathBuf,
}

impl Journal {
    /// Keeps a copy of each entry to play from, so that an edit during the run changes nothing.
    pub fn open(folder: &Path, entries: &[Entry]) -> Result<Self> {
        let journal = Self { folder: folder.to_owned() };
        entries.iter().try_for_each(|entry| entry.save_in(&folder.join(PROGRESS)).map(drop))?;
        // The lock file also marks the folder as one of results, even if this run is cut short.
        drop(journal.lock());
        Ok(journal)
    }

    pub fn copy_of(&self, entry: &Entry) -> PathBuf {
        entry.copy_in(&self.folder.join(PROGRESS))
    }

    /// Creates the file for this run's results.
    pub fn begin(&self) -> Result<LineFile> {
        LineFile::create(&self.folder.join(PROGRESS).join(format!("{}.jsonl", unique_name())))
    }

    /// Makes other runs wait until the returned file is dropped, if the file system has locks.
    pub fn lock(&self) -> Option<File> {
        File::create(self.folder.join(PROGRESS).join(LOCK)).ok().filter(|file| file.lock().is_ok())
    }

    /// Reads the results in every `.jsonl` file, by key. A damaged line is skipped, so its match is
    /// played again.
    pub fn read(&self) -> BTreeMap<String, MatchResult> {
        let folders = [self.folder.clone(), self.folder.join(PROGRESS)];
        let paths = folders
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut known = BTreeMap::new();
        for path in
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
        {
            let text = decode_cut(&std::fs::read(path).unwrap_or_default()).unwrap_or_default();
            let results =
                text.lines().filter_map(|line| serde_json::from_str::<MatchResult>(line).ok());
            for played in results {
                let is_wanted =
                    |old: &MatchResult| old.lacked_software() && !played.lacked_software();
                if known.get(&played.key).is_none_or(is_wanted) {
                    known.insert(played.key.clone(), played);
                }
            }
        }
        known
    }
}
