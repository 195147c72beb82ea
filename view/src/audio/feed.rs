//! Turns the mix into the samples that one device asks for, at its rate and on its channels.

use super::output::{BLOCK, Output};
use cpal::{FromSample, Sample};
use fyrox::scene::sound::SAMPLE_RATE;
use rubato::{FastFixedIn, PolynomialDegree, Resampler, ResamplerConstructionError};
use std::ops::Range;

pub(super) struct Feed {
    output: Output,
    channels: usize,
    /// Windows accepts only the device's own rate, which is seldom the engine's.
    resampler: FastFixedIn<f32>,
    /// Left and right of the latest block, before and after resampling.
    mixed: Vec<Vec<f32>>,
    resampled: Vec<Vec<f32>>,
    /// The part of `resampled` that the device has not had yet.
    unplayed: Range<usize>,
}

impl Feed {
    pub fn new(
        output: Output,
        rate: u32,
        channels: u16,
    ) -> Result<Self, ResamplerConstructionError> {
        let ratio = f64::from(rate) / f64::from(SAMPLE_RATE);
        let resampler = FastFixedIn::new(ratio, 1.0, PolynomialDegree::Septic, BLOCK, 2)?;
        Ok(Self {
            output,
            channels: channels.into(),
            mixed: resampler.input_buffer_allocate(true),
            resampled: resampler.output_buffer_allocate(true),
            resampler,
            unplayed: 0..0,
        })
    }

    /// Fills a buffer of interleaved samples, of any length.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, samples: &mut [T]) {
        samples.fill(T::EQUILIBRIUM);
        for frame in samples.chunks_exact_mut(self.channels) {
            let Some(index) = self.unplayed.next().or_else(|| self.next_block()) else { return };
            let (left, right) = (self.resampled[0][index], self.resampled[1][index]);
            if let [first, second, ..] = frame {
                // Every layout of speakers starts with front left and front right.
                *first = T::from_sample(left);
                *second = T::from_sample(right);
            } else {
                frame[0] = T::from_sample((left + right) / 2.0);
            }
        }
    }

    /// Renders a block, and gives the index of its first frame.
    fn next_block(&mut self) -> Option<usize> {
        for (index, &(left, right)) in self.output.render().iter().enumerate() {
            self.mixed[0][index] = left;
            self.mixed[1][index] = right;
        }
        let lengths = self.resampler.process_into_buffer(&self.mixed, &mut self.resampled, None);
        self.unplayed = 0..lengths.ok()?.1;
        self.unplayed.next()
    }
}

#[cfg(test)]
mod tests {
    use super::super::tones::{self, PITCHES};
    use super::*;

    /// A second of sound, asked for in buffers of uneven lengths, without the start's fading in.
    fn record<T: Sample + FromSample<f32>>(rate: u32, channels: u16) -> Vec<T> {
        let mut feed = Feed::new(tones::output(), rate, channels).unwrap();
        let (mut samples, channels) = (Vec::new(), usize::from(channels));
        for frames in [1, 480, 441, 0, 2000, 97].into_iter().cycle() {
            let start = samples.len();
            if start > rate as usize * channels {
                break;
            }
            samples.resize(start + frames * channels, T::from_sample(0.9));
            feed.fill(&mut samples[start..]);
        }
        samples.split_off(rate as usize / 10 * channels)
    }

    #[test]
    fn any_rate_and_layout_gets_each_tone_whole_on_its_own_side() {
        for (rate, channels) in [(44_100, 2), (48_000, 2), (16_000, 2), (192_000, 2), (48_000, 6)] {
            let samples = record::<f32>(rate, channels);
            let channel = |index| samples.iter().skip(index).step_by(channels.into()).copied();
            for (side, pitch) in PITCHES.into_iter().enumerate() {
                let heard: Vec<_> = channel(side).collect();
                assert!(tones::is_pure(&heard, pitch, rate), "side {side} at {rate} Hz");
                assert!(!tones::is_pure(&heard, PITCHES[1 - side], rate));
            }
            assert!((2..channels.into()).flat_map(channel).all(|sample| sample == 0.0));
        }
    }

    #[test]
    fn one_speaker_gets_both_sides_and_whole_numbers_get_the_same_sound() {
        let (stereo, mono) = (record::<f32>(48_000, 2), record::<u16>(48_000, 1));
        assert_eq!(stereo.len(), 2 * mono.len());
        for (pair, single) in stereo.chunks(2).zip(mono) {
            assert!(((pair[0] + pair[1]) / 2.0 - single.to_sample::<f32>()).abs() < 1e-4);
        }
    }
}
