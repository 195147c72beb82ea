//! Loads the next match on a thread, so that the present one goes on meanwhile.

use super::config::suits;
use super::files::ArenaFiles;
use ringer_game::content::Content;
use ringer_game::simulation::{LoadedMatch, MatchSettings};
use ringer_game::{Error, Result, StateDir};
use std::path::PathBuf;

/// A match for which nothing slow is left to do.
pub(super) struct Ready {
    pub loaded: LoadedMatch,
    pub files: ArenaFiles,
}

/// What to load, and all that this needs of the server.
pub(super) struct Job {
    pub content: Content,
    pub settings: MatchSettings,
    /// The state folder, if a host's window shares it.
    pub host_state: Option<StateDir>,
    pub is_recorded: bool,
}

/// What came of trying some arenas in turn.
pub(super) struct Outcome {
    /// The first that loaded, after its place among them.
    pub ready: Option<(usize, Ready)>,
    /// Why those before it did not.
    pub faults: Vec<Error>,
}

impl Job {
    pub fn load(&self) -> Result<Ready> {
        let mut loaded = LoadedMatch::new(&self.content, &self.settings)?;
        let files = ArenaFiles::of(&loaded)?;
        if let Some(state) = &self.host_state {
            // The host then need not download their own arena. If this fails, they do, and are then
            // told the cause.
            let _ = files.put_in_cache(&loaded, &self.content, state);
        }
        if self.is_recorded {
            loaded.pack_for_replay();
        }
        ringer_game::memory::give_back();
        Ok(Ready { loaded, files })
    }

    /// Loads the first of `arenas` that can be. If it `skips_unsuited` ones, an arena that is not made
    /// for the mode is no fault.
    pub fn load_any(mut self, arenas: Vec<PathBuf>, skips_unsuited: bool) -> Outcome {
        let mut faults = Vec::new();
        for (place, arena) in arenas.into_iter().enumerate() {
            if skips_unsuited && !suits(&self.content, &arena, self.settings.mode) {
                continue;
            }
            self.settings.arena = arena;
            match self.load() {
                Ok(ready) => return Outcome { ready: Some((place, ready)), faults },
                Err(fault) => faults.push(fault),
            }
        }
        Outcome { ready: None, faults }
    }
}
