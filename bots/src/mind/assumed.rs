//! What a traced bot is told to take for true, since it has no senses.

use crate::language::{Condition, Measure, Words};

/// A word as it was typed: with its parameters, or by its name alone for any parameters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern<W> {
    Exact(W),
    Named(&'static str),
}

impl<W: Words + PartialEq> Pattern<W> {
    pub fn matches(&self, word: &W) -> bool {
        match self {
            Self::Exact(exact) => exact == word,
            Self::Named(name) => *name == word.name(),
        }
    }
}

/// It is empty in a game. Later entries count before earlier ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assumed {
    conditions: Vec<(Pattern<Condition>, bool)>,
    measures: Vec<(Pattern<Measure>, f32)>,
}

impl Assumed {
    pub fn condition(&self, condition: &Condition) -> Option<bool> {
        self.conditions.iter().rfind(|(it, _)| it.matches(condition)).map(|(_, holds)| *holds)
    }

    pub fn measure(&self, measure: &Measure) -> Option<f32> {
        self.measures.iter().rfind(|(it, _)| it.matches(measure)).map(|(_, value)| *value)
    }

    /// Sets a condition, with those that follow from it.
    pub fn set_condition(&mut self, pattern: Pattern<Condition>, holds: bool) {
        use Condition::{EnemyKnown, EnemyLost, EnemyVisible};
        let is = |condition: Condition| pattern.matches(&condition);
        let visible = match holds {
            _ if is(EnemyVisible) => Some(holds),
            _ if is(EnemyLost) => Some(!holds),
            false if is(EnemyKnown) => Some(false),
            _ => None,
        };
        if let Some(visible) = visible {
            let follows = [(EnemyVisible, visible), (EnemyLost, !visible)].into_iter();
            let follows = follows.chain(visible.then_some((EnemyKnown, true)));
            self.conditions.extend(follows.map(|(word, holds)| (Pattern::Exact(word), holds)));
        }
        self.conditions.push((pattern, holds));
    }

    pub fn set_measure(&mut self, pattern: Pattern<Measure>, value: f32) {
        self.measures.push((pattern, value));
    }
}
