//! A client's copy of the server's records.

use super::trend::Baseline;
use super::{BitReader, KEPT_VERSIONS, Key};
use ringer_rules::{NetId, Tick};
use std::collections::{BTreeMap, VecDeque};

/// Limits what a hostile server can make a client hold. No real match comes near it.
const MAX_RECORDS: usize = 16_384;

/// What one snapshot said.
#[derive(Debug, PartialEq, Eq)]
pub struct Update {
    /// The records that the snapshot carried, in order. For one that it removed, [`Receiver::get`]
    /// now returns `None`.
    pub keys: Vec<Key>,
    /// Whether all changes fitted in the snapshot, so that every other record is up to date too.
    pub complete: bool,
}

/// A record as one snapshot carried it.
#[derive(Debug)]
struct Version {
    tick: Tick,
    words: Vec<i32>,
    /// What it was coded against, and the age that this had.
    earlier: Vec<i32>,
    span: u32,
}

/// Applies snapshots, and holds the client's copy of every record.
#[derive(Debug, Default)]
pub struct Receiver {
    /// Each record's recent versions, oldest first.
    records: BTreeMap<Key, VecDeque<Version>>,
    newest: Option<Tick>,
}

impl Receiver {
    /// The tick of the last snapshot applied, which is the one to acknowledge.
    pub fn newest(&self) -> Option<Tick> {
        self.newest
    }

    /// The newest version of a record, if the client holds it.
    pub fn get(&self, key: Key) -> Option<&[i32]> {
        self.records.get(&key)?.back().map(|version| &*version.words)
    }

    /// The keys held for one object.
    pub fn keys_of(&self, object: NetId) -> impl Iterator<Item = Key> {
        self.records
            .range(Key { object, part: 0 }..=Key { object, part: u8::MAX })
            .map(|(key, _)| *key)
    }

    /// Applies the snapshot of `tick`. One that is late or malformed changes nothing, and gives
    /// `None`.
    pub fn read(&mut self, mut bits: BitReader, tick: Tick) -> Option<Update> {
        if self.newest.is_some_and(|newest| newest.has_reached(tick)) {
            return None;
        }
        let complete = bits.flag()?;
        let mut decoded = Vec::new();
        let (mut key, mut age) = (Key::default(), 0);
        for _ in 0..bits.number(3)? {
            let is_usual = bits.flag()?;
            let step = if is_usual { 1 } else { bits.number(1)?.try_into().ok()? };
            key.object.0 = key.object.0.checked_add(step)?;
            if !is_usual && !bits.flag()? {
                key.part = bits.number(2)?.try_into().ok()?;
            }
            if !is_usual && bits.flag()? {
                age = bits.number(2)?;
            }
            let then = (age != 0).then(|| Tick(tick.0.wrapping_sub(age)));
            let mut baseline = Baseline::default();
            if let Some(then) = then {
                let Version { words, earlier, span, .. } =
                    self.records.get(&key)?.iter().find(|version| version.tick == then)?;
                baseline = Baseline { words, age, earlier, span: *span };
            }
            let (words, earlier) = (baseline.read(&mut bits)?, baseline.words.to_vec());
            decoded.push((key, then, Version { tick, words, earlier, span: age }));
        }
        if self.records.len() + decoded.len() > MAX_RECORDS {
            return None;
        }

        self.newest = Some(tick);
        let keys = decoded.iter().map(|(key, ..)| *key).collect();
        for (key, then, version) in decoded {
            if version.words.is_empty() {
                self.records.remove(&key);
                continue;
            }
            let versions = self.records.entry(key).or_default();
            // The server's baseline only ever moves on.
            let outdated = versions.iter().position(|it| Some(it.tick) == then).unwrap_or(0);
            versions.drain(..outdated.max((versions.len() + 1).saturating_sub(KEPT_VERSIONS)));
            versions.push_back(version);
        }
        Some(Update { keys, complete })
    }

    /// The number of versions of records that are held. Tests use it to check that memory does not
    /// grow.
    pub fn held_versions(&self) -> usize {
        self.records.values().map(VecDeque::len).sum()
    }
}
