//! Intervals and tests. Every interval is at 95%.

/// The standard errors that an interval reaches either way, given many observations.
pub(super) const Z: f64 = 1.959_964;

pub(super) fn rounded(value: f64, places: i32) -> f64 {
    // Adding zero makes a plain zero of a negative one.
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

pub(super) fn share(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(part) / f64::from(whole))
}

/// How many of some observations went one way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub part: u32,
    pub whole: u32,
}

impl Count {
    pub fn one(is_in_part: bool) -> Self {
        Self { part: is_in_part.into(), whole: 1 }
    }

    pub fn add(&mut self, other: Self) {
        self.part += other.part;
        self.whole += other.whole;
    }

    pub fn total(counts: &[Self]) -> Self {
        let mut total = Self::default();
        counts.iter().for_each(|&count| total.add(count));
        total
    }
}

/// Wilson's score interval for a share of `count` independent observations.
fn wilson(share: f64, count: f64) -> [f64; 2] {
    let centre = share + Z * Z / (2.0 * count);
    let reach = Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
    [centre - reach, centre + reach].map(|end| rounded(end / (1.0 + Z * Z / count), 6))
}

/// The interval for a share whose observations are alike within each cluster. It is Wilson's, for
/// the number of independent observations that would vary as much as the clusters do.
pub(super) fn clustered_interval(clusters: &[Count]) -> Option<[f64; 2]> {
    let Count { part, whole } = Count::total(clusters);
    let (share, count) = (share(part, whole)?, f64::from(whole));
    let squares =
        |of: &dyn Fn(&Count) -> f64| clusters.iter().map(|it| of(it).powi(2)).sum::<f64>();
    // This is what they are worth if each cluster only repeats itself.
    let fewest = count * count / squares(&|cluster| cluster.whole.into());
    // Nothing shows how alike they are if there is one cluster, or if all observations agree.
    let Some(t) = student(clusters.len()).filter(|_| 0 < part && part < whole) else {
        return Some(wilson(share, fewest));
    };
    let scatter = squares(&|it| f64::from(it.part) - share * f64::from(it.whole));
    let (number, of_one) = (clusters.len() as f64, share * (1.0 - share));
    let measured = (scatter / (count * count) / (1.0 - 1.0 / number)).max(of_one / count);
    // A few clusters may agree by chance, so the worst case has the weight of one of them.
    let variance = (measured * (number - 1.0) + of_one / fewest) / number;
    let effective = of_one / variance * (Z / t).powi(2);
    Some(wilson(share, effective.max(fewest)))
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(super) fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    Some((sorted.get(sorted.len() / 2)? + sorted[(sorted.len() - 1) / 2]) / 2.0)
}

/// The standard errors that an interval reaches either way, when the error is itself measured from
/// `count` values. It needs two.
pub(super) fn student(count: usize) -> Option<f64> {
    let freedom = count as f64 - 1.0;
    // From five degrees of freedom on, the series is within 0.1% of the table.
    let series = Z + 2.372_27 / freedom + 2.822_5 / freedom.powi(2) + 2.555_85 / freedom.powi(3);
    Some([12.706, 4.303, 3.182, 2.776].get(count.checked_sub(2)?).copied().unwrap_or(series))
}

/// Student's interval for a mean. It needs two values.
pub(super) fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let (mean, count) = (mean(values)?, values.len() as f64);
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let reach = student(values.len())? * (variance / count).sqrt();
    Some([mean - reach, mean + reach])
}

/// The chance that a fair coin splits at least this unevenly, either way.
pub(super) fn sign_test(heads: u32, tails: u32) -> f64 {
    let tosses = f64::from(heads) + f64::from(tails);
    let ln_factorial = |n: f64| libm::lgamma(n + 1.0);
    let chance_of = |k: f64| {
        let ln_ways = ln_factorial(tosses) - ln_factorial(k) - ln_factorial(tosses - k);
        libm::exp(ln_ways - tosses * std::f64::consts::LN_2)
    };
    (2.0 * (0..=heads.min(tails)).map(f64::from).map(chance_of).sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    /// A judge repeats their leaning with a chance that gives their verdicts this correlation.
    fn verdicts(random: &mut Random, rounds: u32, truth: f32, correlation: f32) -> Count {
        let leaning = random.chance(truth);
        let mut says_human =
            || if random.chance(correlation.sqrt()) { leaning } else { random.chance(truth) };
        Count { part: (0..rounds).filter(|_| says_human()).count() as u32, whole: rounds }
    }

    /// With `--nocapture` it prints the widths that `docs/judging.md` gives.
    #[test]
    fn intervals_of_shares_hold_however_alike_one_judges_verdicts_are() {
        let mut random = Random::new(1, 0);
        for (judges, rounds) in [(4, 6), (4, 24), (8, 6), (8, 24), (16, 6), (32, 6), (64, 6)] {
            for (truth, correlation) in [(0.5, 0.0), (0.5, 0.2), (0.2, 0.2), (0.5, 0.6)] {
                let mut study = || {
                    let judge = |_| verdicts(&mut random, rounds, truth, correlation);
                    clustered_interval(&(0..judges).map(judge).collect::<Vec<_>>()).unwrap()
                };
                let intervals: Vec<_> = (0..1000).map(|_| study()).collect();
                let covers = |[low, high]: &&[f64; 2]| (*low..=*high).contains(&truth.into());
                let covered = intervals.iter().filter(covers).count();
                let reaches: Vec<_> =
                    intervals.iter().map(|[low, high]| (high - low) / 2.0).collect();
                let reach = mean(&reaches).unwrap();
                println!(
                    "{judges} judges, {rounds} rounds, share {truth}, correlation {correlation}: \
                     {covered} of 1000 covered, ± {reach:.3}"
                );
                assert!(covered >= 930 && (judges < 64 || covered <= 980));
            }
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
