//! What people give for each feature, and how a bot's numbers lie against that.

use super::features::FEATURES;
use super::people::PEOPLE;
use super::stretch::Stretch;
use crate::statistics::{Count, percentile};
use serde::{Deserialize, Serialize};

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
    pub(super) fn count_within(&self, stretches: &[Stretch]) -> Count {
        let mut count = Count::default();
        for (feature, numbers) in Self::of(stretches).0.iter().enumerate() {
            let Some([low, high]) = self.range(feature) else { continue };
            for number in numbers {
                count.add(Count::one((low..=high).contains(number)));
            }
        }
        count
    }

    /// How the numbers of `other` rank among these.
    pub fn rank(&self, other: &Self) -> Ranking {
        let rank = |(own, others): (&Vec<f64>, &Vec<f64>)| {
            let halves_below = |number: &f64| {
                own.partition_point(|it| it < number) + own.partition_point(|it| it <= number)
            };
            [others.iter().map(halves_below).sum::<usize>(), 2 * own.len() * others.len()]
        };
        Ranking(self.0.iter().zip(&other.0).map(rank).collect())
    }
}

/// For each feature, in how many of how many pairs the bot's number is above a person's. Both count
/// in halves, since a tie counts half. The rankings of several matches add up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ranking(Vec<[usize; 2]>);

impl Ranking {
    /// Whether nothing was measured.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&[_, pairs]| pairs == 0)
    }

    /// Adds the pairs of `other`.
    pub fn add(&mut self, other: &Self) {
        self.0.resize(FEATURES.len(), [0; 2]);
        for (own, [above, pairs]) in self.0.iter_mut().zip(&other.0) {
            *own = [own[0] + above, own[1] + pairs];
        }
    }

    /// How well a feature tells the two apart, as the area under the ROC curve, and how the bot differs.
    pub(super) fn tell(&self, feature: usize) -> Option<(f64, &'static str)> {
        let &[above, pairs] = self.0.get(feature).filter(|[_, pairs]| *pairs > 0)?;
        let share = above as f64 / pairs as f64;
        Some((share.max(1.0 - share), FEATURES[feature].faults[usize::from(share > 0.5)]))
    }

    /// The same of the feature that tells most.
    pub fn worst_tell(&self) -> Option<(f64, &'static str)> {
        (0..FEATURES.len())
            .filter_map(|feature| self.tell(feature))
            .max_by(|a, b| a.0.total_cmp(&b.0))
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
        for (feature, [lower, higher]) in FEATURES.iter().map(|it| it.faults).enumerate() {
            assert!(people.0[feature].is_sorted() && people.range(feature) != Some([0.0; 2]));
            assert_eq!(people.rank(&people).tell(feature).unwrap().0, 0.5);
            assert_eq!(people.rank(&shifted).tell(feature), Some((1.0, higher)));
            assert_eq!(shifted.rank(&people).tell(feature), Some((1.0, lower)));
        }
    }
}
