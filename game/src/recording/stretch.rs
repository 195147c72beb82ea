//! The contents of the frames that hold ticks.

use super::channel::Channel;
use super::coder::{Coder, Model};
use super::column::{History, Packed};
use super::guide::Guide;
use ciborium::Value;
use ringer_rules::{NetId, TICK_RATE, Tick};
use serde::{Deserialize, Serialize};

/// The most ticks in a stretch, and so the most that a killed recording loses.
pub(super) const STRETCH_TICKS: u32 = TICK_RATE;

/// Forms and texts are known by their places among all those of the file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Dictionary {
    /// Each is a channel, and the shape of some of its values. A null shape withdraws a state.
    pub forms: Vec<(Channel, Value)>,
    pub texts: Vec<String>,
}

/// How many ticks were shown before it, its first tick, its length, and the bytes of its [`Body`].
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Stretch(pub u32, pub Tick, pub u32, pub Value);

/// What a writer and a reader have both learnt since the last keyframe.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub model: Model,
    pub history: History,
    /// How many numbers that was from.
    pub numbers: usize,
}

#[derive(Debug, Default)]
pub(super) struct Body {
    pub series: Vec<Series>,
    /// To be put back in this order.
    pub guides: Vec<Guide>,
}

/// The values of one form on one object.
#[derive(Clone, Debug, Default)]
pub(super) struct Series {
    pub object: NetId,
    pub form: u32,
    pub rows: usize,
    /// The tick, counted on from the stretch's position; the place among that tick's events; each
    /// number of the shape; and each text.
    pub columns: Vec<Option<Packed>>,
}

/// What a number is, as the first part of its situation.
#[derive(Clone, Copy)]
enum Field {
    Count,
    Object,
    Form,
    Rows,
    Width,
    Order,
    Shift,
    Guide,
    /// This and all above it are differences.
    Difference,
}

/// Codes a number that says how to read others.
fn label(coder: &mut Coder, field: Field, about: [u32; 2], number: usize) -> Option<u32> {
    coder.number([field as u32, about[0], about[1]], 10, number as i64).try_into().ok()
}

/// From 0 to 6 by its size: 0, 1, up to 3, up to 15, up to 63, up to 255, and more.
fn size_class(number: i64) -> u32 {
    let bits = i64::BITS - number.unsigned_abs().leading_zeros();
    if bits < 3 { bits } else { (bits.div_ceil(2) + 1).min(6) }
}

fn code_column(
    coder: &mut Coder,
    [form, column]: [u32; 2],
    rows: usize,
    packed: &mut Option<Packed>,
) -> Option<()> {
    let order = packed.as_ref().map_or(0, |packed| packed.order + 1);
    let Some(order) = label(coder, Field::Order, [form, column], order)?.checked_sub(1) else {
        return Some(());
    };
    let packed = packed.get_or_insert_default();
    packed.order = order as usize;
    packed.shift = label(coder, Field::Shift, [form, column], packed.shift as usize)?;
    packed.differences.resize(rows, 0);
    let (mut last, mut before) = (0, 0);
    for (row, difference) in packed.differences.iter_mut().enumerate() {
        let recent = size_class(last) << 4 | size_class(before).min(2) << 2;
        let recent = recent | u32::from(last < 0) << 1 | u32::from(row == 0);
        let kind = Field::Difference as u32 + (recent << 2 | order & 3);
        *difference = coder.number([kind, form, column], 1, *difference);
        before = std::mem::replace(&mut last, *difference);
        (!coder.is_overrun()).then_some(())?;
    }
    Some(())
}

impl Body {
    /// Writes itself, or reads itself if it is empty. None if what is read is damaged, or has more
    /// than `most` numbers.
    pub fn code(&mut self, coder: &mut Coder, most: usize) -> Option<()> {
        let (mut room, mut last) = (most, (NetId::default(), 0));
        let count = label(coder, Field::Count, [0, 0], self.series.len())? as usize;
        room = room.checked_sub(count.checked_mul(16)?)?;
        self.series.resize(count, Series::default());
        for series in &mut self.series {
            let step = series.object.0.wrapping_sub(last.0.0);
            let step = label(coder, Field::Object, [last.1, 0], step.into())?;
            series.object = NetId(last.0.0.wrapping_add(step as u16));
            let after = if step == 0 { last.1 } else { u32::MAX };
            series.form = label(coder, Field::Form, [after, 0], series.form as usize)?;
            last = (series.object, series.form);

            series.rows = label(coder, Field::Rows, [series.form, 0], series.rows)? as usize;
            let width = label(coder, Field::Width, [series.form, 0], series.columns.len())?;
            room = room.checked_sub(series.rows.max(1).checked_mul(width as usize)?)?;
            (!coder.is_overrun()).then_some(())?;
            series.columns.resize(width as usize, None);
            for (column, packed) in (0..).zip(&mut series.columns) {
                code_column(coder, [series.form, column], series.rows, packed)?;
                (!coder.is_overrun()).then_some(())?;
            }
        }
        self.code_guides(coder)
    }

    fn code_guides(&mut self, coder: &mut Coder) -> Option<()> {
        let count = label(coder, Field::Count, [1, 0], self.guides.len())? as usize;
        let columns: usize = self.series.iter().map(|series| series.columns.len()).sum();
        self.guides.resize(Some(count).filter(|&count| count <= columns)?, Guide::default());
        let mut last = [0_u32; 6];
        for guide in &mut self.guides {
            let [series, column, source, rest @ ..] = guide.to_numbers();
            // Series are counted from the last guide's, and a source back from its own series.
            let mut numbers =
                [series.wrapping_sub(last[0]), column, series.wrapping_sub(source), 0, 0, 0];
            numbers[3..].copy_from_slice(&rest);
            for place in 0..numbers.len() {
                let about = if place < 2 { last[1] } else { numbers[1] };
                numbers[place] =
                    label(coder, Field::Guide, [place as u32, about], numbers[place] as usize)?;
            }
            numbers[0] = numbers[0].wrapping_add(last[0]);
            numbers[2] = numbers[0].wrapping_sub(numbers[2]);
            *guide = Guide::from_numbers(numbers)?;
            last = numbers;
            (!coder.is_overrun()).then_some(())?;
        }
        Some(())
    }

    /// The numbers that had to be coded, which is what it costs to read.
    pub fn numbers(&self) -> usize {
        let columns = self.series.iter().flat_map(|series| &series.columns);
        columns.map(|packed| packed.as_ref().map_or(1, |packed| packed.differences.len())).sum()
    }
}
