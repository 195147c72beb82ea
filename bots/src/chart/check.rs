//! Checks each word of a chart: its numbers, and the variables, timers and events that it names.

use super::compile::Places;
use super::findings::{Findings, Outline};
use super::{Chart, ROOT, matches_event, stem_of, team_words};
use crate::language::{
    Action, Behaviour, Condition, Curve, Goal, Kind, Measure, Registered, Tactic, Transition,
};
use crate::mind::MAX_SPOTS;
use fyrox_core::reflect::prelude::*;
use ringer_rules::files::out_of_range;
use std::collections::BTreeSet;

pub(super) const MAX_STATES: usize = 2000;
/// Words, numbers, names and lists, all counted together.
const MAX_VALUES: usize = 50_000;
/// Bytes in the name of an event, timer, variable or weapon, and in a transition's `on`.
const MAX_NAME_BYTES: usize = 256;
/// Words and values in one `when` or one measure, which is worked out whole even past the budget of a think.
const MAX_CONDITION_VALUES: usize = 1000;
/// The events that the game raises, beside those of timers.
const GAME_EVENTS: [&str; 4] = ["done", "failed", "hurt", "kill"];

/// Refuses a file so large that checking or running it would be slow.
pub(super) fn size(behaviour: &Behaviour, outline: &Outline, findings: &mut Findings) {
    let (states, values) = (behaviour.all_states().len(), outline.count());
    if states > MAX_STATES {
        findings
            .error(outline, format!("the file has {states} states, and the most is {MAX_STATES}"));
    } else if values > MAX_VALUES {
        findings.error(
            outline,
            format!("the file has {values} words and values, and the most is {MAX_VALUES}"),
        );
    }
}

pub(super) fn words(chart: &Chart, places: &Places, findings: &mut Findings) {
    let mut checker = Checker::new(chart, findings);
    checker.header(&chart.behaviour, places.nodes[ROOT]);
    for (node, at) in chart.nodes.iter().zip(&places.nodes) {
        let state = &node.state;
        checker.actions(&state.on_enter, at, "on_enter");
        checker.actions(&state.actions, at, "actions");
        checker.actions(&state.on_exit, at, "on_exit");
        checker.tactic(&state.tactic, at.field("tactic"));
        if chart.kind(node.parent) != Kind::Utility && state.tactic != Tactic::default() {
            let cause = format!(
                "`{}` is not the child of a Utility state, so its `tactic` does nothing",
                state.name
            );
            checker.findings.warn(at.field("tactic"), cause);
        }
    }
    for (edge, at) in chart.edges.iter().zip(&places.edges) {
        checker.transition(&edge.transition, at);
    }
}

struct Checker<'c, 'f, 's> {
    variables: BTreeSet<&'c str>,
    timers: BTreeSet<&'c str>,
    spots: BTreeSet<&'c str>,
    /// Every event that can happen, and every start of one up to a dot.
    events: BTreeSet<String>,
    has_program: bool,
    findings: &'f mut Findings<'s>,
}

impl<'c, 'f, 's> Checker<'c, 'f, 's> {
    fn new(chart: &'c Chart, findings: &'f mut Findings<'s>) -> Self {
        let mut timers = BTreeSet::new();
        let mut spots = BTreeSet::new();
        let mut events: BTreeSet<String> = GAME_EVENTS.map(str::to_owned).into();
        for action in chart.all_actions() {
            let event = match action {
                Action::Raise { event } => event.clone(),
                Action::StartTimer { name, .. } => {
                    timers.insert(name.as_str());
                    format!("timer.{name}")
                }
                Action::Remember { name, .. } => {
                    spots.insert(name.as_str());
                    continue;
                }
                _ => continue,
            };
            if !findings.wants_warnings {
                continue;
            }
            let dots = event.match_indices('.').take_while(|(at, _)| *at < MAX_NAME_BYTES);
            events.extend(dots.map(|(at, _)| event[..at].to_owned()));
            events.insert(event);
        }
        let variables = chart.behaviour.variables.iter().map(|v| v.name.as_str()).collect();
        Self { variables, timers, spots, events, has_program: chart.has_program(), findings }
    }

    fn header(&mut self, behaviour: &Behaviour, at: &Outline) {
        if behaviour.version == 0 {
            self.findings.error(at.field("version"), "`version` is 0, but the first version is 1");
        }
        self.ranges(&behaviour.traits, at.field("traits"));
        for (field, given) in behaviour.traits.past_caps() {
            let cause = format!("`{field}` is past what a match allows, and is played as {given}");
            self.findings.warn(at.field("traits").field(field), cause);
        }
        if self.spots.len() > MAX_SPOTS {
            let count = self.spots.len();
            let cause = format!("the file remembers {count} spots, and the most is {MAX_SPOTS}");
            self.findings.error(at, cause);
        }
        let mut declared = BTreeSet::new();
        for (variable, at) in behaviour.variables.iter().zip(at.items("variables")) {
            self.ranges(variable, at);
            self.length(&variable.name, at.field("name"));
            if !declared.insert(&variable.name) {
                let cause = format!("there is already a variable named `{}`", variable.name);
                self.findings.error(at.field("name"), cause);
            }
        }
    }

