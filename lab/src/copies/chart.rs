//! The parts of a statechart: what each state does, how states nest, and how they are joined.

use super::{Parts, hash};
use ringer_bots::Behaviour;
use ringer_bots::language::{State, Transition};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// The parameters whose text names something in the game. Any other text is the author's choice.
const GAME_NAMES: [&str; 3] = ["weapon", "item", "route"];
/// The events that the game raises, and the prefixes that it puts before the author's names.
const GAME_EVENTS: [&str; 7] = ["done", "failed", "hurt", "kill", "timer", "team", "*"];
/// The lists of words in which the order has no meaning, or seldom has.
const UNORDERED: [&str; 3] = ["of", "priority", "chance"];

/// Each part is taken twice, so that changing the numbers hides only some of a copy.
#[derive(Clone, Copy, Hash, PartialEq)]
enum Numbers {
    Kept,
    Dropped,
}

pub(super) fn parts_of(behaviour: &Behaviour) -> Parts {
    let mut states = Vec::new();
    flatten(&behaviour.states, None, &mut states);
    let mut parts = Parts::new();
    for numbers in [Numbers::Kept, Numbers::Dropped] {
        let work: BTreeMap<&str, u64> =
            states.iter().map(|(state, _)| (&*state.name, work_of(state, numbers))).collect();
        let work_in = |name: &str| work.get(name).copied();
        // A part that has no number in it comes out the same both times, and so counts once.
        for (state, parent) in &states {
            let own = work_in(&state.name);
            parts.insert(hash(("state", own)));
            parts.extend(parent.map(|parent| hash(("inside", own, work_in(&parent.name)))));
            for transition in &state.transitions {
                let (trigger, target) = (trigger_of(transition, numbers), work_in(&transition.to));
                parts.insert(hash(("from", own, trigger)));
                parts.insert(hash(("to", trigger, target)));
            }
        }
    }
    parts
}

/// Lists each state with its parent.
fn flatten<'a>(
    states: &'a [State],
    parent: Option<&'a State>,
    all: &mut Vec<(&'a State, Option<&'a State>)>,
) {
    for state in states {
        all.push((state, parent));
        flatten(&state.states, Some(state), all);
    }
}

/// What a state does by itself.
fn work_of(state: &State, numbers: Numbers) -> u64 {
    let lists = [&state.on_enter, &state.actions, &state.on_exit].map(|list| {
        let mut actions: Vec<_> = list.iter().map(|action| shape(action, numbers)).collect();
        actions.sort_unstable();
        actions
    });
    hash((shape(&state.kind, numbers), shape(&state.tactic, numbers), lists))
}

/// What fires a transition, and what it does on the way.
fn trigger_of(transition: &Transition, numbers: Numbers) -> u64 {
    let Transition { on, when, held_s, interrupt, actions, .. } = transition;
    let of_game =
        |event: &str| GAME_EVENTS.iter().position(|it| event.split('.').next() == Some(it));
    let mut events: Vec<_> = on.split_whitespace().map(of_game).collect();
    events.sort_unstable();
    hash((events, interrupt, shape(&(when, held_s, actions), numbers)))
}

/// A hash of a word, or of any part of a file, without the names that its author chose.
fn shape(value: &impl Serialize, numbers: Numbers) -> u64 {
    shape_of_field("", &serde_json::to_value(value).unwrap_or_default(), numbers)
}

fn shape_of_field(field: &str, value: &Value, numbers: Numbers) -> u64 {
    match value {
        Value::Number(number) => {
            hash((numbers == Numbers::Kept && number.as_f64() != Some(0.0)).then_some(number))
        }
        Value::String(text) if GAME_NAMES.contains(&field) => hash(text.to_lowercase()),
        // A word with no parameters is a text too, but never under one of these fields.
        Value::String(_) if ["name", "event", "role", "note"].contains(&field) => 0,
        Value::Array(items) => {
            let mut shapes: Vec<_> =
                items.iter().map(|it| shape_of_field("", it, numbers)).collect();
            if UNORDERED.contains(&field) {
                shapes.sort_unstable();
            }
            hash(shapes)
        }
        // The name of a zone is the arena's, and not the author's.
        Value::Object(_) if field.ends_with("Zone") => hash(value.to_string().to_lowercase()),
        Value::Object(fields) => {
            let shapes = fields.iter().map(|(name, it)| (name, shape_of_field(name, it, numbers)));
            hash(shapes.collect::<Vec<_>>())
        }
        other => hash(other.to_string()),
    }
}
