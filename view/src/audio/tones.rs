//! A test signal with one tone on the left and another on the right, and the check for it.

use super::output::Output;
use fyrox::scene::sound::{SAMPLE_RATE, SoundBufferResource, SoundEngine, Status};
use fyrox_sound::buffer::{DataSource, SoundBufferResourceExtension};
use fyrox_sound::context::SoundContext;
use fyrox_sound::source::SoundSourceBuilder;
use std::f64::consts::TAU;

/// The pitches in hertz. No block or buffer holds a whole number of their waves, so the loss of one
/// shows.
pub const PITCHES: [f64; 2] = [443.0, 1009.0];
const AMPLITUDE: f64 = 0.4;

fn phase(pitch: f64, index: usize, rate: u32) -> f64 {
    TAU * pitch * index as f64 / f64::from(rate)
}

pub fn output() -> Output {
    let frame = |index| PITCHES.map(|pitch| AMPLITUDE * phase(pitch, index, SAMPLE_RATE).sin());
    let samples = (0..5 * SAMPLE_RATE as usize).flat_map(frame).map(|it| it as f32).collect();
    let clip = DataSource::Raw { sample_rate: SAMPLE_RATE as usize, channel_count: 2, samples };
    let source = SoundSourceBuilder::new()
        .with_buffer(SoundBufferResource::new_generic(clip).unwrap())
        .with_looping(true)
        .with_spatial_blend_factor(0.0)
        .with_status(Status::Playing);
    let (engine, context) = (SoundEngine::without_device(), SoundContext::new());
    context.state().add_source(source.build().unwrap());
    engine.state().add_context(context);
    Output::new(engine)
}

/// Whether every sample lies on one sine wave of this pitch and of the signal's loudness. A single
/// sample that is lost, repeated or silent fails, and so does any of the other side's tone.
pub fn is_pure(samples: &[f32], pitch: f64, rate: u32) -> bool {
    let waves =
        || samples.iter().enumerate().map(|(i, &it)| (f64::from(it), phase(pitch, i, rate)));
    let part = |wave: fn(f64) -> f64| {
        waves().map(|(sample, at)| sample * wave(at)).sum::<f64>() * 2.0 / samples.len() as f64
    };
    let (sine, cosine) = (part(f64::sin), part(f64::cos));
    (sine.hypot(cosine) - AMPLITUDE).abs() < 0.01
        && waves().all(|(sample, at)| (sample - sine * at.sin() - cosine * at.cos()).abs() < 0.002)
}

#[test]
fn the_check_notices_one_sample_that_is_lost_or_silent() {
    let (pitch, rate) = (PITCHES[0], SAMPLE_RATE);
    let wave = |index| (AMPLITUDE * phase(pitch, index, rate).cos()) as f32;
    let whole: Vec<_> = (0..rate as usize).map(wave).collect();
    let (mut shorter, mut holed) = (whole.clone(), whole.clone());
    shorter.remove(9000);
    holed[9000] = 0.0;
    let silent = vec![0.0; whole.len()];
    let verdicts = [whole, shorter, holed, silent].map(|heard| is_pure(&heard, pitch, rate));
    assert_eq!(verdicts, [true, false, false, false]);
}
