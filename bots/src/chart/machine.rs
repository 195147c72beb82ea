//! One bot's run of a chart: its active states, its events, and the steps between them.

use super::journal::{Cause, Change, Journal};
use super::{Chart, ROOT, Score};
use crate::actions::price_of_action;
use crate::arena::ArenaMap;
use crate::language::{Action, Kind};
use crate::mind::{Mind, Question, Reading};
use crate::work::{THINK_BUDGET, price};
use ringer_rules::Tick;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Actions past this many are not run in a think, of the active states or of the one-off ones.
pub(crate) const MAX_ACTIONS: usize = 64;
/// Events raised while this many are waiting are dropped.
const MAX_QUEUED_EVENTS: usize = 256;
/// A replay notes no more events of one think than this.
const MAX_NOTED_EVENTS: usize = 16;
/// A Utility state chooses no more often than this, in seconds.
const CHOICE_PERIOD_S: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    pub name: String,
    /// If given, only this state and those around it hear the event.
    pub scope: Option<usize>,
}

/// The chart that a machine runs, and the bot that it runs it for.
pub(crate) struct Stage<'a> {
    pub chart: &'a Chart,
    pub mind: &'a mut Mind,
    pub arena: ArenaMap<'a>,
}

/// A transition that is about to fire.
pub(super) struct Selected {
    pub edge: usize,
    /// Everything active inside this state is left.
    pub domain: usize,
    pub readings: Vec<Reading>,
}

/// One stay in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Visit {
    pub since: Tick,
    /// Tells apart two stays that began in one tick.
    pub serial: u32,
    /// The machine's count of thinks when it began.
    first_think: u32,
    /// An action of this tactic has ended.
    finished: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Machine {
    pub active: BTreeMap<usize, Visit>,
    pub scores: BTreeMap<usize, Vec<Score>>,
    pub journal: Journal,
    /// The thinks that have ended, or were sat out.
    pub thinks: u32,
    /// Actions of the body from entries, exits and transitions, for the brain to run once.
    pub pending: Vec<Action>,
    /// The events that were handled in this tick, each once.
    pub handled: Vec<String>,
    /// The last think ran out of budget.
    pub overran: bool,
    pub(super) history: BTreeMap<usize, Vec<usize>>,
    /// For each transition with `held_s` whose condition is true: since when, and what the
    /// condition last read.
    pub(super) held: BTreeMap<usize, (Tick, Vec<Reading>)>,
    events: VecDeque<Event>,
    /// For each state that was ever entered, the thinks of the visits that are over.
    past_thinks: BTreeMap<usize, u32>,
    visits: u32,
}

impl Machine {
    /// Forgets the active states and all history, and enters the initial states.
    pub fn restart(&mut self, stage: &mut Stage) {
        for (state, visit) in std::mem::take(&mut self.active) {
            self.end_visit(state, visit);
        }
        let Self { journal, past_thinks, thinks, visits, .. } = std::mem::take(self);
        *self = Self { journal, past_thinks, thinks, visits, ..Self::default() };
        let initial = stage.chart.nodes[ROOT].initial.unwrap_or(ROOT);
        self.note(ROOT, initial, Cause::Start, stage);
        let mut entering = BTreeSet::new();
        self.plan_entry(initial, ROOT, stage, &mut entering);
        self.enter(entering, stage);
    }

    /// For each state that was ever entered, the thinks that ended with it active.
    pub fn thinks_in_states(&self) -> impl Iterator<Item = (usize, u32)> {
        self.past_thinks.iter().map(|(&state, past)| {
            let present = self.active.get(&state).map(|visit| self.thinks - visit.first_think);
            (state, past + present.unwrap_or(0))
        })
    }

    fn end_visit(&mut self, state: usize, visit: Visit) {
        *self.past_thinks.entry(state).or_default() += self.thinks - visit.first_think;
    }

    pub fn raise(&mut self, name: impl Into<String>, scope: Option<usize>) {
        if self.events.len() < MAX_QUEUED_EVENTS {
            self.events.push_back(Event { name: name.into(), scope });
        }
    }

    /// Takes transitions until none is enabled and no event waits, or the budget is spent.
    pub fn think(&mut self, stage: &mut Stage) {
        self.overran = false;
        self.spend(stage.mind.blackboard.timers.len(), stage);
        for timer in stage.mind.blackboard.take_expired(stage.mind.now) {
            self.raise(format!("timer.{timer}"), None);
        }
        self.watch_held_conditions(stage);
        while !self.overran {
            let selected = self.select(None, stage);
            if !selected.is_empty() {
                self.fire(selected, None, stage);
            } else if self.overran {
                break;
            } else if let Some(event) = self.events.pop_front() {
                self.handle(event, stage);
            } else if !self.replace_ended_tactic(stage) {
                break;
            }
        }
    }

