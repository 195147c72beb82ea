//! Compares the entries by their structure, to find copies that have been disguised.

use super::Tournament;
use super::entry::Entry;
use super::parts::is_client;
use crate::copies::{Fingerprint, Handouts, Likeness, is_code};
use ringer_rules::printable;
use std::path::Path;

impl Entry {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        for bot in self.bots() {
            fingerprint.add_chart(bot.chart.behaviour());
            let is_own_code = |path: &Path| is_code(path) && !is_client(path);
            for (name, bytes) in bot.program.iter().flat_map(|it| it.read(is_own_code)).flatten() {
                fingerprint.add_code(Path::new(name), &bytes);
            }
        }
        fingerprint
    }
}

impl Tournament {
    /// The pairs of students' entries that are alike, by their indices.
    pub(crate) fn likenesses(&self, handouts: &Handouts) -> Vec<Likeness> {
        let bots = self.entries.accepted.iter().map(|entry| match &entry.student {
            Some(student) => (&**student, entry.fingerprint()),
            None => ("", Fingerprint::default()),
        });
        handouts.likenesses(&bots.collect::<Vec<_>>())
    }

    /// A warning for each pair that is alike, and is not already known to play exactly alike.
    pub(super) fn disguised_copies(&self) -> Vec<String> {
        // Two entries are one author's versions of a bot, and are meant to be alike.
        if self.entries.accepted.len() == 2 {
            return Vec::new();
        }
        let warning = |likeness: Likeness| {
            let [one, other] = likeness.pair.map(|entry| &self.entries.accepted[entry]);
            let text =
                format!("{} and {} are alike: {}", one.file, other.file, likeness.description());
            (one.behaviour_hash != other.behaviour_hash).then(|| printable(&text))
        };
        self.likenesses(&Handouts::shipped(&self.content)).into_iter().filter_map(warning).collect()
    }
}
