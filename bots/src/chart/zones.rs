//! Checks the zones that a file names. This is apart from loading, since each arena has its own.

use super::findings::{Findings, Outline};
use crate::Zone;
use ringer_rules::files::Source;

/// A warning for each zone in a valid behaviour file that is none of `known`.
pub fn unknown_zones(source: &Source, known: &[Zone]) -> Vec<String> {
    let mut findings = Findings::new(source);
    let check = &mut |word: &Outline| {
        if !["Zone", "InZone", "EnemyInZone"].contains(&word.text(source)) {
            return;
        }
        let at = word.field("name");
        let Ok(name) = ron::from_str::<String>(at.text(source)) else { return };
        if !known.iter().any(|zone| zone.is_called(&name)) {
            let hint = findings.suggest(&name, known.iter().map(|zone| zone.name.as_str()));
            let cause = format!("no arena in the data folder has a zone named `{name}`{hint}");
            findings.warn(at, cause);
        }
    };
    Outline::of_each_file(source).for_each(|outline| outline.for_each(check));
    findings.into_warnings()
}
