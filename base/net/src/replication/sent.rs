//! What one snapshot carried, kept until the client has acknowledged it or a later one.

use super::Key;
use super::trend::Baseline;
use ringer_rules::Tick;

/// Where a version and the one that it was coded against lie in a list of words, one after the other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stretch {
    pub start: u32,
    pub length: u16,
    pub earlier_length: u16,
}

impl Stretch {
    pub fn of<'a>(&self, words: &'a [i32]) -> &'a [i32] {
        &words[self.start as usize..][..usize::from(self.length + self.earlier_length)]
    }
}

/// A record as one snapshot carried it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SentRecord {
    pub key: Key,
    /// How often the record had been sent by then.
    pub sendings: u32,
    /// The age of the version that it was coded against.
    pub span: u32,
    pub stretch: Stretch,
}

/// Its words are copies that lie together. Sharing them would cost each client a cache miss for each
/// record, and threads a contested count.
#[derive(Debug, Default)]
pub(super) struct SentSnapshot {
    pub tick: Tick,
    /// How many snapshots this client was sent before it.
    pub number: u64,
    /// In order of key.
    pub records: Vec<SentRecord>,
    pub words: Vec<i32>,
    /// The records that [`SentSnapshot::seek`] has passed.
    passed: usize,
}

impl SentSnapshot {
    /// Empties it, and makes room for `records` records of about `words` words in all.
    pub fn begin(&mut self, tick: Tick, number: u64, records: usize, words: usize) {
        self.tick = tick;
        self.number = number;
        self.records.clear();
        self.words.clear();
        self.records.reserve_exact(records);
        self.words.reserve_exact(words);
        self.passed = 0;
    }

    pub fn add(&mut self, key: Key, sendings: u32, words: &[i32], baseline: Baseline) {
        let (length, earlier_length) = (words.len() as u16, baseline.words.len() as u16);
        let stretch = Stretch { start: self.words.len() as u32, length, earlier_length };
        self.words.extend_from_slice(words);
        self.words.extend_from_slice(baseline.words);
        self.records.push(SentRecord { key, sendings, span: baseline.age, stretch });
    }

    /// Finds a record. The keys must be asked for in order.
    pub fn seek(&mut self, key: Key) -> Option<SentRecord> {
        self.passed += self.records[self.passed..].iter().take_while(|it| it.key < key).count();
        self.records.get(self.passed).filter(|record| record.key == key).copied()
    }
}
