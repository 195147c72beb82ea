//! Calculating with measures, and comparing them. Each measure charges for its own work.

use super::blackboard::LIMIT;
use super::{Mind, Question, Reading};
use crate::language::{Measure, Words};

impl Mind {
    /// A division by zero gives the largest number, with the sign of `dividend` alone.
    pub(super) fn divide(dividend: f32, divisor: f32) -> f32 {
        dividend / if divisor == 0.0 { 0.0 } else { divisor }
    }

    /// Applies `operation` from left to right. Every step stays within the range of a variable, so
    /// no result is infinite or not a number.
    pub(super) fn combine(
        &mut self,
        parts: &[Measure],
        operation: fn(f32, f32) -> f32,
        asked: &Question,
    ) -> f32 {
        let bounded = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-LIMIT, LIMIT) };
        let values = parts.iter().map(|part| bounded(self.measure(part, asked)));
        values.reduce(|so_far, next| bounded(operation(so_far, next))).unwrap_or_default()
    }

    /// Compares two measures, and notes both in `readings`.
    pub(super) fn compare(
        &mut self,
        left: &Measure,
        right: &Measure,
        comparison: fn(&f32, &f32) -> bool,
        asked: &Question,
        readings: &mut Vec<Reading>,
    ) -> bool {
        let sides = [left, right].map(|side| (side.name(), self.measure(side, asked)));
        let holds = comparison(&sides[0].1, &sides[1].1);
        readings.extend(sides.map(|(word, value)| Reading { word, value: Some(value), holds }));
        holds
    }
}
