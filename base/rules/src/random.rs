//! Seeded random streams that give the same values on every platform and in every release.

use rand_core::RngCore;
use rand_pcg::Pcg32;

/// A seeded stream of random numbers. All chance in a match comes from these, so that a seed fixes
/// the match.
#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    /// Starts stream number `stream` of `seed`. The streams of one seed are independent, so drawing
    /// from one never changes another.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG's first values are alike for neighbouring seeds, which are the ones people type.
        let mut mixer = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream);
        Self(Pcg32::new(mixer.next_u64(), mixer.next_u64()))
    }

    /// Starts a new stream, seeded by the next values of this one.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64(), self.0.next_u64())
    }

    /// Draws a number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Draws a number evenly between `low` and `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Draws a number from a bell curve with a mean of 0 and a deviation of 1. It is a sum of four
    /// even draws, and so lies within 3.5 of the mean.
    #[inline]
    pub fn normal(&mut self) -> f32 {
        // A byte's deviation is 73.9, and that of a sum of four is twice as much.
        let sum: u16 = self.0.next_u32().to_le_bytes().map(u16::from).into_iter().sum();
        (f32::from(sum) - 510.0) / 147.8
    }

    /// Draws a positive number with a median of 1, whose logarithm has the deviation `spread`.
    pub fn log_normal(&mut self, spread: f32) -> f32 {
        libm::expf(spread * self.normal())
    }

    /// Returns `true` with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Draws an index below `count`. Returns 0 if `count` is 0.
    pub fn index(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Draws one of `items`. Returns `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// The generator's own `Debug` hides its state. This shows the next value, so that two streams that
/// have come apart print differently.
impl std::fmt::Debug for Random {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Random").field(&self.0.clone().next_u64()).finish()
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bell_curve_has_its_mean_and_deviation() {
        let mut random = Random::default();
        let draws: Vec<_> = (0..40_000).map(|_| random.normal()).collect();
        let mean = |of: fn(f32) -> f32| draws.iter().map(|&it| of(it)).sum::<f32>() / 40_000.0;
        assert!(mean(|it| it).abs() < 0.02 && (mean(|it| it * it) - 1.0).abs() < 0.02);
    }

    #[test]
    fn neighbouring_seeds_start_evenly() {
        let heads = (0..1000).filter(|&seed| Random::new(seed, 0).chance(0.5)).count();
        assert!((450..550).contains(&heads), "{heads}");
    }
}
