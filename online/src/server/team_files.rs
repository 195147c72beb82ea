//! Notices that the file of a team in play has been saved.

use super::stamp::{Stamp, stamp_of};
use ringer_game::content::{Content, read_source};
use ringer_game::simulation::Simulation;
use ringer_game::team_file::TeamFile;
use ringer_game::{Error, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files are looked at once in this many ticks, and a change is taken when it has stood for one look.
const TICKS_PER_LOOK: u32 = 15;

struct Watched {
    loaded: Stamp,
    seen: Stamp,
    last_good: Option<Arc<[u8]>>,
}

#[derive(Default)]
pub(super) struct TeamFiles(BTreeMap<PathBuf, Watched>);

impl TeamFiles {
    /// Watches the teams of a match that has just been loaded.
    pub fn watch(&mut self, simulation: &Simulation) {
        for file in simulation.team_files() {
            let seen = stamp_of(file);
            let fresh = Watched { loaded: seen, seen, last_good: None };
            let watched = self.0.entry(file.to_owned()).or_insert(fresh);
            if let Ok(text) = checked(file, simulation.library().content()) {
                watched.last_good = Some(text);
            }
        }
    }

    /// Puts the last good version in place of each team's file that is now broken.
    pub fn keep_last_good(&self, content: &mut Content) {
        for (file, watched) in &self.0 {
            if let Some(text) =
                watched.last_good.clone().filter(|_| checked(file, content).is_err())
            {
                content.stand_in(file.clone(), text);
            }
        }
    }

    /// The name of a file that has just been saved, and whether it can be played. Call it every tick.
    pub fn take_saved(&mut self, simulation: &Simulation) -> Option<(String, Result<()>)> {
        if !simulation.tick().0.is_multiple_of(TICKS_PER_LOOK) {
            return None;
        }
        self.0.iter_mut().find_map(|(file, watched)| {
            let stamp = stamp_of(file);
            if std::mem::replace(&mut watched.seen, stamp) != stamp || watched.loaded == stamp {
                return None;
            }
            watched.loaded = stamp;
            let name = file.file_name().unwrap_or_default().display().to_string();
            Some((name, checked(file, simulation.library().content()).map(drop)))
        })
    }
}

fn checked(file: &Path, content: &Content) -> Result<Arc<[u8]>> {
    let source = read_source(file)?;
    TeamFile::parse(&source).map_err(Error::new)?.member_paths(content, file, &source)?;
    Ok(source.text().as_bytes().into())
}
