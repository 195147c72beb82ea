//! Counts a sound's samples with the engine's own decoder. Silence packs to almost nothing, and no
//! header can be believed.

use super::{Allowance, DAMAGED};
use std::io::Cursor;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

pub(super) fn vet(bytes: &[u8], allowance: &Allowance) -> Result<(), String> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.to_vec())), Default::default());
    let (hint, options, metadata) = Default::default();
    let mut file = get_probe().format(&hint, source, &options, &metadata).or(Err(DAMAGED))?.format;
    let track = file.tracks().first().ok_or(DAMAGED)?;
    let mut decoder =
        get_codecs().make(&track.codec_params, &Default::default()).or(Err(DAMAGED))?;
    // The engine, too, stops at the first packet that it cannot read.
    while let Ok(samples) = file.next_packet().and_then(|packet| decoder.decode(&packet)) {
        let count = samples.frames() * samples.spec().channels.count();
        allowance.spend((count * size_of::<f32>()) as u64)?;
    }
    Ok(())
}
