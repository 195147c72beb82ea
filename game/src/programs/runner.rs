//! One bot's program through a match: it is started, asked, and after a save started again.

use super::console::Console;
use super::conversation::Setting;
use super::launch::Launcher;
use super::messages::{Answered, Mark};
use super::session::{Limits, Plan, Session, is_overrun};
use crate::bytes::{encode, hash_of};
use crate::scripts::{Bot, Guard, PlayerController, name_of};
use crate::simulation::{Input, Simulation};
use ringer_bots::{Answer, Brain, Chart, Situation};
use ringer_rules::{NetId, TICK_SECONDS, Tick};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How all the programs of a match are run.
#[derive(Clone, Default)]
pub(super) struct Terms {
    pub is_live: bool,
    pub echoes: bool,
    pub limits: Limits,
    pub launcher: Option<Arc<dyn Launcher>>,
}

/// What the debugger shows of one bot's program.
#[derive(Clone, Debug, Default)]
pub struct ProgramView {
    /// Its command line.
    pub command: String,
    /// Whether it has yet to give its first answer.
    pub is_starting: bool,
    /// Why its bot stands still, if it does.
    pub fault: Option<String>,
    /// The latest lines that it has printed, oldest first.
    pub printed: Vec<String>,
    /// What it answered in its last think.
    pub answer: Answer,
    /// What it drew in its last think.
    pub marks: Vec<Mark>,
    /// What it noted in its last think.
    pub notes: Vec<String>,
}

pub(super) struct Runner {
    bot: NetId,
    chart: Arc<Chart>,
    /// The folder that the program runs in, or why it may not run.
    home: Result<PathBuf, String>,
    terms: Terms,
    console: Option<Arc<Console>>,
    session: Option<Session>,
    /// The think that the program has been asked, and has not answered.
    asked: Option<Tick>,
    fault: Option<String>,
    /// The limit for the whole match that the program has passed, if any.
    pub overrun: Option<String>,
    /// What the program said of its last think.
    last: Answered,
}

impl Runner {
    pub fn new(bot: NetId, brain: &Brain, home: Result<PathBuf, String>, terms: Terms) -> Self {
        let (console, session, asked, fault, overrun, last) = Default::default();
        let chart = brain.chart().clone();
        Self { bot, chart, home, terms, console, session, asked, fault, overrun, last }
    }

    /// Whether `brain` still runs the chart that the program was told of.
    pub fn is_for(&self, brain: &Brain) -> bool {
        Arc::ptr_eq(&self.chart, brain.chart())
    }

    pub fn runs(&self, folder: &Path, command: &str) -> bool {
        self.home.as_deref().is_ok_and(|home| home == folder)
            && self.chart.behaviour().program == command
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Has the next think start a new process.
    pub fn restart(&mut self) {
        (self.session, self.console, self.asked, self.fault) = Default::default();
        self.last = Answered::default();
    }

    pub fn say_goodbye(&mut self) {
        self.session.iter_mut().for_each(Session::say_goodbye);
    }

    pub fn view(&self) -> ProgramView {
        ProgramView {
            command: self.chart.behaviour().program.clone(),
            is_starting: self.fault.is_none()
                && self.session.as_ref().is_none_or(|session| session.answers == 0),
            fault: self.fault.clone(),
            printed: self.console.as_ref().map(|console| console.lines()).unwrap_or_default(),
            answer: self.last.answer.clone(),
            marks: self.last.marks.clone(),
            notes: self.last.notes.clone(),
        }
    }

    fn brain<'a>(&self, simulation: &'a Simulation) -> Option<&'a Brain> {
        Bot::brain_of(simulation.objects(), simulation.graph(), self.bot)
            .filter(|it| self.is_for(it))
    }

    /// Sends the program the think that its bot is waiting on, if there is one.
    pub fn ask(&mut self, simulation: &Simulation) {
        let is_free = self.asked.is_none() && self.fault.is_none();
        let Some(brain) = self.brain(simulation).filter(|_| is_free) else { return };
        let Ok(folder) = &self.home else { return };
        let mut situation = simulation.authority().situation();
        let guards_body = simulation
            .script::<Guard>(self.bot)
            .and(simulation.script::<PlayerController>(self.bot));
        situation.tuning = guards_body.map_or(situation.tuning, |it| &it.movement);
        let Some(mut request) = brain.request(&situation) else { return };
        if self.session.is_none() {
            let plan = self.plan(folder, brain, simulation, &situation);
            let console =
                Arc::new(Console::new(self.terms.echoes.then(|| plan.hello.name.clone())));
            let Terms { limits, is_live, .. } = self.terms;
            self.session = Some(Session::start(plan, console.clone(), limits, is_live));
            self.console = Some(console);
            // A new process knows nothing of what the one before it was doing.
            request.actions.iter_mut().for_each(|call| call.new = true);
        }
        if let Some(session) = &mut self.session {
            session.ask(request, situation.world.clone());
            self.asked = brain.waiting_since();
        }
    }

    fn plan(&self, folder: &Path, brain: &Brain, simulation: &Simulation, now: &Situation) -> Plan {
        let (settings, mut hello) = (simulation.settings(), brain.hello(now));
        let [a, b, c, d, ..] = hash_of(&encode(&("program", settings.seed, self.bot)));
        // Some languages take only a positive 32-bit seed.
        hello.seed = u32::from_le_bytes([a, b, c, d]) >> 1;
        hello.name = name_of(simulation.objects(), simulation.graph(), self.bot);
        hello.mode = settings.mode.name().to_owned();
        hello.arena.name.clone_from(&simulation.arena().name);
        let setting = Setting {
            chart: self.chart.clone(),
            arena: simulation.authority().arena.clone(),
            tuning: *now.tuning,
            arsenal: now.arsenal.clone(),
        };
        Plan { folder: folder.to_owned(), hello, setting, launcher: self.terms.launcher.clone() }
    }

    /// The program's answer or its fault, as an input of the match.
    pub fn collect(&mut self, simulation: &Simulation) -> Option<Input> {
        if let Err(refusal) = &self.home {
            let refusal = self.fault.is_none().then(|| refusal.clone())?;
            return Some(self.fail(refusal));
        }
        let asked = self.asked?;
        let outcome = self.session.as_mut()?.outcome()?;
        self.asked = None;
        match outcome {
            Ok(answered) => {
                self.last = answered;
                // In a live match the bot may have died since it asked.
                let is_awaited = self.brain(simulation)?.waiting_since() == Some(asked);
                is_awaited.then(|| Input::Answer(self.bot, self.last.answer.clone()))
            }
            Err(fault) => {
                self.overrun = is_overrun(&fault).then(|| fault.clone());
                let seconds = simulation.ticks_played() as f32 * TICK_SECONDS;
                Some(self.fail(format!("at {seconds:.1} s its program {fault}")))
            }
        }
    }

    fn fail(&mut self, fault: String) -> Input {
        self.session = None;
        self.fault = Some(fault.clone());
        Input::ProgramFault(self.bot, fault)
    }
}
