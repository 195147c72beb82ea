//! What the server knows of one client's copy, and the choice of what to send it next.

use super::trend::Baseline;
use super::{BitWriter, KEPT_VERSIONS, Key, MAX_WORDS, Words};
use ringer_rules::Tick;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;

/// A record's key and baseline are assumed to take this many bits when choosing what fits.
const HEADING_GUESS: usize = 12;
/// Scales the priority of a record whose current value is already on its way.
const REPEAT_WEIGHT: f32 = 0.1;
/// A removal has a high priority, since it is cheap and the client shows something that is not
/// there until it arrives.
const REMOVAL_PRIORITY: f32 = 100.0;

/// A record that the client should have now.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'a> {
    /// Names the record.
    pub key: Key,
    /// The record's contents. Versions are told apart by their allocation, so equal words in a new
    /// allocation are sent again.
    pub words: &'a Words,
    /// How urgent the record is. The priority adds up for as long as the record waits, so even a
    /// low one is sent in the end.
    pub priority: f32,
}

/// A record as one snapshot carried it.
#[derive(Debug)]
struct Version {
    tick: Tick,
    words: Words,
    /// What it was coded against, after the age that this had.
    basis: Option<(u32, Words)>,
}

#[derive(Debug, Default)]
struct Entry {
    current: Words,
    acknowledged: Option<Version>,
    /// The versions that were sent after the acknowledged one. The client may hold any of them.
    sent: VecDeque<Version>,
    /// The number of repeats of the acknowledged version that are left out of `sent`. They still
    /// count towards the versions that the client keeps.
    repeats: usize,
    urgency: f32,
    priority: f32,
}

impl Entry {
    fn is_current(&self, words: &Words) -> bool {
        Words::ptr_eq(words, &self.current) || (words.is_empty() && self.current.is_empty())
    }

    fn is_settled(&self) -> bool {
        let arrived = match &self.acknowledged {
            Some(known) => self.is_current(&known.words),
            None => self.current.is_empty() && self.sent.is_empty(),
        };
        arrived && self.sent.iter().all(|sent| self.is_current(&sent.words))
    }

    fn acknowledge(&mut self, tick: Tick) {
        let earlier = self.sent.iter().take_while(|sent| tick.since(sent.tick) > 0).count();
        if self.sent.get(earlier).is_some_and(|sent| sent.tick == tick) {
            self.sent.drain(..earlier);
            self.acknowledged = self.sent.pop_front();
            self.repeats = 0;
        }
    }

    /// Stops waiting to hear of a settled record's repeats, since the last may never be acknowledged.
    fn rest(&mut self) {
        self.repeats += std::mem::take(&mut self.sent).len();
    }

    /// The version to code against.
    fn basis(&self) -> Option<&Version> {
        self.acknowledged.as_ref().filter(|it| !it.words.is_empty() && !self.current.is_empty())
    }

    fn baseline(&self, tick: Tick) -> Baseline<'_> {
        let Some(Version { tick: then, words, basis }) = self.basis() else {
            return Baseline::default();
        };
        let (span, earlier) = basis.as_ref().map_or((0, &[][..]), |(span, it)| (*span, it));
        Baseline { words, age: tick.since(*then) as u32, earlier, span }
    }

    fn grow_urgent(&mut self) {
        let repeat = self.sent.back().is_some_and(|sent| self.is_current(&sent.words));
        self.urgency += self.priority * if repeat { REPEAT_WEIGHT } else { 1.0 };
    }

    fn note_sent(&mut self, tick: Tick) {
        let basis = self.basis().map(|it| (tick.since(it.tick) as u32, it.words.clone()));
        if self.current.is_empty() {
            // The client forgets every version of a removed record.
            self.acknowledged = None;
            self.sent.retain(|sent| sent.words.is_empty());
        }
        if self.repeats + self.sent.len() + 1 >= KEPT_VERSIONS {
            self.acknowledged = None;
        }
        if self.sent.len() + 1 >= KEPT_VERSIONS {
            self.sent.pop_front();
        }
        self.sent.push_back(Version { tick, words: self.current.clone(), basis });
        self.urgency = 0.0;
    }
}

/// One record in the sender's list. Most records never change and are only glanced at, so slots are
/// small and lie together in memory.
#[derive(Debug)]
struct Slot {
    key: Key,
    /// The address of the words that the client is known to hold, which `entry` keeps alive. It is
    /// `None` while there is something to send.
    settled_at: Option<NonZeroUsize>,
    offered: bool,
    entry: Box<Entry>,
}

fn address_of(words: &Words) -> Option<NonZeroUsize> {
    NonZeroUsize::new(words.as_ptr().addr())
}

/// A record that the client may lack.
struct Change {
    /// The index of the record's slot.
    place: usize,
    key: Key,
    urgency: f32,
    baseline_age: u32,
    /// Where its difference from the baseline lies in [`Changes::deltas`].
    delta: Range<usize>,
}

/// What a snapshot may carry, in order of key. Each is coded once, however often it is tried.
#[derive(Default)]
struct Changes {
    list: Vec<Change>,
    deltas: BitWriter,
}

impl Changes {
    fn add(&mut self, place: usize, key: Key, entry: &Entry, tick: Tick) {
        let (baseline, start) = (entry.baseline(tick), self.deltas.bit_count());
        baseline.write(&entry.current, &mut self.deltas);
        let delta = start..self.deltas.bit_count();
        self.list.push(Change {
            place,
            key,
            urgency: entry.urgency,
            baseline_age: baseline.age,
            delta,
        });
    }

