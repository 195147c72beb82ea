//! The traits that give meaning to a game's own conditions, measures and goals.

use super::markers::Destination;
use super::{Mind, Question};
use crate::language::{Fault, Registered, Word};
use std::ops::RangeInclusive;

pub(super) const ANY_VALUE: RangeInclusive<f32> = f32::NEG_INFINITY..=f32::INFINITY;

/// The meaning of a condition that was declared with [`word!`](crate::word).
pub trait ConditionWord: Word {
    /// Whether the condition is true for this bot now.
    fn holds(&self, mind: &Mind, asked: &Question) -> bool;

    /// The work of one call, as for [`ActionWord::price`](crate::ActionWord::price).
    fn price(&self, _mind: &Mind) -> usize {
        0
    }

    /// Refuses a file that gives these parameters. Their ranges are checked already.
    fn fault(&self) -> Option<Fault> {
        None
    }
}

/// The meaning of a measure that was declared with [`word!`](crate::word).
pub trait MeasureWord: Word {
    /// The number. One that depends on where the bot is should use [`Question::place`].
    fn measure(&self, mind: &Mind, asked: &Question) -> f32;

    /// The least and the greatest number, so that the checker can warn of a value outside them.
    fn range(&self) -> RangeInclusive<f32> {
        ANY_VALUE
    }

    /// The work of one call, as for [`ActionWord::price`](crate::ActionWord::price).
    fn price(&self, _mind: &Mind) -> usize {
        0
    }

    /// Refuses a file that gives these parameters. Their ranges are checked already.
    fn fault(&self) -> Option<Fault> {
        None
    }
}

/// The meaning of a goal that was declared with [`word!`](crate::word). A goal is a place that
/// `GoTo`, `GoalOpen` and `GoalDistance` take.
pub trait GoalWord: Word {
    /// Where the goal is for this bot; none while the bot has no such goal.
    fn find(&self, mind: &Mind) -> Option<Destination>;
}

/// Runs a registered condition, for which `T` is `bool`, or a measure, for which it is `f32`.
pub(crate) struct QueryCode<T> {
    answer: fn(&Registered, &Mind, &Question) -> Option<T>,
    price: fn(&Registered, &Mind) -> Option<usize>,
    range: fn(&Registered) -> Option<RangeInclusive<f32>>,
}

impl QueryCode<bool> {
    pub fn of_condition<W: ConditionWord>() -> Self {
        Self {
            answer: |word, mind, asked| Some(word.get::<W>()?.holds(mind, asked)),
            range: |_| None,
            price: |word, mind| Some(word.get::<W>()?.price(mind)),
        }
    }
}

impl QueryCode<f32> {
    pub fn range(word: &Registered) -> RangeInclusive<f32> {
        word.code::<Self>().and_then(|code| (code.range)(word)).unwrap_or(ANY_VALUE)
    }

    pub fn of_measure<W: MeasureWord>() -> Self {
        Self {
            answer: |word, mind, asked| Some(word.get::<W>()?.measure(mind, asked)),
            range: |word| Some(word.get::<W>()?.range()),
            price: |word, mind| Some(word.get::<W>()?.price(mind)),
        }
    }
}

impl<T: Default + 'static> QueryCode<T> {
    pub fn answer(word: &Registered, mind: &Mind, asked: &Question) -> T {
        word.code::<Self>().and_then(|code| (code.answer)(word, mind, asked)).unwrap_or_default()
    }

    pub fn price(word: &Registered, mind: &Mind) -> usize {
        word.code::<Self>().and_then(|code| (code.price)(word, mind)).unwrap_or_default()
    }
}

/// Finds a registered goal.
pub(crate) struct GoalCode(fn(&Registered, &Mind) -> Option<Destination>);

impl GoalCode {
    pub fn of<W: GoalWord>() -> Self {
        Self(|word, mind| word.get::<W>()?.find(mind))
    }

    pub fn find(word: &Registered, mind: &Mind) -> Option<Destination> {
        word.code::<Self>()?.0(word, mind)
    }
}
