//! The course of one number through a stretch, as small differences.

use ringer_rules::NetId;
use std::collections::BTreeMap;

const MAX_ORDER: usize = 3;

/// Differences of this order, in units of two to the power of the shift. They go on from the same
/// column of the stretches since the keyframe.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Packed {
    pub order: usize,
    pub shift: u32,
    pub differences: Vec<i64>,
}

/// The last few numbers of each column, by form and object, since the last keyframe.
#[derive(Debug, Default)]
pub(super) struct History(BTreeMap<(u32, NetId), Vec<Vec<i64>>>);

impl History {
    pub fn of(&mut self, form: u32, object: NetId, width: usize) -> &mut [Vec<i64>] {
        self.0.entry((form, object)).or_insert_with(|| vec![Vec::new(); width])
    }
}

/// About the bits that the numbers will take once they are compressed.
fn cost(numbers: &[i64]) -> u32 {
    numbers.iter().map(|number| i64::BITS - number.unsigned_abs().leading_zeros()).sum()
}

/// The cost of a column once it is packed, but for its first value, which the past mostly gives.
pub(super) fn cost_of(column: &[i64]) -> u32 {
    pack(&mut Vec::new(), column).map_or(0, |packed| cost(&packed.differences[1..]))
}

/// The low bits that are zero in every number: 64 if all are.
pub(super) fn shift_of(column: &[i64]) -> u32 {
    column.iter().fold(0, |bits, number| bits | number).trailing_zeros()
}

/// Raises differences to this order. Those before stay, as the first value and its rates of change.
fn differentiate(numbers: &mut [i64], order: usize) {
    for at in (order..numbers.len()).rev() {
        numbers[at] = numbers[at].wrapping_sub(numbers[at - 1]);
    }
}

fn last_few(numbers: &[i64]) -> Vec<i64> {
    numbers[numbers.len().saturating_sub(MAX_ORDER)..].to_vec()
}

/// None for a column that keeps its last value. `past` is brought up to date.
pub(super) fn pack(past: &mut Vec<i64>, column: &[i64]) -> Option<Packed> {
    let (known, held) = (past.len(), past.last().copied().unwrap_or_default());
    let mut numbers = [past, column].concat();
    *past = last_few(&numbers);
    if column.iter().all(|&number| number == held) {
        return None;
    }
    let shift = shift_of(&numbers);
    numbers.iter_mut().for_each(|number| *number >>= shift);
    let mut best = (0, numbers[known..].to_vec());
    for order in 1..=MAX_ORDER {
        differentiate(&mut numbers, order);
        if cost(&numbers[known..]) < cost(&best.1) {
            best = (order, numbers[known..].to_vec());
        }
    }
    let (order, differences) = best;
    Some(Packed { order, shift, differences })
}

/// The reverse of [`pack`]. None if it is damaged.
pub(super) fn unpack(
    past: &mut Vec<i64>,
    packed: Option<Packed>,
    length: usize,
) -> Option<Vec<i64>> {
    let Packed { order, shift, differences } =
        packed.unwrap_or(Packed { order: 1, ..Packed::default() });
    if order > MAX_ORDER || shift >= i64::BITS {
        return None;
    }
    let mut numbers: Vec<i64> = past.iter().map(|number| number >> shift).collect();
    (1..=order).for_each(|order| differentiate(&mut numbers, order));
    numbers.extend(differences);
    numbers.resize(past.len() + length, 0);
    for first in (1..=order).rev() {
        for at in first..numbers.len() {
            numbers[at] = numbers[at].wrapping_add(numbers[at - 1]);
        }
    }
    numbers.iter_mut().for_each(|number| *number <<= shift);
    let known = std::mem::replace(past, last_few(&numbers)).len();
    Some(numbers.split_off(known))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    #[test]
    fn steady_motion_takes_its_start_and_its_speed_once() {
        let column: Vec<i64> = (0..120).map(|tick| (1001 + 7 * tick) << 30).collect();
        let past = &mut Vec::new();
        let mut expected = Packed { order: 2, shift: 30, differences: vec![0; 60] };
        let later = expected.clone();
        expected.differences[..2].copy_from_slice(&[1001, 7]);
        assert_eq!(pack(past, &column[..60]), Some(expected));
        assert_eq!(pack(past, &column[60..]), Some(later));
        assert_eq!(pack(past, &[column[119]; 60]), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_columns_come_back(
            columns in vec(vec(prop_oneof![any::<i64>(), -3_i64..3, Just(8)], 0..9), 1..6)
        ) {
            let (writer, reader) = (&mut Vec::new(), &mut Vec::new());
            for column in columns {
                prop_assert_eq!(unpack(reader, pack(writer, &column), column.len()), Some(column));
            }
        }
    }
}
