//! The last stage of the mix, and the sound device.
//!
//! The engine's own output renders blocks of 46 ms, which is heard as lag, and lets a loud moment
//! clip. So the game renders its contexts itself, in shorter blocks and through a limiter.

use fyrox::core::log::Log;
use fyrox::scene::sound::{SAMPLE_RATE, SoundEngine};
use tinyaudio::{OutputDevice, OutputDeviceParameters, run_output_device};

/// Samples of each channel in a block: 17 ms.
pub(in crate::window) const BLOCK: usize = 768;
/// The loudest sample that leaves the limiter.
const CEILING: f32 = 0.95;
/// What is left of the limiter's hold after one sample; it lets go in about 0.2 s.
const RELEASE: f32 = 0.9999;

pub(in crate::window) struct Output {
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
            (*left, *right) = (*left * gain, *right * gain);
        }
        &self.block
    }

    /// Plays until the device is dropped. Without one, the game is silent.
    pub fn play(mut self) -> Option<OutputDevice> {
        let parameters = OutputDeviceParameters {
            sample_rate: SAMPLE_RATE as usize,
            channels_count: 2,
            channel_sample_count: BLOCK,
        };
        let fill = move |samples: &mut [f32]| {
            for (pair, &(left, right)) in samples.as_chunks_mut().0.iter_mut().zip(self.render()) {
                *pair = [left, right];
            }
        };
        run_output_device(parameters, fill)
            .map_err(|error| Log::warn(format!("there is no sound device: {error}")))
            .ok()
    }
}
