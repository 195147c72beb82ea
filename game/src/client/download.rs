//! Getting the files of an arena that this machine lacks, or has in another version.
//!
//! A download is stored in the cache under its hash. The paths that a server names are only ever
//! looked up, so nothing that it sends decides where a file is written.

use super::ArenaJob;
use crate::bytes::hash_of;
use crate::content::Content;
use crate::protocol::{
    Briefing, FileEntry, MAX_DOWNLOAD_BYTES, MAX_DOWNLOAD_FILES, is_downloadable,
};
use crate::state_dir::write_whole;
use crate::{Context, Error, Result, StateDir};
use ringer_rules::printable;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub(super) struct Download {
    briefing: Briefing,
    /// The data folder, with the cache laid over it where the server's files differ.
    content: Content,
    /// Places in the briefing, each with where its file will be kept.
    missing: VecDeque<(u16, PathBuf)>,
    partial: Vec<u8>,
    total: u64,
    done: u64,
}

fn holds(file: &Path, entry: &FileEntry) -> bool {
    let same_size = std::fs::metadata(file).is_ok_and(|metadata| metadata.len() == entry.size);
    same_size && std::fs::read(file).is_ok_and(|bytes| hash_of(&bytes) == entry.hash)
}

impl Download {
    /// Works out what is missing, and refuses a briefing that breaks any limit.
    pub fn plan(briefing: Briefing, content: &Content, state: &StateDir) -> Result<Self> {
        let refusing = || format!("the server's arena {:?} was refused", briefing.arena_name);
        briefing.rules.check().context(refusing)?;
        if briefing.files.len() > MAX_DOWNLOAD_FILES {
            return Err(format!("it has more than {MAX_DOWNLOAD_FILES} files")).context(refusing);
        }
        let (mut layered, mut missing, mut total) = (content.clone(), VecDeque::new(), 0_u64);
        for (place, entry) in (0..).zip(&briefing.files) {
            let local = content.file(&entry.path).filter(|_| is_downloadable(&entry.path));
            let local = local
                .ok_or(format!("{:?} is not a file that an arena may use", entry.path))
                .context(refusing)?;
            if !holds(&local, entry) {
                let cached = state.cached(&entry.hash);
                if !holds(&cached, entry) {
                    total = total.saturating_add(entry.size);
                    missing.push_back((place, cached.clone()));
                }
                layered.overlay(&entry.path, cached);
            }
        }
        if total > MAX_DOWNLOAD_BYTES {
            return Err(format!(
                "it needs a download of {} MB, and the most is {} MB",
                total >> 20,
                MAX_DOWNLOAD_BYTES >> 20
            ))
            .context(refusing);
        }
        if total > 0 {
            state.make_room_in_cache(total);
        }
        Ok(Self { briefing, content: layered, missing, partial: Vec::new(), total, done: 0 })
    }

    pub fn wanted(&self) -> Vec<u16> {
        self.missing.iter().map(|(place, _)| *place).collect()
    }

    pub fn accept(&mut self, chunk: &[u8]) -> Result<()> {
        let Some((place, cached)) = self.missing.front() else { return Ok(()) };
        let entry = &self.briefing.files[usize::from(*place)];
        self.partial.extend_from_slice(chunk);
        self.done += chunk.len() as u64;
        if self.partial.len() as u64 >= entry.size {
            let bytes = std::mem::take(&mut self.partial);
            if bytes.len() as u64 != entry.size || hash_of(&bytes) != entry.hash {
                return Err(Error::new(format!(
                    "the download of {:?} does not match its hash",
                    entry.path
                )));
            }
            write_whole(cached, &bytes)?;
            self.missing.pop_front();
        }
        Ok(())
    }

    pub fn finished(&self) -> Option<ArenaJob> {
        self.missing
            .is_empty()
            .then(|| ArenaJob { briefing: self.briefing.clone(), content: self.content.clone() })
    }

    pub fn arena_name(&self) -> String {
        printable(&self.briefing.arena_name)
    }

    pub fn share_done(&self) -> f32 {
        self.done as f32 / self.total.max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::objects::Registry;
    use crate::simulation::Rules;

    fn plan(folder: &Path, path: &str, size: u64) -> Result<Download> {
        let files = vec![FileEntry { path: path.to_owned(), size, hash: hash_of(b"abc") }];
        let (round, arena_name, arena_path, is_host) = Default::default();
        let pawn = crate::bytes::encode(&ringer_rules::movement::MovementTuning::default());
        let rules = Rules { mode: "deathmatch".to_owned(), pawn, ..Rules::default() };
        let briefing = Briefing { round, arena_name, arena_path, rules, files, is_host };
        Download::plan(
            briefing,
            &Content::open(None, Registry::standard())?,
            &StateDir::open(Some(folder))?,
        )
    }

    #[test]
    fn paths_kinds_and_sizes_outside_the_limits_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |path, size| plan(folder.path(), path, size).err().unwrap().to_string();
        for path in [
            "data/../../x.png",
            "/tmp/x.png",
            "data/a\\..\\x.png",
            "data/run.exe",
            "data/bots/spy.ron",
        ] {
            assert!(refusal(path, 3).contains("is not a file that an arena may use"), "{path}");
        }
        assert!(refusal("data/huge.png", 65 << 20).contains("the most is 64 MB"));
    }

    #[test]
    fn only_a_file_that_matches_its_hash_is_kept_and_only_in_the_cache() {
        let folder = tempfile::tempdir().unwrap();
        let plan = || plan(folder.path(), "data/new.png", 3).unwrap();
        assert!(plan().accept(b"abd").is_err() && plan().accept(b"abcd").is_err());
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);

        let mut download = plan();
        download.accept(b"ab").and_then(|()| download.accept(b"c")).unwrap();
        let kept = download.finished().unwrap().content.file("data/new.png").unwrap();
        assert!(kept.starts_with(folder.path().join("cache")) && plan().wanted().is_empty());
    }
}
