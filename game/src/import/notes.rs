//! The list of what an import passed over, in which each kind of thing stands once.

use ringer_quake::Entity;
use std::collections::BTreeMap;

/// The most things that a line names.
const SHOWN: usize = 12;

/// For each remark, the things that it was made of. Each has its place in the order in which they
/// came, and a count.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<String, BTreeMap<String, (usize, usize)>>);

impl Notes {
    pub fn add(&mut self, remark: &str, thing: impl ToString) {
        let things = self.0.entry(remark.to_owned()).or_default();
        let place = things.len();
        things.entry(thing.to_string()).or_insert((place, 0)).1 += 1;
    }

    /// For a fault of one entity, which its author will want to find.
    pub fn add_at(&mut self, remark: &str, entity: &Entity) {
        self.add(remark, format!("{:.40} on line {}", entity.class(), entity.line));
    }

    pub fn into_lines(self) -> Vec<String> {
        let line = |(remark, things): (String, BTreeMap<String, (usize, usize)>)| {
            let mut things: Vec<_> = things.into_iter().collect();
            things.sort_by_key(|(_, (place, _))| *place);
            let counted = things.iter().take(SHOWN).map(|(thing, (_, count))| match count {
                1 => format!("{thing:.160}"),
                _ => format!("{thing:.160} ({count})"),
            });
            let more = (things.len() > SHOWN).then(|| format!("and {} more", things.len() - SHOWN));
            format!("{remark}: {}", counted.chain(more).collect::<Vec<_>>().join(", "))
        };
        self.0.into_iter().map(line).collect()
    }
}
