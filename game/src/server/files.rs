//! The files of the running arena, for clients that lack them.

use crate::protocol::{FileEntry, MAX_DOWNLOAD_FILES, hash_of, is_downloadable};
use crate::simulation::Simulation;
use crate::{Error, Result};
use std::collections::{BTreeSet, VecDeque};

const CHUNK_BYTES: usize = 16 * 1024;

/// Held in memory, so that what is sent matches its hash even if a file is saved meanwhile.
pub(super) struct ArenaFiles {
    pub entries: Vec<FileEntry>,
    contents: Vec<Vec<u8>>,
}

impl ArenaFiles {
    /// Whatever was read to load the match, with the ids by which scenes refer to it.
    pub fn of(simulation: &Simulation) -> Result<Self> {
        let library = simulation.library();
        let read = library.paths_read().into_iter().filter(|path| is_downloadable(path));
        let paths: BTreeSet<_> = read.flat_map(|path| [format!("{path}.meta"), path]).collect();
        let files = paths
            .into_iter()
            .filter_map(|path| Some((std::fs::read(library.content().file(&path)?).ok()?, path)));
        let (entries, contents): (Vec<_>, _) = files
            .map(|(bytes, path)| {
                (FileEntry { path, size: bytes.len() as u64, hash: hash_of(&bytes) }, bytes)
            })
            .unzip();
        if entries.len() > MAX_DOWNLOAD_FILES {
            let (name, count) = (&simulation.arena().name, entries.len());
            return Err(Error::new(format!(
                "the arena {name:?} uses {count} files, and the most is {MAX_DOWNLOAD_FILES}"
            )));
        }
        Ok(Self { entries, contents })
    }
}

/// One client's way through the files that it asked for.
#[derive(Default)]
pub(super) struct Upload {
    /// None until it has asked, which it may do once in a match.
    wanted: Option<VecDeque<u16>>,
    sent: usize,
}

impl Upload {
    pub fn begin(&mut self, files: &[u16]) {
        self.wanted
            .get_or_insert_with(|| BTreeSet::from_iter(files).into_iter().copied().collect());
    }

    pub fn next_chunk(&mut self, files: &ArenaFiles) -> Option<Vec<u8>> {
        let wanted = self.wanted.as_mut()?;
        let rest = &files.contents.get(usize::from(*wanted.front()?))?[self.sent..];
        let chunk = rest[..rest.len().min(CHUNK_BYTES)].to_vec();
        self.sent += chunk.len();
        if chunk.len() == rest.len() {
            wanted.pop_front();
            self.sent = 0;
        }
        Some(chunk)
    }
}
