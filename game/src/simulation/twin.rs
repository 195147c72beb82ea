//! Many quick matches in one arena, for the cost of loading it once.

use super::{LoadedMatch, Simulation};
use crate::Result;
use ringer_rules::Tick;

impl Simulation {
    /// Another simulation with the same settings, as this one was when it had just been loaded. The
    /// two share their files and their navmesh, so an [`Input::Reload`](super::Input::Reload) in one
    /// also changes the bots that later join the other.
    ///
    /// A twin steps faster, since it may lack the nodes that only loading reads: spawn points,
    /// waypoints, zones, pads, hazards and nodes with no script. It plays the same matches as long as
    /// no script or mode looks at those during play, follows a handle within a prefab, or gives a node
    /// a lifetime. No shipped one does.
    pub fn twin(&self) -> Result<Self> {
        let loaded = LoadedMatch {
            settings: self.settings().clone(),
            arena: self.arena.clone(),
            blueprint: self.blueprint.pruned(),
            behaviours: self.behaviours.clone(),
            bot_behaviours: self.bot_behaviours,
            line_up: self.line_up.clone(),
            library: self.library.clone(),
            packed_files: None,
        };
        loaded.begin(Tick::default())
    }
}
