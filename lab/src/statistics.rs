//! Confidence intervals and tests. Every interval is at 95%.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};
use statrs::statistics::{Data, OrderStatistics, Statistics};

/// With many observations, an interval reaches this many standard errors either way.
pub(crate) const Z: f64 = 1.959_964;

/// Rounds `value` to `places` decimals. The result is never a negative zero.
pub fn rounded(value: f64, places: i32) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

/// Divides `part` by `whole`. Returns `None` if `whole` is zero.
pub fn share(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(part) / f64::from(whole))
}

/// A count of yes-or-no observations.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Count {
    /// How many of the observations were a yes.
    pub part: u32,
    /// How many observations there were.
    pub whole: u32,
}

impl Count {
    /// Counts a single observation.
    pub fn one(is_yes: bool) -> Self {
        Self { part: is_yes.into(), whole: 1 }
    }

    /// Adds the observations of `other` to this count.
    pub fn add(&mut self, other: Self) {
        self.part += other.part;
        self.whole += other.whole;
    }

    /// Pools several counts into one.
    pub fn total(counts: &[Self]) -> Self {
        let mut total = Self::default();
        for &count in counts {
            total.add(count);
        }
        total
    }
}

/// Wilson's score interval for a share of `count` independent observations.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let centre = share + Z * Z / (2.0 * count);
    let reach = Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
    [centre - reach, centre + reach].map(|end| rounded(end / (1.0 + Z * Z / count), 6))
}

/// The interval for a share whose observations come in clusters, such as the answers of one person.
///
/// Observations within a cluster tend to be alike, so they tell less than independent ones would.
/// This is Wilson's interval for the number of independent observations that would vary as much as
/// the clusters do. Returns `None` if there are no observations.
pub fn clustered_interval(clusters: &[Count]) -> Option<[f64; 2]> {
    let Count { part, whole } = Count::total(clusters);
    let share = share(part, whole)?;
    let count = f64::from(whole);
    let sum_of_squares =
        |of: &dyn Fn(&Count) -> f64| clusters.iter().map(|it| of(it).powi(2)).sum::<f64>();
    // In the worst case each cluster only repeats itself, and all are worth this many observations.
    let fewest = count * count / sum_of_squares(&|cluster| cluster.whole.into());
    // The likeness within clusters cannot be measured if there is only one, or if all observations
    // agree, so the worst case is assumed.
    let Some(t) = critical_t(clusters.len()).filter(|_| 0 < part && part < whole) else {
        return Some(wilson(share, fewest));
    };
    let scatter = sum_of_squares(&|it| f64::from(it.part) - share * f64::from(it.whole));
    let cluster_count = clusters.len() as f64;
    let variance_of_one = share * (1.0 - share);
    let measured = scatter / (count * count) / (1.0 - 1.0 / cluster_count);
    let measured = measured.max(variance_of_one / count);
    // A few clusters may agree by chance, so the worst case is mixed in with the weight of one.
    let variance = (measured * (cluster_count - 1.0) + variance_of_one / fewest) / cluster_count;
    let effective = variance_of_one / variance * (Z / t).powi(2);
    Some(wilson(share, effective.max(fewest)))
}

/// The mean of `values`, or `None` if there are none.
pub fn mean(values: &[f64]) -> Option<f64> {
    // A plain sum is exact for whole numbers. The running mean of `statrs` is not, and would round
    // a figure such as 1.0625 up or down by the order of the values.
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The median of `values`, or `None` if there are none.
pub fn median(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| Data::new(values.to_vec()).median())
}

/// How many standard errors an interval reaches either way, when the error is itself estimated from
/// `count` values. Returns `None` for fewer than two values.
pub(crate) fn critical_t(count: usize) -> Option<f64> {
    let distribution = StudentsT::new(0.0, 1.0, count as f64 - 1.0).ok()?;
    Some(distribution.inverse_cdf(0.975))
}

/// The value below which `percent` of the values lie. They must be in rising order.
pub fn percentile(sorted: &[f64], percent: f64) -> Option<f64> {
    let last = sorted.len().checked_sub(1)?;
    let place = (percent / 100.0 * sorted.len() as f64 - 0.5).clamp(0.0, last as f64);
    let (low, high) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(low + (high - low) * place.fract())
}

/// Student's interval for the mean of `values`. Returns `None` for fewer than two values.
pub fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let mean = mean(values)?;
    let reach = critical_t(values.len())? * values.std_dev() / (values.len() as f64).sqrt();
    Some([mean - reach, mean + reach])
}

/// The p-value of a two-sided sign test: the chance that a fair coin splits at least this unevenly.
pub fn sign_test(heads: u32, tails: u32) -> f64 {
    let tosses = Binomial::new(0.5, u64::from(heads) + u64::from(tails));
    tosses.map_or(1.0, |tosses| (2.0 * tosses.cdf(heads.min(tails).into())).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_has_its_table_values_up_to_the_largest_tournament() {
        let t = |count| critical_t(count).map(|t| rounded(t, 3));
        assert_eq!([0, 1].map(t), [None, None]);
        assert_eq!([2, 5, 6, 30, 121].map(t), [12.706, 2.776, 2.571, 2.045, 1.98].map(Some));
        for count in (10_000..=500_000).step_by(7_000) {
            assert_eq!(t(count), Some(1.96), "{count}");
        }
    }

    #[test]
    fn intervals_and_tests_have_their_textbook_values() {
        let short = |ends: Option<[f64; 2]>| ends.map(|ends| ends.map(|end| rounded(end, 3)));
        let independent = |part: u32, whole: u32| {
            clustered_interval(&(0..whole).map(|at| Count::one(at < part)).collect::<Vec<_>>())
        };
        assert_eq!(short(independent(12, 24)), Some([0.314, 0.686]));
        assert_eq!(short(independent(0, 10)), Some([0.0, 0.278]));
        assert_eq!((independent(3, 3).unwrap()[1], independent(0, 0)), (1.0, None));
        let repeaters = [0, 0, 6, 6].map(|part| Count { part, whole: 6 });
        assert_eq!(clustered_interval(&repeaters), independent(2, 4));

        assert_eq!(short(mean_interval(&[1.0, 3.0])), Some([-10.706, 14.706]));
        let to_ten: Vec<f64> = (1..=10).map(f64::from).collect();
        assert_eq!(short(mean_interval(&to_ten)), Some([3.334, 7.666]));
        assert_eq!((mean_interval(&[1.0]), median(&to_ten), median(&[])), (None, Some(5.5), None));

        let chances = [(9, 1), (0, 6), (5, 5), (0, 0), (5100, 4900)];
        assert_eq!(
            chances.map(|(heads, tails)| rounded(sign_test(heads, tails), 5)),
            [0.02148, 0.03125, 1.0, 1.0, 0.04659]
        );
    }
}
