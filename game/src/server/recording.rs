//! A replay file for each of a server's matches that a person plays or watches.

use super::Server;
use crate::simulation::{Showing, Simulation};
use crate::state_dir::unique_name;
use crate::{Context, Result, StateDir};
use std::path::PathBuf;

/// Has a match that has just been loaded write itself to the state folder.
pub(super) fn record(simulation: &mut Simulation, state: &StateDir) -> Result<PathBuf> {
    let folder = state.join("replays");
    std::fs::create_dir_all(&folder).context(|| format!("cannot make {}", folder.display()))?;
    let file = folder.join(format!("{}.replay", unique_name()));
    simulation.record(&file, Showing::Attended)?;
    Ok(file)
}

impl Server {
    /// Ends the replay, if one is being written.
    pub(super) fn end_recording(&mut self) {
        let Some(file) = self.replay_file.take() else { return };
        let has_begun = !self.phase.is_before_play();
        if has_begun {
            self.simulation.settle_recording();
        }
        let report = self.match_report();
        match self.simulation.end_recording(&report) {
            Ok(true) => self.note(format!("the replay is {}", file.display())),
            Ok(false) if has_begun => {
                self.note("there is no replay, since no person played or watched".to_owned())
            }
            Ok(false) => {}
            Err(error) => self.note_error(&error),
        }
    }
}