    fn transition(&mut self, transition: &Transition, at: &Outline) {
        self.ranges(&Transition { held_s: transition.held_s, ..Transition::default() }, at);
        self.condition(&transition.when, at.field("when"));
        let values = at.field("when").count();
        if transition.when != Condition::Always && values > MAX_CONDITION_VALUES {
            let cause = format!(
                "this condition has {values} words and values, and the most is {MAX_CONDITION_VALUES}"
            );
            self.findings.error(at.field("when"), cause);
        }
        self.actions(&transition.actions, at, "actions");
        self.length(&transition.on, at.field("on"));
        if !self.findings.wants_warnings {
            return;
        }
        for pattern in transition.on.split_whitespace().take(MAX_NAME_BYTES) {
            let stem = stem_of(pattern);
            // A program may raise any event.
            if !self.has_program
                && !self.events.contains(stem)
                && !team_words::is_told(stem)
                && !matches_event(pattern, GAME_EVENTS[0])
            {
                let hint = self.findings.suggest(stem, self.events.iter().map(String::as_str));
                self.findings
                    .warn(at.field("on"), format!("nothing raises the event `{stem}`{hint}"));
            }
        }
    }

    fn condition(&mut self, condition: &Condition, at: &Outline) {
        match condition {
            Condition::All { of } | Condition::Any { of } | Condition::Not { of } => {
                if of.is_empty() {
                    self.findings.error(at.field("of"), "`of` needs at least one condition");
                }
                return of
                    .iter()
                    .zip(at.items("of"))
                    .for_each(|(inner, at)| self.condition(inner, at));
            }
            Condition::Above { measure, value } | Condition::Below { measure, value } => {
                self.measure(measure, at.field("measure"));
                // The measure's own ranges have just been checked.
                let compared = Condition::Above { measure: Measure::default(), value: *value };
                return self.ranges(&compared, at);
            }
            Condition::InZone { name } | Condition::EnemyInZone { name } => {
                self.length(name, at.field("name"))
            }
            Condition::Greater { measure, than } | Condition::Less { measure, than } => {
                self.measure(measure, at.field("measure"));
                return self.measure(than, at.field("than"));
            }
            Condition::Program { name } => self.program_word(name, at),
            Condition::Registered(word) => self.registered(word, at),
            Condition::TimerRunning { name } if !self.timers.contains(name.as_str()) => {
                let hint = self.findings.suggest(name, self.timers.iter().copied());
                self.findings.error(
                    at.field("name"),
                    format!("nothing starts a timer named `{name}`{hint}"),
                );
            }
            _ => {}
        }
        self.ranges(condition, at);
    }

    fn actions(&mut self, actions: &[Action], holder: &Outline, field: &str) {
        for (action, at) in actions.iter().zip(holder.items(field)) {
            if let Action::Store { name, measure } = action {
                self.variable(name, at.field("name"));
                self.measure(measure, at.field("measure"));
                continue;
            }
            self.ranges(action, at);
            if let Some(fault) = team_words::fault_of(action) {
                self.findings.error(at.field(fault.parameter), fault.cause);
            }
            match action {
                Action::Set { name, .. } | Action::Add { name, .. } => {
                    self.variable(name, at.field("name"))
                }
                Action::Raise { event } => self.one_word(event, at.field("event")),
                Action::StartTimer { name, .. } => self.one_word(name, at.field("name")),
                Action::Remember { name, .. } => self.length(name, at.field("name")),
                Action::Forget { name } => self.spot(name, at.field("name")),
                Action::Program { name } => self.program_word(name, at),
                Action::Registered(word) => self.registered(word, at),
                Action::KeepRange { near_m, far_m } if near_m > far_m => {
                    let cause =
                        format!("`near_m` is {near_m}, which is more than `far_m` at {far_m}");
                    self.findings.error(at.field("near_m"), cause);
                }
                _ => {}
            }
        }
    }

    fn tactic(&mut self, tactic: &Tactic, at: &Outline) {
        self.ranges(
            &Tactic { weight: tactic.weight, lasts_s: tactic.lasts_s, ..Tactic::default() },
            at,
        );
        let lists = [
            ("priority", &tactic.priority),
            ("chance", &tactic.chance),
            ("position", &tactic.position),
        ];
        for (field, curves) in lists {
            curves.iter().zip(at.items(field)).for_each(|(curve, at)| self.curve(curve, at));
        }
    }

