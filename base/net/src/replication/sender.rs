//! Keeps track of what one client holds, and writes its snapshots.

use super::changes::Changes;
use super::entry::Entry;
use super::sent::SentSnapshot;
use super::{BitWriter, Key, MAX_WORDS, Words};
use ringer_rules::Tick;
use std::collections::VecDeque;

/// A removal has a high priority, since it is cheap and the client shows something that is not
/// there until it arrives.
const REMOVAL_PRIORITY: f32 = 100.0;
/// A snapshot counts as lost once this many later ones wait for an acknowledgement too.
const MAX_UNACKNOWLEDGED: usize = 128;

/// A record that the client should have now.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'a> {
    /// Names the record.
    pub key: Key,
    /// The record's contents.
    pub words: &'a Words,
    /// How urgent the record is. The priority adds up for as long as the record waits, so even a
    /// low one is sent in the end.
    pub priority: f32,
}

/// One record in the sender's list. Most records never change and are only glanced at, so slots are
/// small and lie together in memory.
#[derive(Debug)]
struct Slot {
    key: Key,
    /// The version that was offered last, and whether the client is known to hold it.
    version: u64,
    is_settled: bool,
    entry: Box<Entry>,
}

/// Writes the snapshots for one client, and tracks which version of each record that client holds.
#[derive(Debug, Default)]
pub struct Sender {
    /// The records, in order of key.
    slots: Vec<Slot>,
    /// Each of these has the oldest first. Acknowledged snapshots wait for the next one to be written,
    /// so that each entry is fetched from memory only once.
    unacknowledged: VecDeque<SentSnapshot>,
    newly_acknowledged: Vec<SentSnapshot>,
    /// The newest of the acknowledged snapshots that the entries have taken in.
    newest: SentSnapshot,
    /// The memory for the next snapshot.
    spare: SentSnapshot,
    written: u64,
    /// How many changes the last snapshot chose from.
    usual_changes: usize,
}

impl Sender {
    /// Notes that the client has applied the snapshot of `tick`. Those before it that it has not
    /// acknowledged count as lost.
    pub fn acknowledge(&mut self, tick: Tick) {
        if let Some(place) = self.unacknowledged.iter().position(|sent| sent.tick == tick) {
            self.newly_acknowledged.extend(self.unacknowledged.drain(..=place).next_back());
        }
    }

    /// Adds records to `header`, and returns a snapshot of at most `max_bytes`.
    ///
    /// The `offers` must come in order of key. A record that is not among them is removed from the
    /// client.
    pub fn write<'a>(
        &mut self,
        header: BitWriter,
        tick: Tick,
        offers: impl IntoIterator<Item = Offer<'a>>,
        max_bytes: usize,
    ) -> Vec<u8> {
        let mut changes = self.changes(tick, offers);
        self.usual_changes = changes.list.len();
        let snapshot = changes.pack(&header, max_bytes);

        if let Some(newest) = self.newly_acknowledged.drain(..).next_back() {
            self.spare = std::mem::replace(&mut self.newest, newest);
        }
        let lost = (self.unacknowledged.len() == MAX_UNACKNOWLEDGED)
            .then(|| self.unacknowledged.pop_front());
        let mut sent = lost.flatten().unwrap_or_else(|| std::mem::take(&mut self.spare));
        let words: usize = changes.list.iter().map(|change| change.words.len()).sum();
        sent.begin(tick, self.written, changes.list.len(), 2 * words);
        for change in &changes.list {
            self.slots[change.place].entry.note_sent(
                change.key,
                change.words,
                &self.newest,
                &mut sent,
            );
        }
        self.unacknowledged.push_back(sent);
        self.written += 1;
        snapshot
    }

    /// Collects the records that the client may lack, and forgets those that it knows to be gone.
    fn changes<'a>(
        &mut self,
        tick: Tick,
        offers: impl IntoIterator<Item = Offer<'a>>,
    ) -> Changes<'a> {
        let (mut changes, mut place) = (Changes::with_capacity(self.usual_changes + 8), 0);
        offers.into_iter().for_each(|offer| {
            let is_next = |slot: &Slot| slot.key == offer.key;
            if !self.slots.get(place).is_some_and(is_next) {
                while self.slots.get(place).is_some_and(|slot| slot.key < offer.key) {
                    place = self.update(place, None, tick, &mut changes);
                }
                debug_assert!(place == 0 || self.slots[place - 1].key < offer.key);
                if !self.slots.get(place).is_some_and(is_next) {
                    let entry = Box::new(Entry::new(self.written));
                    let slot =
                        Slot { key: offer.key, version: Words::GONE, is_settled: false, entry };
                    self.slots.insert(place, slot);
                }
            }
            let slot = &self.slots[place];
            place = match slot.is_settled && slot.version == offer.words.version() {
                true => place + 1,
                false => self.update(place, Some(offer), tick, &mut changes),
            };
        });
        while place < self.slots.len() {
            place = self.update(place, None, tick, &mut changes);
        }
        changes
    }

    /// Brings the slot at `place` up to date, and returns the place of the one after it.
    fn update<'a>(
        &mut self,
        place: usize,
        offer: Option<Offer<'a>>,
        tick: Tick,
        changes: &mut Changes<'a>,
    ) -> usize {
        let (words, version, priority) = match offer.filter(|it| it.words.len() <= MAX_WORDS) {
            Some(Offer { words, priority, .. }) => (&**words, words.version(), priority),
            None => (&[][..], Words::GONE, REMOVAL_PRIORITY),
        };
        let Slot { key, version: before, is_settled, entry } = &mut self.slots[place];
        if std::mem::replace(before, version) != version {
            entry.note_change();
        }
        entry.acknowledge(*key, &self.newest, &mut self.newly_acknowledged);
        let newest = self.newly_acknowledged.last().unwrap_or(&self.newest);
        *is_settled = entry.is_settled(words.is_empty());
        if !*is_settled {
            entry.grow_urgent(priority);
            changes.add(place, *key, words, entry.baseline(words, tick, newest), entry.urgency);
        } else if words.is_empty() {
            self.slots.remove(place);
            return place;
        } else {
            entry.keep(newest);
        }
        place + 1
    }

    /// The number of versions of records that are held. Tests use it to check that memory does not
    /// grow.
    pub fn held_versions(&self) -> usize {
        let snapshots = self.unacknowledged.iter().chain(&self.newly_acknowledged);
        self.slots.len() + snapshots.map(|sent| sent.records.len()).sum::<usize>()
    }
}
