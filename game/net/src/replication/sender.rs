//! What the server knows of one client's copy, and the choice of what to send it next.

use super::{BitWriter, KEPT_VERSIONS, Key, MAX_WORDS, Words};
use ringer_rules::Tick;
use std::collections::{BTreeMap, VecDeque};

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
    offered: bool,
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

#[derive(Debug, Default)]
pub struct Sender {
    entries: BTreeMap<Key, Entry>,
}

impl Sender {
    /// The client has applied the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        for entry in self.entries.values_mut() {
            if let Some(index) = entry.sent.iter().position(|(sent, _)| *sent == tick) {
                entry.acknowledged = entry.sent.drain(..=index).next_back();
            }
        }
    }

    /// Finishes a snapshot, to at most `max_bytes`. Records that are not offered are removed.
    pub fn write<'a>(
        &mut self,
        header: BitWriter,
        tick: Tick,
        offers: impl IntoIterator<Item = Offer<'a>>,
        max_bytes: usize,
    ) -> Vec<u8> {
        for offer in offers.into_iter().filter(|offer| offer.words.len() <= MAX_WORDS) {
            let entry = self.entries.entry(offer.key).or_default();
            if !Words::ptr_eq(&entry.current, offer.words) {
                entry.current = offer.words.clone();
            }
            (entry.priority, entry.offered) = (offer.priority, true);
        }
        let mut chosen = Vec::new();
        self.entries.retain(|key, entry| {
            if !std::mem::take(&mut entry.offered) {
                (entry.current, entry.priority) = (Words::default(), REMOVAL_PRIORITY);
            }
            if entry.is_settled() {
                return !entry.current.is_empty();
            }
            let repeat = entry.sent.back().is_some_and(|(_, words)| *words == entry.current);
            entry.urgency += entry.priority * if repeat { REPEAT_WEIGHT } else { 1.0 };
            chosen.push(*key);
            true
        });

        let mut snapshot = self.encode(header.clone(), tick, &chosen, true);
        if snapshot.len() > max_bytes {
            self.keep_most_urgent(
                &mut chosen,
                tick,
                (max_bytes * 8).saturating_sub(header.bit_count()),
            );
            snapshot = self.encode(header.clone(), tick, &chosen, false);
            while snapshot.len() > max_bytes && chosen.pop().is_some() {
                snapshot = self.encode(header.clone(), tick, &chosen, false);
            }
        }
        for key in chosen {
            self.entries.entry(key).and_modify(|entry| entry.note_sent(tick));
        }
        snapshot
    }

    fn keep_most_urgent(&self, keys: &mut Vec<Key>, tick: Tick, mut room: usize) {
        keys.sort_by(|a, b| self.entries[b].urgency.total_cmp(&self.entries[a].urgency));
        keys.retain(|key| {
            let (entry, mut trial) = (&self.entries[key], BitWriter::default());
            trial.delta(&entry.current, entry.baseline(tick).1);
            let left = room.checked_sub(trial.bit_count() + HEADING_GUESS);
            room = left.unwrap_or(room);
            left.is_some()
        });
    }

    fn encode(&self, mut bits: BitWriter, tick: Tick, keys: &[Key], complete: bool) -> Vec<u8> {
        let mut keys = keys.to_vec();
        keys.sort_unstable();
        bits.flag(complete);
        bits.number(keys.len() as u32, 3);
        let (mut last_object, mut last_age) = (0, 0);
        for key in keys {
            let entry = &self.entries[&key];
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
        self.entries.values().map(|entry| 1 + entry.sent.len()).sum()
    }
}
