//! A replay file for each of a server's matches.

use super::Server;
use crate::simulation::Simulation;
use crate::state_dir::unique_name;
use crate::{Context, Result, StateDir};
use std::path::PathBuf;

/// Has a match that has just been loaded write itself to the state folder.
pub(super) fn record(simulation: &mut Simulation, state: &StateDir) -> Result<PathBuf> {
    let folder = state.join("replays");
    std::fs::create_dir_all(&folder).context(|| format!("cannot make {}", folder.display()))?;
    let file = folder.join(format!("{}.replay", unique_name()));
    simulation.record_to(&file)?;
    Ok(file)
}

impl Server {
    /// Ends the replay, if one is being written. That of a match that never began is removed.
    pub(super) fn end_recording(&mut self) {
        let Some(file) = self.replay_file.take() else { return };
        if self.phase.is_before_play() {
            self.simulation.drop_recording();
            let _ = std::fs::remove_file(file);
            return;
        }
        self.simulation.settle_recording();
        let report = self.match_report();
        match self.simulation.end_recording(&report) {
            Ok(()) => self.note(format!("the replay is {}", file.display())),
            Err(error) => self.note_error(&error),
        }
    }
}
