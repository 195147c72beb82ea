//! Coding a record against where its last two versions say that it is heading. A runner's place then
//! takes about two bits an axis.

use super::bits::{unzigzag, zigzag};
use super::{BitReader, BitWriter};

/// A word that begins to move mostly does so by a small step.
const START_ORDER: u32 = 1;

/// The version that a record is coded against. Both ends must have the same.
#[derive(Clone, Copy, Default)]
pub(super) struct Baseline<'a> {
    pub words: &'a [i32],
    /// The ticks since then. It is 0 if there is no such version.
    pub age: u32,
    /// The version that this one was coded against in its turn.
    pub earlier: &'a [i32],
    /// The ticks between the two.
    pub span: u32,
}

impl Baseline<'_> {
    /// A trend says little of a time that is much longer than it was seen for.
    fn has_trend(&self) -> bool {
        let is_recent = (1..=self.span.saturating_mul(2).saturating_add(2)).contains(&self.age);
        self.span != 0 && is_recent && self.earlier.len() == self.words.len()
    }

    /// For each word: its value, and if it is moving, where it should be by now and the order of the
    /// code for the miss.
    fn forecasts(&self) -> impl Iterator<Item = (i32, Option<(i32, u32)>)> {
        // This is in 256ths, since a division for each word would take longer than all the rest.
        let stretch = (i64::from(self.age) << 8) / i64::from(self.span);
        let doubt = u64::from(self.age) - 1;
        self.words.iter().zip(self.earlier).map(move |(&word, &earlier)| {
            let forecast = (word != earlier).then(|| {
                let step = (i64::from(word.wrapping_sub(earlier)) * stretch + 128) >> 8;
                let order = (step.unsigned_abs() / 8 + doubt).max(1).ilog2().min(16);
                (word.wrapping_add(step as i32), order)
            });
            (word, forecast)
        })
    }

    pub fn write(&self, words: &[i32], bits: &mut BitWriter) {
        if !self.has_trend() {
            return bits.delta(words, self.words);
        }
        let is_alike = words.len() == self.words.len();
        let mut triples = words.iter().zip(self.words).zip(self.earlier);
        let has_starter = triples.any(|((word, last), earlier)| last == earlier && word != last);
        bits.flag(is_alike && !has_starter);
        if !is_alike || has_starter {
            bits.flag(is_alike);
        }
        if !is_alike {
            return bits.delta(words, self.words);
        }
        for (&word, (last, forecast)) in words.iter().zip(self.forecasts()) {
            if let Some((expected, order)) = forecast {
                bits.number(zigzag(word.wrapping_sub(expected)), order);
            } else if has_starter {
                bits.flag(word != last);
                if word != last {
                    bits.number(zigzag(word.wrapping_sub(last)) - 1, START_ORDER);
                }
            }
        }
    }

    pub fn read(&self, bits: &mut BitReader) -> Option<Vec<i32>> {
        if !self.has_trend() {
            return bits.delta(self.words);
        }
        let has_starter = !bits.flag()?;
        if has_starter && !bits.flag()? {
            return bits.delta(self.words);
        }
        let word = |(last, forecast): (i32, Option<(i32, u32)>)| match forecast {
            Some((expected, order)) => Some(expected.wrapping_add(unzigzag(bits.number(order)?))),
            None if has_starter && bits.flag()? => {
                Some(last.wrapping_add(unzigzag(bits.number(START_ORDER)?.checked_add(1)?)))
            }
            None => Some(last),
        };
        self.forecasts().map(word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    fn bits_of(words: &[i32], baseline: Baseline) -> usize {
        let mut bits = BitWriter::default();
        baseline.write(words, &mut bits);
        let (count, bytes) = (bits.bit_count(), bits.into_bytes());
        assert_eq!(baseline.read(&mut BitReader::new(&bytes)).as_deref(), Some(words));
        count
    }

    #[test]
    fn steady_motion_takes_a_bit_for_each_word_that_moves() {
        let (earlier, words) = (&[100, 7, -50, 1], &[106, 7, -53, 1]);
        assert_eq!(bits_of(&[112, 7, -56, 1], Baseline { words, age: 1, earlier, span: 1 }), 3);
        assert_eq!(bits_of(&[108, 7, -54, 1], Baseline { words, age: 1, earlier, span: 3 }), 3);
    }

    #[test]
    fn any_words_come_back_whatever_their_trend() {
        let mut random = Random::new(1, 0);
        for _ in 0..20_000 {
            let [words, last, earlier] = [(); 3].map(|()| {
                let length = if random.chance(0.9) { 3 } else { random.index(5) };
                let words = (0..length).map(|_| [0, 0, 1, -9, i32::MIN, i32::MAX][random.index(6)]);
                Vec::from_iter(words)
            });
            let [age, span] = [(); 2].map(|()| [0, 1, 2, 13, u32::MAX][random.index(5)]);
            bits_of(&words, Baseline { words: &last, age, earlier: &earlier, span });
        }
    }
}
