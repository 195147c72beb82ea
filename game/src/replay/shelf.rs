//! The replays in the state folder.

use super::split;
use crate::recording::Header;
use crate::state_dir::unique_name;
use crate::{Context, Result, StateDir};
use std::cmp::Reverse;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many of a window's own matches are kept without being asked for.
pub const RECENT_MATCHES: usize = 10;
/// How much of a file is read to find its header. A header takes far less.
const HEADER_BYTES: u64 = 64 << 10;

/// One of the two folders of replays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    /// The replays that a user asked to keep. None is ever removed.
    Kept,
    /// The last few matches that a window hosted.
    Recent,
}

/// A replay in one of the folders.
#[derive(Clone, Debug)]
pub struct Shelved {
    /// Its path.
    pub file: PathBuf,
    /// The folder that it is in.
    pub shelf: Shelf,
    /// The settings that its match was played with.
    pub header: Header,
    /// When the file was last written.
    pub written: SystemTime,
}

fn header_of(file: &Path) -> Option<Header> {
    let mut beginning = Vec::new();
    std::fs::File::open(file).ok()?.take(HEADER_BYTES).read_to_end(&mut beginning).ok()?;
    serde_json::from_value(split(&beginning).ok()?.0).ok()
}

impl Shelf {
    fn folder(self, state: &StateDir) -> PathBuf {
        state.join(match self {
            Self::Kept => "replays",
            Self::Recent => "recent-replays",
        })
    }

    /// The replays in this folder, with the newest first.
    pub fn list(self, state: &StateDir) -> Vec<Shelved> {
        let files = self.folder(state).read_dir().into_iter().flatten().flatten();
        let shelved = files.filter_map(|entry| {
            let file = entry.path();
            let written = file.metadata().ok().filter(|it| it.is_file())?.modified().ok()?;
            Some(Shelved { header: header_of(&file)?, file, shelf: self, written })
        });
        let mut shelved: Vec<_> = shelved.collect();
        shelved.sort_by_key(|it| Reverse((it.written, it.file.clone())));
        shelved
    }

    /// A name for the next replay.
    pub fn new_file(self, state: &StateDir) -> Result<PathBuf> {
        let folder = self.folder(state);
        std::fs::create_dir_all(&folder).context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder.join(format!("{}.replay", unique_name())))
    }

    /// Removes the recent replays that newer ones have pushed out.
    pub fn trim_recent(state: &StateDir) {
        for old in Self::Recent.list(state).iter().skip(RECENT_MATCHES) {
            // One that is in use elsewhere goes another time.
            let _ = std::fs::remove_file(&old.file);
        }
    }
}

impl Shelved {
    /// Moves a recent replay to where it stays.
    pub fn keep(&mut self, state: &StateDir) -> Result<()> {
        let fresh = Shelf::Kept.new_file(state)?;
        let same_name = fresh.with_file_name(self.file.file_name().unwrap_or_default());
        let kept = if same_name.exists() { fresh } else { same_name };
        std::fs::rename(&self.file, &kept)
            .context(|| format!("cannot keep {}", self.file.display()))?;
        self.file = kept;
        self.shelf = Shelf::Kept;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn only_the_oldest_recent_replays_are_removed_and_a_kept_one_stays() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        for seed in 0..13 {
            let file = Shelf::Recent.new_file(&state).unwrap();
            std::fs::write(&file, format!("Ringer replay\n{{\"seed\":{seed}}}\n")).unwrap();
            let opened = std::fs::File::options().write(true).open(file).unwrap();
            opened.set_modified(SystemTime::UNIX_EPOCH + Duration::from_hours(seed + 1)).unwrap();
        }
        let notes = Shelf::Recent.folder(&state).join("notes.txt");
        std::fs::write(&notes, "mine").unwrap();
        Shelf::Recent.list(&state).last_mut().unwrap().keep(&state).unwrap();
        Shelf::trim_recent(&state);
        let seeds =
            |shelf: Shelf| Vec::from_iter(shelf.list(&state).iter().map(|it| it.header.seed));
        assert_eq!((seeds(Shelf::Kept), seeds(Shelf::Recent)), (vec![0], (3..13).rev().collect()));
        assert!(notes.exists());
    }
}
