//! Noticing that a program's code has been saved, without reading it.

use super::launch::words_of;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The endings of code. Other files are left out, since a program may write them itself.
const CODE: [&str; 12] =
    ["py", "cs", "js", "mjs", "ts", "sh", "rb", "lua", "jl", "java", "jar", "dll"];
/// Folders that hold libraries, or what a build writes.
const SKIPPED: [&str; 6] = ["__pycache__", "venv", "node_modules", "bin", "obj", "target"];
/// A script may lie in a home folder, and a server has little time to look through that.
const MOST_ENTRIES: usize = 500;

/// Each file's time of change and its size.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

pub(super) struct Saves {
    folder: PathBuf,
    /// The executable and the code that the command line names, wherever they are.
    named: Vec<PathBuf>,
    running: Stamps,
    seen: Stamps,
}

fn is_code(file: &Path) -> bool {
    file.extension().is_some_and(|ending| CODE.iter().any(|code| ending.eq_ignore_ascii_case(code)))
}

impl Saves {
    pub fn of(folder: &Path, command: &str) -> Self {
        let files = words_of(command).unwrap_or_default().into_iter().map(|it| folder.join(it));
        let named = files.enumerate().filter(|(at, file)| *at == 0 || is_code(file));
        let (running, seen) = Default::default();
        let named = named.map(|(_, file)| file).collect();
        let mut saves = Self { folder: folder.to_owned(), named, running, seen };
        saves.seen = saves.stamps();
        saves.running = saves.seen.clone();
        saves
    }

    /// A file that has changed, once nothing has changed since the look before.
    pub fn look(&mut self) -> Option<PathBuf> {
        let stamps = self.stamps();
        if std::mem::replace(&mut self.seen, stamps) != self.seen || self.seen == self.running {
            return None;
        }
        let before = std::mem::replace(&mut self.running, self.seen.clone());
        let mut files = self.seen.keys().chain(before.keys());
        files.find(|file| before.get(*file) != self.seen.get(*file)).cloned()
    }

    fn stamps(&self) -> Stamps {
        let (mut files, mut room) = (self.named.clone(), MOST_ENTRIES);
        let mut folders = VecDeque::from([self.folder.clone()]);
        while let Some(folder) = folders.pop_front().filter(|_| room > 0) {
            for entry in folder.read_dir().into_iter().flatten().flatten().take(room) {
                room -= 1;
                let name = entry.file_name().to_string_lossy().into_owned();
                if name.starts_with('.') || SKIPPED.contains(&name.as_str()) {
                    continue;
                }
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push_back(entry.path());
                } else if is_code(Path::new(&name)) {
                    files.push(entry.path());
                }
            }
        }
        let stamps = files.into_iter().filter_map(|file| {
            let metadata = file.metadata().ok().filter(|it| it.is_file())?;
            Some((file, (metadata.modified().ok()?, metadata.len())))
        });
        stamps.collect()
    }
}
