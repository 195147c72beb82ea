//! Intervals and tests. Every interval is at 95%.

const Z: f64 = 1.959_964;

pub(super) fn rounded(value: f64, places: i32) -> f64 {
    // Adding zero makes a plain zero of a negative one.
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

pub(super) fn share(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(part) / f64::from(whole))
}

/// Wilson's score interval for a share.
pub(super) fn wilson(part: u32, whole: u32) -> Option<[f64; 2]> {
    let (share, count) = (share(part, whole)?, f64::from(whole));
    let centre = share + Z * Z / (2.0 * count);
    let reach = Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
    Some([centre - reach, centre + reach].map(|end| rounded(end / (1.0 + Z * Z / count), 6)))
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(super) fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    Some((sorted.get(sorted.len() / 2)? + sorted[(sorted.len() - 1) / 2]) / 2.0)
}

/// Student's interval for a mean. It needs two values.
pub(super) fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let (mean, count) = (mean(values).filter(|_| values.len() > 1)?, values.len() as f64);
    let freedom = count - 1.0;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom;
    // From five degrees of freedom on, the series is within 0.1% of the table.
    let series = Z + 2.372_27 / freedom + 2.822_5 / freedom.powi(2) + 2.555_85 / freedom.powi(3);
    let t = [12.706, 4.303, 3.182, 2.776].get(values.len() - 2).copied().unwrap_or(series);
    let reach = t * (variance / count).sqrt();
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

    #[test]
    fn intervals_and_tests_have_their_textbook_values() {
        let short = |ends: Option<[f64; 2]>| ends.map(|ends| ends.map(|end| rounded(end, 3)));
        assert_eq!(short(wilson(12, 24)), Some([0.314, 0.686]));
        assert_eq!(short(wilson(0, 10)), Some([0.0, 0.278]));
        assert_eq!((wilson(3, 3).unwrap()[1], wilson(0, 0)), (1.0, None));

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
