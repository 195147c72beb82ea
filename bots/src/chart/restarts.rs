//! Checks for transitions that start more over than their author meant: a state that is already
//! active, or the other regions of a Parallel state.

use super::compile::Places;
use super::findings::Findings;
use super::flow::{entered_by, is_random, is_unconditional};
use super::{Chart, Edge};
use crate::actions::Usage;
use crate::language::{Action, Condition, Kind};
use fyrox_core::reflect::Reflect;
use std::any::Any;
use std::collections::BTreeSet;

/// A chart with more rules like these has had enough warnings, and each takes a pass over the chart.
const MAX_EXAMINED: usize = 100;

pub(super) fn check(chart: &Chart, places: &Places, findings: &mut Findings) {
    let mut examined = 0;
    for (index, (edge, at)) in chart.edges.iter().zip(&places.edges).enumerate() {
        let may_restart = edge.transition.on.trim().is_empty() && stays_in_source(chart, edge);
        examined += usize::from(may_restart);
        let restart = (may_restart && examined <= MAX_EXAMINED).then(|| endless(chart, index));
        if let Some(cause) = restart.flatten().or_else(|| resets_regions(chart, edge)) {
            findings.warn(at.field("to"), cause);
        }
    }
}

/// Whether the transition may lead back into the state that has it.
fn stays_in_source(chart: &Chart, &Edge { source, target, .. }: &Edge) -> bool {
    source == target || chart.is_inside(target, source) || chart.is_inside(source, target)
}

/// What is wrong, if a transition with no event is enabled again as soon as it has fired.
fn endless(chart: &Chart, index: usize) -> Option<String> {
    let Edge { transition, source, target } = &chart.edges[index];
    let (source, target) = (*source, *target);
    let entered = entered_by(chart, index);
    let mut below_target = chart.lineage(source).take_while(|&state| state != target);
    let is_chosen = chart.is_inside(source, target)
        && below_target.any(|state| chart.kind(chart.nodes[state].parent) == Kind::Utility);
    // A state may be started over on purpose, every so often.
    let is_periodic = transition.held_s > 0.0
        && (transition.when == Condition::Always || !chart.is_inside(target, source));
    if !entered[source] || is_chosen || is_periodic {
        return None;
    }

    let states = || (0..entered.len()).filter(|&state| entered[state]).map(|it| &chart.nodes[it]);
    let mut ways_on = states().flat_map(|node| &chart.edges[node.edges.clone()]);
    let leaves_at_once = ways_on.any(|other| {
        let is_sure = is_unconditional(&other.transition)
            || (other.transition.on.trim().is_empty()
                && other.transition.held_s <= transition.held_s
                && other.transition.when == transition.when);
        is_sure && chart.is_inside(other.source, source) && !chart.is_inside(other.target, source)
    });
    let left = &chart.nodes[source..chart.nodes[source].descendants.end];
    let lasting = states().filter(|_| transition.held_s > 0.0).map(|node| &node.state.actions);
    let lists = (states().map(|node| &node.state.on_enter))
        .chain(left.iter().map(|node| &node.state.on_exit))
        .chain(lasting)
        .chain([&transition.actions]);
    let writes = |action: &&Action| action.usage() == Usage::INSTANT;
    let written = lists.flatten().filter(writes).flat_map(|action| names_in(action)).collect();
    if leaves_at_once || !stays_true(&transition.when, &written) {
        return None;
    }

    let (from, to) = (chart.state_name(source), chart.state_name(target));
    let pace = match transition.held_s {
        0.0 => "without end".to_owned(),
        held_s => format!("every {held_s} s"),
    };
    let mend = if chart.is_inside(target, source) {
        let children =
            chart.nodes[source].children.iter().filter(|_| chart.kind(source) != Kind::Parallel);
        let mut others =
            children.filter(|&&child| child != target && !chart.is_inside(target, child));
        let example = others.next().map(|&it| format!(", such as `{}`", chart.state_name(it)));
        format!(
            "move it to the states from which the bot should go to `{to}`{}",
            example.unwrap_or_default()
        )
    } else {
        "give it a `held_s`, or let it lead to another state".to_owned()
    };
    Some(format!(
        "while its condition is true, this transition starts `{to}` over {pace}, as `{from}` is still active after it; {mend}"
    ))
}

/// The variables, timers, spots and the like that a word names.
fn names_in(word: &dyn Reflect) -> Vec<String> {
    let mut names = Vec::new();
    let gather = &mut |part: &dyn Reflect| {
        let part = part as &dyn Any;
        names.extend(part.downcast_ref().cloned());
        // Taking any role ends the one before it.
        let is_of_roles = matches!(part.downcast_ref(), Some(Action::TakeRole { .. }))
            || matches!(part.downcast_ref(), Some(Condition::HasRole { .. }));
        names.extend(is_of_roles.then(|| "the role".to_owned()));
    };
    word.apply_recursively(gather, &[]);
    names
}

/// Whether a true condition can still be true when its state has been entered anew, by actions that
/// changed whatever has a name in `written`.
fn stays_true(condition: &Condition, written: &BTreeSet<String>) -> bool {
    let is_steady = |condition: &Condition| {
        !is_random(condition) && !names_in(condition).iter().any(|name| written.contains(name))
    };
    match condition {
        Condition::All { of } => of.iter().all(|inner| stays_true(inner, written)),
        Condition::Any { of } => of.iter().any(|inner| stays_true(inner, written)),
        Condition::After { seconds } => *seconds == 0.0,
        other => is_steady(other),
    }
}

/// What is wrong, if a transition to one region of an active Parallel state starts another over.
fn resets_regions(chart: &Chart, &Edge { source, target, .. }: &Edge) -> Option<String> {
    let domain = chart.domain(source, &[target]);
    let is_active_with_source = |parallel: usize| {
        let mut between = chart.lineage(parallel).take_while(|&state| state != source);
        let has_no_rival = |state: usize| {
            let parent = chart.nodes[state].parent;
            chart.kind(parent) == Kind::Parallel || chart.nodes[parent].children.len() == 1
        };
        chart.lineage(source).any(|state| state == parallel)
            || (chart.is_inside(parallel, source) && between.all(has_no_rival))
    };
    // A region that has one state and does nothing on entry is none the worse for it.
    let has_progress = |region: usize| {
        let node = &chart.nodes[region];
        !node.children.is_empty() || !node.edges.is_empty() || !node.state.on_enter.is_empty()
    };
    let path = chart.lineage(target).zip(chart.lineage(target).skip(1));
    let (region, other) = (path.take_while(|&(_, outer)| chart.is_inside(outer, domain)))
        .filter(|&(inner, outer)| {
            chart.kind(outer) == Kind::Parallel && !chart.kind(inner).is_history()
        })
        .filter(|&(_, outer)| is_active_with_source(outer))
        .find_map(|(region, outer)| {
            let mut regions = chart.nodes[outer].children.iter().copied();
            Some((region, regions.find(|&other| other != region && has_progress(other))?))
        })?;
    let parallel = chart.nodes[region].parent;
    let is_across =
        chart.is_inside(source, parallel) && !chart.lineage(source).any(|it| it == region);
    let [parallel, region, other] = [parallel, region, other].map(|state| chart.state_name(state));
    let mend = if is_across {
        format!("`Raise` an event here, and let a state inside `{region}` take it")
    } else {
        format!(
            "give it to the states inside `{region}`, and not to `{}`",
            chart.state_name(source)
        )
    };
    Some(format!(
        "this transition leaves `{parallel}` and enters it again, so the region `{other}` starts over too; {mend}"
    ))
}
