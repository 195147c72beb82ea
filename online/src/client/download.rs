//! Getting the files of an arena that this machine lacks, or has in another version.

use super::ArenaJob;
use crate::protocol::{Briefing, CHUNK_BYTES};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use ringer_game::content::Content;
use ringer_game::manifest::{Missing, is_downloadable, lay_over};
use ringer_game::{Context, Result, StateDir};
use ringer_rules::printable;
use std::collections::VecDeque;

pub(super) struct Download {
    briefing: Briefing,
    /// The data folder, with the cache laid over it where the server's files differ.
    content: Content,
    missing: VecDeque<Missing>,
    partial: Vec<u8>,
    total: u64,
    done: u64,
}

impl Download {
    /// Works out what is missing, and refuses a briefing that breaks any limit.
    pub fn plan(briefing: Briefing, content: &Content, state: &StateDir) -> Result<Self> {
        let refusing = || format!("the server's arena {:?} was refused", briefing.arena_name);
        briefing.rules.check(content.registry()).context(refusing)?;
        let (content, missing) =
            lay_over(content, state, &briefing.files, is_downloadable).context(refusing)?;
        let total = missing.iter().map(|(place, _)| briefing.files[usize::from(*place)].size).sum();
        Ok(Self { briefing, content, missing: missing.into(), partial: Vec::new(), total, done: 0 })
    }

    pub fn wanted(&self) -> Vec<u16> {
        self.missing.iter().map(|(place, _)| *place).collect()
    }

    pub fn accept_deflated(&mut self, chunk: &[u8]) -> Result<()> {
        // The inflater may need room for one more byte to see that a whole chunk has ended.
        let chunk = decompress_to_vec_with_limit(chunk, CHUNK_BYTES + 1);
        self.accept(&chunk.context(|| "the download failed".to_owned())?)
    }

    fn accept(&mut self, chunk: &[u8]) -> Result<()> {
        let Some((place, cached)) = self.missing.front() else { return Ok(()) };
        let entry = &self.briefing.files[usize::from(*place)];
        self.partial.extend_from_slice(chunk);
        self.done += chunk.len() as u64;
        if self.partial.len() as u64 >= entry.size {
            let bytes = std::mem::take(&mut self.partial);
            entry.keep(&bytes, cached).context(|| "the download failed".to_owned())?;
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
    use ringer_game::bytes::hash_of;
    use ringer_game::manifest::FileEntry;
    use ringer_game::objects::Registry;
    use ringer_game::simulation::Rules;
    use std::path::Path;

    fn plan(folder: &Path, path: &str, size: u64) -> Result<Download> {
        let files = vec![FileEntry { path: path.to_owned(), size, hash: hash_of(b"abc") }];
        let (round, arena_name, arena_path, is_host) = Default::default();
        let pawn = ringer_game::bytes::encode(&ringer_rules::movement::MovementTuning::default());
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
