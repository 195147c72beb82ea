//! Checks how control moves through a chart: endless loops, states that nothing leads to, and
//! transitions that another always beats.

use super::compile::Places;
use super::findings::Findings;
use super::{Chart, Node, ROOT, matches_event};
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
    if !findings.wants_warnings {
        return;
    }
    let reachable = reachable(chart);
    for (state, node) in chart.nodes.iter().enumerate() {
        if !reachable[state] && reachable[node.parent] {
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

pub(super) fn is_unconditional(transition: &Transition) -> bool {
    transition.on.trim().is_empty()
        && transition.when == Condition::Always
        && transition.held_s == 0.0
}

/// Marks every state that entering `target` from inside `domain` may enter, with histories unvisited.
fn enter(chart: &Chart, target: usize, domain: usize, entered: &mut [bool]) {
    let node = &chart.nodes[target];
    entered[target] = true;
    if chart.kind(target).is_history() {
        if let Some(initial) = node.initial {
            enter(chart, initial, domain, entered);
        }
        return;
    }
    match (chart.kind(target), node.initial) {
        (Kind::Exclusive, Some(initial)) => enter(chart, initial, target, entered),
        (Kind::Parallel, Some(initial)) => {
            enter(chart, initial, target, entered);
            for &region in &node.children {
                if !entered[region] {
                    enter(chart, region, target, entered);
                }
            }
        }
        _ => node.children.iter().for_each(|&child| enter(chart, child, target, entered)),
    }
    let outer = chart.lineage(target).skip(1).take_while(|&state| chart.is_inside(state, domain));
    for (inner, state) in chart.lineage(target).zip(outer) {
        entered[state] = true;
        if chart.kind(state) == Kind::Parallel {
            let others = chart.nodes[state].children.iter().filter(|&&child| child != inner);
            others.for_each(|&child| enter(chart, child, state, entered));
        }
    }
}

fn marked(marks: &[bool]) -> impl Iterator<Item = usize> {
    (0..marks.len()).filter(|&state| marks[state])
}

pub(super) fn entered_by(chart: &Chart, edge: usize) -> Vec<bool> {
    let (source, target) = (chart.edges[edge].source, chart.edges[edge].target);
    let mut entered = vec![false; chart.nodes.len()];
    enter(chart, target, chart.domain(source, &[target]), &mut entered);
    entered
}

fn reachable(chart: &Chart) -> Vec<bool> {
    let mut reached = vec![false; chart.nodes.len()];
    enter(chart, ROOT, ROOT, &mut reached);
    let mut open: Vec<usize> = marked(&reached).collect();
    let mut followed = BTreeSet::new();
    while let Some(state) = open.pop() {
        let node = &chart.nodes[state];
        let mut next = vec![false; chart.nodes.len()];
        for edge in &chart.edges[node.edges.clone()] {
            let domain = chart.domain(state, &[edge.target]);
            if followed.insert((edge.target, domain)) {
                enter(chart, edge.target, domain, &mut next);
            }
        }
        if chart.kind(state) == Kind::Utility {
            node.children.iter().for_each(|&child| enter(chart, child, state, &mut next));
        }
        open.extend(marked(&next).filter(|&state| !std::mem::replace(&mut reached[state], true)));
    }
    reached
}

/// For each leaf, the first unconditional transition of [`Chart::edges_in_order`].
fn forced_edges(chart: &Chart) -> Vec<Option<usize>> {
    // For each state, the outermost interrupt and the innermost other. Parents come first.
    let mut firsts: Vec<(Option<usize>, Option<usize>)> = Vec::new();
    for node in &chart.nodes {
        let own = |interrupt: bool| {
            node.edges.clone().find(|&edge| {
                let transition = &chart.edges[edge].transition;
                transition.interrupt == interrupt && is_unconditional(transition)
            })
        };
        let (interrupt, other) = firsts.get(node.parent).copied().unwrap_or_default();
        firsts.push((interrupt.or(own(true)), own(false).or(other)));
    }
    let forced = |(node, (interrupt, other)): (&Node, (Option<usize>, _))| {
        interrupt.or(other).filter(|_| node.children.is_empty() && !node.state.kind.is_history())
    };
    chart.nodes.iter().zip(firsts).map(forced).collect()
}

/// Unconditional transitions of which each enters a state that takes the next.
fn endless_loop(chart: &Chart) -> Option<Vec<usize>> {
    let forced = forced_edges(chart);
    // Of several that are forced at once, the first in the file wins any conflict.
    let next = |edge: usize| marked(&entered_by(chart, edge)).find_map(|state| forced[state]);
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

pub(super) fn is_random(condition: &Condition) -> bool {
    match condition {
        Condition::All { of } | Condition::Any { of } | Condition::Not { of } => {
            of.iter().any(is_random)
        }
        Condition::Above { measure, .. } | Condition::Below { measure, .. } => {
            measure.uses(&Measure::Luck)
        }
        Condition::Greater { measure, than } | Condition::Less { measure, than } => {
            measure.uses(&Measure::Luck) || than.uses(&Measure::Luck)
        }
        other => matches!(other, Condition::Chance { .. }),
    }
}