    /// Keeps the most urgent changes that are likely to fit in `room` bits.
    fn keep_most_urgent(&mut self, mut room: usize) {
        self.list.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
        self.list.retain(|change| {
            let left = room.checked_sub(change.delta.len() + HEADING_GUESS);
            room = left.unwrap_or(room);
            left.is_some()
        });
        self.list.sort_unstable_by_key(|change| change.place);
    }

    /// Drops the least urgent change. Returns `false` if the list was already empty.
    fn drop_least_urgent(&mut self) -> bool {
        let urgency = |index: &usize| self.list[*index].urgency;
        let least = (0..self.list.len()).min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        least.map(|index| self.list.remove(index)).is_some()
    }

    fn encode(&self, mut bits: BitWriter, complete: bool) -> Vec<u8> {
        bits.flag(complete);
        bits.number(self.list.len() as u32, 3);
        let (mut last, mut last_age) = (Key::default(), 0);
        for Change { key, baseline_age: age, delta, .. } in &self.list {
            // Most records are the same part of the next player.
            let (step, is_alike) = (key.object.0 - last.object.0, key.part == last.part);
            let is_usual = step == 1 && is_alike && *age == last_age;
            bits.flag(is_usual);
            if !is_usual {
                bits.number(step.into(), 1);
                bits.flag(is_alike);
                if !is_alike {
                    bits.number(key.part.into(), 2);
                }
                bits.flag(*age != last_age);
                if *age != last_age {
                    bits.number(*age, 2);
                }
            }
            bits.copy(&self.deltas, delta.clone());
            last = *key;
            last_age = *age;
        }
        bits.into_bytes()
    }
}

/// Writes the snapshots for one client, and tracks which version of each record that client holds.
#[derive(Debug, Default)]
pub struct Sender {
    /// The records, in order of key.
    slots: Vec<Slot>,
    /// Acknowledgements wait here for the next snapshot, so that each entry is fetched from memory
    /// only once.
    acknowledgements: Vec<Tick>,
    /// The empty list that all removals share, which spares each an allocation.
    nothing: Words,
}

impl Sender {
    /// Notes that the client has applied the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        // If an acknowledgement is dropped here, its snapshot only counts as lost.
        if self.acknowledgements.len() < KEPT_VERSIONS {
            self.acknowledgements.push(tick);
        }
    }

    /// Adds records to `header`, and returns a snapshot of at most `max_bytes`.
    ///
    /// A record that is not among `offers` is removed from the client. This is quickest if the
    /// offers come in order of key.
    pub fn write<'a>(
        &mut self,
        header: BitWriter,
        tick: Tick,
        offers: impl IntoIterator<Item = Offer<'a>>,
        max_bytes: usize,
    ) -> Vec<u8> {
        self.take_offers(offers);
        let mut changes = self.changes(tick);
        let mut snapshot = changes.encode(header.clone(), true);
        if snapshot.len() > max_bytes {
            changes.keep_most_urgent((max_bytes * 8).saturating_sub(header.bit_count()));
            snapshot = changes.encode(header.clone(), false);
            while snapshot.len() > max_bytes && changes.drop_least_urgent() {
                snapshot = changes.encode(header.clone(), false);
            }
        }
        for change in &changes.list {
            self.slots[change.place].entry.note_sent(tick);
        }
        snapshot
    }

    fn take_offers<'a>(&mut self, offers: impl IntoIterator<Item = Offer<'a>>) {
        let mut next = 0;
        for offer in offers.into_iter().filter(|offer| offer.words.len() <= MAX_WORDS) {
            let is_next = self.slots.get(next).is_some_and(|slot| slot.key == offer.key);
            let place = if is_next { next } else { self.place_for(offer.key) };
            next = place + 1;
            let slot = &mut self.slots[place];
            slot.offered = true;
            if slot.settled_at != address_of(offer.words) {
                slot.settled_at = None;
                slot.entry.current = offer.words.clone();
                slot.entry.priority = offer.priority;
            }
        }
    }

    fn place_for(&mut self, key: Key) -> usize {
        self.slots.binary_search_by_key(&key, |slot| slot.key).unwrap_or_else(|place| {
            let slot = Slot { key, settled_at: None, offered: false, entry: Box::default() };
            self.slots.insert(place, slot);
            place
        })
    }

    /// Collects the records that the client may lack, and forgets those that it knows to be gone.
    fn changes(&mut self, tick: Tick) -> Changes {
        let (mut changes, mut kept) = (Changes::default(), 0);
        self.slots.retain_mut(|Slot { key, settled_at, offered, entry }| {
            if !std::mem::take(offered) {
                entry.current = self.nothing.clone();
                entry.priority = REMOVAL_PRIORITY;
                *settled_at = None;
            }
            if settled_at.is_none() {
                for &acknowledged in &self.acknowledgements {
                    entry.acknowledge(acknowledged);
                }
                if !entry.is_settled() {
                    entry.grow_urgent();
                    changes.add(kept, *key, entry, tick);
                } else if entry.current.is_empty() {
                    return false;
                } else {
                    entry.rest();
                    *settled_at = address_of(&entry.current);
                }
            }
            kept += 1;
            true
        });
        self.acknowledgements.clear();
        changes
    }

    /// The number of versions of records that are held. Tests use it to check that memory does not
    /// grow.
    pub fn held_versions(&self) -> usize {
        self.slots.iter().map(|slot| 1 + slot.entry.sent.len()).sum()
    }
}
