//! What a server does for the author of a bot: it reloads saved behaviour files, restarts saved
//! programs, and reports to the host's debugger.

use super::current::CurrentMatch;
use super::guests::Guests;
use super::log;
use super::stamp::{Stamp, stamp_of};
use crate::probe::{Probe, Report};
use ringer_bots::Chart;
use ringer_game::content::{Content, is_script, read_behaviour};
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
    /// The file's index among the match's behaviours.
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
    /// The last text that worked, of every behaviour file that this server has loaded.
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
                && let Some(file) = library.content().file(&path).filter(|it| !is_script(it))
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
    pub fn with_last_good_behaviours(&self, content: &Content) -> Content {
        let is_broken = |file: &Path| checked(file, content).is_err();
        let mut content = content.clone();
        for (file, contents) in self.last_good.iter().filter(|(file, _)| is_broken(file)) {
            content.stand_in(file.clone(), contents.clone());
        }
        content
    }

    /// Call it 60 times a real second, even while the debugger holds the game still.
    pub fn update(&mut self, guests: &mut Guests, current: &mut CurrentMatch) {
        self.ticks = (self.ticks + 1) % TICKS_PER_LOOK;
        if self.ticks == 0 {
            for index in 0..self.files.len() {
                self.reload_if_saved(index, guests, current);
            }
            restart_saved_programs(guests, current);
        }
        self.probe.set_has_guests(guests.all().any(|guest| !guest.is_host));
        self.probe.set_blind(current.is_blind());
        let stopped = current.programs.standing_faults().filter(|_| !current.is_blind());
        let stopped = stopped.map(|(bot, fault)| format!("{}: {fault}", current.name_of(bot)));
        self.probe.set_program_faults(stopped.collect());
        if let Some(bot) = self.probe.watched().filter(|_| !current.is_blind()) {
            let mut report = Report::of(&current.simulation, bot);
            report.program = report.insight.as_ref().and_then(|it| current.programs.view(it.me.id));
            self.probe.publish(report);
        }
    }

    fn reload_if_saved(&mut self, index: usize, guests: &mut Guests, current: &mut CurrentMatch) {
        let watched = &mut self.files[index];
        let stamp = stamp_of(&watched.file);
        if std::mem::replace(&mut watched.seen, stamp) != stamp || watched.loaded == stamp {
            return;
        }
        watched.loaded = stamp;
        let name = watched.file.file_name().unwrap_or_default().display();
        let news = match checked(&watched.file, current.simulation.library().content()) {
            Ok(source) => {
                let (behaviour, text) = (watched.behaviour, source.text().to_owned());
                self.last_good.insert(watched.file.clone(), text.as_bytes().into());
                current.simulation.submit(Input::Reload { behaviour, text });
                watched.fault = None;
                format!("reloaded {name}")
            }
            Err(error) => {
                log::error(&error);
                watched.fault = Some(error);
                format!("{name} has an error; its bots keep the last good version")
            }
        };
        let faults = self.files.iter().filter_map(|watched| watched.fault.as_ref());
        self.probe.set_faults(faults.map(Error::to_string).collect());
        if !current.is_blind() {
            current.announce(&news, guests);
        }
        log::info(&news);
    }
}

fn restart_saved_programs(guests: &mut Guests, current: &mut CurrentMatch) {
    for file in current.programs.restart_saved() {
        let news = format!("reloaded {}", file.file_name().unwrap_or_default().display());
        if !current.is_blind() {
            current.announce(&news, guests);
        }
        log::info(&news);
    }
}

fn checked(file: &Path, content: &Content) -> Result<Source> {
    let source = read_behaviour(file)?;
    Chart::load(&source, content.registry().vocabulary()).map_err(Error::new)?;
    Ok(source)
}
