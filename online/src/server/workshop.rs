//! What a server does for the author of a bot: it reloads saved behaviour files, and reports to the
//! host's debugger.

use super::Server;
use super::stamp::{Stamp, stamp_of};
use crate::probe::{Probe, Report};
use crate::protocol::ToClient;
use ringer_bots::Chart;
use ringer_game::content::{Content, read_source};
use ringer_game::simulation::{Input, Simulation};
use ringer_game::{Error, Result};
use ringer_rules::files::Source;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files are looked at once in this many ticks. A change is taken when it has stood for one look,
/// since an editor may be half way through its save.
const TICKS_PER_LOOK: u32 = 15;

struct WatchedFile {
    /// Its place among the match's behaviours.
    behaviour: usize,
    file: PathBuf,
    loaded: Stamp,
    seen: Stamp,
    fault: Option<Error>,
}

#[derive(Default)]
pub(super) struct Workshop {
    pub probe: Probe,
    files: Vec<WatchedFile>,
    /// Of every behaviour file that this server has loaded.
    last_good: BTreeMap<PathBuf, Arc<[u8]>>,
    ticks: u32,
}

impl Workshop {
    /// Watches the behaviours of a match that has just been loaded, and no others.
    pub fn watch(&mut self, simulation: &Simulation) {
        let library = simulation.library();
        self.files.clear();
        self.probe.set_faults(Vec::new());
        // This includes the bot prefab's own behaviour, which must load even if no bot plays it.
        let is_behaviour = |path: &str| path.ends_with(".ron");
        for (path, contents) in library.files_read(is_behaviour).flatten() {
            if let Some(file) = library.content().file(&path).filter(|_| is_behaviour(&path)) {
                self.last_good.insert(file, contents.into());
            }
        }
        for (behaviour, resource) in simulation.behaviours().iter().enumerate() {
            if !simulation.behaviours()[..behaviour].contains(resource)
                && let Some(path) = library.path_of(resource)
                && let Some(file) = library.content().file(&path)
            {
                let seen = stamp_of(&file);
                // One that was saved while the match loaded is still to be taken, and the error of a
                // broken one is to be shown again.
                let is_in_force =
                    library.read_again(&path).is_ok() && !library.content().has_stand_in(&file);
                let loaded = seen.filter(|_| is_in_force);
                self.files.push(WatchedFile { behaviour, file, loaded, seen, fault: None });
            }
        }
    }

    /// `content`, with the last good version in place of each behaviour file that is now broken.
    pub fn mend(&self, content: &Content) -> Content {
        let mut content = content.clone();
        for (file, contents) in self.last_good.iter().filter(|(file, _)| checked(file).is_err()) {
            content.stand_in(file.clone(), contents.clone());
        }
        content
    }
}

impl Server {
    /// The channel for a debugger on this machine.
    pub fn probe(&self) -> &Probe {
        &self.workshop.probe
    }

    /// Called 60 times a real second, even while the debugger holds the game still.
    pub(super) fn tend_workshop(&mut self) {
        self.workshop.ticks = (self.workshop.ticks + 1) % TICKS_PER_LOOK;
        if self.workshop.ticks == 0 {
            (0..self.workshop.files.len()).for_each(|index| self.reload_if_saved(index));
        }
        let probe = &self.workshop.probe;
        probe.set_has_guests(self.guests.values().any(|guest| !guest.is_host));
        probe.set_blind(self.judging.is_some());
        if let Some(bot) = probe.watched().filter(|_| self.judging.is_none()) {
            probe.publish(Report::of(&self.simulation, bot));
        }
    }

    fn reload_if_saved(&mut self, index: usize) {
        let watched = &mut self.workshop.files[index];
        let stamp = stamp_of(&watched.file);
        if std::mem::replace(&mut watched.seen, stamp) != stamp || watched.loaded == stamp {
            return;
        }
        watched.loaded = stamp;
        let outcome = checked(&watched.file);
        if let Ok(source) = &outcome {
            self.workshop.last_good.insert(watched.file.clone(), source.text().as_bytes().into());
        }
        watched.fault = outcome.as_ref().err().cloned();
        let (behaviour, name) =
            (watched.behaviour, watched.file.file_name().unwrap_or_default().display().to_string());
        let faults = self.workshop.files.iter().filter_map(|watched| watched.fault.as_ref());
        self.workshop.probe.set_faults(faults.map(Error::to_string).collect());
        let news = match outcome {
            Ok(source) => {
                self.simulation.submit(Input::Reload { behaviour, text: source.text().to_owned() });
                format!("reloaded {name}")
            }
            Err(error) => {
                self.note_error(&error);
                format!("{name} has an error; its bots keep the last good version")
            }
        };
        if self.judging.is_none() {
            self.tell_all(&ToClient::Notice(news.clone()));
        }
        self.note(news);
    }
}

fn checked(file: &Path) -> Result<Source> {
    let source = read_source(file)?;
    Chart::load(&source).map_err(Error::new)?;
    Ok(source)
}
