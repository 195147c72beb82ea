//! What a chart can ask about a race.

use super::course::{NextGate, angle};
use crate::physics::Craft;
use ringer_bots::{ConditionWord, Destination, GoalWord, MeasureWord, Mind, Question, price, word};
use std::ops::RangeInclusive;

word! {
    /// In a race: the bot's hovercraft can boost now.
    pub(super) struct BoostReady;
}

impl ConditionWord for BoostReady {
    fn holds(&self, mind: &Mind, _: &Question) -> bool {
        mind.fact::<Craft>().is_some_and(|craft| craft.boost_wait == 0)
    }
}

word! {
    /// In a race: the degrees by which the way turns at the bot's next gate.
    pub(super) struct Bend;
}

impl MeasureWord for Bend {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        NextGate::of(mind).map_or(0.0, |next| next.bend(mind.me.body.feet).to_degrees())
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers() + 4 * price::WORD
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=180.0
    }
}

word! {
    /// In a race: the degrees between the hovercraft's nose and its next gate.
    pub(super) struct OffCourse;
}

impl MeasureWord for OffCourse {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        let Some(next) = NextGate::of(mind) else { return 0.0 };
        angle(mind.aim.forward(), next.gate.foot - mind.me.body.feet).abs().to_degrees()
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers() + 4 * price::WORD
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=180.0
    }
}

word! {
    /// In a race: the bot's place, counted from 1. It is 0 before the start and after the finish.
    pub(super) struct Place;
}

impl MeasureWord for Place {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        NextGate::of(mind).and_then(|next| next.place).map_or(0.0, f32::from)
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers()
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=f32::INFINITY
    }
}

word! {
    /// In a race: the bot's next gate.
    pub(super) struct Gate;
}

impl GoalWord for Gate {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        NextGate::of(mind).map(|next| Destination::at(next.gate.foot))
    }
}
