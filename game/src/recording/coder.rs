//! Adaptive binary arithmetic coding of whole numbers. Most differences in a column are worth less
//! than the bit that zlib must spend on each, which would double the size of a replay.
//!
//! Writing and reading make the same calls: each takes what is to be written, and gives what is read.

use fyrox::fxhash::FxHashMap;

/// Numbers that share one are expected to be alike.
pub(super) type Situation = [u32; 3];

/// Certainty, in the units of a chance.
const CERTAIN: u32 = 1 << 16;
/// A count is halved here, so that the model follows a match as it changes.
const MAX_COUNT: u16 = 512;
/// Far above any real match. It bounds the memory that a file can ask for.
const MAX_DECISIONS: usize = 1 << 22;

/// How often each decision has gone either way since the last keyframe.
#[derive(Debug, Default)]
pub(super) struct Model(FxHashMap<(Situation, u32), [u16; 2]>);

enum Way<'a> {
    Writing(Vec<u8>),
    /// The next four bytes, and those after them.
    Reading(u32, Rest<'a>),
}

/// The fractions that begin with the bytes so far, and agree with the bits so far.
struct Range<'a> {
    way: Way<'a>,
    low: u32,
    high: u32,
}

pub(super) struct Coder<'a> {
    model: &'a mut Model,
    range: Range<'a>,
}

struct Rest<'a> {
    bytes: &'a [u8],
    /// How many have been taken. Zeros follow the last.
    taken: usize,
}

fn shift_in(window: &mut u32, rest: &mut Rest) {
    *window = *window << 8 | rest.bytes.get(rest.taken).map_or(0, |&byte| u32::from(byte));
    rest.taken += 1;
}

impl Range<'_> {
    fn bit(&mut self, chance_of_one: u32, bit: bool) -> bool {
        let share = u64::from(self.high - self.low) * u64::from(chance_of_one) / u64::from(CERTAIN);
        let middle = self.low + share as u32;
        let bit = match self.way {
            Way::Writing(_) => bit,
            Way::Reading(window, _) => window <= middle,
        };
        match bit {
            true => self.high = middle,
            false => self.low = middle + 1,
        }
        while self.low >> 24 == self.high >> 24 {
            match &mut self.way {
                Way::Writing(bytes) => bytes.push((self.low >> 24) as u8),
                Way::Reading(window, rest) => shift_in(window, rest),
            }
            self.low <<= 8;
            self.high = self.high << 8 | 0xff;
        }
        bit
    }
}

impl<'a> Coder<'a> {
    pub fn writing(model: &'a mut Model) -> Self {
        Self { model, range: Range { way: Way::Writing(Vec::new()), low: 0, high: u32::MAX } }
    }

    pub fn reading(model: &'a mut Model, bytes: &'a [u8]) -> Self {
        let (mut window, mut rest) = (0, Rest { bytes, taken: 0 });
        (0..4).for_each(|_| shift_in(&mut window, &mut rest));
        Self { model, range: Range { way: Way::Reading(window, rest), low: 0, high: u32::MAX } }
    }

    /// What has been written.
    pub fn finish(self) -> Vec<u8> {
        let Way::Writing(mut bytes) = self.range.way else { return Vec::new() };
        bytes.push((self.range.low >> 24) as u8 + 1);
        bytes
    }

    /// Whether what is being read is larger than any recording, or than its own bytes can hold.
    pub fn is_overrun(&self) -> bool {
        let Way::Reading(_, rest) = &self.range.way else { return false };
        // The reader's window is three bytes ahead of the writer's last.
        rest.taken > rest.bytes.len() + 3 || self.model.0.len() > MAX_DECISIONS
    }

    fn decision(&mut self, situation: Situation, question: u32, answer: bool) -> bool {
        let counts = self.model.0.entry((situation, question)).or_default();
        let (zeros, ones) = (u32::from(counts[0]), u32::from(counts[1]));
        let answer = self.range.bit(CERTAIN * (2 * ones + 1) / (2 * (zeros + ones) + 2), answer);
        counts[usize::from(answer)] += 1;
        if counts.contains(&MAX_COUNT) {
            *counts = counts.map(|count| count / 2);
        }
        answer
    }

    /// A number as its length in bits, in unary; its sign; and its bits below the highest. The first
    /// `learnt` of those are modelled, and the rest are taken for noise.
    pub fn number(&mut self, situation: Situation, learnt: u32, number: i64) -> i64 {
        let size = number.unsigned_abs();
        let mut length = 0;
        while length < u64::BITS && self.decision(situation, length, size >> length != 0) {
            length += 1;
        }
        if length == 0 {
            return 0;
        }
        let is_negative = self.decision(situation, u64::BITS + length.min(2), number < 0);
        let mut read = 1_u64;
        for (done, place) in (0..).zip((0..length - 1).rev()) {
            let bit = size >> place & 1 != 0;
            let bit = match done < learnt {
                true => self.decision(situation, (read as u32) << 7 | length, bit),
                false => self.range.bit(CERTAIN / 2, bit),
            };
            read = read << 1 | u64::from(bit);
        }
        if is_negative { (read as i64).wrapping_neg() } else { read as i64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    #[test]
    fn numbers_of_every_size_come_back_and_likely_ones_take_less_than_a_bit() {
        let mut random = Random::new(1, 0);
        let mut numbers = vec![i64::MIN, i64::MAX, -1, 0];
        numbers.extend((0..62).map(|bits| (i64::MAX / 7 * 5) >> bits));
        numbers.extend((0..80_000).map(|_| i64::from(random.chance(0.02))));
        let model = &mut Model::default();
        let mut writer = Coder::writing(model);
        numbers.iter().for_each(|&number| assert_eq!(writer.number([0; 3], 8, number), number));
        let bytes = writer.finish();
        assert!(bytes.len() < numbers.len() / 8 / 4, "{}", bytes.len());

        let model = &mut Model::default();
        let mut reader = Coder::reading(model, &bytes);
        assert!(numbers.iter().all(|&number| reader.number([0; 3], 8, 0) == number));
        assert!(!reader.is_overrun());
        (0..100).for_each(|kind| _ = reader.number([1, kind, 0], 8, 0));
        assert!(reader.is_overrun());
    }
}
