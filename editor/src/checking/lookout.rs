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
        Self { seen: times_of_change(), last_look: Instant::now() }
    }

    pub fn sees_change(&mut self) -> bool {
        self.last_look.elapsed() > LOOK_EVERY && {
            let before = std::mem::replace(self, Self::new());
            before.seen != self.seen
        }
    }
}

/// Of the files that a package would hold, which leaves out the registry that the editor rewrites.
fn times_of_change() -> Vec<(PathBuf, SystemTime)> {
    let files = ringer_package::files_below(Path::new("data"), "").unwrap_or_default();
    let timed =
        |(_, path): (_, PathBuf)| Some((path.clone(), path.metadata().ok()?.modified().ok()?));
    files.into_iter().filter_map(timed).collect()
}
