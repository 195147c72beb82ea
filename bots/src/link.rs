//! A bot's side of the exchange with its program.
//!
//! At a think the bot senses, and then waits. The answer comes from outside, between two ticks, and
//! the chart runs in the tick after it. So a bot holds no process, and the answers alone fix its play.

use crate::actions::{Actor, Errand, Gaze, price_of_action};
use crate::chart::{Chart, MAX_ACTIONS, Machine, ROOT};
use crate::language::Action;
use crate::work::price;
use crate::{Answer, Decision, MAX_DECISION_WORDS, Outcome, THINK_TICKS, is_place};
use ringer_rules::{TICK_SECONDS, Tick};
use std::collections::BTreeMap;

/// A bot that has waited this many seconds for an answer stands still.
pub const PATIENCE_S: f32 = 0.5;
/// The work of reading a word's text.
const PRICE_OF_READING: usize = 60;

#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    /// The think whose answer the bot is waiting for.
    pub asked: Option<Tick>,
    /// The answer, until the next tick takes it.
    pub arrived: Option<Answer>,
    /// The decisions of the think that is being run.
    pub decisions: BTreeMap<String, Decision>,
    /// The actions that the next request asks for, by name.
    pub calls: BTreeMap<String, Running>,
}

/// One action of the program, from one think to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Running {
    /// The visit to the state that runs it; none if it is to run only once.
    visit: Option<u32>,
    /// The program has yet to be asked for it in this visit.
    pub is_new: bool,
    /// An action of this think has already named it.
    is_named: bool,
    /// The words of its last decision, each with its text and what it remembers.
    words: Vec<(String, Action, Errand)>,
    /// The parts of its last decision that ended.
    pub ended: BTreeMap<String, Outcome>,
}

impl Link {
    /// Asks for an action once, as `on_enter` does.
    pub fn call_once(&mut self, name: &str) {
        if self.calls.len() < MAX_ACTIONS && !self.calls.contains_key(name) {
            let running = Running { is_new: true, is_named: true, ..Running::default() };
            self.calls.insert(name.to_owned(), running);
        }
    }

    /// Carries out the answers to the actions that were asked for once.
    pub fn finish_single_calls(&mut self, actor: &mut Actor, chart: &Chart, machine: &mut Machine) {
        for (name, mut running) in self.calls.extract_if(.., |_, running| running.visit.is_none()) {
            if let Some(decision) = self.decisions.remove(&name) {
                running.carry_out(&decision, actor, chart, machine);
            }
        }
    }

    /// Runs the action `name` for a state, in the visit with this serial number. In the think that
    /// enters the state the program has not been asked yet, so the action then does nothing.
    pub fn run(
        &mut self,
        name: &str,
        (state, visit): (usize, u32),
        actor: &mut Actor,
        chart: &Chart,
        machine: &mut Machine,
    ) -> Option<Outcome> {
        let running = self.calls.entry(name.to_owned()).or_default();
        if running.is_named && running.visit.is_some() {
            return None;
        }
        if running.visit != Some(visit) {
            *running =
                Running { visit: Some(visit), is_new: true, is_named: true, ..Running::default() };
            return None;
        }
        let decision = self.decisions.remove(name).unwrap_or_default();
        running.carry_out(&decision, actor, chart, machine);
        // The program is asked before the transitions are taken, and would start the action over.
        running.is_named =
            !decision.outcome.is_some_and(|it| chart.always_answers(state, it.event()));
        running.is_new = decision.outcome.is_some();
        decision.outcome
    }

    /// Forgets the actions that no state ran in this think.
    pub fn end_think(&mut self) {
        self.calls.retain(|_, running| std::mem::take(&mut running.is_named));
        self.decisions.clear();
    }
}

impl Running {
    fn carry_out(
        &mut self,
        decision: &Decision,
        actor: &mut Actor,
        chart: &Chart,
        machine: &mut Machine,
    ) {
        self.ended.clear();
        actor.intent.is_by_program = true;
        actor.hold(decision.keys);
        if let Some(degrees) = decision.turn {
            actor.turn(degrees, THINK_TICKS as f32 * TICK_SECONDS);
        }
        if let Some(place) = decision.move_to {
            let outcome = if is_place(&place) { actor.go_to(place) } else { Some(Outcome::Failed) };
            self.ended.extend(outcome.map(|outcome| ("move_to".to_owned(), outcome)));
        }
        if let Some(point) = decision.look_at.filter(is_place) {
            actor.look(Gaze::At(point));
        }

        let mut earlier = std::mem::take(&mut self.words);
        for text in decision.words.iter().take(MAX_DECISION_WORDS) {
            let kept = earlier.iter().position(|(known, ..)| known == text);
            let word = kept.map(|at| earlier.swap_remove(at)).or_else(|| {
                actor.arena.meter.charge(PRICE_OF_READING + price::text(text));
                Some((text.clone(), chart.read_action(text).ok()?, Errand::default()))
            });
            let Some((text, action, mut errand)) = word else { continue };
            actor.arena.meter.charge(price_of_action(&action, actor.mind, actor.arena));
            if !machine.perform(&action, ROOT, actor.mind, actor.arena)
                && let Some(outcome) = actor.act(&action, &mut errand, None)
            {
                self.ended.insert(text.clone(), outcome);
            }
            self.words.push((text, action, errand));
        }
    }
}
