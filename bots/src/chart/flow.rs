//! Checks how control moves through a chart: endless loops, states that nothing leads to, and
//! transitions that another always beats.

use super::compile::Places;
use super::findings::Findings;
use super::{Chart, ROOT, matches_event};
use crate::language::{Condition, Kind, Measure, Transition};
use std::collections::BTreeSet;

pub(super) fn check(chart: &Chart, places: &Places, findings: &mut Findings) {
    if let Some(cycle) = endless_loop(chart) {
        let names =
            cycle.iter().chain(&cycle[..1]).map(|&edge| chart.state_name(chart.edges[edge].source));
        let names = names.collect::<Vec<_>>().join("` to `");
        let cause = format!(
            "these transitions loop for ever, as none has `on`, `when` or `held_s`: `{names}`"
        );
        findings.error(places.edges[cycle[0]].field("to"), cause);
    }
    let reachable = reachable(chart);
    for (state, node) in chart.nodes.iter().enumerate() {
        if !reachable.contains(&state) && reachable.contains(&node.parent) {
            let cause = format!("nothing leads to the state `{}`", node.state.name);
            findings.warn(places.nodes[state].field("name"), cause);
        }
    }
    for (edge, at) in places.edges.iter().enumerate() {
        if let Some(winner) = shadow_of(chart, edge) {
            let (from, to) =
                (chart.state_name(chart.edges[winner].source), &chart.edges[winner].transition.to);
            let cause = format!(
                "this transition never fires, as the one from `{from}` to `{to}` is tried first and fires whenever it could"
            );
            findings.warn(at.field("to"), cause);
        }
    }
}

fn is_unconditional(transition: &Transition) -> bool {
    transition.on.trim().is_empty()
        && transition.when == Condition::Always
        && transition.held_s == 0.0
}

/// Adds every state that entering `target` from inside `domain` may enter, with histories unvisited.
fn enter(chart: &Chart, target: usize, domain: usize, entered: &mut BTreeSet<usize>) {
    let node = &chart.nodes[target];
    entered.insert(target);
    if chart.kind(target).is_history() {
        return node.initial.into_iter().for_each(|initial| enter(chart, initial, domain, entered));
    }
    match (chart.kind(target), node.initial) {
        (Kind::Exclusive, Some(initial)) => enter(chart, initial, target, entered),
        (Kind::Parallel, Some(initial)) => {
            enter(chart, initial, target, entered);
            for &region in &node.children {
                if !entered.contains(&region) {
                    enter(chart, region, target, entered);
                }
            }
        }
        _ => node.children.iter().for_each(|&child| enter(chart, child, target, entered)),
    }
    let outer = chart.lineage(target).skip(1).take_while(|&state| chart.is_inside(state, domain));
    for (inner, state) in chart.lineage(target).zip(outer) {
        entered.insert(state);
        if chart.kind(state) == Kind::Parallel {
            let others = chart.nodes[state].children.iter().filter(|&&child| child != inner);
            others.for_each(|&child| enter(chart, child, state, entered));
        }
    }
}

fn entered_by(chart: &Chart, edge: usize) -> BTreeSet<usize> {
    let (source, target) = (chart.edges[edge].source, chart.edges[edge].target);
    let mut entered = BTreeSet::new();
    enter(chart, target, chart.domain(source, &[target]), &mut entered);
    entered
}

fn reachable(chart: &Chart) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    enter(chart, ROOT, ROOT, &mut reached);
    let mut open: Vec<usize> = reached.iter().copied().collect();
    let mut followed = BTreeSet::new();
    while let Some(state) = open.pop() {
        let node = &chart.nodes[state];
        let mut next = BTreeSet::new();
        for edge in &chart.edges[node.edges.clone()] {
            let domain = chart.domain(state, &[edge.target]);
            if followed.insert((edge.target, domain)) {
                enter(chart, edge.target, domain, &mut next);
            }
        }
        if chart.kind(state) == Kind::Utility {
            node.children.iter().for_each(|&child| enter(chart, child, state, &mut next));
        }
        open.extend(next.into_iter().filter(|&state| reached.insert(state)));
    }
    reached
}

/// Unconditional transitions of which each enters a state that takes the next.
fn endless_loop(chart: &Chart) -> Option<Vec<usize>> {
    let forced: Vec<Option<usize>> = (0..chart.nodes.len())
        .map(|state| {
            let is_leaf = chart.nodes[state].children.is_empty() && !chart.kind(state).is_history();
            let mut offered = is_leaf.then(|| chart.edges_in_order(state))?;
            offered.find(|&edge| is_unconditional(&chart.edges[edge].transition))
        })
        .collect();
    // Of several that are forced at once, the first in the file wins any conflict.
    let next = |edge: usize| entered_by(chart, edge).into_iter().find_map(|state| forced[state]);
    let mut cleared = BTreeSet::new();
    for &start in forced.iter().flatten() {
        let mut trail = Vec::new();
        let mut at = Some(start);
        while let Some(edge) = at {
            if !cleared.insert(edge) {
                match trail.iter().position(|&earlier| earlier == edge) {
                    Some(first) => return Some(trail.split_off(first)),
                    None => break,
                }
            }
            trail.push(edge);
            at = next(edge);
        }
    }
    None
}

/// A transition that is tried before `edge` and fires whenever `edge` would.
fn shadow_of(chart: &Chart, edge: usize) -> Option<usize> {
    /// No author writes more transitions than this on one line of descent.
    const MAX_COMPARED: usize = 64;
    let later = &chart.edges[edge].transition;
    let covers = |earlier: &Transition| {
        let has_events = !later.on.trim().is_empty();
        let same_events =
            later.on.split_whitespace().all(|pattern| matches_event(&earlier.on, pattern));
        (earlier.when == Condition::Always
            || (earlier.when == later.when && !is_random(&later.when)))
            && earlier.held_s <= later.held_s
            && (earlier.on.trim().is_empty() || (has_events && same_events))
    };
    let source = chart.edges[edge].source;
    let own = chart.nodes[source].edges.clone().take(MAX_COMPARED).filter(|&other| {
        let interrupts = chart.edges[other].transition.interrupt;
        if interrupts == later.interrupt { other < edge } else { interrupts }
    });
    let outer = chart.lineage(source).skip(1).flat_map(|state| chart.nodes[state].edges.clone());
    let outer = outer.take(MAX_COMPARED).filter(|&other| chart.edges[other].transition.interrupt);
    own.chain(outer).find(|&other| covers(&chart.edges[other].transition))
}

fn is_random(condition: &Condition) -> bool {
    match condition {
        Condition::All { of } | Condition::Any { of } | Condition::Not { of } => {
            of.iter().any(is_random)
        }
        Condition::Above { measure, .. } | Condition::Below { measure, .. } => {
            *measure == Measure::Luck
        }
        other => matches!(other, Condition::Chance { .. }),
    }
}
