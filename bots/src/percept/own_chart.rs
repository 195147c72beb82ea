//! How a bot's own chart stands.

use crate::Brain;
use crate::chart::ROOT;
use serde::Serialize;
use std::collections::BTreeMap;

/// What a chart knows of itself, besides its variables.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct OwnChart {
    /// The seconds for which each active state has been active.
    pub states: BTreeMap<String, f32>,
    /// The seconds that each running timer has left.
    pub timers: BTreeMap<String, f32>,
    /// The measure `Success` of each state in which the bot has traded damage with "the enemy".
    pub success: BTreeMap<String, f32>,
}

impl Brain {
    pub(super) fn describe_chart(&self) -> OwnChart {
        let (now, enemy) = (self.mind.now, self.mind.lessons.about(self.mind.memory.target));
        let named = |(state, number): (usize, f32)| {
            (state != ROOT).then(|| (self.chart.state_name(state).to_owned(), number))
        };
        let ages =
            self.machine.active.iter().map(|(&state, it)| (state, now.seconds_since(it.since)));
        let successes = enemy.states_fought_in().map(|state| (state, enemy.success(state)));
        let timers = self.mind.blackboard.timers.iter();
        OwnChart {
            states: ages.filter_map(named).collect(),
            timers: timers.map(|(name, end)| (name.clone(), end.seconds_since(now))).collect(),
            success: successes.filter_map(named).collect(),
        }
    }
}
