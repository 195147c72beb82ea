//! A client's copy of the server's records.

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

/// Applies snapshots, and holds the client's copy of every record.
#[derive(Debug, Default)]
pub struct Receiver {
    /// Each record's recent versions, oldest first.
    records: BTreeMap<Key, VecDeque<(Tick, Vec<i32>)>>,
    newest: Option<Tick>,
}

impl Receiver {
    /// The tick of the last snapshot applied, which is the one to acknowledge.
    pub fn newest(&self) -> Option<Tick> {
        self.newest
    }

    /// The newest version of a record, if the client holds it.
    pub fn get(&self, key: Key) -> Option<&[i32]> {
        self.records.get(&key)?.back().map(|(_, words)| &**words)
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
        let (mut object, mut age) = (0_u16, 0);
        for _ in 0..bits.number(3)? {
            object = object.checked_add(bits.number(1)?.try_into().ok()?)?;
            let key = Key { object: NetId(object), part: bits.number(2)?.try_into().ok()? };
            if bits.flag()? {
                age = bits.number(2)?;
            }
            let then = (age != 0).then(|| Tick(tick.0.wrapping_sub(age)));
            let baseline: &[i32] = match then {
                Some(then) => &self.records.get(&key)?.iter().find(|(tick, _)| *tick == then)?.1,
                None => &[],
            };
            decoded.push((key, then, bits.delta(baseline)?));
        }
        if self.records.len() + decoded.len() > MAX_RECORDS {
            return None;
        }

        self.newest = Some(tick);
        let keys = decoded.iter().map(|(key, ..)| *key).collect();
        for (key, then, words) in decoded {
            if words.is_empty() {
                self.records.remove(&key);
                continue;
            }
            let versions = self.records.entry(key).or_default();
            // The server's baseline only ever moves on.
            let outdated = versions.iter().position(|(tick, _)| Some(*tick) == then).unwrap_or(0);
            versions.drain(..outdated.max((versions.len() + 1).saturating_sub(KEPT_VERSIONS)));
            versions.push_back((tick, words));
        }
        Some(Update { keys, complete })
    }

    /// The number of versions of records that are held. Tests use it to check that memory does not
    /// grow.
    pub fn held_versions(&self) -> usize {
        self.records.values().map(VecDeque::len).sum()
    }
}
