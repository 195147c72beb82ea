//! The names by which a chart works with its team, and the checks that need all of a team's charts.

use super::{Chart, matches_event, stem_of};
use crate::language::{Action, Condition, Fault, Goal, Measure};
use crate::mind::TEAM_EVENT;
use crate::radio::MAX_TEAM_NAME_BYTES;
use fyrox_core::reflect::Reflect;
use ringer_rules::files::did_you_mean;
use std::any::Any;
use std::collections::BTreeSet;

/// What is wrong with the name in an action that speaks to the team.
pub(super) fn fault_of(action: &Action) -> Option<Fault> {
    let (parameter, name) = match action {
        Action::Tell { event, .. } => ("event", event),
        Action::SetShared { name, .. } | Action::AddShared { name, .. } => ("name", name),
        Action::TakeRole { role } => ("role", role),
        _ => return None,
    };
    let cause = if name.len() > MAX_TEAM_NAME_BYTES {
        format!("this has {} bytes, and the most is {MAX_TEAM_NAME_BYTES}", name.len())
    } else if parameter == "event" && (name.is_empty() || name.contains(char::is_whitespace)) {
        "this name must be one word, since `on` separates events by spaces".to_owned()
    } else {
        return None;
    };
    Some(Fault { parameter, cause })
}

/// Whether the stem of a pattern in an `on` names events that teammates tell of.
pub(super) fn is_told(stem: &str) -> bool {
    matches_event(TEAM_EVENT, stem)
}

/// Events, roles and shared numbers.
#[derive(Default)]
struct Names {
    events: BTreeSet<String>,
    roles: BTreeSet<String>,
    numbers: BTreeSet<String>,
}

/// The names that one chart gives its team, and those that it needs of it.
#[derive(Default)]
struct TeamWords {
    given: Names,
    needed: Names,
}

impl TeamWords {
    fn of(chart: &Chart) -> Self {
        let mut words = Self::default();
        (chart.behaviour() as &dyn Reflect).apply_recursively(&mut |value| words.note(value), &[]);
        words
    }

    fn note(&mut self, value: &dyn Any) {
        let Self { given, needed } = self;
        let of_action = value.downcast_ref().and_then(|action| match action {
            Action::Tell { event, .. } => Some((&mut given.events, event)),
            Action::TakeRole { role } => Some((&mut given.roles, role)),
            Action::SetShared { name, .. } | Action::AddShared { name, .. } => {
                Some((&mut given.numbers, name))
            }
            _ => None,
        });
        let asked = match (value.downcast_ref(), value.downcast_ref(), value.downcast_ref()) {
            (Some(Condition::WasTold { event, .. }), ..) | (.., Some(Goal::Told { event })) => {
                Some((&mut needed.events, event))
            }
            (Some(Condition::HasRole { role }), ..)
            | (_, Some(Measure::Teammates { role } | Measure::TeammateHealth { role }), _)
            | (.., Some(Goal::Teammate { role })) => Some((&mut needed.roles, role)),
            (_, Some(Measure::Shared { name }), _) => Some((&mut needed.numbers, name)),
            _ => None,
        };
        if let Some((names, name)) = of_action.or(asked).filter(|(_, name)| !name.is_empty()) {
            names.insert(name.clone());
        }
    }
}

/// What one member of a team waits for that no member provides. Each member is given as its chart
/// and its first role, and each warning comes with the place of its member.
pub fn team_warnings(members: &[(&Chart, &str)]) -> Vec<(usize, String)> {
    // A program may say anything.
    if members.iter().any(|(chart, _)| chart.has_program()) {
        return Vec::new();
    }
    let words: Vec<_> = members.iter().map(|(chart, _)| TeamWords::of(chart)).collect();
    let given = |of: fn(&Names) -> &BTreeSet<String>| -> BTreeSet<&str> {
        words.iter().flat_map(|words| of(&words.given)).map(String::as_str).collect()
    };
    let (events, numbers) = (given(|names| &names.events), given(|names| &names.numbers));
    let mut roles = given(|names| &names.roles);
    roles.extend(members.iter().map(|(_, role)| role));

    let mut warnings = Vec::new();
    for (place, ((chart, _), TeamWords { needed, .. })) in members.iter().zip(&words).enumerate() {
        let patterns = chart.edges.iter().flat_map(|edge| edge.transition.on.split_whitespace());
        let awaited = patterns.map(stem_of).filter(|stem| is_told(stem));
        let mut awaited: BTreeSet<_> = awaited
            .filter_map(|stem| stem.split_once('.').map(|(_, event)| event))
            .filter(|stem| !events.iter().any(|event| matches_event(stem, event)))
            .collect();
        awaited.extend(needed.events.iter().map(String::as_str));
        let lacks = [
            (awaited, &events, "no member tells of the event"),
            (needed.roles.iter().map(String::as_str).collect(), &roles, "no member has the role"),
            (
                needed.numbers.iter().map(String::as_str).collect(),
                &numbers,
                "no member sets the shared number",
            ),
        ];
        for (names, known, lack) in lacks {
            for name in names.difference(known) {
                let hint = did_you_mean(name, known.iter().copied());
                warnings.push((place, format!("{lack} `{name}`{hint}")));
            }
        }
    }
    warnings
}
