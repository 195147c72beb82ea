//! Files that came from a server or a replay, and the results of slow work on arenas. They are kept
//! in the state folder under their hashes.

use crate::StateDir;
use std::cmp::Reverse;
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

const FOLDER: &str = "cache";
/// The most that the cache holds, which is eight of the largest downloads.
const MAX_BYTES: u64 = 512 << 20;

impl StateDir {
    /// Where the file with this hash is kept. If it is there, that counts as a use of it.
    pub fn cached(&self, hash: &[u8; 32]) -> PathBuf {
        let file = self.join(FOLDER).join(crate::hex(hash));
        let opened = File::options().write(true).open(&file);
        let _ = opened.and_then(|opened| opened.set_modified(SystemTime::now()));
        file
    }

    /// Where the data that is built into a program is unpacked. Another release may be running
    /// from such a folder, so none is ever removed.
    pub fn unpacked(&self, hash: &[u8; 32]) -> PathBuf {
        self.join(FOLDER).join(format!("data-{}", crate::hex(&hash[..8])))
    }

    /// Removes the files that have gone unused for longest, until `bytes` more would fit.
    pub fn make_room_in_cache(&self, bytes: u64) {
        let entries = self.join(FOLDER).read_dir().into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| {
            let about = entry.metadata().ok().filter(|about| about.is_file())?;
            Some((Reverse(about.modified().ok()?), about.len(), entry.path()))
        });
        let mut latest_first: Vec<_> = files.collect();
        latest_first.sort();
        let mut total = bytes;
        for (_, size, file) in latest_first {
            total = total.saturating_add(size);
            if total > MAX_BYTES {
                // One that is in use elsewhere goes another time.
                let _ = std::fs::remove_file(file);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_files_that_have_gone_unused_for_longest_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        let unpacked = state.unpacked(&[0; 32]);
        std::fs::create_dir_all(&unpacked).unwrap();
        let files = [1, 2, 3].map(|day| {
            let path = state.cached(&[day; 32]);
            let file = File::create(&path).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_hours(24 * u64::from(day)))
                .unwrap();
            path
        });
        let kept = || files.each_ref().map(|file| file.exists());

        state.make_room_in_cache(MAX_BYTES - 300);
        assert_eq!(kept(), [true; 3]);
        state.cached(&[1; 32]);
        state.make_room_in_cache(MAX_BYTES - 299);
        assert_eq!((kept(), unpacked.exists()), ([true, false, true], true));
    }
}
