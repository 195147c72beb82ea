//! The list of what an import passed over, in which each kind of thing stands once.

use ringer_quake::Entity;
use std::collections::BTreeMap;

/// The most things that a line names.
const SHOWN: usize = 12;

/// For each remark, how often it was made of each thing.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<String, Vec<(String, usize)>>);

impl Notes {
    pub fn add(&mut self, remark: &str, thing: impl ToString) {
        let (things, thing) = (self.0.entry(remark.to_owned()).or_default(), thing.to_string());
        match things.iter_mut().find(|(known, _)| *known == thing) {
            Some((_, count)) => *count += 1,
            None => things.push((thing, 1)),
        }
    }

    /// For a fault of one entity, which its author will want to find.
    pub fn add_at(&mut self, remark: &str, entity: &Entity) {
        self.add(remark, format!("{:.40} on line {}", entity.class(), entity.line));
    }

    pub fn into_lines(self) -> Vec<String> {
        let line = |(remark, things): (String, Vec<(String, usize)>)| {
            let counted = things.iter().take(SHOWN).map(|(thing, count)| match count {
                1 => format!("{thing:.160}"),
                _ => format!("{thing:.160} ({count})"),
            });
            let more = (things.len() > SHOWN).then(|| format!("and {} more", things.len() - SHOWN));
            format!("{remark}: {}", counted.chain(more).collect::<Vec<_>>().join(", "))
        };
        self.0.into_iter().map(line).collect()
    }
}
