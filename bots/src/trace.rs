//! Runs a chart with no game. The bot is healthy and has sensed nothing, until a [`Cue`] says otherwise.

use crate::THINK_TICKS;
use crate::arena::ArenaMap;
use crate::chart::{Chart, MAX_ACTIONS, Machine, Stage};
use crate::language::{Condition, Measure, Words};
use crate::mind::{Mind, Pattern};
use crate::work::Meter;
use fyrox_core::reflect::Reflect;
use ringer_rules::files::{FileError, Source, normal_name};
use ringer_rules::{Random, TICK_SECONDS, ticks_in};
use serde::de::DeserializeOwned;
use std::any::Any;

/// Thinks given to one step, so that a long chain of transitions is not taken for a loop.
const MAX_THINKS: usize = 64;
/// The most seconds that one cue lets pass.
const MAX_WAIT_S: f32 = 600.0;
/// A step lists no more changes than this.
const MAX_CHANGES: usize = 200;

/// One thing that is done to a traced chart.
#[derive(Clone, Debug)]
pub struct Cue {
    /// The cue in words.
    title: String,
    deed: Deed,
}

#[derive(Clone, Debug)]
enum Deed {
    Event(String),
    Condition(Pattern<Condition>, bool),
    Measure(Pattern<Measure>, f32),
    Wait(f32),
}

impl Cue {
    /// Sends an event.
    pub fn event(name: &str) -> Self {
        Self { title: format!("event {name}"), deed: Deed::Event(name.to_owned()) }
    }

    /// Lets time pass, with a think in each tenth of a second.
    pub fn wait(seconds: f32) -> Result<Self, String> {
        if !(0.1..=MAX_WAIT_S).contains(&seconds) {
            return Err(format!("a wait must be from 0.1 to {MAX_WAIT_S} seconds"));
        }
        Ok(Self { title: format!("wait {seconds} s"), deed: Deed::Wait(seconds) })
    }

    /// Makes a condition of `chart` true or false from now on. `text` is written as in a file, or
    /// is a name alone, which stands for that word with any parameters.
    pub fn condition(chart: &Chart, text: &str, holds: bool) -> Result<Self, FileError> {
        let (source, pattern) = chart.read_pattern::<Condition>(text)?;
        let is_sight = [Condition::EnemyVisible, Condition::EnemyLost, Condition::EnemyKnown];
        let is_compound = ["Always", "All", "Any", "Not"].iter().any(|name| match &pattern {
            Pattern::Exact(word) => word.name() == *name,
            Pattern::Named(typed) => typed == name,
        });
        if is_compound {
            return Err(refusal(&source, "set the conditions that it is made of, one at a time"));
        } else if !is_sight.iter().any(|it| pattern.matches(it)) && !chart.asks(&pattern) {
            return Err(refusal(
                &source,
                "the chart never asks this, so setting it would change nothing",
            ));
        }
        Ok(Self { title: format!("{text} is {holds}"), deed: Deed::Condition(pattern, holds) })
    }

    /// Gives a measure or a variable of `chart` a value from now on. `text` is as for a condition.
    pub fn measure(chart: &Chart, text: &str, value: f32) -> Result<Self, FileError> {
        let name = normal_name(text.trim());
        let (source, pattern) = if chart.behaviour().variables.iter().any(|it| it.name == name) {
            (Source::new("measure", text.as_bytes())?, Pattern::Exact(Measure::Variable { name }))
        } else {
            chart.read_pattern::<Measure>(text)?
        };
        let examples = chart.vocabulary.examples::<Measure>();
        let range = match &pattern {
            Pattern::Exact(measure) => Some(measure.range()),
            named => examples.iter().find(|it| named.matches(it)).map(Measure::range),
        };
        if !value.is_finite() {
            return Err(refusal(&source, &format!("its value cannot be {value}")));
        } else if let Some(range) = range.filter(|range| !range.contains(&value)) {
            let (least, most) = range.into_inner();
            return Err(refusal(
                &source,
                &format!("it is from {least} to {most}, and never {value}"),
            ));
        }
        Ok(Self { title: format!("{text} is {value}"), deed: Deed::Measure(pattern, value) })
    }

    fn is_setting(&self) -> bool {
        matches!(self.deed, Deed::Condition(..) | Deed::Measure(..))
    }
}

fn refusal(source: &Source, cause: &str) -> FileError {
    source.error_at(Some(0..source.text().len()), cause)
}

/// What start-up, an event, a wait, or some settings in a row did.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What was done, such as `event hurt`.
    pub title: String,
    /// The event that was sent, if that is what was done.
    pub event: Option<String>,
    /// The changes of state, each with its reason.
    pub changes: Vec<String>,
    /// The names of the active innermost states, in alphabetical order.
    pub leaves: Vec<String>,
}

/// The error of a traced chart whose transitions never stop firing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the chart never comes to rest {when}; it keeps going {last_change}")]
pub struct Restless {
    when: String,
    last_change: String,
}

impl Chart {
    /// Starts the chart and sends it `events`, one after another.
    pub fn trace(&self, events: &[impl AsRef<str>]) -> Result<Vec<Step>, Restless> {
        self.trace_cues(&events.iter().map(|it| Cue::event(it.as_ref())).collect::<Vec<_>>())
    }

