//! The arenas that a server plays in turn, and where their files come from.

use ringer_game::StateDir;
use ringer_game::content::Content;
use std::path::PathBuf;

pub(super) struct Rotation {
    pub content: Content,
    /// The state folder, if a host's window shares it.
    pub host_state: Option<StateDir>,
    /// The arena whose turn it was last is the first.
    pub arenas: Vec<PathBuf>,
}

impl Rotation {
    /// The arenas from the next one on.
    pub fn coming(&self) -> Vec<PathBuf> {
        self.arenas.iter().cycle().skip(1).take(self.arenas.len()).cloned().collect()
    }

    /// Moves on to the arena that is at `place` among the coming ones.
    pub fn advance_to(&mut self, place: usize) {
        self.arenas.rotate_left(place + 1);
    }
}
