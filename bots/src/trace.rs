//! Runs a chart with no game: no time passes, and the bot is healthy and has sensed nothing.

use crate::arena::ArenaMap;
use crate::chart::{Chart, Machine, Stage};
use crate::mind::Mind;
use crate::work::Meter;
use ringer_rules::Random;
use ringer_rules::files::normal_name;

/// Thinks given to one step, so that a long chain of transitions is not taken for a loop.
const MAX_THINKS: usize = 64;

/// What start-up or one event did.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The event that was sent; none for start-up.
    pub event: Option<String>,
    /// The latest changes of state, each with its reason.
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
        let (world, navmesh, tuning, arsenal) = Default::default();
        let meter = &Meter::default();
        let arena = ArenaMap {
            world: &world,
            navmesh: &navmesh,
            tuning: &tuning,
            arsenal: &arsenal,
            meter,
        };
        let mut mind = Mind::new(self.behaviour(), Random::default());
        let mut stage = Stage { chart: self, mind: &mut mind, arena };
        let mut machine = Machine::default();
        let mut steps = Vec::new();
        for event in std::iter::once(None).chain(events.iter().map(|event| Some(event.as_ref()))) {
            match event {
                Some(event) => machine.raise(normal_name(event), None),
                None => machine.restart(&mut stage),
            }
            let rests = (0..MAX_THINKS).any(|_| {
                meter.reset();
                machine.think(&mut stage);
                machine.pending.clear();
                !machine.overran
            });
            let changes = machine.journal.changes.drain(..);
            let mut changes: Vec<String> = changes.map(|change| change.describe(self)).collect();
            if !rests {
                let when =
                    event.map_or("at start-up".to_owned(), |event| format!("after `{event}`"));
                return Err(Restless { when, last_change: changes.pop().unwrap_or_default() });
            }
            let mut leaves: Vec<String> =
                machine.leaves(self).map(|leaf| self.state_name(leaf).to_owned()).collect();
            leaves.sort();
            steps.push(Step { event: event.map(str::to_owned), changes, leaves });
        }
        Ok(steps)
    }
}
