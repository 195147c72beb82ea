//! The last stage of the mix.
//!
//! The engine's own output renders blocks of 46 ms, which is heard as lag, and lets a loud moment
//! clip. So the game renders its contexts itself, in shorter blocks and through a limiter.

use fyrox::scene::sound::SoundEngine;

/// Samples of each channel in a block: 17 ms.
pub(crate) const BLOCK: usize = 768;
/// The loudest sample that leaves the limiter.
const CEILING: f32 = 0.95;
/// What is left of the limiter's hold after one sample; it lets go in about 0.2 s.
const RELEASE: f32 = 0.9999;

#[derive(Clone)]
pub(crate) struct Output {
    engine: SoundEngine,
    block: Vec<(f32, f32)>,
    /// The recent peak.
    level: f32,
}

impl Output {
    pub(super) fn new(engine: SoundEngine) -> Self {
        Self { engine, block: vec![(0.0, 0.0); BLOCK], level: 0.0 }
    }

    /// The next block, as left and right.
    pub fn render(&mut self) -> &[(f32, f32)] {
        self.engine.state().render(&mut self.block);
        for (left, right) in &mut self.block {
            self.level = (self.level * RELEASE).max(left.abs()).max(right.abs());
            let gain = CEILING / self.level.max(CEILING);
            *left *= gain;
            *right *= gain;
        }
        &self.block
    }
}