    pub fn leaves(&self, chart: &Chart) -> impl Iterator<Item = usize> {
        self.active.keys().copied().filter(|&state| chart.nodes[state].children.is_empty())
    }

    /// Each active state with the serial number of its visit, in the order in which actions run.
    /// Inner states come before the ones around them, and otherwise the file's order holds.
    pub fn visits_in_order(&self, chart: &Chart) -> Vec<(usize, u32)> {
        let mut visits: Vec<_> =
            self.active.iter().map(|(&state, it)| (state, it.serial)).collect();
        visits.sort_by_key(|&(state, _)| (chart.nodes[state].descendants.end, Reverse(state)));
        visits
    }

    /// The child of a Utility state that `state` is, or is nearest inside.
    pub fn tactic_of(chart: &Chart, state: usize) -> Option<usize> {
        chart.lineage(state).find(|&state| chart.kind(chart.nodes[state].parent) == Kind::Utility)
    }

    /// Runs an action of `state` that only touches the chart's own data. Tells whether `action` was
    /// one.
    pub fn perform(
        &mut self,
        action: &Action,
        state: usize,
        mind: &mut Mind,
        arena: ArenaMap,
    ) -> bool {
        let board = &mut mind.blackboard;
        match action {
            Action::Raise { event } => self.raise(event, None),
            Action::Set { name, value } => board.set(name, *value),
            Action::Add { name, value } => board.set(name, board.get(name) + value),
            Action::Store { name, measure } => {
                let place = mind.me.body.feet;
                let asked = Question { arena, state, age_s: 0.0, place, position: 1.0 };
                let value = mind.measure(measure, &asked);
                mind.blackboard.set(name, value);
            }
            Action::Remember { name, goal } => mind.remember(name, goal, arena),
            Action::Forget { name } => _ = board.spots.remove(name),
            Action::StartTimer { name, seconds } => {
                board.timers.insert(name.clone(), mind.now.plus_seconds(*seconds));
            }
            _ => return mind.team.perform(action),
        }
        true
    }

    /// Charges for `work`. Tells whether the think is still within its budget.
    pub(super) fn spend(&mut self, work: usize, stage: &Stage) -> bool {
        stage.arena.meter.charge(work);
        self.overran |= stage.arena.meter.reading() > THINK_BUDGET;
        !self.overran
    }

