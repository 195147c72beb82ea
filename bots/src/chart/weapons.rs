//! Checks the weapons that a file names. This is apart from loading, since an arena may bring its own.

use super::findings::{Findings, Outline};
use ringer_rules::files::{Source, equal_but_for_case, normal_name};

/// A warning for each `weapon` in a valid behaviour file that is none of `known`.
pub fn unknown_weapons(source: &Source, known: &[String]) -> Vec<String> {
    let mut findings = Findings::new(source);
    Outline::of(source).for_each_field("weapon", &mut |at| {
        let name: String = ron::from_str(at.text(source)).unwrap_or_default();
        let name = normal_name(&name);
        if !known.iter().any(|weapon| equal_but_for_case(weapon, &name)) {
            let hint = findings.suggest(&name, known.iter().map(String::as_str));
            findings.warn(
                at,
                format!("no weapon is named `{name}`; the game has {}{hint}", known.join(", ")),
            );
        }
    });
    findings.into_warnings()
}
