//! The declaration of a parameter: its name, its value and its range.

use super::is_default;
use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};

/// A number that can be tuned.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedParameter {
    /// Letters, digits and `_`. The rest of the file writes `$` before it.
    pub name: String,
    /// The value that it has unless something sets another.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 0.1)]
    pub value: f32,
    /// Its least value.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 0.1)]
    pub min: f32,
    /// Its greatest value.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 0.1)]
    pub max: f32,
    /// If it is not 0, the slider and the tuner move in steps of this size from `min`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 0.1)]
    pub step: f32,
    /// The author's remark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl NamedParameter {
    /// Whether `$name` can be written in a file.
    pub fn is_fit_name(name: &str) -> bool {
        const MAX_BYTES: usize = 64;
        name.len() <= MAX_BYTES
            && name.starts_with(|c: char| !c.is_numeric())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    }

    /// `wanted`, with a number after it if one of `declared` has that name.
    pub fn free_name(declared: &[Self], wanted: &str) -> String {
        let mut names =
            std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{wanted}{n}")));
        names.find(|name| declared.iter().all(|it| it.name != *name)).unwrap_or_default()
    }

    /// The distance between the values that a slider or the tuner gives it. Without a `step`, it is
    /// the power of ten that makes from 100 to 1,000 of them.
    pub fn spacing(&self) -> f64 {
        let range = widened(self.max) - widened(self.min);
        let mut powers = (-9..=4).rev().map(|power| 10_f64.powi(power));
        let fine = powers.find(|spacing| range / spacing > 99.9).unwrap_or(1e-9);
        if self.step > 0.0 { widened(self.step) } else { fine }
    }

    /// The value nearest to `wanted` that is within the range and on a step.
    pub fn nearest(&self, wanted: f64) -> f32 {
        let (spacing, min, max) = (self.spacing(), widened(self.min), widened(self.max));
        let origin = if self.step > 0.0 { min } else { 0.0 };
        let mut steps = ((wanted.min(max) - origin) / spacing).round();
        if self.step > 0.0 {
            steps = steps.min(((max - min) / spacing + 1e-9).floor());
        }
        // Steps that were added up leave dust in the last places.
        let value = ((origin + steps * spacing) * 1e9).round() / 1e9 + 0.0;
        value.min(max).max(min) as f32
    }

    /// Says why it cannot have `value`, if it cannot.
    pub fn admit(&self, value: f32) -> Result<(), String> {
        let Self { name, min, max, .. } = self;
        match (*min..=*max).contains(&value) {
            true => Ok(()),
            false => Err(format!("`{name}` is {value}, but must be from {min} to {max}")),
        }
    }
}

/// Through its text, so that 0.35 does not become 0.3499999940395355.
fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or_default()
}
