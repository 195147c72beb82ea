//! What a bot asks of its program at a think, and how the answer is handed back.

use crate::percept::Percept;
use crate::{Answer, Brain, Outcome, Situation};
use ringer_rules::Tick;
use serde::Serialize;
use std::collections::BTreeMap;

/// One think, as a program is told it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Request {
    /// What the bot has sensed.
    pub percept: Percept,
    /// The program's actions that the chart is running.
    pub actions: Vec<Call>,
    /// The program's conditions that the chart uses.
    pub conditions: Vec<String>,
    /// The program's measures that the chart uses.
    pub measures: Vec<String>,
}

/// One action that a program is to decide.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Call {
    /// The name that the chart calls it by.
    pub name: String,
    /// Whether it starts over, because its state was entered or it ended.
    pub new: bool,
    /// The words of its last decision that ended, by their text, and `move_to` if that did.
    pub ended: BTreeMap<String, Outcome>,
}

impl Brain {
    /// The think that the bot is waiting for its program to answer, if any. All bots with programs
    /// think in the same ticks, and a dead one asks nothing.
    pub fn waiting_since(&self) -> Option<Tick> {
        self.link.asked.filter(|_| self.link.arrived.is_none())
    }

    /// What the bot asks of its program, while it is waiting.
    pub fn request(&self, situation: &Situation) -> Option<Request> {
        self.waiting_since()?;
        let calls = self.link.calls.iter().map(|(name, running)| Call {
            name: name.clone(),
            new: running.is_new,
            ended: running.ended.clone(),
        });
        let words = self.chart.program_words();
        Some(Request {
            percept: self.percept(situation),
            actions: calls.collect(),
            conditions: words.conditions.iter().cloned().collect(),
            measures: words.measures.iter().cloned().collect(),
        })
    }

    /// Gives the bot the answer that it runs its chart with in the next tick. A bot that is not
    /// waiting ignores it.
    pub fn answer(&mut self, answer: Answer) {
        if self.waiting_since().is_some() {
            self.link.arrived = Some(answer);
        }
    }
}
