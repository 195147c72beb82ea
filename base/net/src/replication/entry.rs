//! What the server knows of one client's copy of one record.

use super::sent::{SentRecord, SentSnapshot, Stretch};
use super::trend::Baseline;
use super::{KEPT_VERSIONS, Key};
use ringer_rules::Tick;

/// Scales the priority of a record whose current value is already on its way.
const REPEAT_WEIGHT: f32 = 0.1;

/// The newest version that the client has acknowledged.
#[derive(Clone, Copy, Debug)]
struct Acknowledged {
    tick: Tick,
    record: SentRecord,
    /// Whether its words are in [`Entry::kept`]. Those of a record that keeps changing are not worth
    /// copying, and stay in the newest acknowledged snapshot.
    is_kept: bool,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    acknowledged: Option<Acknowledged>,
    kept: Vec<i32>,
    /// How often the record has been sent, and how often it had been when it last changed. Both wrap.
    sendings: u32,
    sendings_at_change: u32,
    /// The client forgets every version of a removed record, so snapshots before this one say nothing
    /// of what it holds.
    first_snapshot: u64,
    is_removal_sent: bool,
    /// Whether any version but a removal has been sent.
    is_known: bool,
    pub urgency: f32,
}

impl Entry {
    pub fn new(first_snapshot: u64) -> Self {
        Self { first_snapshot, ..Self::default() }
    }

    pub fn note_change(&mut self) {
        self.sendings_at_change = self.sendings;
    }

    /// Takes in the snapshots that the client has `newly` acknowledged, oldest first. The last takes
    /// the place of `former` as the newest.
    pub fn acknowledge(&mut self, key: Key, former: &SentSnapshot, newly: &mut [SentSnapshot]) {
        let count = newly.len();
        let mut valid = newly.iter_mut().enumerate().rev();
        let found = valid.find_map(|(place, snapshot)| {
            let record = snapshot.seek(key).filter(|_| snapshot.number >= self.first_snapshot)?;
            Some((place, &*snapshot, record))
        });
        // The client keeps only so many versions.
        match found.filter(|(.., record)| self.sendings_since(record) < KEPT_VERSIONS) {
            Some((place, snapshot, record)) => {
                self.acknowledged =
                    Some(Acknowledged { tick: snapshot.tick, record, is_kept: false });
                if place + 1 < count {
                    self.keep(snapshot);
                }
            }
            None if count > 0 => self.keep(former),
            None => {}
        }
    }

    fn sendings_since(&self, record: &SentRecord) -> usize {
        self.sendings.wrapping_sub(record.sendings) as usize
    }

    /// Copies the acknowledged version out of `snapshot`, if that is where it is.
    pub fn keep(&mut self, snapshot: &SentSnapshot) {
        if let Some(known) = self.acknowledged.as_mut().filter(|known| !known.is_kept) {
            let stretch = &mut known.record.stretch;
            stretch.of(&snapshot.words).clone_into(&mut self.kept);
            stretch.start = 0;
            known.is_kept = true;
        }
    }

    fn sendings_of_current(&self) -> usize {
        self.sendings.wrapping_sub(self.sendings_at_change) as usize
    }

    /// Whether the client holds the current version, and no other is on its way.
    pub fn is_settled(&self, is_gone: bool) -> bool {
        match &self.acknowledged {
            Some(known) => self.sendings_since(&known.record) < self.sendings_of_current(),
            None => is_gone && !self.is_known,
        }
    }

    pub fn grow_urgent(&mut self, priority: f32) {
        self.urgency += priority * if self.sendings_of_current() > 0 { REPEAT_WEIGHT } else { 1.0 };
    }

    /// The version to code `words` against. `newest` is the newest acknowledged snapshot.
    pub fn baseline<'a>(
        &'a self,
        words: &[i32],
        tick: Tick,
        newest: &'a SentSnapshot,
    ) -> Baseline<'a> {
        let usable = |known: &&Acknowledged| known.record.stretch.length > 0 && !words.is_empty();
        let Some(known) = self.acknowledged.as_ref().filter(usable) else {
            return Baseline::default();
        };
        let SentRecord { stretch: stretch @ Stretch { length, .. }, span, .. } = known.record;
        let both = stretch.of(if known.is_kept { &self.kept } else { &newest.words });
        let (words, earlier) = both.split_at(length.into());
        Baseline { words, age: tick.since(known.tick) as u32, earlier, span }
    }

    pub fn note_sent(
        &mut self,
        key: Key,
        words: &[i32],
        newest: &SentSnapshot,
        sent: &mut SentSnapshot,
    ) {
        self.sendings = self.sendings.wrapping_add(1);
        sent.add(key, self.sendings, words, self.baseline(words, sent.tick, newest));
        if words.is_empty() && !self.is_removal_sent {
            self.first_snapshot = sent.number;
            self.acknowledged = None;
        }
        self.is_removal_sent = words.is_empty();
        self.is_known |= !words.is_empty();
        if self.acknowledged.is_some_and(|it| self.sendings_since(&it.record) >= KEPT_VERSIONS) {
            self.acknowledged = None;
        }
        self.urgency = 0.0;
    }
}
