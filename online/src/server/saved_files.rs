//! Notices that a file of a host's match has been saved: its arena, a model, a weapon or a prefab.

use super::stamp::{Stamp, stamp_of};
use ringer_game::content::Library;
use ringer_game::simulation::Simulation;
use std::path::PathBuf;

/// Files are looked at once in this many ticks. A change is taken when it has stood for one look,
/// since a tool may be half way through its save, or may write several files.
const TICKS_PER_LOOK: u32 = 15;

struct Watched {
    /// The content path that is made from the file.
    path: String,
    file: PathBuf,
    loaded: Stamp,
    seen: Stamp,
}

#[derive(Default)]
pub(super) struct SavedFiles {
    files: Vec<Watched>,
}

/// Whether a file differs from what the match was loaded from.
fn has_changed(library: &Library, path: &str) -> bool {
    library.read_again(path).is_err()
}

impl SavedFiles {
    /// Watches the files of a match that has just been loaded. Behaviours are left out, since they
    /// change without a new match.
    pub fn of(simulation: &Simulation) -> Self {
        let (library, mut files) = (simulation.library(), Vec::new());
        let is_watched = |path: &String| !path.ends_with(".ron") && !path.ends_with(".meta");
        for path in library.paths_read().into_iter().filter(is_watched) {
            let sources = library.content().sources_of(&path);
            let stamps: Vec<_> = sources.iter().map(|file| stamp_of(file)).collect();
            // One that was saved while the match loaded is still to be taken.
            let is_in_force = !has_changed(library, &path);
            files.extend(sources.into_iter().zip(stamps).map(|(file, seen)| Watched {
                path: path.clone(),
                file,
                loaded: seen.filter(|_| is_in_force),
                seen,
            }));
        }
        Self { files }
    }

    /// The name of a file that has just been saved with a change. Call it every tick.
    pub fn take_saved(&mut self, simulation: &Simulation) -> Option<String> {
        if !simulation.tick().0.is_multiple_of(TICKS_PER_LOOK) {
            return None;
        }
        let mut is_settled = true;
        for watched in &mut self.files {
            let stamp = stamp_of(&watched.file);
            is_settled &= std::mem::replace(&mut watched.seen, stamp) == stamp;
        }
        let mut name = None;
        for watched in self.files.iter_mut().filter(|it| is_settled && it.loaded != it.seen) {
            watched.loaded = watched.seen;
            if name.is_none() && has_changed(simulation.library(), &watched.path) {
                name = Some(watched.file.file_name().unwrap_or_default().display().to_string());
            }
        }
        name
    }
}