    pub(super) fn question<'a>(&self, state: usize, stage: &Stage<'a>) -> Question<'a> {
        let age_s =
            self.active.get(&state).map_or(0.0, |visit| stage.mind.now.seconds_since(visit.since));
        Question { arena: stage.arena, state, age_s, place: stage.mind.me.body.feet, position: 1.0 }
    }

    pub(super) fn test(
        &mut self,
        edge: usize,
        stage: &mut Stage,
        readings: &mut Vec<Reading>,
    ) -> bool {
        let edge = &stage.chart.edges[edge];
        let asked = self.question(edge.source, stage);
        stage.mind.holds(&edge.transition.when, &asked, readings)
    }

    pub(super) fn note(&mut self, from: usize, to: usize, cause: Cause, stage: &Stage) {
        self.journal.record(Change { tick: stage.mind.now, from, to, cause });
    }

    fn watch_held_conditions(&mut self, stage: &mut Stage) {
        let chart = stage.chart;
        let edges = self.active.keys().flat_map(|&state| &chart.nodes[state].held_edges);
        for &edge in edges.collect::<Vec<_>>() {
            self.watch(edge, stage);
        }
    }

    fn watch(&mut self, edge: usize, stage: &mut Stage) {
        let mut readings = Vec::new();
        if self.spend(price::LOOKUP, stage) && self.test(edge, stage, &mut readings) {
            self.held.entry(edge).or_insert((stage.mind.now, Vec::new())).1 = readings;
        } else {
            self.held.remove(&edge);
        }
    }

    fn handle(&mut self, event: Event, stage: &mut Stage) {
        let selected = self.select(Some(&event), stage);
        if self.overran && selected.is_empty() {
            return self.events.push_front(event);
        }
        if self.handled.len() < MAX_NOTED_EVENTS && !self.handled.contains(&event.name) {
            self.handled.push(event.name.clone());
        }
        if !selected.is_empty() {
            self.fire(selected, Some(event.name), stage);
        } else if let Some(tactic) =
            event.scope.and_then(|scope| Self::tactic_of(stage.chart, scope))
        {
            self.active.entry(tactic).and_modify(|visit| visit.finished = true);
        }
    }

    fn fire(&mut self, selected: Vec<Selected>, event: Option<String>, stage: &mut Stage) {
        let chart = stage.chart;
        let inside =
            |one: &Selected| self.active.range(chart.nodes[one.domain].descendants.clone());
        let leaving = selected.iter().flat_map(inside).map(|(&state, _)| state).collect();
        self.leave(leaving, stage);
        for one in &selected {
            let edge = &chart.edges[one.edge];
            self.run_once(&edge.transition.actions, edge.source, stage);
        }
        let mut entering = BTreeSet::new();
        for Selected { edge, domain, readings } in selected {
            let (source, target) = (chart.edges[edge].source, chart.edges[edge].target);
            self.note(
                source,
                target,
                Cause::Transition { edge, event: event.clone(), readings },
                stage,
            );
            self.find_positions(domain, stage);
            self.plan_entry(target, domain, stage, &mut entering);
        }
        self.enter(entering, stage);
    }

    fn replace_ended_tactic(&mut self, stage: &mut Stage) -> bool {
        let chart = stage.chart;
        stage.arena.meter.charge(self.active.len());
        let ended = self.active.iter().find(|&(&state, visit)| {
            let node = &chart.nodes[state];
            let lasts_s = if visit.finished { CHOICE_PERIOD_S } else { node.state.tactic.lasts_s };
            chart.kind(node.parent) == Kind::Utility
                && stage.mind.now.has_reached(visit.since.plus_seconds(lasts_s))
        });
        let Some((&tactic, _)) = ended else { return false };
        let leaving = self.active.range(tactic..chart.nodes[tactic].descendants.end);
        self.leave(leaving.map(|(&state, _)| state).collect(), stage);
        let mut entering = BTreeSet::new();
        self.plan_choice(chart.nodes[tactic].parent, tactic, stage, &mut entering);
        self.enter(entering, stage);
        true
    }

    fn leave(&mut self, leaving: BTreeSet<usize>, stage: &mut Stage) {
        let chart = stage.chart;
        for &state in leaving.iter().filter(|&&state| !chart.nodes[state].histories.is_empty()) {
            self.spend(leaving.len() * price::ITEM, stage);
            let inside = leaving.range(chart.nodes[state].descendants.clone()).copied();
            let children: Vec<usize> =
                inside.clone().filter(|&inner| chart.nodes[inner].parent == state).collect();
            let leaves: Vec<usize> =
                inside.filter(|&inner| chart.nodes[inner].children.is_empty()).collect();
            for &history in &chart.nodes[state].histories {
                let kept =
                    if chart.kind(history) == Kind::DeepHistory { &leaves } else { &children };
                self.spend(price::LOOKUP + kept.len() / 8, stage);
                self.history.insert(history, kept.clone());
            }
        }
        for &state in leaving.iter().rev() {
            self.run_once(&chart.nodes[state].state.on_exit, state, stage);
            if let Some(visit) = self.active.remove(&state) {
                self.end_visit(state, visit);
            }
        }
        self.spend((self.held.len() + self.events.len()) * price::ITEM, stage);
        self.held.retain(|&edge, _| !leaving.contains(&chart.edges[edge].source));
        // The end of an action means nothing once its state is gone.
        self.events.retain(|event| event.scope.is_none_or(|scope| !leaving.contains(&scope)));
        self.spend(leaving.len() * price::STATE, stage);
    }

    fn enter(&mut self, entering: BTreeSet<usize>, stage: &mut Stage) {
        let chart = stage.chart;
        for &state in &entering {
            self.visits = self.visits.wrapping_add(1);
            self.past_thinks.entry(state).or_default();
            self.active.insert(
                state,
                Visit {
                    since: stage.mind.now,
                    serial: self.visits,
                    first_think: self.thinks,
                    finished: false,
                },
            );
            self.run_once(&chart.nodes[state].state.on_enter, state, stage);
        }
        for &edge in entering.iter().flat_map(|&state| &chart.nodes[state].held_edges) {
            self.watch(edge, stage);
        }
        self.spend(entering.len() * price::STATE, stage);
    }

    fn run_once(&mut self, actions: &[Action], state: usize, stage: &mut Stage) {
        for action in actions {
            self.spend(price_of_action(action, stage.mind, stage.arena), stage);
            if !self.perform(action, state, stage.mind, stage.arena)
                && self.pending.len() < MAX_ACTIONS
            {
                if let Action::Wield { weapon: name }
                | Action::FollowRoute { route: name }
                | Action::Program { name } = action
                {
                    self.spend(price::text(name), stage);
                }
                self.pending.push(action.clone());
            }
        }
    }
}
