//! Adds a game's own words, senses and controls to its bots.

use super::Registry;
use ringer_bots::{
    ActionWord, ConditionWord, Controls, GoalWord, MeasureWord, ReadGauges, Senses, Vocabulary,
};

/// Each method that adds a word panics if the word's name is taken.
impl Registry {
    /// Lets behaviour files use an action. [`ActionWord`] has an example.
    pub fn bot_action<W: ActionWord>(mut self) -> Self {
        self.vocabulary.add_action::<W>();
        self
    }

    /// Lets behaviour files use a condition.
    pub fn bot_condition<W: ConditionWord>(mut self) -> Self {
        self.vocabulary.add_condition::<W>();
        self
    }

    /// Lets behaviour files use a measure.
    pub fn bot_measure<W: MeasureWord>(mut self) -> Self {
        self.vocabulary.add_measure::<W>();
        self
    }

    /// Lets behaviour files name a goal in every word that takes a place, such as `GoTo`.
    pub fn bot_goal<W: GoalWord>(mut self) -> Self {
        self.vocabulary.add_goal::<W>();
        self
    }

    /// Gives senses to each bot that is told their [`Senses::Fact`].
    pub fn bot_senses<S: Senses>(mut self) -> Self {
        self.vocabulary.add_senses::<S>();
        self
    }

    /// Lets bots drive a kind of pawn that is not steered as a soldier is.
    pub fn bot_controls(mut self, controls: Controls) -> Self {
        self.vocabulary.add_controls(controls);
        self
    }

    /// Adds a mode's own numbers to what programs and learners are told.
    pub fn bot_gauges(mut self, gauges: ReadGauges) -> Self {
        self.vocabulary.add_gauges(gauges);
        self
    }

    /// The words that this game's behaviour files may use.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }
}
