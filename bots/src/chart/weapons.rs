//! Checks the weapons and items that a file names. This is apart from loading, since an arena may
//! bring its own.

use super::findings::{Findings, Outline};
use crate::mind::item_names;
use ringer_rules::files::{Source, equal_but_for_case, normal_name};

/// A warning for each `weapon` in a valid behaviour file that is none of `known`, and for each
/// `item` that is neither one of them nor a sort of pickup.
pub fn unknown_weapons(source: &Source, known: &[String]) -> Vec<String> {
    let mut findings = Findings::new(source);
    let outlines: Vec<_> = Outline::of_each_file(source).collect();
    for (field, known) in [("weapon", known), ("item", &item_names(known)[..])] {
        let check = &mut |at: &Outline| {
            let name: String = ron::from_str(at.text(source)).unwrap_or_default();
            let name = normal_name(&name);
            if !known.iter().any(|known| equal_but_for_case(known, &name)) {
                let hint = findings.suggest(&name, known.iter().map(String::as_str));
                let all = known.join(", ");
                findings
                    .warn(at, format!("no {field} is named `{name}`; the game has {all}{hint}"));
            }
        };
        outlines.iter().for_each(|outline| outline.for_each_field(field, check));
    }
    findings.into_warnings()
}
