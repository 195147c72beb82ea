//! Runs the programs of a match's bots, one process for each bot.
//!
//! [`Programs`] stands outside the [`Simulation`] and only submits inputs to it. So whatever merely
//! loads a match, such as a replay or a check, cannot start a process. `docs/programs.md` has the
//! protocol.

mod confinement;
mod console;
mod conversation;
pub mod csharp;
mod launch;
mod messages;
mod runner;
mod saves;
mod session;
mod starters;
#[cfg_attr(windows, path = "tree_windows.rs")]
mod tree;

pub use confinement::{Confinement, Quota};
pub use conversation::{MAX_OUTPUT_BYTES, MAX_QUESTIONS};
pub use launch::{Launch, Launcher, PYTHON_CLIENT, Watch};
pub use messages::Mark;
pub use runner::ProgramView;
pub use session::Limits;
pub use starters::{CLIENT_FILES, STARTERS, Starter};

use crate::Result;
use crate::scripts::Bot;
use crate::simulation::{Input, MatchReport, Output, Simulation};
use ringer_bots::{Brain, THINK_TICKS};
use ringer_rules::NetId;
use runner::{Runner, Terms};
use saves::Saves;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const NOT_CHOSEN: &str = "its program was not run, since its behaviour was not given by path. \
    Give the file's path, or pass --trust-programs if you trust the arena and the data folder";

/// The processes of one match's bots. They end when it is dropped.
///
/// A program runs only if its behaviour was given by path or has a [home](Self::set_home), unless
/// this is [trusting](Self::trusting). It runs with the user's rights, unless there is a
/// [launcher](Self::launcher) that confines it.
pub struct Programs {
    terms: Terms,
    is_trusting: bool,
    /// By the place of a behaviour among the match's.
    homes: BTreeMap<usize, PathBuf>,
    /// By the file that is a copy.
    originals: BTreeMap<PathBuf, PathBuf>,
    left_to_caller: BTreeSet<usize>,
    /// The serial number of the match that the runners belong to.
    serial: Option<u64>,
    runners: BTreeMap<NetId, Runner>,
    /// By folder and command line. Only a live match watches any.
    saves: BTreeMap<(PathBuf, String), Saves>,
    /// The faults that have not been taken, each with the bot that it befell.
    faults: Vec<(NetId, String)>,
    /// The bots whose programs have passed a limit for the whole match, and those that forfeit for it.
    overruns: BTreeMap<NetId, String>,
    forfeits: BTreeMap<NetId, String>,
}

impl Programs {
    /// For a match with no window. It waits for each answer, so a seed fixes the match.
    pub fn waiting() -> Self {
        Self {
            terms: Terms::default(),
            is_trusting: false,
            homes: BTreeMap::new(),
            originals: BTreeMap::new(),
            left_to_caller: BTreeSet::new(),
            serial: None,
            runners: BTreeMap::new(),
            saves: BTreeMap::new(),
            faults: Vec::new(),
            overruns: BTreeMap::new(),
            forfeits: BTreeMap::new(),
        }
    }

    /// For a server. It never waits, and submits each answer in the tick after it has come.
    pub fn live() -> Self {
        let mut programs = Self::waiting();
        programs.terms.is_live = true;
        programs
    }

    /// Starts each program through `launcher`.
    pub fn launcher(mut self, launcher: Arc<dyn Launcher>) -> Self {
        self.terms.launcher = Some(launcher);
        self
    }

