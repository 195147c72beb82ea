//! Turns each recipe's layers into WAV files, in a few variants.

mod recipes;

use crate::Output;
use fundsp::prelude32::*;
use ringer_game::{Context, Result};
use ringer_rules::Random;

const SAMPLE_RATE: u32 = 44_100;
/// Seconds by which the end of a loop is blended into its start.
const LOOP_OVERLAP: f32 = 0.25;
/// The partials of a struck plate, as multiples of its lowest.
const PLATE_MODES: [f32; 4] = [1.0, 1.59, 2.76, 4.07];

/// What a layer is made of. For noise, the layer's pitch is the filter's.
#[derive(Clone, Copy)]
enum Voice {
    Sine,
    Saw,
    /// A square wave with its edge taken off, for notes.
    Reed,
    Metal,
    Rumble,
    Band,
    Hiss,
}

#[derive(Clone, Copy)]
enum Envelope {
    /// Starts at once and dies away.
    Struck,
    /// Rises and falls.
    Swell,
    /// Keeps on, and wavers in loudness and pitch this many times a second.
    Steady(f32),
}

/// A voice, its envelope, its start and length in seconds, its first and last hertz, and its gain.
#[derive(Clone, Copy)]
struct Layer(Voice, Envelope, [f32; 2], [f32; 2], f32);

struct Recipe {
    name: &'static str,
    variants: u64,
    /// The loudest sample, as a share of full scale.
    peak: f32,
    /// How hard the sum is driven into saturation, which makes it denser.
    drive: f32,
    /// A recipe that starts with a steady layer is a loop.
    layers: &'static [Layer],
}

impl Voice {
    /// A unit that takes hertz and gives a sample.
    fn unit(self, seed: u64) -> Box<dyn AudioUnit> {
        let source = || noise().seed(seed) | pass();
        let mode = |index: usize| mul(PLATE_MODES[index]) >> (sine() * (0.6 / (index + 1) as f32));
        match self {
            Self::Sine => Box::new(sine().phase(0.0)),
            Self::Saw => Box::new(saw() >> lowpass_hz(6000.0, 0.7)),
            Self::Reed => Box::new(square() >> lowpass_hz(2400.0, 0.7)),
            Self::Metal => Box::new(mode(0) & mode(1) & mode(2) & mode(3)),
            Self::Rumble => Box::new(source() >> lowpass_q(0.8)),
            Self::Band => Box::new(source() >> bandpass_q(2.5)),
            Self::Hiss => Box::new(source() >> highpass_q(0.7)),
        }
    }
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

fn normalise(samples: &mut [f32], peak: f32) {
    let loudest = samples.iter().fold(f32::MIN_POSITIVE, |most, sample| most.max(sample.abs()));
    samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
}

fn render_layer(layer: Layer, seed: u64, detune: f32) -> Vec<f32> {
    let Layer(voice, envelope, [_, seconds], [from, to], gain) = layer;
    let mut unit = voice.unit(seed);
    unit.set_sample_rate(SAMPLE_RATE.into());
    let sample = |index: usize| {
        let time = index as f32 / SAMPLE_RATE as f32;
        let age = time / seconds;
        let (loudness, glide) = match envelope {
            Envelope::Struck => {
                ((time / 0.001).min(1.0) * (-4.0 * age).exp() * (1.0 - age), age.powf(0.4))
            }
            Envelope::Swell => ((age.sqrt() * std::f32::consts::PI).sin().powi(2), age),
            Envelope::Steady(rate) => {
                let waver = 0.5 + 0.5 * (time * rate * std::f32::consts::TAU).sin();
                (0.65 + 0.35 * waver, waver)
            }
        };
        unit.filter_mono(detune * from * (to / from).powf(glide)) * loudness
    };
    let mut samples: Vec<f32> = (0..samples_in(seconds)).map(sample).collect();
    normalise(&mut samples, gain);
    samples
}

fn render(recipe: &Recipe, variant: u64) -> Vec<f32> {
    let mut random = Random::new(variant, 0);
    let mut mix = Vec::new();
    for (number, &layer) in (0..).zip(recipe.layers) {
        // A sound with one variant is a signal or a tune, and stays in tune.
        let detune = if recipe.variants > 1 { random.between(0.92, 1.08) } else { 1.0 };
        let (start, samples) =
            (samples_in(layer.2[0]), render_layer(layer, variant * 100 + number, detune));
        mix.resize(Ord::max(mix.len(), start + samples.len()), 0.0);
        mix[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    if let Envelope::Steady(_) = recipe.layers[0].1 {
        let tail = mix.split_off(mix.len() - samples_in(LOOP_OVERLAP));
        for (index, (head, last)) in mix.iter_mut().zip(&tail).enumerate() {
            let share = index as f32 / tail.len() as f32;
            *head = *head * share.sqrt() + last * (1.0 - share).sqrt();
        }
    }
    normalise(&mut mix, recipe.drive);
    mix.iter_mut().for_each(|sample| *sample = sample.tanh());
    normalise(&mut mix, recipe.peak);
    mix
}

fn encode(samples: &[f32]) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in samples {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

pub fn write(output: &mut Output) -> Result<()> {
    for recipe in recipes::RECIPES {
        for variant in 1..=recipe.variants {
            let path = format!("sounds/{}-{variant}.wav", recipe.name);
            let wave = encode(&render(recipe, variant));
            output.write(&path, &wave.context(|| format!("cannot encode {path}"))?)?;
        }
    }
    Ok(())
}
