//! Asks a bot one word from outside its chart, for tests and tools. The bot is left as it was.

use crate::chart::ROOT;
use crate::language::{Condition, Measure};
use crate::work::Meter;
use crate::{Brain, Question, Situation};

impl Brain {
    /// Whether `condition` holds now for the last of the bot's [active states](Self::active_states).
    pub fn holds(&self, condition: &Condition, situation: &Situation) -> bool {
        let meter = Meter::default();
        self.mind.clone().holds(condition, &self.question(situation, &meter), &mut Vec::new())
    }

    /// The number that `measure` gives that state now.
    pub fn measure(&self, measure: &Measure, situation: &Situation) -> f32 {
        let meter = Meter::default();
        self.mind.clone().measure(measure, &self.question(situation, &meter))
    }

    fn question<'a>(&self, situation: &Situation<'a>, meter: &'a Meter) -> Question<'a> {
        let last = self.machine.active.last_key_value();
        Question {
            arena: situation.arena(meter),
            place: self.mind.me.body.feet,
            state: last.map_or(ROOT, |(&state, _)| state),
            age_s: last.map_or(0.0, |(_, visit)| self.mind.now.seconds_since(visit.since)),
            position: 1.0,
        }
    }
}
