//! A replay file for each of a server's matches that a person plays or watches.

use super::config::ServerConfig;
use super::current::CurrentMatch;
use super::log;
use crate::probe::Probe;
use ringer_game::replay::Shelf;
use ringer_game::simulation::{MatchReport, Showing};
use ringer_game::{Result, StateDir};
use std::path::{Path, PathBuf};

pub(super) struct Recording {
    state: StateDir,
    is_asked_for: bool,
    /// A window's last few matches are kept without being asked for.
    is_hosted: bool,
    file: Option<PathBuf>,
}

impl Recording {
    pub fn new(state: &StateDir, config: &ServerConfig, series_needs_replays: bool) -> Self {
        Self {
            state: state.clone(),
            is_asked_for: config.record || series_needs_replays,
            is_hosted: config.is_hosted,
            file: None,
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.is_asked_for || self.is_hosted
    }

    /// The replay that is being written.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Starts to record a match that has just been loaded. A failure is an error only if the replay
    /// was asked for.
    pub fn begin(&mut self, current: &mut CurrentMatch, probe: &Probe) -> Result<()> {
        probe.set_replay(None);
        if !self.is_wanted() {
            return Ok(());
        }
        let shelf = if self.is_asked_for { Shelf::Kept } else { Shelf::Recent };
        let begun = shelf
            .new_file(&self.state)
            .and_then(|file| current.simulation.record(&file, Showing::Attended).map(|()| file));
        match begun {
            Ok(file) => self.file = Some(file),
            Err(error) if self.is_asked_for => return Err(error),
            Err(error) => log::error(&error),
        }
        Ok(())
    }

    /// Says why a match that is played again from memory has no replay.
    pub fn skip_match(&self) {
        if self.is_asked_for {
            log::warn("the next match is not recorded, since no arena loads");
        }
    }

    /// Ends the replay, if one is being written.
    pub fn end(
        &mut self,
        current: &mut CurrentMatch,
        report: impl FnOnce(&CurrentMatch) -> MatchReport,
        probe: &Probe,
    ) {
        let Some(file) = self.file.take() else { return };
        let has_begun = !current.phase.is_before_play();
        if has_begun {
            current.simulation.settle_recording();
        }
        let report = report(current);
        match current.simulation.end_recording(&report) {
            Ok(true) => {
                log::info(&format!("the replay is {}", file.display()));
                probe.set_replay(Some(file));
                if self.is_hosted {
                    Shelf::trim_recent(&self.state);
                }
            }
            Ok(false) if has_begun => {
                log::info("there is no replay, since no person played or watched")
            }
            Ok(false) => {}
            Err(error) => log::error(&error),
        }
    }
}
