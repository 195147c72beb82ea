//! The files of the running arena, for clients that lack them.

use crate::protocol::{CHUNK_BYTES, ToClient};
use miniz_oxide::deflate::compress_to_vec;
use ringer_game::bytes::encode;
use ringer_game::content::Content;
use ringer_game::manifest::{FileEntry, check_count, is_downloadable, lay_over};
use ringer_game::simulation::LoadedMatch;
use ringer_game::{Context, Error, Result, StateDir};
use ringer_net::transport::{Listener, PeerId};
use std::collections::{BTreeSet, VecDeque};

/// A download is topped up to this many unacknowledged bytes.
const DOWNLOAD_AHEAD: usize = 96 * 1024;

/// The files are held in memory, so that what is sent matches its hash even if one is saved
/// meanwhile.
pub(super) struct ArenaFiles {
    pub entries: Vec<FileEntry>,
    /// The chunks of each file. They are deflated, since scenes are text and would otherwise be half
    /// of a server's memory, and slow to send.
    chunks: Vec<Vec<Vec<u8>>>,
}

/// An empty file has one chunk too, by which the client knows that it has come.
fn deflated_chunks(file: &[u8]) -> Vec<Vec<u8>> {
    let chunks = file.chunks(CHUNK_BYTES).chain(file.is_empty().then_some(file));
    chunks.map(|chunk| compress_to_vec(chunk, 1).as_slice().to_owned()).collect()
}

impl ArenaFiles {
    /// Gathers every file that was read to load the match, with the ids by which scenes refer to
    /// them.
    pub fn of(loaded: &LoadedMatch) -> Result<Self> {
        let files = loaded.library().files_read(is_downloadable);
        let (mut entries, mut chunks) = (Vec::new(), Vec::new());
        for file in files {
            let (path, bytes) = file?;
            entries.push(FileEntry::of(path, &bytes));
            chunks.push(deflated_chunks(&bytes));
        }
        let name = &loaded.arena().name;
        check_count(&entries).context(|| format!("cannot serve the arena {name:?}"))?;
        Ok(Self { entries, chunks })
    }

    /// Puts the files that `content` lacks in the cache.
    pub fn put_in_cache(
        &self,
        loaded: &LoadedMatch,
        content: &Content,
        state: &StateDir,
    ) -> Result<()> {
        let (_, missing) =
            lay_over(content, state, &self.entries, is_downloadable).map_err(Error::new)?;
        for (place, cached) in missing {
            let entry = &self.entries[usize::from(place)];
            entry.keep(&loaded.library().read_again(&entry.path)?.unwrap_or_default(), &cached)?;
        }
        Ok(())
    }
}

/// One client's way through the files that it asked for.
#[derive(Default)]
pub(super) struct Upload {
    /// The indices of the files that are still to be sent. A client may ask once in a match.
    wanted: Option<VecDeque<u16>>,
    /// How many chunks of the first wanted file have been sent.
    sent: usize,
}

impl Upload {
    pub fn begin(&mut self, files: &[u16]) {
        self.wanted
            .get_or_insert_with(|| BTreeSet::from_iter(files).into_iter().copied().collect());
    }

    /// Queues as much more as the client's link has room for.
    pub fn top_up(&mut self, files: &ArenaFiles, listener: &mut Listener, peer: PeerId) {
        while listener.backlog(peer) < DOWNLOAD_AHEAD
            && let Some(chunk) = self.next_chunk(files)
        {
            listener.queue(peer, &encode(&ToClient::Chunk(chunk)));
        }
    }

    fn next_chunk(&mut self, files: &ArenaFiles) -> Option<Vec<u8>> {
        let wanted = self.wanted.as_mut()?;
        let chunks = files.chunks.get(usize::from(*wanted.front()?))?;
        let chunk = chunks[self.sent].clone();
        self.sent += 1;
        if self.sent == chunks.len() {
            wanted.pop_front();
            self.sent = 0;
        }
        Some(chunk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniz_oxide::inflate::decompress_to_vec;

    #[test]
    fn the_files_asked_for_come_whole_once_and_in_order() {
        let file = |size: usize| (0..size).map(|at| (at * at % 251) as u8).collect::<Vec<_>>();
        let contents = [CHUNK_BYTES + 1, 7, 0, CHUNK_BYTES].map(file);
        let chunks = contents.iter().map(|bytes| deflated_chunks(bytes)).collect();
        let (files, mut upload) = (ArenaFiles { entries: Vec::new(), chunks }, Upload::default());
        upload.begin(&[3, 0, 2, 0, 900]);
        let sent = std::iter::from_fn(|| upload.next_chunk(&files));
        let sent: Vec<_> = sent.map(|chunk| decompress_to_vec(&chunk).unwrap()).collect();
        assert!(sent.iter().map(Vec::len).eq([CHUNK_BYTES, 1, 0, CHUNK_BYTES]));
        assert!(sent.concat() == [&contents[0][..], &contents[3]].concat());
    }
}
