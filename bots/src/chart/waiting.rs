//! Checks what transitions wait for: the end of an action that never ends, a delay that `held_s` does
//! not give, and a timer that never runs out.

use super::compile::Places;
use super::findings::Findings;
use super::{Chart, Edge, ROOT, matches_event, stem_of};
use crate::language::{Action, Condition, Words};
use std::collections::BTreeSet;

const ENDS: [&str; 2] = ["done", "failed"];

/// Whether an action can raise each of [`ENDS`].
fn ends_of(action: &Action) -> [bool; 2] {
    let usage = action.usage();
    [usage.done, usage.failed]
}

pub(super) fn check(chart: &Chart, places: &Places, findings: &mut Findings) {
    let heard = ends_heard(chart);
    for (edge, at) in chart.edges.iter().zip(&places.edges) {
        let transition = &edge.transition;
        // `done failed` means "when it has ended", so one of the two is enough.
        let is_named =
            |end: &usize| transition.on.split_whitespace().any(|it| stem_of(it) == ENDS[*end]);
        let awaited: Vec<usize> = (0..ENDS.len()).filter(is_named).collect();
        if !awaited.is_empty() && !awaited.iter().any(|&end| heard[edge.source][end]) {
            findings.warn(at.field("on"), why_unheard(chart, edge, awaited[0]));
        }
        let held_s = transition.held_s;
        if held_s > 0.0 && !transition.on.trim().is_empty() && transition.when == Condition::Always
        {
            let source = chart.state_name(edge.source);
            let cause = format!(
                "`held_s` does not delay an event, but drops it if it comes in the first {held_s} s of `{source}`; for a delay, go to a state that leaves with `when: After(seconds: {held_s})`"
            );
            findings.warn(at.field("held_s"), cause);
        }
    }
    restarted_timers(chart, places, findings);
}

/// For each state, whether it can hear each of [`ENDS`].
fn ends_heard(chart: &Chart) -> Vec<[bool; 2]> {
    let or = |a: [bool; 2], b: [bool; 2]| [a[0] || b[0], a[1] || b[1]];
    let raised = chart.all_actions().map(|action| match action {
        Action::Raise { event } => ENDS.map(|end| matches_event(end, event)),
        _ => [false; 2],
    });
    let mut heard = vec![raised.fold([false; 2], or); chart.nodes.len()];
    for (state, node) in chart.nodes.iter().enumerate().skip(ROOT + 1).rev() {
        heard[state] = node.state.actions.iter().map(ends_of).fold(heard[state], or);
        heard[node.parent] = or(heard[node.parent], heard[state]);
    }
    heard
}

fn why_unheard(chart: &Chart, edge: &Edge, end: usize) -> String {
    /// A think runs no more actions than this, so a search need not go further.
    const MAX_SEARCHED: usize = super::MAX_ACTIONS;
    let (source, event) = (chart.state_name(edge.source), ENDS[end]);
    let outer = chart.lineage(edge.source).flat_map(|state| {
        chart.nodes[state].state.actions.iter().map(move |action| (state, action))
    });
    let mend = match outer.take(MAX_SEARCHED).find(|(_, action)| ends_of(action)[end]) {
        Some((state, action)) => {
            let (action, state) = (action.name(), chart.state_name(state));
            format!(
                "that of `{action}` is not heard inside `{state}`, so move this transition to `{state}`"
            )
        }
        None => "leave by a condition, such as `when: EnemyLost` or `when: After(seconds: 3)`"
            .to_owned(),
    };
    format!("no action of `{source}` or of a state inside it raises `{event}`; {mend}")
}

/// A timer among `actions` starts over at every think, so it runs out only after its state is left.
fn restarted_timers(chart: &Chart, places: &Places, findings: &mut Findings) {
    let awaited: BTreeSet<(&str, usize)> = (chart.edges.iter())
        .flat_map(|edge| edge.transition.on.split_whitespace().map(|on| (stem_of(on), edge.source)))
        .collect();
    for (state, node) in chart.nodes.iter().enumerate() {
        for (action, at) in node.state.actions.iter().zip(places.nodes[state].items("actions")) {
            let Action::StartTimer { name, seconds } = action else { continue };
            let event = format!("timer.{name}");
            let mut inside = awaited.range((&*event, state)..(&*event, node.descendants.end));
            if *seconds > 0.1 && inside.next().is_some() {
                let cause = format!(
                    "`actions` starts this timer over at every think, so `{event}` never comes while `{}` is active; move it to `on_enter`",
                    node.state.name
                );
                findings.warn(at, cause);
            }
        }
    }
}
