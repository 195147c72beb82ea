//! A behaviour's named parameters, and the `$name` by which its text refers to one.
//!
//! Words hold plain numbers, so a `$name` is replaced before the text is parsed. To be played, it is
//! replaced by the parameter's value. To be edited, it is replaced by a *placeholder*: a number that
//! stands for the name, and that no field allows. A placeholder goes wherever its state or word is
//! moved or copied, and is written back as `$name`.

use super::{Behaviour, NamedParameter};
use ringer_rules::files::{FileError, Replacement, Source, did_you_mean, normal_name};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// The values of parameters, by name.
pub type Values = BTreeMap<String, f32>;

/// Each of these numbers is whole, so it fits a field of either `f32` or `u32`.
const PLACEHOLDERS: Range<f32> = 16_777_216.0..4_294_967_296.0;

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
