//! A column that follows from another is stored as its difference from a guess. A pose is mostly its
//! player's body and aim on a coarser grid, and a body's place is mostly the sum of its speeds.

use super::column;
use ringer_rules::TICK_RATE;

/// The columns of a series. The first has the tick of each row.
pub(super) type Table = Vec<Vec<i64>>;

/// A series by its place in the stretch, and one of its columns.
type Place = (usize, usize);

/// The bits that a guide must save to pay for itself.
const WORTH: u32 = 24;

#[derive(Clone, Copy, Debug, Default)]
enum Rule {
    #[default]
    Floor,
    Round,
    /// The source is a rate for each second.
    Sum,
}

/// The column, its source, and the rule for a guess in units of two to the power of the last.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guide(Place, Place, Rule, u32);

/// The source's latest value at `tick`, or else its first.
fn value_at(ticks: &[i64], values: &[i64], tick: i64) -> Option<i64> {
    values.get(ticks.partition_point(|&then| then <= tick).saturating_sub(1)).copied()
}

impl Guide {
    /// Its fields in their order, with a rule as its place among the three.
    pub fn to_numbers(self) -> [u32; 6] {
        let Self((series, column), (source, its_column), rule, shift) = self;
        [series, column, source, its_column, rule as usize, shift as usize].map(|it| it as u32)
    }

    pub fn from_numbers(numbers: [u32; 6]) -> Option<Self> {
        let [series, column, source, its_column, rule, _] = numbers.map(|it| it as usize);
        let rule = *[Rule::Floor, Rule::Round, Rule::Sum].get(rule)?;
        Some(Self((series, column), (source, its_column), rule, numbers[5]))
    }

    fn guess(self, tables: &[Table]) -> Option<Vec<i64>> {
        let Self((series, _), (source, column), rule, shift) = self;
        let (source, unit) = (tables.get(source)?, 1_i64.checked_shl(shift)?);
        let (ticks, values) = (source.first()?, source.get(column)?);
        let round = |value: i64| value.wrapping_add(unit / 2) >> shift << shift;
        let mut sum = 0_i64;
        let guesses = tables.get(series)?.first()?.iter().map(|&tick| {
            let value = value_at(ticks, values, tick)?;
            sum = sum.wrapping_add(round(value / i64::from(TICK_RATE)));
            Some(match rule {
                Rule::Floor => value >> shift << shift,
                Rule::Round => round(value),
                Rule::Sum => sum,
            })
        });
        guesses.collect()
    }

    /// The column, combined with the guess.
    fn column(self, tables: &[Table], combine: fn(i64, i64) -> i64) -> Option<Vec<i64>> {
        let Self((series, column), ..) = self;
        let pairs = tables.get(series)?.get(column)?.iter().zip(self.guess(tables)?);
        Some(pairs.map(|(&value, guess)| combine(value, guess)).collect())
    }

    /// Puts the differences in the column's place. Do it for the last guide first.
    pub fn take_out(self, tables: &mut [Table]) -> Option<()> {
        tables[self.0.0][self.0.1] = self.column(tables, i64::wrapping_sub)?;
        Some(())
    }

    /// The reverse of [`Guide::take_out`]. None if the guide names what is not there.
    pub fn put_back(self, tables: &mut [Table]) -> Option<()> {
        tables[self.0.0][self.0.1] = self.column(tables, i64::wrapping_add)?;
        Some(())
    }

    /// The best guide for a column, if any is worth having. `sources` are series before its own, and
    /// `rate` is an earlier column of its own.
    pub fn find(
        tables: &[Table],
        at: Place,
        sources: &[usize],
        rate: Option<usize>,
    ) -> Option<Self> {
        let (ticks, values) = (&tables[at.0][0], &tables[at.0][at.1]);
        if values.iter().all(|value| *value == values[0]) {
            return None;
        }
        let (shift, middle) = (column::shift_of(values), values.len() / 2);
        let is_near = |&(series, column): &Place| {
            let there = value_at(&tables[series][0], &tables[series][column], ticks[middle]);
            there.is_some_and(|there| there.abs_diff(values[middle]) >> shift == 0)
        };
        let columns_of = |&series: &usize| (2..tables[series].len()).map(move |it| (series, it));
        let near = sources.iter().flat_map(columns_of).filter(is_near);
        let copies = near.flat_map(|source| [(source, Rule::Floor), (source, Rule::Round)]);
        let candidates = copies.chain(rate.map(|rate| ((at.0, rate), Rule::Sum)));
        let costs = candidates.filter_map(|(source, rule)| {
            let guide = Self(at, source, rule, shift);
            Some((guide, column::cost_of(&guide.column(tables, i64::wrapping_sub)?)))
        });
        let (best, cost) = costs.min_by_key(|(_, cost)| *cost)?;
        (cost + WORTH < column::cost_of(values)).then_some(best)
    }
}
