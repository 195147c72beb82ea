//! A behaviour's named parameters, and the `$name` by which its text refers to one.
//!
//! Words hold plain numbers, so a `$name` is replaced before the text is parsed. To be played, it is
//! replaced by the parameter's value. To be edited, it is replaced by a *placeholder*: a number that
//! stands for the name, and that no field allows. A placeholder goes wherever its state or word is
//! moved or copied, and is written back as `$name`.

use super::{Behaviour, is_default};
use fyrox_core::reflect::prelude::*;
use ringer_rules::files::{FileError, Replacement, Source, did_you_mean, normal_name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// The values of parameters, by name.
pub type Values = BTreeMap<String, f32>;

/// Each of these numbers is whole, so it fits a field of either `f32` or `u32`.
const PLACEHOLDERS: Range<f32> = 16_777_216.0..4_294_967_296.0;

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

impl Behaviour {
    /// The value that each parameter is declared with.
    pub fn parameter_values(&self) -> Values {
        self.parameters.iter().map(|it| (normal_name(&it.name), it.value)).collect()
    }

    /// The declaration of a parameter.
    pub fn parameter(&self, name: &str) -> Option<&NamedParameter> {
        self.parameters.iter().find(|it| normal_name(&it.name) == name)
    }

    pub(crate) fn set_parameter(&mut self, name: &str, value: f32) -> Result<(), String> {
        let hint = did_you_mean(name, self.parameters.iter().map(|it| it.name.as_str()));
        let parameter = self.parameters.iter_mut().find(|it| normal_name(&it.name) == name);
        let parameter = parameter.ok_or(format!("it has no parameter named `{name}`{hint}"))?;
        parameter.admit(value)?;
        parameter.value = value;
        Ok(())
    }

    /// In a draft, makes every use of the parameter `old` a use of `new`.
    pub fn redirect_parameter(&mut self, old: &str, new: &str) {
        let (old, new) = (placeholder(old), placeholder(new));
        self.visit_mut(|number: &mut f32| *number = if *number == old { new } else { *number });
        let (old, new) = (old as u32, new as u32);
        self.visit_mut(|number: &mut u32| *number = if *number == old { new } else { *number });
    }
}

/// The number that stands for `$name` in a draft.
pub fn placeholder(name: &str) -> f32 {
    let (first, end) = (PLACEHOLDERS.start.to_bits(), PLACEHOLDERS.end.to_bits());
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(normal_name(name));
    f32::from_bits(first + (hash % u64::from(end - first)) as u32)
}

/// Whether a number in a draft stands for a parameter.
pub fn is_placeholder(number: f32) -> bool {
    PLACEHOLDERS.contains(&number)
}

/// The span of each `$name` in a file, with the name.
pub(crate) fn references_in(source: &Source) -> Result<Vec<(Range<usize>, String)>, FileError> {
    let (text, mut references) = (source.text(), Vec::new());
    let tokens: Vec<_> = if text.contains('$') { source.tokens().collect() } else { Vec::new() };
    let token = |index: usize| tokens.get(index).map_or("", |span| &text[span.clone()]);
    for index in (1..tokens.len()).filter(|&index| token(index) == "$") {
        let name = token(index + 1);
        if !NamedParameter::is_fit_name(name) || tokens[index].end != tokens[index + 1].start {
            let cause = "the name of a parameter must follow `$` at once, as in `$near`";
            return Err(source.error_at(Some(tokens[index].clone()), cause));
        }
        let span = tokens[index].start..tokens[index + 1].end;
        let is_operator = |token| ["+", "-", "*", "/", "."].contains(&token);
        if is_operator(token(index - 1)) || is_operator(token(index + 2)) {
            let cause = format!(
                "`${name}` must stand alone; calculate in a measure, as in `Product(of: [Number(value: ${name}), Number(value: -1)])`"
            );
            return Err(source.error_at(Some(span), cause));
        }
        references.push((span, normal_name(name)));
    }
    Ok(references)
}

/// What turns a file into its draft.
pub(crate) fn placeholders_in(source: &Source) -> Result<Vec<Replacement>, FileError> {
    let number = |(span, name): (_, String)| (span, (placeholder(&name) as u32).to_string());
    Ok(references_in(source)?.into_iter().map(number).collect())
}

/// The text of a draft with `$name` for each placeholder. The names are those that are `declared`
/// now, and those that the `original` file used.
pub(crate) fn with_references(
    draft: &Source,
    original: &Source,
    declared: &[NamedParameter],
) -> Result<Source, FileError> {
    let used = references_in(original)?.into_iter().map(|(_, name)| name);
    let mut names = BTreeMap::new();
    for name in used.chain(declared.iter().map(|it| normal_name(&it.name))) {
        let other = names.insert(placeholder(&name).to_bits(), name.clone());
        if let Some(other) = other.filter(|other| *other != name) {
            let cause = format!("to change this file, rename the parameter `{name}` or `{other}`");
            return Err(original.error_at(None, cause));
        }
    }
    let reference = |span: Range<usize>| {
        let number: f32 = draft.text()[span.clone()].parse().ok()?;
        Some((span, format!("${}", names.get(&number.to_bits())?)))
    };
    draft.replaced(&draft.tokens().filter_map(reference).collect::<Vec<_>>())
}
