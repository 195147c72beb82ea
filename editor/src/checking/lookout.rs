//! Notices changes to the files that an arena uses, whichever program made them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const LOOK_EVERY: Duration = Duration::from_secs(1);

pub struct Lookout {
    seen: Vec<(PathBuf, SystemTime)>,
    last_look: Instant,
}

impl Lookout {
    pub fn new() -> Self {
        Self { seen: files_in("data".as_ref()), last_look: Instant::now() }
    }

    pub fn sees_change(&mut self) -> bool {
        self.last_look.elapsed() > LOOK_EVERY && {
            let before = std::mem::replace(self, Self::new());
            before.seen != self.seen
        }
    }
}

fn files_in(folder: &Path) -> Vec<(PathBuf, SystemTime)> {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        match entry.metadata() {
            Ok(about) if about.is_dir() => files.extend(files_in(&entry.path())),
            // The editor rewrites its registry as it pleases.
            _ if entry.file_name() == "resources.registry" => {}
            about => files.extend(about.and_then(|it| it.modified()).map(|it| (entry.path(), it))),
        }
    }
    files
}