    fn curve(&mut self, curve: &Curve, at: &Outline) {
        self.measure(&curve.of, at.field("of"));
        curve.points.iter().zip(at.items("points")).for_each(|(point, at)| self.ranges(point, at));
        if curve.points.is_empty() {
            self.findings.error(at.field("points"), "a curve needs at least one point");
        } else if curve.points.windows(2).any(|pair| pair[0].at >= pair[1].at) {
            self.findings
                .error(at.field("points"), "the points of a curve must be in rising order of `at`");
        }
    }

    fn measure(&mut self, measure: &Measure, at: &Outline) {
        if let Some(parts) = measure.parts() {
            return self.arithmetic(measure, parts, at);
        }
        match measure {
            Measure::Variable { name } => self.variable(name, at.field("name")),
            Measure::Program { name } => self.program_word(name, at),
            Measure::Registered(word) => self.registered(word, at),
            _ => {}
        }
        self.ranges(measure, at);
    }

    fn arithmetic(&mut self, measure: &Measure, parts: &[Measure], at: &Outline) {
        let cause = match (measure, parts.len(), at.count()) {
            (Measure::Abs { .. }, 0 | 2.., _) => "`Abs` takes exactly one measure".to_owned(),
            (Measure::Difference { .. } | Measure::Ratio { .. }, 0 | 1, _) => {
                "`of` needs at least two measures".to_owned()
            }
            (_, 0, _) => "`of` needs at least one measure".to_owned(),
            (.., values) if values > MAX_CONDITION_VALUES => format!(
                "this measure has {values} words and values, and the most is {MAX_CONDITION_VALUES}"
            ),
            _ => {
                let parts = parts.iter().zip(at.items("of"));
                return parts.for_each(|(part, at)| self.measure(part, at));
            }
        };
        self.findings.error(at, cause);
    }

    fn registered(&mut self, word: &Registered, at: &Outline) {
        for (parameter, field) in word.parameters().iter().zip(word.fields()) {
            if let Ok(text) = field.cast_value::<String>() {
                self.length(text, at.field(parameter.name));
            }
        }
        if let Some(fault) = word.fault() {
            self.findings.error(at.field(fault.parameter), fault.cause);
        }
    }

    /// Checks each goal that `word` takes.
    fn goals(&mut self, word: &dyn Reflect, at: &Outline) {
        word.fields_ref(&mut |fields| {
            for field in fields {
                let Ok(goal) = field.cast_value::<Goal>() else { continue };
                let at = at.field(field.name.rsplit('@').next().unwrap_or_default());
                match goal {
                    Goal::Zone { name } => self.length(name, at.field("name")),
                    Goal::Spot { name } => self.spot(name, at.field("name")),
                    Goal::Registered(word) => self.registered(word, at),
                    _ => {}
                }
            }
        });
    }

    fn spot(&mut self, name: &str, at: &Outline) {
        self.length(name, at);
        // A program may remember any spot.
        if !self.has_program && !self.spots.contains(name) {
            let hint = self.findings.suggest(name, self.spots.iter().copied());
            self.findings.error(at, format!("no `Remember` notes a spot named `{name}`{hint}"));
        }
    }

    fn program_word(&mut self, name: &str, at: &Outline) {
        self.length(name, at.field("name"));
        if !self.has_program {
            let cause = r#"the file names no program. Add one, such as `program: "bot.py"`"#;
            self.findings.error(at, cause);
        }
    }

    fn variable(&mut self, name: &str, at: &Outline) {
        if !self.variables.contains(name) {
            let hint = self.findings.suggest(name, self.variables.iter().copied());
            self.findings.error(at, format!("`variables` declares nothing named `{name}`{hint}"));
        }
    }

    fn one_word(&mut self, name: &str, at: &Outline) {
        self.length(name, at);
        if name.is_empty() || name.contains(char::is_whitespace) {
            self.findings
                .error(at, "this name must be one word, since `on` separates events by spaces");
        }
    }

    fn length(&mut self, name: &str, at: &Outline) {
        if name.len() > MAX_NAME_BYTES {
            self.findings.error(
                at,
                format!("this has {} bytes, and the most is {MAX_NAME_BYTES}", name.len()),
            );
        }
    }

    fn ranges(&mut self, value: &dyn Reflect, at: &Outline) {
        self.goals(value, at);
        for fault in out_of_range(value) {
            self.findings.error(at.field(&fault.field), &fault);
        }
    }
}
