//! Ways into the readers of frames that get past their checksums.

use super::channel::Channel;
use super::coder::Coder;
use super::column::Packed;
use super::cursor::Cursor;
use super::frame::Frame;
use super::guide::Guide;
use super::stretch::{Body, Dictionary, Series, Stretch};
use super::tape::Tape;
use crate::bytes::to_cbor;
use ciborium::Value;
use ringer_rules::{NetId, Tick};
use std::sync::Arc;

/// A body that is well formed, with any numbers in it.
fn body_of(bytes: &[u8]) -> Vec<u8> {
    let column = |bytes: &[u8]| Packed {
        order: usize::from(bytes[0] % 5),
        shift: u32::from(bytes[0]).saturating_sub(190),
        differences: bytes
            .iter()
            .map(|&byte| (i64::from(byte as i8) / 64) << (byte % 64 / 60 * 62))
            .collect(),
    };
    let series = bytes.chunks(9).map(|bytes| {
        let columns = bytes.chunks(3).map(|bytes| Some(column(bytes))).collect();
        Series { object: NetId(1), form: 0, rows: 3, columns }
    });
    let guides = bytes.chunks_exact(6).take(2).filter_map(|bytes| {
        Guide::from_numbers(std::array::from_fn(|at| {
            (bytes[at] % if at < 5 { 3 } else { 70 }).into()
        }))
    });
    let model = &mut Default::default();
    let mut coder = Coder::writing(model);
    Body { series: series.collect(), guides: guides.collect() }.code(&mut coder, usize::MAX);
    coder.finish()
}

/// Reads `bytes` as what each kind of frame holds. Nothing may panic.
pub fn decode_anything(bytes: &[u8]) {
    let words = to_cbor(&Dictionary { forms: vec![(Channel::Play, 0.into())], texts: Vec::new() });
    let stretch = |body| to_cbor(&Stretch(0, Tick(0), 9, Value::Bytes(body)));
    for (words, stretch) in [
        (bytes, bytes.to_vec()),
        (&words, stretch(bytes.to_vec())),
        (&words, stretch(body_of(bytes))),
    ] {
        let mut file = Vec::new();
        Frame::Dictionary.write(words, &mut file);
        Frame::Keyframe.write(&stretch, &mut file);
        let _ = Cursor::new(Arc::new(Tape::of(Frame::all_in(&file), false))).seek(9);
    }
}
