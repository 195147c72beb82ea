//! Which transitions fire, and which states they leave and enter, by the W3C SCXML algorithm.

use super::journal::Cause;
use super::machine::Selected;
use super::{Chart, Event, Machine, ROOT, Stage, matches_event};
use crate::language::Kind;
use crate::mind::Reading;
use crate::work::price;
use std::collections::BTreeSet;

impl Chart {
    /// The innermost state, not a Parallel one, that has `source` and all `targets` inside it.
    pub(super) fn domain(&self, source: usize, targets: &[usize]) -> usize {
        let mut outer =
            self.lineage(source).skip(1).filter(|&state| self.kind(state) != Kind::Parallel);
        outer
            .find(|&state| targets.iter().all(|&target| self.is_inside(target, state)))
            .unwrap_or(ROOT)
    }
}

impl Machine {
    /// The transitions that `event` fires together; with none, those that need no event.
    pub(super) fn select(&mut self, event: Option<&Event>, stage: &mut Stage) -> Vec<Selected> {
        let chart = stage.chart;
        let mut selected: Vec<Selected> = Vec::new();
        // Regions share their ancestors' transitions, and a Chance must be drawn only once.
        let mut tried: Vec<(usize, bool)> = Vec::new();
        let mut readings = Vec::new();
        self.spend(price::WORD + self.active.len(), stage);
        for leaf in self.leaves(chart).collect::<Vec<_>>() {
            let to_sort =
                chart.lineage(leaf).map(|state| price::TRY + chart.nodes[state].edges.len());
            if !self.spend(to_sort.sum(), stage) {
                return selected;
            }
            for edge in chart.edges_in_order(leaf) {
                // A long list of events takes longer to match.
                if !self.spend(price::TRY + chart.edges[edge].transition.on.len() / 2, stage) {
                    return selected;
                }
                if !is_offered(chart, edge, event) {
                    continue;
                }
                match tried.binary_search_by_key(&edge, |&(edge, _)| edge) {
                    Ok(known) if tried[known].1 => break,
                    Ok(_) => continue,
                    Err(gap) => {
                        readings.clear();
                        let enabled = self.is_enabled(edge, stage, &mut readings);
                        tried.insert(gap, (edge, enabled));
                        if enabled {
                            self.admit(edge, std::mem::take(&mut readings), stage, &mut selected);
                            break;
                        }
                    }
                }
            }
        }
        selected
    }

    fn is_enabled(&mut self, edge: usize, stage: &mut Stage, readings: &mut Vec<Reading>) -> bool {
        let held_s = stage.chart.edges[edge].transition.held_s;
        if held_s == 0.0 {
            return self.test(edge, stage, readings);
        }
        let Some((since, latest)) = self.held.get(&edge) else { return false };
        readings.extend(latest);
        stage.mind.now.has_reached(since.plus_seconds(held_s))
    }

    /// Adds `edge` unless it conflicts with an earlier one. It beats those of its own ancestors.
    fn admit(
        &self,
        edge: usize,
        readings: Vec<Reading>,
        stage: &Stage,
        selected: &mut Vec<Selected>,
    ) {
        let (chart, source) = (stage.chart, stage.chart.edges[edge].source);
        let targets = self.resolve(chart.edges[edge].target, chart);
        stage.arena.meter.charge(price::LOOKUP + selected.len() + targets.len());
        let domain = chart.domain(source, &targets);
        let conflicts = |other: &Selected| {
            other.domain == domain
                || chart.is_inside(other.domain, domain)
                || chart.is_inside(domain, other.domain)
        };
        let mut rivals = selected.iter().filter(|other| conflicts(other));
        if rivals.all(|rival| chart.is_inside(source, chart.edges[rival.edge].source)) {
            selected.retain(|other| !conflicts(other));
            selected.push(Selected { edge, domain, readings });
        }
    }

    /// The real states that `target` stands for.
    fn resolve(&self, target: usize, chart: &Chart) -> Vec<usize> {
        match (self.history.get(&target), chart.nodes[target].initial) {
            (Some(remembered), _) => remembered.clone(),
            (None, Some(initial)) if chart.kind(target).is_history() => {
                self.resolve(initial, chart)
            }
            _ => vec![target],
        }
    }

    /// Adds to `entering` all that going to `target` enters inside `domain`.
    pub(super) fn plan_entry(
        &mut self,
        target: usize,
        domain: usize,
        stage: &mut Stage,
        entering: &mut BTreeSet<usize>,
    ) {
        let chart = stage.chart;
        let targets = self.resolve(target, chart);
        let outer = |&target: &usize| {
            chart.lineage(target).skip(1).take_while(move |&s| chart.is_inside(s, domain))
        };
        let charge = |_: &usize| stage.arena.meter.charge(price::ITEM);
        let between: BTreeSet<usize> = targets.iter().flat_map(outer).inspect(charge).collect();
        entering.extend(between.iter().chain(&targets));
        for &state in between.iter().chain(&targets) {
            let (node, is_target) = (&chart.nodes[state], !between.contains(&state));
            match (chart.kind(state), node.initial) {
                (Kind::Parallel, initial) => {
                    if let Some(initial) = initial.filter(|_| is_target) {
                        self.plan_entry(initial, state, stage, entering);
                    }
                    for &region in &node.children {
                        if !entering.contains(&region) {
                            self.plan_entry(region, state, stage, entering);
                        }
                    }
                }
                (Kind::Utility, _) if is_target => self.plan_choice(state, state, stage, entering),
                (_, Some(initial)) if is_target => self.plan_entry(initial, state, stage, entering),
                _ => self.find_positions(state, stage),
            }
        }
    }

    pub(super) fn plan_choice(
        &mut self,
        utility: usize,
        from: usize,
        stage: &mut Stage,
        entering: &mut BTreeSet<usize>,
    ) {
        let chosen = self.choose(utility, stage);
        // Carrying on with the same tactic would soon push everything else out of the journal.
        if chosen.state != from {
            self.note(from, chosen.state, Cause::from(&chosen), stage);
        }
        self.plan_entry(chosen.state, utility, stage, entering);
    }
}

fn is_offered(chart: &Chart, edge: usize, event: Option<&Event>) -> bool {
    let (source, on) = (chart.edges[edge].source, &chart.edges[edge].transition.on);
    let Some(event) = event else { return on.trim().is_empty() };
    event.scope.is_none_or(|scope| scope == source || chart.is_inside(scope, source))
        && matches_event(on, &event.name)
}
