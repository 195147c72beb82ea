//! Every sound: a click, a swept body and a tail of filtered noise, in a few variants.

use crate::Output;
use fundsp::prelude32::*;
use ringer_game::{Context, Result};
use ringer_rules::Random;

const SAMPLE_RATE: u32 = 44_100;

struct Recipe {
    name: &'static str,
    variants: u64,
    seconds: f32,
    /// The body's pitch at its start and its end, in hertz.
    sweep: [f32; 2],
    /// From 0 for a pure tone to 1 for a buzz.
    buzz: f32,
    /// The tail's loudness beside the body, and the hertz above which it is cut at its start.
    tail: [f32; 2],
    /// The loudest sample, as a share of full scale.
    peak: f32,
}

#[rustfmt::skip]
const RECIPES: [Recipe; 13] = [
    Recipe { name: "blaster",  variants: 2, seconds: 0.20, sweep: [1500.0, 220.0], buzz: 0.6, tail: [0.35, 5000.0], peak: 0.45 },
    Recipe { name: "shotgun",  variants: 2, seconds: 0.55, sweep: [210.0, 45.0],   buzz: 0.3, tail: [2.2, 4200.0],  peak: 0.75 },
    Recipe { name: "sniper",   variants: 2, seconds: 0.70, sweep: [2600.0, 70.0],  buzz: 0.8, tail: [1.0, 8000.0],  peak: 0.70 },
    Recipe { name: "launcher", variants: 2, seconds: 0.40, sweep: [120.0, 520.0],  buzz: 0.4, tail: [0.7, 1800.0],  peak: 0.60 },
    Recipe { name: "blast",    variants: 2, seconds: 1.10, sweep: [110.0, 30.0],   buzz: 0.2, tail: [3.0, 1900.0],  peak: 0.80 },
    Recipe { name: "step",     variants: 3, seconds: 0.11, sweep: [190.0, 90.0],   buzz: 0.1, tail: [0.9, 2600.0],  peak: 0.25 },
    Recipe { name: "jump",     variants: 1, seconds: 0.18, sweep: [150.0, 340.0],  buzz: 0.3, tail: [0.6, 2200.0],  peak: 0.20 },
    Recipe { name: "land",     variants: 2, seconds: 0.22, sweep: [130.0, 50.0],   buzz: 0.1, tail: [0.8, 1500.0],  peak: 0.40 },
    Recipe { name: "hurt",     variants: 2, seconds: 0.22, sweep: [320.0, 85.0],   buzz: 0.9, tail: [0.6, 1400.0],  peak: 0.45 },
    Recipe { name: "hit",      variants: 1, seconds: 0.08, sweep: [1900.0, 1750.0], buzz: 0.0, tail: [0.05, 6000.0], peak: 0.30 },
    Recipe { name: "kill",     variants: 1, seconds: 0.45, sweep: [880.0, 1320.0], buzz: 0.1, tail: [0.03, 6000.0], peak: 0.40 },
    Recipe { name: "death",    variants: 2, seconds: 0.80, sweep: [620.0, 40.0],   buzz: 0.9, tail: [1.2, 3600.0],  peak: 0.55 },
    Recipe { name: "pickup",   variants: 1, seconds: 0.35, sweep: [420.0, 1250.0], buzz: 0.2, tail: [0.1, 5000.0],  peak: 0.35 },
];

fn render(recipe: &Recipe, variant: u64) -> Vec<i16> {
    let Recipe { seconds, sweep: [from, to], buzz, tail: [tail_gain, cutoff], .. } = *recipe;
    let detune = Random::new(variant, 0).between(0.94, 1.06);
    let fade = move |rate: f32| {
        envelope(move |t| (-rate * t / seconds).exp() * (1.0 - t / seconds).max(0.0))
    };
    let pitch = envelope(move |t| detune * from * (to / from).powf((t / seconds).sqrt()));
    let body = (pitch >> ((sine() * (1.0 - buzz)) & (saw() * buzz))) * fade(3.5);
    let darkening = envelope(move |t| cutoff * (-2.5 * t / seconds).exp());
    let tail = ((noise().seed(variant) | darkening) >> lowpass_q(0.7)) * fade(3.0) * tail_gain;
    let click = (noise().seed(variant + 100) >> highpass_hz(2000.0, 0.7))
        * envelope(|t| (-t * 400.0).exp() * 0.6);
    let mut sound = click + body + tail;
    sound.set_sample_rate(SAMPLE_RATE.into());

    let samples: Vec<f32> =
        (0..(seconds * SAMPLE_RATE as f32) as usize).map(|_| sound.get_mono()).collect();
    let loudest =
        samples.iter().fold(f32::MIN_POSITIVE, |loudest, sample| loudest.max(sample.abs()));
    samples
        .iter()
        .map(|sample| (sample / loudest * recipe.peak * f32::from(i16::MAX)) as i16)
        .collect()
}

fn encode(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(file.into_inner())
}

pub fn write(output: &mut Output) -> Result<()> {
    for recipe in &RECIPES {
        for variant in 1..=recipe.variants {
            let path = format!("sounds/{}-{variant}.wav", recipe.name);
            output.write(
                &path,
                &encode(&render(recipe, variant)).context(|| format!("cannot encode {path}"))?,
            )?;
        }
    }
    Ok(())
}
