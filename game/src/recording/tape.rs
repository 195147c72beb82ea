//! A file's ticks, still packed, and what is needed to find and unpack any of them.

use super::channel::{Channel, Key};
use super::coder::Coder;
use super::column;
use super::datum::{Datum, each_leaf, is_blank_number};
use super::frame::Frame;
use super::guide::Table;
use super::stretch::{Body, Dictionary, Memory, STRETCH_TICKS, Stretch};
use crate::bytes::{from_cbor, to_cbor};
use ciborium::Value;
use ringer_rules::{NetId, Tick};
use std::sync::Arc;

/// These bound the memory that a file can ask for. A second of 64 players takes about a megabyte.
const MAX_DICTIONARY_BYTES: usize = 32 << 20;
const MAX_STRETCH_BYTES: usize = 32 << 20;
const MAX_NUMBERS_SINCE_KEYFRAME: usize = 4 << 20;
/// What a value is taken to cost besides its shape and its texts.
const BYTES_PER_VALUE: usize = 32;

#[derive(Debug)]
struct Form {
    channel: Channel,
    shape: Arc<Value>,
    numbers: usize,
    texts: usize,
    bytes: usize,
}

impl Form {
    fn new((channel, mut shape): (Channel, Value)) -> Self {
        let (mut numbers, mut texts) = (0, 0);
        each_leaf(&mut shape, &mut |leaf| {
            numbers += usize::from(is_blank_number(leaf));
            texts += usize::from(leaf.is_text());
        });
        let bytes = BYTES_PER_VALUE + to_cbor(&(&channel, &shape)).len();
        Self { channel, shape: Arc::new(shape), numbers, texts, bytes }
    }
}

/// What a stretch says of one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    pub states: Vec<(Key, Datum)>,
    /// Each with its place among them.
    pub events: Vec<(i64, Key, Datum)>,
}

/// A stretch that has been unpacked.
#[derive(Debug)]
pub(super) struct Unpacked {
    pub position: u32,
    pub tick: Tick,
    pub ticks: Vec<Changes>,
}

/// The ticks of a replay, still packed.
#[derive(Debug, Default)]
pub struct Tape {
    forms: Vec<Form>,
    texts: Vec<Arc<str>>,
    pub(super) stretches: Vec<(Frame, Vec<u8>)>,
    /// The position of each keyframe, and its place among the stretches.
    keyframes: Vec<(u32, usize)>,
    length: u32,
}

fn stretch_in(packed: &[u8]) -> Option<Stretch> {
    from_cbor(&Frame::unpack(packed)?).filter(|&Stretch(_, _, length, _)| length <= STRETCH_TICKS)
}

impl Tape {
    /// `is_cut` allows for a last frame that a power cut has left half written.
    pub fn of<'a>(frames: impl Iterator<Item = (Frame, &'a [u8])>, is_cut: bool) -> Self {
        let (mut tape, mut room) = (Self::default(), Some(MAX_DICTIONARY_BYTES));
        for (frame, packed) in frames {
            match frame {
                // After one that is damaged, the rest would be numbered wrongly.
                Frame::Dictionary => room = room.and_then(|room| tape.add_words(packed, room)),
                Frame::Keyframe | Frame::Ticks | Frame::Inputs => {
                    tape.stretches.push((frame, packed.to_vec()))
                }
                _ => {}
            }
        }
        tape.stretches.pop_if(|(_, packed)| is_cut && stretch_in(packed).is_none());

        let keyframes = tape.stretches.iter().zip(0..).filter(|(it, _)| it.0 == Frame::Keyframe);
        tape.keyframes = keyframes
            .filter_map(|((_, packed), place)| Some((stretch_in(packed)?.0, place)))
            .collect();
        let shown = tape.stretches.iter().filter(|(frame, _)| *frame != Frame::Inputs);
        let last = shown.rev().find_map(|(_, packed)| stretch_in(packed));
        tape.length =
            last.map_or(0, |Stretch(position, _, length, _)| position.saturating_add(length));
        tape
    }

    /// Adds a dictionary's forms and texts, and gives what is left of `room`.
    fn add_words(&mut self, packed: &[u8], room: usize) -> Option<usize> {
        let bytes = Frame::unpack(packed)?;
        let left = room.checked_sub(bytes.len())?;
        let Dictionary { forms, texts } = from_cbor(&bytes)?;
        self.forms.extend(forms.into_iter().map(Form::new));
        self.texts.extend(texts.into_iter().map(Arc::from));
        Some(left)
    }

    /// How many ticks are shown.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The place among the stretches of the last keyframe at or before `position`.
    pub(super) fn keyframe_for(&self, position: u32) -> usize {
        let earlier = self.keyframes.iter().rfind(|(start, _)| *start <= position);
        earlier.map_or(0, |&(_, place)| place)
    }

    /// Unpacks a stretch, unless it is damaged.
    pub(super) fn unpack(&self, packed: &[u8], memory: &mut Memory) -> Option<Unpacked> {
        let Stretch(position, tick, length, bytes) = stretch_in(packed)?;
        let (mut body, most) =
            (Body::default(), MAX_NUMBERS_SINCE_KEYFRAME.checked_sub(memory.numbers)?);
        body.code(&mut Coder::reading(&mut memory.model, bytes.as_bytes()?), most)?;
        memory.numbers += body.numbers();

        let (mut tables, mut room) = (Vec::new(), MAX_STRETCH_BYTES);
        for series in &mut body.series {
            let (form, width) = (self.forms.get(series.form as usize)?, series.columns.len());
            room = room.checked_sub(form.bytes.checked_mul(series.rows)?)?;
            if series.rows == 0 || width != 2 + form.numbers + form.texts {
                return None;
            }
            let pasts = memory.history.of(series.form, series.object, width).iter_mut();
            let columns = pasts.zip(series.columns.drain(..));
            let table = columns.map(|(past, packed)| column::unpack(past, packed, series.rows));
            tables.push(table.collect::<Option<Table>>()?);
        }
        body.guides.into_iter().try_for_each(|guide| guide.put_back(&mut tables))?;

        let mut ticks = vec![Changes::default(); length as usize];
        for (series, mut table) in body.series.into_iter().zip(tables) {
            table[0].iter_mut().for_each(|tick| *tick = tick.wrapping_sub(position.into()));
            let form = &self.forms[series.form as usize];
            room = self.add_rows(form, series.object, &table, &mut ticks, room)?;
        }
        Some(Unpacked { position, tick, ticks })
    }

    /// Adds the values of one series to their ticks, and gives what their texts leave of `room`.
    fn add_rows(
        &self,
        form: &Form,
        object: NetId,
        columns: &Table,
        ticks: &mut [Changes],
        mut room: usize,
    ) -> Option<usize> {
        let (numbers, texts) = columns[2..].split_at(form.numbers);
        for row in 0..columns[0].len() {
            let text_in = |column: &Vec<i64>| self.texts.get(usize::try_from(column[row]).ok()?);
            let datum = Datum {
                shape: form.shape.clone(),
                numbers: numbers.iter().map(|column| column[row]).collect(),
                texts: texts
                    .iter()
                    .map(|column| text_in(column).cloned())
                    .collect::<Option<_>>()?,
            };
            room = room.checked_sub(datum.texts.iter().map(|text| text.len()).sum())?;
            let changes = ticks.get_mut(usize::try_from(columns[0][row]).ok()?)?;
            let key = (object, form.channel.clone());
            match form.channel.is_event() {
                true => changes.events.push((columns[1][row], key, datum)),
                false => changes.states.push((key, datum)),
            }
        }
        Some(room)
    }
}
