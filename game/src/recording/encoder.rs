//! From ticks to frames.

use super::channel::{Channel, Key, TickRecord};
use super::coder::Coder;
use super::column;
use super::datum::Datum;
use super::frame::Frame;
use super::guide::{Guide, Table};
use super::stretch::{Body, Dictionary, Memory, STRETCH_TICKS, Series, Stretch};
use crate::bytes::to_cbor;
use ciborium::Value;
use ringer_rules::{NetId, TICK_RATE, Tick};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A keyframe comes after this many ticks or this many numbers, which bound the work of a seek.
const KEYFRAME_TICKS: u32 = 30 * TICK_RATE;
const KEYFRAME_NUMBERS: usize = 200_000;

/// The stretch that is being filled.
struct Open {
    frame: Frame,
    position: u32,
    tick: Tick,
    length: u32,
    /// By object, role and form.
    columns: BTreeMap<(NetId, Role, u32), Table>,
}

/// What a series is to the guides. Sources come before what they guide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Command,
    Motion,
    Other,
}

impl Role {
    fn of(channel: &Channel) -> Self {
        match channel {
            Channel::Command => Self::Command,
            Channel::Motion => Self::Motion,
            _ => Self::Other,
        }
    }
}

fn guides_for(series: &[(NetId, Role, u32)], tables: &[Table]) -> Vec<Guide> {
    let mut guides = Vec::new();
    for (place, &(object, role, _)) in series.iter().enumerate() {
        let earlier = (0..place).rev().take_while(|&other| series[other].0 == object);
        let sources: Vec<_> = earlier.filter(|&other| series[other].1 != Role::Other).collect();
        for column in 2..tables[place].len() {
            // After the two columns that every series has, a motion has its velocity and its feet.
            let rate = (role == Role::Motion && column >= 5).then(|| column - 3);
            guides.extend(Guide::find(tables, (place, column), &sources, rate));
        }
    }
    guides
}

#[derive(Default)]
pub(crate) struct Encoder {
    /// The frames that are ready, for the caller to take.
    pub bytes: Vec<u8>,
    open: Option<Open>,
    numbering: Numbering,
    memory: Memory,
    /// The states as a reader would have them.
    held: BTreeMap<Key, Datum>,
    shown: u32,
    /// The position from which the next stretch is a keyframe.
    next_keyframe: u32,
}

#[derive(Default)]
struct Numbering {
    forms: HashMap<Vec<u8>, u32>,
    texts: HashMap<Arc<str>, u32>,
    unwritten: Dictionary,
}

impl Numbering {
    fn form(&mut self, (_, channel): &Key, shape: &Value) -> u32 {
        let next = self.forms.len() as u32;
        *self.forms.entry(to_cbor(&(channel, shape))).or_insert_with(|| {
            self.unwritten.forms.push((channel.clone(), shape.clone()));
            next
        })
    }

    fn text(&mut self, text: &Arc<str>) -> u32 {
        let next = self.texts.len() as u32;
        *self.texts.entry(text.clone()).or_insert_with(|| {
            self.unwritten.texts.push(text.to_string());
            next
        })
    }
}

impl Open {
    fn add(&mut self, numbering: &mut Numbering, key: &Key, datum: &Datum, place: usize) {
        let form = numbering.form(key, &datum.shape);
        let width = 2 + datum.numbers.len() + datum.texts.len();
        let columns = self
            .columns
            .entry((key.0, Role::of(&key.1), form))
            .or_insert_with(|| vec![Vec::new(); width]);
        let texts = datum.texts.iter().map(|text| numbering.text(text).into());
        let row = [i64::from(self.position) + i64::from(self.length), place as i64]
            .into_iter()
            .chain(datum.numbers.clone());
        for (column, number) in columns.iter_mut().zip(row.chain(texts)) {
            column.push(number);
        }
    }
}

impl Encoder {
    /// Adds the next tick. One that is not shown has no states. Tells whether it filled a stretch.
    pub fn push(&mut self, record: TickRecord, is_shown: bool) -> bool {
        if self.open.as_ref().is_some_and(|open| (open.frame != Frame::Inputs) != is_shown) {
            self.close();
        }
        let mut open = self.open.take().unwrap_or_else(|| self.begin(record.tick, is_shown));
        for key in self.held.keys().filter(|key| !record.states.contains_key(key)) {
            open.add(&mut self.numbering, key, &Datum::new(Value::Null), 0);
        }
        for (key, datum) in &record.states {
            if self.held.get(key) != Some(datum) {
                open.add(&mut self.numbering, key, datum, 0);
            }
        }
        for (place, (key, datum)) in record.events.iter().enumerate() {
            open.add(&mut self.numbering, key, datum, place);
        }
        self.held = record.states;
        self.shown += u32::from(is_shown);
        open.length += 1;

        if open.length < STRETCH_TICKS {
            self.open = Some(open);
            return false;
        }
        // A reader runs the ticks between two stretches with no input, so idle time costs nothing.
        if is_shown || !open.columns.is_empty() {
            self.write(open);
        }
        true
    }

    fn begin(&mut self, tick: Tick, is_shown: bool) -> Open {
        let frame = if !is_shown {
            self.next_keyframe = self.shown;
            Frame::Inputs
        } else if self.shown >= self.next_keyframe || self.memory.numbers >= KEYFRAME_NUMBERS {
            self.next_keyframe = self.shown + KEYFRAME_TICKS;
            Frame::Keyframe
        } else {
            Frame::Ticks
        };
        if frame != Frame::Ticks {
            self.held.clear();
            self.memory = Memory::default();
        }
        Open { frame, position: self.shown, tick, length: 0, columns: BTreeMap::new() }
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.write(open);
        }
    }

    /// Writes what is left. The last stretch ends on `last`, so that a reader knows where to stop.
    pub fn finish(&mut self, last: Tick) {
        if self.open.is_none() {
            self.open = Some(self.begin(last.plus(1), false));
        }
        self.close();
    }

    fn write(&mut self, Open { frame, position, tick, length, columns }: Open) {
        let words = std::mem::take(&mut self.numbering.unwritten);
        if !words.forms.is_empty() || !words.texts.is_empty() {
            Frame::Dictionary.write(&to_cbor(&words), &mut self.bytes);
        }
        let (series, mut tables): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let guides = guides_for(&series, &tables);
        for guide in guides.iter().rev() {
            guide.take_out(&mut tables);
        }
        let series = series.into_iter().zip(tables).map(|((object, _, form), columns)| {
            let pasts = self.memory.history.of(form, object, columns.len()).iter_mut();
            let packed = pasts.zip(&columns).map(|(past, column)| column::pack(past, column));
            Series { object, form, rows: columns[0].len(), columns: packed.collect() }
        });
        let mut body = Body { series: series.collect(), guides };
        self.memory.numbers += body.numbers();
        let mut coder = Coder::writing(&mut self.memory.model);
        body.code(&mut coder, usize::MAX);
        let stretch = Stretch(position, tick, length, Value::Bytes(coder.finish()));
        frame.write(&to_cbor(&stretch), &mut self.bytes);
    }
}
