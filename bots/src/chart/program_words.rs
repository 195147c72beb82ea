//! The words that a chart takes from its program, and those that a program takes from the vocabulary.

use super::{Chart, matches_event, team_words};
use crate::language::{Action, Condition, Measure, Transition};
use ringer_rules::files::{FileError, Source, out_of_range};
use std::collections::BTreeSet;

/// The action that a bot runs which is nothing but a program.
pub const THINK_ACTION: &str = "think";
/// Bytes in the text of one word of a program's answer.
const MAX_WORD_BYTES: usize = 512;
/// How many of its program's words a chart keeps, to spare reading them again.
const KEPT_WORDS: usize = 256;

/// The names that a chart gives in the word `Program`.
#[derive(Clone, Debug, Default)]
pub struct ProgramWords {
    /// Those among its actions.
    pub actions: BTreeSet<String>,
    /// Those among its conditions.
    pub conditions: BTreeSet<String>,
    /// Those among its measures.
    pub measures: BTreeSet<String>,
}

impl ProgramWords {
    pub(super) fn of(chart: &Chart) -> Self {
        let mut words = Self::default();
        for state in chart.nodes.iter().map(|node| &node.state) {
            for actions in [&state.on_enter, &state.actions, &state.on_exit] {
                words.add_actions(actions);
            }
            let tactic = &state.tactic;
            for curve in [&tactic.priority, &tactic.chance, &tactic.position].into_iter().flatten()
            {
                words.add_measure(&curve.of);
            }
        }
        for transition in chart.edges.iter().map(|edge| &edge.transition) {
            words.add_actions(&transition.actions);
            words.add_condition(&transition.when);
        }
        words
    }

    fn add_actions(&mut self, actions: &[Action]) {
        for action in actions {
            if let Action::Program { name } = action {
                self.actions.insert(name.clone());
            } else if let Action::Store { measure, .. } = action {
                self.add_measure(measure);
            }
        }
    }

    fn add_condition(&mut self, condition: &Condition) {
        match condition {
            Condition::All { of } | Condition::Any { of } | Condition::Not { of } => {
                of.iter().for_each(|inner| self.add_condition(inner));
            }
            Condition::Above { measure, .. } | Condition::Below { measure, .. } => {
                self.add_measure(measure);
            }
            Condition::Greater { measure, than } | Condition::Less { measure, than } => {
                self.add_measure(measure);
                self.add_measure(than);
            }
            Condition::Program { name } => {
                self.conditions.insert(name.clone());
            }
            _ => {}
        }
    }

    fn add_measure(&mut self, measure: &Measure) {
        if let Measure::Program { name } = measure {
            self.measures.insert(name.clone());
        }
        for part in measure.parts().unwrap_or_default() {
            self.add_measure(part);
        }
    }
}

impl Chart {
    /// Whether the bot waits for an [`Answer`](crate::Answer) at each think.
    pub fn has_program(&self) -> bool {
        !self.behaviour.program.trim().is_empty()
    }

    /// The actions, conditions and measures that the chart needs of its program.
    pub fn program_words(&self) -> &ProgramWords {
        &self.program_words
    }

    /// Whether an event that `state` raises is sure to fire a transition which leaves that state.
    pub(crate) fn always_answers(&self, state: usize, event: &str) -> bool {
        let mut edges =
            self.lineage(state).flat_map(|at| &self.edges[self.nodes[at].edges.clone()]);
        edges.any(|edge| {
            let Transition { on, when, held_s, .. } = &edge.transition;
            *when == Condition::Always && *held_s == 0.0 && matches_event(on, event)
        })
    }

    /// Reads one action that a program has answered with, such as `Fire(within_deg: 2)`.
    pub fn read_action(&self, text: &str) -> Result<Action, FileError> {
        if let Some(action) = self.read_words.read().ok().and_then(|all| all.get(text).cloned()) {
            return Ok(action);
        }
        let action = self.parse_action(text)?;
        if let Some(mut all) = self.read_words.write().ok().filter(|all| all.len() < KEPT_WORDS) {
            all.insert(text.to_owned(), action.clone());
        }
        Ok(action)
    }

    fn parse_action(&self, text: &str) -> Result<Action, FileError> {
        if text.len() > MAX_WORD_BYTES {
            let cause =
                format!("a word has {} bytes, and the most is {MAX_WORD_BYTES}", text.len());
            return Err(Source::new("do", b"...")?.error_at(None, cause));
        }
        let source = Source::new("do", text.as_bytes())?;
        let action: Action = self.vocabulary.parse(&source)?;
        let fault = match &action {
            Action::Program { .. } | Action::StartTimer { .. } => {
                Some("only a behaviour file may use this word".to_owned())
            }
            Action::KeepRange { near_m, far_m } if near_m > far_m => {
                Some("`near_m` is more than `far_m`".to_owned())
            }
            Action::Registered(word) => word.fault().map(|fault| fault.cause),
            _ => team_words::fault_of(&action).map(|fault| fault.cause),
        };
        match fault.or_else(|| out_of_range(&action).first().map(ToString::to_string)) {
            Some(cause) => Err(source.error_at(Some(0..source.text().len()), cause)),
            None => Ok(action),
        }
    }
}

/// The text of a behaviour file that leaves everything to the action [`THINK_ACTION`] of a program.
pub fn behaviour_of_program(name: &str, command: &str) -> String {
    let [name, command] = [name, command].map(|text| ron::to_string(text).unwrap_or_default());
    let state = format!(r#"(name: "Think", actions: [Program(name: "{THINK_ACTION}")])"#);
    format!("Behaviour(version: 1, name: {name}, program: {command}, states: [{state}])\n")
}
