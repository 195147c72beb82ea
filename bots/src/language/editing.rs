//! What an editor of behaviours needs: names that stay consistent, and a line to know a part by.

use super::{
    Action, Argument, Behaviour, Condition, Curve, Kind, Measure, NamedParameter, Point, State,
    Transition, Variable, spell,
};
use fyrox_core::reflect::Reflect;
use ringer_rules::files::normal_name;
use std::any::Any;

impl Behaviour {
    /// Every state at any depth, in file order.
    pub fn all_states(&self) -> Vec<&State> {
        fn gather<'a>(states: &'a [State], all: &mut Vec<&'a State>) {
            for state in states {
                all.push(state);
                gather(&state.states, all);
            }
        }
        let mut all = Vec::new();
        gather(&self.states, &mut all);
        all
    }

    /// What an editor's plus button adds to `list`, if that is one of the lists in a behaviour.
    pub fn new_item(list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
        let list: &dyn Any = list;
        let rising = [Point { at: 0.0, score: 0.0 }, Point { at: 1.0, score: 1.0 }];
        Some(if list.is::<Vec<State>>() {
            Box::new(State { name: "New state".to_owned(), ..State::default() })
        } else if list.is::<Vec<Transition>>() {
            Box::new(Transition { when: Condition::EnemyVisible, ..Transition::default() })
        } else if list.is::<Vec<Action>>() {
            Box::new(Action::default())
        } else if list.is::<Vec<Condition>>() {
            Box::new(Condition::EnemyVisible)
        } else if list.is::<Vec<Measure>>() {
            Box::new(Measure::Number { value: 1.0 })
        } else if list.is::<Vec<Argument>>() {
            Box::new(Argument::default())
        } else if let Some(declared) = list.downcast_ref::<Vec<NamedParameter>>() {
            let name = NamedParameter::free_name(declared, "parameter");
            Box::new(NamedParameter { name, max: 1.0, ..NamedParameter::default() })
        } else if list.is::<Vec<Curve>>() {
            Box::new(Curve { points: rising.to_vec(), ..Curve::default() })
        } else if let Some(points) = list.downcast_ref::<Vec<Point>>() {
            Box::new(points.last().map_or(rising[0], |last| Point { at: last.at + 1.0, ..*last }))
        } else {
            let number = list.downcast_ref::<Vec<Variable>>()?.len() + 1;
            Box::new(Variable { name: format!("variable{number}"), value: 0.0 })
        })
    }

    /// Gives every name its one spelling, so that from here on names are compared byte by byte.
    pub(crate) fn normalise_names(&mut self) {
        let normalise = &mut |value: &mut dyn Reflect| {
            value.downcast_mut(&mut |text: Option<&mut String>| {
                if let Some(text) = text.filter(|text| !text.is_ascii()) {
                    *text = normal_name(text);
                }
            });
        };
        (self as &mut dyn Reflect).apply_recursively_mut(normalise, &[]);
    }

    /// `wanted`, with a number after it if a state has that name.
    pub fn free_name(&self, wanted: &str) -> String {
        let taken: Vec<_> = self.all_states().iter().map(|it| normal_name(&it.name)).collect();
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        let mut names =
            std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{stem} {n}")));
        names.find(|name| !taken.contains(&normal_name(name))).unwrap_or_default()
    }

    /// Points every transition and `initial` that names `old` at `new`.
    pub fn retarget(&mut self, old: &str, new: &str) {
        let includes = |state: &&State| state.name == old && !state.include.is_empty();
        if self.all_states().iter().any(includes) {
            self.rename_included(old, new);
        }
        rename(&mut self.initial, old, new);
        self.states.iter_mut().for_each(|state| state.retarget(old, new));
    }

    /// Changes each mention of a state or variable `old/…` that the state `old` has included.
    fn rename_included(&mut self, old: &str, new: &str) {
        let follow = |name: &mut String| {
            if let Some(inner) = name.strip_prefix(old).filter(|rest| rest.starts_with('/')) {
                *name = format!("{new}{inner}");
            }
        };
        follow(&mut self.initial);
        self.visit_mut(|state: &mut State| follow(&mut state.initial));
        self.visit_mut(|transition: &mut Transition| follow(&mut transition.to));
        self.visit_variable_uses(follow);
    }

    /// Visits every `T` at any depth.
    pub(crate) fn visit_mut<T: Reflect>(&mut self, mut visit: impl FnMut(&mut T)) {
        let visit = &mut |value: &mut dyn Reflect| {
            if let Some(value) = (value as &mut dyn Any).downcast_mut() {
                visit(value);
            }
        };
        (self as &mut dyn Reflect).apply_recursively_mut(visit, &[]);
    }

    /// Visits the name in each word that reads or sets a variable.
    pub(crate) fn visit_variable_uses(&mut self, visit: impl Fn(&mut String)) {
        self.visit_mut(|action: &mut Action| {
            if let Action::Set { name, .. }
            | Action::Add { name, .. }
            | Action::Store { name, .. } = action
            {
                visit(name);
            }
        });
        self.visit_mut(|measure: &mut Measure| {
            if let Measure::Variable { name } = measure {
                visit(name);
            }
        });
    }

    /// A copy of `state` that can be added to this chart: it and the states inside it get free
    /// names, and the transitions among them follow.
    pub fn adopt(&self, state: &State) -> State {
        let mut copy = Self { states: vec![state.clone()], ..Self::default() };
        let names: Vec<String> = copy.all_states().iter().map(|state| state.name.clone()).collect();
        for old in names.iter().filter(|name| self.free_name(name) != **name) {
            let both =
                Self { states: [&self.states[..], &copy.states].concat(), ..Self::default() };
            let new = both.free_name(old);
            copy.retarget(old, &new);
            copy.states[0].rename_all(old, &new);
        }
        copy.states.remove(0)
    }
}

fn rename(name: &mut String, old: &str, new: &str) {
    // An empty `initial` names no state, even if one lacks a name.
    if normal_name(name) == normal_name(old) && !old.is_empty() {
        new.clone_into(name);
    }
}

impl State {
    fn retarget(&mut self, old: &str, new: &str) {
        rename(&mut self.initial, old, new);
        self.transitions.iter_mut().for_each(|transition| rename(&mut transition.to, old, new));
        self.states.iter_mut().for_each(|state| state.retarget(old, new));
    }

    fn rename_all(&mut self, old: &str, new: &str) {
        rename(&mut self.name, old, new);
        self.states.iter_mut().for_each(|state| state.rename_all(old, new));
    }

    /// What it does and holds, such as `Shoot, Pursue; holds Legs, Arms`.
    pub fn summary(&self) -> String {
        let actions: Vec<_> = self.actions.iter().map(super::Words::name).collect();
        let inner: Vec<_> = self.states.iter().map(|state| state.name.as_str()).collect();
        let parts = [
            (self.kind != Kind::Exclusive).then(|| spell(&self.kind)),
            (!actions.is_empty()).then(|| actions.join(", ")),
            (!self.include.is_empty()).then(|| format!("includes {}", self.include)),
            (!inner.is_empty()).then(|| format!("holds {}", inner.join(", "))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
