//! Checks a file's parameters, and the values that a state gives to those of an included file.

use super::findings::{Findings, Outline};
use crate::language::{Argument, Behaviour, NamedParameter, Values, is_placeholder, placeholder};
use ringer_rules::files::{Source, normal_name, out_of_range};
use std::collections::BTreeSet;

const MAX_PARAMETERS: usize = 64;

/// Checks each declaration, and that every value of its range fits wherever it is used. `used` are
/// the names that follow a `$` in the file.
pub(super) fn check_declarations(
    draft: &Behaviour,
    used: &BTreeSet<String>,
    outline: &Outline,
    findings: &mut Findings,
) {
    let count = draft.parameters.len();
    if count > MAX_PARAMETERS {
        let cause = format!("the file has {count} parameters, and the most is {MAX_PARAMETERS}");
        return findings.error(outline.field("parameters"), cause);
    }
    // No field allows a placeholder, so each use is a fault that gives the range of its field.
    let uses = if used.is_empty() { Vec::new() } else { out_of_range(draft) };
    let mut names = BTreeSet::new();
    for (parameter, at) in draft.parameters.iter().zip(outline.items("parameters")) {
        let &NamedParameter { min, max, .. } = parameter;
        let name = normal_name(&parameter.name);
        let mut fields = uses.iter().filter({
            let own = placeholder(&name);
            move |it| it.value == own
        });
        if !names.insert(name.clone()) {
            findings
                .error(at.field("name"), format!("there is already a parameter named `{name}`"));
        } else if let Some((field, cause)) = fault_in(parameter, &name) {
            findings.error(at.field(&field), cause);
        } else if let Some(field) = fields.find(|field| min < field.min || max > field.max) {
            let cause = format!(
                "`{name}` goes from {min} to {max}, but is used for `{}`, which must be from {} to {}",
                field.field, field.min, field.max
            );
            findings.error(at.field(if min < field.min { "min" } else { "max" }), cause);
        } else if !used.contains(&name) && draft.program.trim().is_empty() {
            let cause = format!("nothing uses `{name}`; write `${name}` in place of a number");
            findings.warn(at.field("name"), cause);
        }
    }
}

/// The field of a declaration that is wrong, and why.
fn fault_in(parameter: &NamedParameter, name: &str) -> Option<(String, String)> {
    let NamedParameter { value, min, max, .. } = parameter;
    let (field, cause) = if !NamedParameter::is_fit_name(name) {
        let cause = "a parameter's name is a letter and then letters, digits or `_`, in 64 bytes";
        ("name", cause.to_owned())
    } else if let Some(fault) = out_of_range(parameter).pop() {
        let cause = match is_placeholder(fault.value) {
            true => "a parameter is declared with plain numbers, of a million at most".to_owned(),
            false => fault.to_string(),
        };
        return Some((fault.field, cause));
    } else if min > max {
        ("min", format!("`min` is {min}, which is more than `max` at {max}"))
    } else {
        ("value", parameter.admit(*value).err()?)
    };
    Some((field.to_owned(), cause))
}

/// A state that includes a file.
pub(super) struct Call<'c> {
    pub arguments: &'c [Argument],
    /// Where the state is written.
    pub at: &'c Outline<'c>,
    /// The parameters of the file that the state is in.
    pub outer: &'c [NamedParameter],
}

impl Call<'_> {
    /// The value of each parameter of the `included` file in this state.
    pub fn values(&self, included: &Behaviour, source: &Source, findings: &mut Findings) -> Values {
        let (mut values, mut given) = (included.parameter_values(), BTreeSet::new());
        for (Argument { name, value }, at) in self.arguments.iter().zip(self.at.items("with")) {
            let Some(parameter) = included.parameter(name) else {
                let hint = findings.suggest(name, values.keys().map(String::as_str));
                let cause = format!("the included file has no parameter named `{name}`{hint}");
                findings.error(at.field("name"), cause);
                continue;
            };
            let passed = at.field("value").text(source).strip_prefix('$').map(normal_name);
            let passed = self.outer.iter().find(|outer| Some(&outer.name) == passed.as_ref());
            let NamedParameter { min, max, .. } = parameter;
            if !given.insert(name) {
                findings.error(at.field("name"), format!("`{name}` is given twice"));
            } else if let Some(outer) = passed.filter(|outer| outer.min < *min || outer.max > *max)
            {
                let cause = format!(
                    "`{}` goes from {} to {}, but `{name}` must be from {min} to {max}",
                    outer.name, outer.min, outer.max
                );
                findings.error(at.field("value"), cause);
            } else if let Err(cause) = parameter.admit(*value) {
                findings.error(at.field("value"), cause);
            } else {
                values.insert(name.clone(), *value);
            }
        }
        values
    }
}
