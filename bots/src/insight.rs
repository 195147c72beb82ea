//! A copy of what is in a bot's head, for a debugger on another thread.

use crate::language::Traits;
use crate::mind::{ModeSenses, Senses};
use crate::{Brain, Change, Chart, Contact, Corner, KnownPickup, Me, Opponent, Score};
use ringer_rules::{Aim, NetId, Tick};
use std::sync::Arc;

/// States are indices for [`Chart::state_name`].
#[derive(Clone, Debug)]
pub struct Insight {
    pub chart: Arc<Chart>,
    pub now: Tick,
    pub me: Me,
    pub aim: Aim,
    /// After the caps.
    pub traits: Traits,
    /// The width of its cone of sight; none if it sees the floor from above.
    pub cone_deg: Option<f32>,
    pub active: Vec<usize>,
    /// Oldest first.
    pub changes: Vec<Change>,
    /// The latest scores of each Utility state that has chosen in this life.
    pub scores: Vec<(usize, Vec<Score>)>,
    /// Two states that the bot keeps going between, or twice the one that keeps restarting.
    pub flicker: Option<(usize, usize)>,
    /// The last think ran out of its budget of work.
    pub overran: bool,
    /// It sits out thinks, since its chart has done more than its share of work.
    pub is_slowed: bool,
    pub variables: Vec<(String, f32)>,
    /// With the seconds that each has left.
    pub timers: Vec<(String, f32)>,
    pub target: Option<NetId>,
    pub contacts: Vec<Contact>,
    pub pickups: Vec<KnownPickup>,
    pub opponents: Vec<(NetId, Opponent)>,
    /// The corners still ahead.
    pub route: Vec<Corner>,
    mode_senses: ModeSenses,
}

impl Insight {
    /// The bot's senses of this type, for a mode's own part of the debugger.
    pub fn senses<S: Senses>(&self) -> Option<&S> {
        self.mode_senses.get()
    }
}

impl Brain {
    pub fn insight(&self) -> Insight {
        let Self { chart, machine, mind, legs, .. } = self;
        let timers = mind.blackboard.timers.iter();
        Insight {
            chart: chart.clone(),
            now: mind.now,
            me: mind.me,
            aim: mind.aim,
            traits: mind.traits,
            cone_deg: (!mind.sees_from_above()).then_some(mind.traits.view_deg),
            active: machine.active.keys().copied().collect(),
            changes: machine.journal.changes.iter().cloned().collect(),
            scores: machine.scores.clone().into_iter().collect(),
            flicker: machine.journal.flicker(mind.now, chart),
            overran: machine.overran,
            is_slowed: self.account.is_in_debt(),
            variables: mind.blackboard.variables.clone().into_iter().collect(),
            timers: timers.map(|(name, end)| (name.clone(), end.seconds_since(mind.now))).collect(),
            target: mind.memory.target,
            contacts: mind.memory.contacts.to_vec(),
            pickups: mind.memory.pickups.clone(),
            opponents: mind.lessons.opponents.clone().into_iter().collect(),
            route: legs.route().collect(),
            mode_senses: mind.mode_senses.clone(),
        }
    }
}
