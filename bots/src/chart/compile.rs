//! Numbers the states and transitions of a behaviour, and resolves the names between them.

use super::findings::{Findings, Outline};
use super::{Chart, Edge, Node, ROOT};
use crate::language::{Kind, State};
use std::collections::BTreeMap;

/// Where each node and edge of a chart was written.
#[derive(Default)]
pub(super) struct Places<'a> {
    pub nodes: Vec<&'a Outline<'a>>,
    pub edges: Vec<&'a Outline<'a>>,
}

impl Chart {
    pub(super) fn compile<'a>(
        &mut self,
        outline: &'a Outline<'a>,
        findings: &mut Findings,
    ) -> Places<'a> {
        let root = State {
            initial: self.behaviour.initial.clone(),
            states: self.behaviour.states.clone(),
            ..State::default()
        };
        let mut places = Places::default();
        self.add_state(root, ROOT, outline, &mut places);
        if self.nodes[ROOT].children.is_empty() {
            findings.error(outline.field("states"), "a behaviour needs at least one state");
        }

        let mut names = BTreeMap::new();
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let (name, at) = (&node.state.name, places.nodes[index].field("name"));
            if name.is_empty() {
                findings.error(at, "a state needs a name");
            } else if *names.entry(name.clone()).or_insert(index) != index {
                findings.error(at, format!("there is already a state named `{name}`"));
            }
        }
        for (edge, at) in self.edges.iter_mut().zip(&places.edges) {
            edge.target =
                find(&names, &edge.transition.to, at.field("to"), findings).unwrap_or(ROOT);
        }
        for (index, at) in places.nodes.iter().enumerate() {
            self.check_shape(index, at, findings);
            self.nodes[index].initial =
                self.resolve_initial(index, &names, at.field("initial"), findings);
        }
        places
    }

    fn add_state<'a>(
        &mut self,
        mut state: State,
        parent: usize,
        at: &'a Outline<'a>,
        places: &mut Places<'a>,
    ) {
        let index = self.nodes.len();
        let (inner, transitions) =
            (std::mem::take(&mut state.states), std::mem::take(&mut state.transitions));
        let edges = self.edges.len()..self.edges.len() + transitions.len();
        places.nodes.push(at);
        places.edges.extend(at.items("transitions").take(transitions.len()));
        self.edges.extend(transitions.into_iter().map(|transition| Edge {
            transition,
            source: index,
            target: ROOT,
        }));
        let is_held = |&edge: &usize| self.edges[edge].transition.held_s > 0.0;
        let held_edges = edges.clone().filter(is_held).collect();
        self.nodes.push(Node { state, parent, edges, held_edges, ..Node::default() });
        for (child, at) in inner.into_iter().zip(at.items("states")) {
            let (next, node) = (self.nodes.len(), &mut self.nodes[index]);
            if child.kind.is_history() {
                node.histories.push(next)
            } else {
                node.children.push(next)
            }
            self.add_state(child, index, at, places);
        }
        self.nodes[index].descendants = index + 1..self.nodes.len();
    }

    fn check_shape(&self, index: usize, at: &Outline, findings: &mut Findings) {
        let Node { state, parent, descendants, edges, children, .. } = &self.nodes[index];
        let name = &state.name;
        if state.kind.is_history() {
            let acts = [&state.on_enter, &state.actions, &state.on_exit]
                .iter()
                .any(|list| !list.is_empty());
            if acts || !descendants.is_empty() || !edges.is_empty() {
                let cause = format!(
                    "`{name}` is a history, which is never active, so it can have no states, actions or transitions"
                );
                findings.error(at.field("kind"), cause);
            } else if self.nodes[*parent].children.is_empty() {
                findings.error(
                    at.field("kind"),
                    format!("`{name}` is a history, but has no state beside it to remember"),
                );
            } else if *parent == ROOT {
                let cause = format!(
                    "`{name}` remembers nothing, since only leaving its parent fills a history; put it inside a state, with those that it is to remember"
                );
                findings.warn(at.field("kind"), cause);
            }
        } else if state.kind == Kind::Utility && children.is_empty() {
            findings.error(
                at.field("kind"),
                format!("`{name}` is a Utility state, but has no states to choose from"),
            );
        }
    }

    fn resolve_initial(
        &self,
        index: usize,
        names: &BTreeMap<String, usize>,
        at: &Outline,
        findings: &mut Findings,
    ) -> Option<usize> {
        let Node { state, parent, .. } = &self.nodes[index];
        let holder = if state.kind.is_history() { *parent } else { index };
        if state.initial.is_empty() {
            return self.nodes[holder].children.first().copied();
        }
        let initial = find(names, &state.initial, at, findings)?;
        let (name, holder_name) = (&state.initial, self.state_name(holder));
        if state.kind == Kind::Utility {
            findings.error(
                at,
                format!("`{holder_name}` starts in its best child, so it can have no `initial`"),
            );
        } else if !self.is_inside(initial, holder) {
            findings.error(
                at,
                format!("`initial` must be a state inside `{holder_name}`, and `{name}` is not"),
            );
        } else if state.kind.is_history() && self.nodes[holder].histories.contains(&initial) {
            findings.error(
                at,
                format!("a history cannot start in `{name}`, a history of the same state"),
            );
        }
        Some(initial)
    }
}

fn find(
    names: &BTreeMap<String, usize>,
    name: &str,
    at: &Outline,
    findings: &mut Findings,
) -> Option<usize> {
    let found = names.get(name).copied();
    if found.is_none() {
        let hint = findings.suggest(name, names.keys().map(String::as_str));
        findings.error(at, format!("there is no state named `{name}`{hint}"));
    }
    found
}
