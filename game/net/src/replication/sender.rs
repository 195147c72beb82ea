//! What the server knows of one client's copy, and the choice of what to send it next.

use super::{BitWriter, KEPT_VERSIONS, Key, MAX_WORDS, Words};
use ringer_rules::Tick;
use std::collections::VecDeque;
use std::num::NonZeroUsize;

/// Bits guessed for a record's key and baseline when choosing what fits.
const HEADING_GUESS: usize = 20;
/// Weighs a record whose current value is already on its way.
const REPEAT_WEIGHT: f32 = 0.1;
/// A removal is cheap, and until it arrives the client shows something that is not there.
const REMOVAL_PRIORITY: f32 = 100.0;

/// A record that the client should have now.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'a> {
    pub key: Key,
    pub words: &'a Words,
    /// Adds up for as long as the record waits, so a low one is sent late but not never.
    pub priority: f32,
}

#[derive(Debug, Default)]
struct Entry {
    current: Words,
    acknowledged: Option<(Tick, Words)>,
    /// Versions sent since then, any of which the client may hold.
    sent: VecDeque<(Tick, Words)>,
    urgency: f32,
    priority: f32,
}

impl Entry {
    fn is_settled(&self) -> bool {
        let known = self.acknowledged.as_ref().map(|(_, words)| words);
        let arrived = known.map_or(self.current.is_empty() && self.sent.is_empty(), |known| {
            *known == self.current
        });
        arrived && self.sent.iter().all(|(_, words)| *words == self.current)
    }

    /// The age in ticks of the version to code against, and that version; 0 for none.
    fn baseline(&self, tick: Tick) -> (u32, &[i32]) {
        match &self.acknowledged {
            Some((then, words)) if !words.is_empty() && !self.current.is_empty() => {
                (tick.since(*then) as u32, words)
            }
            _ => (0, &[]),
        }
    }

    fn grow_urgent(&mut self) {
        let repeat = self.sent.back().is_some_and(|(_, words)| *words == self.current);
        self.urgency += self.priority * if repeat { REPEAT_WEIGHT } else { 1.0 };
    }

    fn note_sent(&mut self, tick: Tick) {
        if self.current.is_empty() {
            // The client forgets every version of a removed record.
            self.acknowledged = None;
            self.sent.retain(|(_, words)| words.is_empty());
        }
        if self.sent.len() + 1 >= KEPT_VERSIONS {
            self.acknowledged = None;
            self.sent.pop_front();
        }
        self.sent.push_back((tick, self.current.clone()));
        self.urgency = 0.0;
    }
}

/// Most records never change. They are only glanced at, so slots are small and lie together.
#[derive(Debug)]
struct Slot {
    key: Key,
    /// Where the words are that the client is known to hold, and which `entry` keeps alive. None
    /// while there is something to send or to hear of.
    settled_at: Option<NonZeroUsize>,
    offered: bool,
    entry: Box<Entry>,
}

fn address_of(words: &Words) -> Option<NonZeroUsize> {
    NonZeroUsize::new(words.as_ptr().addr())
}

#[derive(Debug, Default)]
pub struct Sender {
    /// In order of key.
    slots: Vec<Slot>,
}

impl Sender {
    /// The client has applied the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        for Slot { entry, .. } in self.slots.iter_mut().filter(|slot| slot.settled_at.is_none()) {
            if let Some(index) = entry.sent.iter().position(|(sent, _)| *sent == tick) {
                entry.acknowledged = entry.sent.drain(..=index).next_back();
            }
        }
    }

    /// Finishes a snapshot, to at most `max_bytes`. Records that are not offered are removed.
    /// Offers are quickest in order of key.
    pub fn write<'a>(
        &mut self,
        header: BitWriter,
        tick: Tick,
        offers: impl IntoIterator<Item = Offer<'a>>,
        max_bytes: usize,
    ) -> Vec<u8> {
        self.take_offers(offers);
        let mut chosen = self.unsettled();
        let mut snapshot = self.encode(header.clone(), tick, &chosen, true);
        if snapshot.len() > max_bytes {
            let room = (max_bytes * 8).saturating_sub(header.bit_count());
            self.keep_most_urgent(&mut chosen, tick, room);
            snapshot = self.encode(header.clone(), tick, &chosen, false);
            while snapshot.len() > max_bytes && chosen.pop().is_some() {
                snapshot = self.encode(header.clone(), tick, &chosen, false);
            }
        }
        chosen.into_iter().for_each(|place| self.slots[place].entry.note_sent(tick));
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
                (slot.entry.current, slot.entry.priority) = (offer.words.clone(), offer.priority);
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

    /// The places of the records that the client may lack. Those that it knows to be gone are dropped.
    fn unsettled(&mut self) -> Vec<usize> {
        let (mut places, mut kept) = (Vec::new(), 0);
        self.slots.retain_mut(|Slot { settled_at, offered, entry, .. }| {
            if !std::mem::take(offered) {
                (entry.current, entry.priority) = (Words::default(), REMOVAL_PRIORITY);
                *settled_at = None;
            }
            if settled_at.is_none() {
                if !entry.is_settled() {
                    entry.grow_urgent();
                    places.push(kept);
                } else if entry.current.is_empty() {
                    return false;
                } else if entry.sent.is_empty() {
                    *settled_at = address_of(&entry.current);
                }
            }
            kept += 1;
            true
        });
        places
    }

    fn keep_most_urgent(&self, places: &mut Vec<usize>, tick: Tick, mut room: usize) {
        let entry = |place: &usize| &self.slots[*place].entry;
        places.sort_by(|a, b| entry(b).urgency.total_cmp(&entry(a).urgency));
        places.retain(|place| {
            let (entry, mut trial) = (entry(place), BitWriter::default());
            trial.delta(&entry.current, entry.baseline(tick).1);
            let left = room.checked_sub(trial.bit_count() + HEADING_GUESS);
            room = left.unwrap_or(room);
            left.is_some()
        });
    }

    fn encode(&self, mut bits: BitWriter, tick: Tick, places: &[usize], complete: bool) -> Vec<u8> {
        let mut places = places.to_vec();
        places.sort_unstable();
        bits.flag(complete);
        bits.number(places.len() as u32, 3);
        let (mut last_object, mut last_age) = (0, 0);
        for Slot { key, entry, .. } in places.into_iter().map(|place| &self.slots[place]) {
            let (age, baseline) = entry.baseline(tick);
            bits.number((key.object.0 - last_object).into(), 1);
            bits.number(key.part.into(), 2);
            bits.flag(age != last_age);
            if age != last_age {
                bits.number(age, 2);
            }
            bits.delta(&entry.current, baseline);
            (last_object, last_age) = (key.object.0, age);
        }
        bits.into_bytes()
    }

    /// How many versions of records are held, to show that memory stays flat.
    pub fn held_versions(&self) -> usize {
        self.slots.iter().map(|slot| 1 + slot.entry.sent.len()).sum()
    }
}
