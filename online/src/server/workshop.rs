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
    /// Its content path.
    path: String,
    file: PathBuf,
    /// The files that it included when it was last read, whether or not they exist.
    included: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    seen: Vec<Stamp>,
    fault: Option<Error>,
}

impl WatchedFile {
    /// The stamp of the file, and then those of the files that it includes.
    fn stamps(&self) -> Vec<Stamp> {
        std::iter::once(&self.file).chain(&self.included).map(|file| stamp_of(file)).collect()
    }

    /// Watches the files that `source` includes. If they are others than before, their stamps are
    /// taken as seen.
    fn follow_includes(&mut self, source: &Source) {
        let included = source.included().iter().map(|it| self.file.with_file_name(&it.path));
        let included: Vec<_> = included.collect();
        if included != self.included {
            self.included = included;
            self.seen.truncate(1);
            self.seen.extend(self.included.iter().map(|file| stamp_of(file)));
            self.loaded.clone_from(&self.seen);
        }
    }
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
                // Another bot may play the same file without the values that were set for this one.
                let saved = library.content().behaviour_as_saved(&file);
                let contents = saved.map_or(contents, |source| source.text().into());
                self.last_good.insert(file, contents.into());
            }
        }
        for (behaviour, resource) in simulation.behaviours().iter().enumerate() {
            if !simulation.behaviours()[..behaviour].contains(resource)
                && let Some(path) = library.path_of(resource)
                && let Some(file) = library.content().file(&path).filter(|it| !is_script(it))
            {
                let (seen, (included, loaded, fault)) = (vec![stamp_of(&file)], Default::default());
                let mut watched =
                    WatchedFile { behaviour, path, file, included, loaded, seen, fault };
                if let Ok(source) = read_behaviour(&watched.file) {
                    watched.follow_includes(&source);
                }
                // One that was saved while the match loaded is still to be taken, and the error of a
                // broken one is to be shown again.
                let is_in_force = library.read_again(&watched.path).is_ok()
                    && !library.content().has_stand_in(&watched.file);
                watched.loaded = if is_in_force { watched.seen.clone() } else { Vec::new() };
                self.files.push(watched);
            }
        }
    }

    /// `content`, with the last good version in place of each behaviour file that is now broken.
    pub fn with_last_good_behaviours(&self, content: &Content) -> Content {
        let is_broken = |file: &Path| {
            let has_fault = |it: &WatchedFile| it.file == file && it.fault.is_some();
            self.files.iter().any(has_fault)
                || read_behaviour(file).and_then(|source| checked(source, content)).is_err()
        };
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
        let stamps = watched.stamps();
        if std::mem::replace(&mut watched.seen, stamps.clone()) != stamps
            || watched.loaded == stamps
        {
            return;
        }
        watched.loaded = stamps;
        let content = current.simulation.library().content();
        let outcome = read_behaviour(&watched.file).and_then(|saved| {
            watched.follow_includes(&saved);
            let source = checked(content.with_parameters(&watched.path, saved.clone())?, content)?;
            Ok((saved, source))
        });
        let name = watched.file.file_name().unwrap_or_default().display();
        let news = match outcome {
            Ok((saved, source)) => {
                let (behaviour, text) = (watched.behaviour, source.text().to_owned());
                self.last_good.insert(watched.file.clone(), saved.text().as_bytes().into());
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

fn checked(source: Source, content: &Content) -> Result<Source> {
    Chart::load(&source, content.registry().vocabulary()).map_err(Error::new)?;
    Ok(source)
}
