//! The arenas that a server plays in turn, and where their files come from.

use super::config::suits;
use super::current::CurrentMatch;
use ringer_game::StateDir;
use ringer_game::content::Content;
use ringer_game::simulation::Mode;
use std::path::PathBuf;

pub(super) struct Rotation {
    content: Content,
    arenas: Vec<PathBuf>,
    /// The index of the arena that was given last.
    turn: usize,
    /// The state folder, if a host's window shares it.
    host_state: Option<StateDir>,
}

impl Rotation {
    /// The first of `arenas` is the one that is loaded.
    pub fn new(content: &Content, state: &StateDir, arenas: Vec<PathBuf>, is_hosted: bool) -> Self {
        let host_state = is_hosted.then(|| state.clone());
        Self { content: content.clone(), arenas, turn: 0, host_state }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn len(&self) -> usize {
        self.arenas.len()
    }

    /// Moves on by one arena, and gives it unless it is not made for `mode`.
    pub fn advance(&mut self, mode: &dyn Mode) -> Option<PathBuf> {
        self.turn = (self.turn + 1) % self.arenas.len();
        let arena = &self.arenas[self.turn];
        suits(&self.content, arena, mode).then(|| arena.clone())
    }

    /// Puts the match's files in the host's cache, so that they need not download their own arena.
    pub fn share_files_with_host(&self, current: &CurrentMatch) {
        if let Some(state) = &self.host_state {
            // If this fails, the host downloads the files and is then told the cause.
            let _ = current.files.put_in_cache(&current.simulation, &self.content, state);
        }
    }
}
