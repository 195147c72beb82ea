//! Seeded random streams that give the same values on every platform and in every release.

use rand_core::RngCore;
use rand_pcg::Pcg32;

#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    /// Streams of one seed are independent, so drawing from one never shifts another.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG's first values are alike for neighbouring seeds, which are the ones people type.
        let mut mixer = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream);
        Self(Pcg32::new(mixer.next_u64(), mixer.next_u64()))
    }

    /// A new stream that depends on this one.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64(), self.0.next_u64())
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// An index into `count` things; 0 if there are none.
    pub fn index(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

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
    fn neighbouring_seeds_start_evenly() {
        let heads = (0..1000).filter(|&seed| Random::new(seed, 0).chance(0.5)).count();
        assert!((450..550).contains(&heads), "{heads}");
    }
}
