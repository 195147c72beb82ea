//! What people give for each feature, and how a bot's numbers lie against that.

use super::features::FEATURES;
use super::people::PEOPLE;
use super::stretch::Stretch;
use crate::statistics::{Count, percentile};

/// For each feature, the numbers of some stretches in rising order.
#[derive(Clone, Debug)]
pub struct Yardstick(pub(super) [Vec<f64>; FEATURES.len()]);

impl Yardstick {
    /// Five hours of 14 people who played Quake III.
    pub fn built_in() -> Self {
        Self(PEOPLE.map(Vec::from))
    }

    /// The numbers of `stretches`.
    pub fn of(stretches: &[Stretch]) -> Self {
        let measured: Vec<_> = stretches.iter().map(Stretch::features).collect();
        Self(std::array::from_fn(|feature| {
            let mut numbers: Vec<_> = measured.iter().filter_map(|it| it[feature]).collect();
            numbers.sort_by(f64::total_cmp);
            numbers
        }))
    }

    /// The ends of the range that holds nine in ten numbers of a feature.
    pub(super) fn range(&self, feature: usize) -> Option<[f64; 2]> {
        Some([percentile(&self.0[feature], 5.0)?, percentile(&self.0[feature], 95.0)?])
    }

    /// How many of all the numbers of `stretches` lie within these ranges.
    pub fn count_within(&self, stretches: &[Stretch]) -> Count {
        let mut count = Count::default();
        for (feature, numbers) in Self::of(stretches).0.iter().enumerate() {
            let Some([low, high]) = self.range(feature) else { continue };
            for number in numbers {
                count.add(Count::one((low..=high).contains(number)));
            }
        }
        count
    }

    /// The chance that one of `other`'s numbers is above one of these, where a tie counts half.
    /// This is the area under the ROC curve.
    pub(super) fn chance_above(&self, other: &Self, feature: usize) -> Option<f64> {
        let (own, others) = (&self.0[feature], &other.0[feature]);
        let rank = |number: &f64| {
            own.partition_point(|it| it < number) + own.partition_point(|it| it <= number)
        };
        let pairs = own.len() * others.len();
        (pairs > 0).then(|| others.iter().map(rank).sum::<usize>() as f64 / (2 * pairs) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_cannot_be_told_from_themselves_and_a_shifted_copy_can() {
        let people = Yardstick::built_in();
        let shifted =
            Yardstick(people.0.clone().map(|all| all.iter().map(|it| it + 1e4).collect()));
        for feature in 0..FEATURES.len() {
            assert!(people.0[feature].is_sorted() && people.range(feature) != Some([0.0; 2]));
            assert_eq!(people.chance_above(&people, feature), Some(0.5));
            assert_eq!(people.chance_above(&shifted, feature), Some(1.0));
            assert_eq!(shifted.chance_above(&people, feature), Some(0.0));
        }
    }
}
