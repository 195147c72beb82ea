//! A replay file for each of a server's matches that a person plays or watches.

use super::Server;
use ringer_game::Result;
use ringer_game::replay::Shelf;
use ringer_game::simulation::Showing;

impl Server {
    /// Has a match that has just been loaded write itself to the state folder, if it is to. A
    /// window's last few are kept unasked.
    pub(super) fn begin_recording(&mut self) -> Result<()> {
        self.probe().set_replay(None);
        let is_asked_for = self.config.record || self.judging.is_some();
        if !is_asked_for && !self.config.is_hosted {
            return Ok(());
        }
        let shelf = if is_asked_for { Shelf::Kept } else { Shelf::Recent };
        let begun = shelf.new_file(&self.state).and_then(|file| {
            self.simulation.record(&file, Showing::Attended).map(|()| self.replay_file = Some(file))
        });
        match begun {
            Err(error) if !is_asked_for => self.note_error(&error),
            other => other?,
        }
        Ok(())
    }

    /// Ends the replay, if one is being written.
    pub(super) fn end_recording(&mut self) {
        let Some(file) = self.replay_file.take() else { return };
        let has_begun = !self.phase.is_before_play();
        if has_begun {
            self.simulation.settle_recording();
        }
        let report = self.match_report();
        match self.simulation.end_recording(&report) {
            Ok(true) => {
                self.note(format!("the replay is {}", file.display()));
                self.probe().set_replay(Some(file));
                if self.config.is_hosted {
                    Shelf::trim_recent(&self.state);
                }
            }
            Ok(false) if has_begun => {
                self.note("there is no replay, since no person played or watched".to_owned())
            }
            Ok(false) => {}
            Err(error) => self.note_error(&error),
        }
    }
}
