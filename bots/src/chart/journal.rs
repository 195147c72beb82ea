//! The latest changes of state, each with its reason.

use super::{Chart, Score};
use crate::mind::Reading;
use ringer_rules::Tick;
use std::collections::{BTreeMap, VecDeque};

const LENGTH: usize = 48;
/// Two states flicker when the bot goes between them this often within `FLICKER_S` seconds.
const FLICKER_CHANGES: usize = 6;
const FLICKER_S: f32 = 2.0;

/// One change of state. States are indices for [`Chart::state_name`].
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// When it happened.
    pub tick: Tick,
    /// The state that was left.
    pub from: usize,
    /// The state that was entered.
    pub to: usize,
    /// Why it happened.
    pub cause: Cause,
}

/// The reason for a [`Change`].
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// A life began, or the file was reloaded.
    Start,
    /// A transition fired.
    Transition {
        /// The transition's number, in file order.
        edge: usize,
        /// The event that fired it, if it waited for one.
        event: Option<String>,
        /// What each word of its condition found.
        readings: Vec<Reading>,
    },
    /// A Utility state picked a child.
    Choice {
        /// The child's priority.
        priority: f32,
        /// The child's chance.
        chance: f32,
    },
}

impl From<&Score> for Cause {
    fn from(score: &Score) -> Self {
        Self::Choice { priority: score.priority, chance: score.chance }
    }
}

impl Change {
    /// Such as "from Fight to Retreat: HealthBelow at 0.25".
    pub fn describe(&self, chart: &Chart) -> String {
        let (from, to) = (chart.state_name(self.from), chart.state_name(self.to));
        match self.cause {
            Cause::Start => format!("start in {to}"),
            _ => format!("from {from} to {to}: {}", self.reason(chart)),
        }
    }

    /// Why it happened, such as "HealthBelow at 0.25, held 2 s".
    pub fn reason(&self, chart: &Chart) -> String {
        match &self.cause {
            Cause::Start => "start".to_owned(),
            Cause::Choice { priority, chance } => {
                format!("chosen with priority {priority:.2}, chance {chance:.2}")
            }
            Cause::Transition { edge, event, readings } => {
                let held_s = chart.edges[*edge].transition.held_s;
                let parts: Vec<String> = (event.iter().map(|event| format!("event {event}")))
                    .chain(readings.iter().map(Reading::to_string))
                    .chain((held_s > 0.0).then(|| format!("held {held_s} s")))
                    .collect();
                if parts.is_empty() { "always".to_owned() } else { parts.join(", ") }
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    /// Oldest first.
    pub changes: VecDeque<Change>,
}

impl Journal {
    pub fn record(&mut self, change: Change) {
        if self.changes.len() == LENGTH {
            self.changes.pop_front();
        }
        self.changes.push_back(change);
    }

    /// A pair of states that the bot has lately gone back and forth between. They are the same
    /// state if one keeps restarting itself.
    pub fn flicker(&self, now: Tick, chart: &Chart) -> Option<(usize, usize)> {
        let is_recent = |change: &&Change| now.seconds_since(change.tick) <= FLICKER_S;
        // This is asked at every think, and nearly always there are too few changes.
        self.changes.iter().rev().nth(FLICKER_CHANGES - 1).filter(is_recent)?;
        let recent = self.changes.iter().filter(is_recent);
        let recent = recent.filter(|change| matches!(change.cause, Cause::Transition { .. }));
        let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        recent.for_each(|change| *counts.entry((change.from, change.to)).or_default() += 1);
        // A transition may lead to a state by naming its parent, its child or a history beside it.
        let leads_to = |target: usize, state: usize| {
            let target =
                if chart.kind(target).is_history() { chart.nodes[target].parent } else { target };
            target == state || chart.is_inside(state, target) || chart.is_inside(target, state)
        };
        let taken = |times: usize| {
            counts.iter().filter(move |(_, count)| **count >= times).map(|(way, _)| *way)
        };
        let pair = taken(FLICKER_CHANGES / 2).find_map(|(first, there)| {
            let mut ways_back = taken(FLICKER_CHANGES / 2);
            let (second, _) = ways_back.find(|&(second, back)| {
                second != first && leads_to(there, second) && leads_to(back, first)
            })?;
            Some((first, second))
        });
        pair.or_else(|| {
            taken(FLICKER_CHANGES)
                .find(|&(from, to)| leads_to(to, from))
                .map(|(from, _)| (from, from))
        })
    }
}