    /// Sets how long a program may take.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.terms.limits = limits;
        self
    }

    /// Also runs the programs of the behaviours in the data folder, such as those of an arena's guards.
    pub fn trusting(mut self, is_trusting: bool) -> Self {
        self.is_trusting = is_trusting;
        self
    }

    /// Copies what programs print to standard error, after the name of the bot.
    pub fn echoing(mut self, echoes: bool) -> Self {
        self.terms.echoes = echoes;
        self
    }

    /// Lets the behaviour at `place` among the match's run its program, in `folder`.
    pub fn set_home(&mut self, place: usize, folder: impl Into<PathBuf>) {
        self.homes.insert(place, folder.into());
    }

    /// Runs the program of the behaviour file `copy`, which was given by path, beside `original`.
    pub fn set_home_of_copy(&mut self, copy: &Path, original: &Path) {
        self.originals.insert(copy.to_owned(), original.to_owned());
    }

    /// Starts nothing for the behaviour at `place`, since the caller answers for its bots.
    pub fn leave_to_caller(&mut self, place: usize) {
        self.left_to_caller.insert(place);
    }

    /// Like [`Simulation::play_with`], with the programs.
    pub fn play_with(&mut self, simulation: &mut Simulation, bots: usize) -> Result<MatchReport> {
        simulation.play_with_by(bots, |simulation| self.play_to_the_end(simulation))
    }

    /// Like [`Simulation::play_to_the_end`], with the programs. It then ends their processes.
    pub fn play_to_the_end(&mut self, simulation: &mut Simulation) {
        self.play_watched(simulation, |_| {});
    }

    /// Like [`Self::play_to_the_end`], and shows the match to `watch` after each tick.
    pub fn play_watched(
        &mut self,
        simulation: &mut Simulation,
        mut watch: impl FnMut(&Simulation),
    ) {
        simulation.play_to_the_end_by(|simulation| {
            let output = self.step(simulation);
            watch(simulation);
            output
        });
        self.stop();
    }

    /// Submits the programs' answers, and runs one tick.
    pub fn step(&mut self, simulation: &mut Simulation) -> Output {
        self.serve(simulation);
        simulation.step()
    }

    /// Submits the programs' answers. Call it before every tick.
    pub fn serve(&mut self, simulation: &mut Simulation) {
        for input in self.inputs(simulation) {
            simulation.submit(input);
        }
    }

    /// The answers and faults that [`Self::serve`] submits, for a caller who submits them itself.
    pub fn inputs(&mut self, simulation: &Simulation) -> Vec<Input> {
        if self.serial != Some(simulation.serial()) {
            self.stop();
            self.serial = Some(simulation.serial());
        }
        // A brain thinks about the tick before the one that it runs in.
        if simulation.tick().plus(-1).0.is_multiple_of(THINK_TICKS) {
            self.enrol(simulation);
        }
        // All are asked before any is waited for, so that they think side by side.
        self.runners.values_mut().for_each(|runner| runner.ask(simulation));
        let runners = self.runners.values_mut();
        let inputs: Vec<_> = runners.filter_map(|runner| runner.collect(simulation)).collect();
        for input in inputs.iter().filter(|_| self.terms.is_live) {
            if let Input::ProgramFault(bot, fault) = input {
                self.faults.push((*bot, fault.clone()));
            }
        }
        let runners = self.runners.iter_mut();
        self.overruns.extend(runners.filter_map(|(&bot, it)| Some((bot, it.overrun.take()?))));
        inputs
    }

    /// Whether the match should be played again, because a program passed its limit of memory or of
    /// time in all. When that happens depends on the machine, so a result that others must be able to
    /// repeat has that bot stand still from the start. This sees to that in the next match.
    pub fn forfeit_overruns(&mut self) -> bool {
        let has_any = !self.overruns.is_empty();
        self.forfeits.append(&mut self.overruns);
        has_any
    }

    /// Ends every process. A live match leaves the waiting for that to other threads.
    pub fn stop(&mut self) {
        self.runners.values_mut().for_each(Runner::say_goodbye);
        self.runners.clear();
        self.saves.clear();
    }

    /// What the debugger shows of a bot's program.
    pub fn view(&self, bot: NetId) -> Option<ProgramView> {
        self.runners.get(&bot).map(Runner::view)
    }

    /// The bots that stand still now, each with the reason.
    pub fn standing_faults(&self) -> impl Iterator<Item = (NetId, &str)> {
        self.runners.iter().filter_map(|(&bot, runner)| Some((bot, runner.fault()?)))
    }

    /// The faults of a live match since the last call, for its log.
    pub fn take_faults(&mut self) -> Vec<(NetId, String)> {
        std::mem::take(&mut self.faults)
    }

    /// Restarts the programs whose code has been saved, and gives the files. A change is taken once
    /// it has stood from one call to the next, since an editor may be half way through its save.
    pub fn restart_saved(&mut self) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        for ((folder, command), saves) in &mut self.saves {
            let Some(file) = saves.look() else { continue };
            let runners = self.runners.values_mut();
            runners.filter(|runner| runner.runs(folder, command)).for_each(Runner::restart);
            files.insert(file);
        }
        files
    }

    /// Gives a runner to each bot that needs one, and drops those of bots that have left or reloaded.
    fn enrol(&mut self, simulation: &Simulation) {
        let brain_of = |bot| Bot::brain_of(simulation.objects(), simulation.graph(), bot);
        self.runners.retain(|&bot, runner| brain_of(bot).is_some_and(|it| runner.is_for(it)));
        let runners = &self.runners;
        self.saves
            .retain(|(folder, command), _| runners.values().any(|it| it.runs(folder, command)));
        for me in &simulation.authority().last_tick.selves {
            let needs_one =
                |it: &&Brain| it.chart().has_program() && !self.runners.contains_key(&me.id);
            let Some(brain) = brain_of(me.id).filter(needs_one) else { continue };
            let place = simulation.behaviours().iter().position(|behaviour| {
                behaviour.data_ref().chart.as_ref().is_some_and(|it| Arc::ptr_eq(it, brain.chart()))
            });
            if place.is_some_and(|place| self.left_to_caller.contains(&place)) {
                continue;
            }
            let home = place.and_then(|place| self.home_of(simulation, place));
            if let Some(folder) = home.as_ref().filter(|_| self.terms.is_live) {
                let command = &brain.chart().behaviour().program;
                let watched = self.saves.entry((folder.clone(), command.clone()));
                watched.or_insert_with(|| Saves::of(folder, command));
            }
            let home = match self.forfeits.get(&me.id) {
                Some(overrun) => Err(format!("it forfeits the match, since its program {overrun}")),
                None => home.ok_or_else(|| NOT_CHOSEN.to_owned()),
            };
            self.runners.insert(me.id, Runner::new(me.id, brain, home, self.terms.clone()));
        }
    }

    /// The folder that a behaviour's program runs in; none if it may not run.
    fn home_of(&self, simulation: &Simulation, place: usize) -> Option<PathBuf> {
        let folder_of = |file: &Path| Some(std::path::absolute(file).ok()?.parent()?.to_owned());
        if let Some(folder) = self.homes.get(&place) {
            return std::path::absolute(folder).ok();
        }
        let library = simulation.library();
        let path = library.path_of(&simulation.behaviours()[place])?;
        match library.content().given_file(&path) {
            Some(file) => folder_of(self.originals.get(file).map_or(file, PathBuf::as_path)),
            None if self.is_trusting => folder_of(&library.content().file_in_folders(&path)?),
            None => None,
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        self.stop();
    }
}