    /// Starts the chart and follows `cues`. Conditions and measures in a row are set together.
    pub fn trace_cues(&self, cues: &[Cue]) -> Result<Vec<Step>, Restless> {
        let (world, navmesh, tuning, arsenal) = Default::default();
        let meter = &Meter::default();
        let arena = ArenaMap {
            has_jetpack: false,
            world: &world,
            navmesh: &navmesh,
            tuning: &tuning,
            arsenal: &arsenal,
            meter,
        };
        let mut mind = Mind::new(self.behaviour(), Random::default());
        let stage = Stage { chart: self, mind: &mut mind, arena };
        let mut run = Run { stage, machine: Machine::default(), changes: Vec::new() };
        run.machine.restart(&mut run.stage);
        run.think("at start-up", false)?;
        let mut steps = vec![run.step("start-up".to_owned(), None)];
        for together in cues.chunk_by(|one, next| one.is_setting() && next.is_setting()) {
            steps.push(run.follow(together)?);
        }
        Ok(steps)
    }

    fn read_pattern<W: Words + DeserializeOwned>(
        &self,
        text: &str,
    ) -> Result<(Source, Pattern<W>), FileError> {
        let source = Source::new(&W::TITLE.to_lowercase(), text.as_bytes())?;
        let mut names = self.vocabulary.examples::<W>().into_iter().map(|word| word.name());
        let pattern = match names.find(|name| *name == text.trim()) {
            Some(name) => Pattern::Named(name),
            None => Pattern::Exact(self.vocabulary.parse(&source)?),
        };
        Ok((source, pattern))
    }

    fn asks(&self, pattern: &Pattern<Condition>) -> bool {
        let mut is_asked = false;
        let compare = &mut |part: &dyn Reflect| {
            is_asked |= (part as &dyn Any).downcast_ref().is_some_and(|it| pattern.matches(it));
        };
        for edge in &self.edges {
            (&edge.transition.when as &dyn Reflect).apply_recursively(compare, &[]);
        }
        is_asked
    }
}

struct Run<'a> {
    stage: Stage<'a>,
    machine: Machine,
    /// Those of the present step.
    changes: Vec<String>,
}

impl Run<'_> {
    fn follow(&mut self, cues: &[Cue]) -> Result<Step, Restless> {
        let title = cues.iter().map(|cue| &*cue.title).collect::<Vec<_>>().join(", ");
        let (mut sent, mut thinks) = (None, 0);
        for cue in cues {
            match cue.deed.clone() {
                Deed::Event(name) => self.machine.raise(normal_name(sent.insert(name)), None),
                Deed::Condition(word, holds) => self.stage.mind.assumed.set_condition(word, holds),
                Deed::Measure(word, value) => self.set_measure(word, value),
                Deed::Wait(seconds) => thinks = ticks_in(seconds).div_ceil(THINK_TICKS),
            }
        }
        let when = format!("after `{}`", sent.as_ref().unwrap_or(&title));
        if thinks == 0 {
            self.think(&when, false)?;
        }
        for _ in 0..thinks {
            self.run_actions();
            self.stage.mind.now = self.stage.mind.now.plus(THINK_TICKS as i32);
            self.think(&when, true)?;
        }
        Ok(self.step(title, sent))
    }

    /// Health and variables are really set, since other words read and change them.
    fn set_measure(&mut self, word: Pattern<Measure>, value: f32) {
        let mind = &mut *self.stage.mind;
        match word {
            Pattern::Exact(Measure::Variable { name }) => mind.blackboard.set(&name, value),
            word if word.matches(&Measure::Health) => mind.me.health = value,
            word => mind.assumed.set_measure(word, value),
        }
    }

    /// Runs those actions of the active states that need no body, such as `Add`.
    fn run_actions(&mut self) {
        let chart = self.stage.chart;
        let states = self.machine.visits_in_order(chart).into_iter();
        let actions = states.flat_map(|(state, _)| {
            chart.nodes[state].state.actions.iter().map(move |action| (state, action))
        });
        for (state, action) in actions.take(MAX_ACTIONS) {
            self.machine.perform(action, state, self.stage.mind, self.stage.arena);
        }
    }

    fn think(&mut self, when: &str, is_timed: bool) -> Result<(), Restless> {
        let rests = (0..MAX_THINKS).any(|_| {
            self.stage.arena.meter.reset();
            self.machine.think(&mut self.stage);
            self.machine.pending.clear();
            !self.machine.overran
        });
        let chart = self.stage.chart;
        if !rests {
            let last = self.machine.journal.changes.back().map(|change| change.describe(chart));
            return Err(Restless { when: when.to_owned(), last_change: last.unwrap_or_default() });
        }
        for change in self.machine.journal.changes.drain(..) {
            let seconds = change.tick.0 as f32 * TICK_SECONDS;
            let time = if is_timed { format!("at {seconds:.1} s, ") } else { String::new() };
            if self.changes.len() < MAX_CHANGES {
                self.changes.push(time + &change.describe(chart));
            } else if self.changes.len() == MAX_CHANGES {
                self.changes.push("and more".to_owned());
            }
        }
        Ok(())
    }

    fn step(&mut self, title: String, event: Option<String>) -> Step {
        let chart = self.stage.chart;
        let leaves = self.machine.leaves(chart).map(|leaf| chart.state_name(leaf).to_owned());
        let mut leaves: Vec<String> = leaves.collect();
        leaves.sort();
        Step { title, event, changes: std::mem::take(&mut self.changes), leaves }
    }
}
