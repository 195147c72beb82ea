//! The records that one snapshot may carry, and the choice among them when not all fit.

use super::trend::Baseline;
use super::{BitWriter, Key};
use std::ops::Range;

/// A record's key and baseline are assumed to take this many bits when choosing what fits.
const HEADING_GUESS: usize = 12;

/// A record that the client may lack.
pub(super) struct Change<'a> {
    /// The index of the record's slot.
    pub place: usize,
    pub key: Key,
    pub words: &'a [i32],
    urgency: f32,
    baseline_age: u32,
    /// Where its difference from the baseline lies in [`Changes::deltas`].
    delta: Range<usize>,
}

/// What a snapshot may carry, in order of key. Each is coded once, however often it is tried.
pub(super) struct Changes<'a> {
    pub list: Vec<Change<'a>>,
    deltas: BitWriter,
}

impl<'a> Changes<'a> {
    pub fn with_capacity(count: usize) -> Self {
        let mut deltas = BitWriter::default();
        deltas.reserve(count * 64);
        Self { list: Vec::with_capacity(count), deltas }
    }

    pub fn add(
        &mut self,
        place: usize,
        key: Key,
        words: &'a [i32],
        baseline: Baseline,
        urgency: f32,
    ) {
        let start = self.deltas.bit_count();
        baseline.write(words, &mut self.deltas);
        let delta = start..self.deltas.bit_count();
        self.list.push(Change { place, key, words, urgency, baseline_age: baseline.age, delta });
    }

    /// Adds to `header` the changes that fit in `max_bytes`, and drops the others.
    pub fn pack(&mut self, header: &BitWriter, max_bytes: usize) -> Vec<u8> {
        let room = (max_bytes * 8).saturating_sub(header.bit_count());
        if self.list.is_empty() || self.deltas.bit_count() <= room {
            let whole = self.encode(header.clone(), true);
            if whole.len() <= max_bytes || self.list.is_empty() {
                return whole;
            }
        }
        self.keep_most_urgent(room);
        let mut snapshot = self.encode(header.clone(), false);
        while snapshot.len() > max_bytes && self.drop_least_urgent() {
            snapshot = self.encode(header.clone(), false);
        }
        snapshot
    }

    /// Keeps the most urgent changes that are likely to fit in `room` bits.
    fn keep_most_urgent(&mut self, mut room: usize) {
        // An urgency is never negative, so its bits are in its order. Whole numbers sort quickest.
        let rank = |(at, it): (u64, &Change)| u64::from(!it.urgency.to_bits()) << 32 | at;
        let mut ranks = Vec::from_iter((0..).zip(&self.list).map(rank));
        ranks.sort_unstable();
        let mut fits = vec![false; ranks.len()];
        for at in ranks.into_iter().map(|rank| rank as u32 as usize) {
            let left = room.checked_sub(self.list[at].delta.len() + HEADING_GUESS);
            room = left.unwrap_or(room);
            fits[at] = left.is_some();
        }
        let mut fits = fits.into_iter();
        self.list.retain(|_| fits.next() == Some(true));
    }

    /// Drops the least urgent change. Returns `false` if the list was already empty.
    fn drop_least_urgent(&mut self) -> bool {
        let urgency = |index: &usize| self.list[*index].urgency;
        let least = (0..self.list.len()).min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        least.map(|index| self.list.remove(index)).is_some()
    }

    fn encode(&self, mut bits: BitWriter, complete: bool) -> Vec<u8> {
        bits.reserve(self.deltas.bit_count() + self.list.len() * HEADING_GUESS);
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
