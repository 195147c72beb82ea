//! What all the matches of a tournament have shown of each chart.

use super::journal::MatchResult;
use ringer_bots::PlayRecord;
use std::collections::BTreeMap;

pub(super) fn summary<'a>(results: impl Iterator<Item = &'a MatchResult>) -> Option<String> {
    let mut records = BTreeMap::<String, PlayRecord>::new();
    for side in results.flat_map(|played| &played.players) {
        let entry = &side.report.name;
        if let Some(record) = &side.report.play {
            records.entry(entry.clone()).or_default().add(record);
            continue;
        }
        // A team has no record of its own, since its members may run different charts.
        for (number, member) in (1..).zip(&side.members) {
            if let Some(record) = &member.report.play {
                records.entry(format!("{entry}, player {number}")).or_default().add(record);
            }
        }
    }
    crate::findings::summary(records.iter().map(|(name, record)| (name.as_str(), record)))
}
