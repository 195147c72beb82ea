//! Bradley–Terry ratings, fitted to all results at once, with errors from resampling the seeds.
//!
//! A match counts as one game between each pair of bots in it, which the bot that did better wins.

use crate::statistics::{Z, critical_t, mean};
use std::collections::BTreeMap;
use std::f64::consts::LN_10;

/// The mean rating.
const CENTRE: f64 = 25.0;
/// A lead of ten points is odds of ten to one.
const POINTS_PER_LOGIT: f64 = 10.0 / LN_10;
/// A fit ends when no strength changes by this share of itself.
const TOLERANCE: f64 = 1e-11;
const MAX_SWEEPS: usize = 10_000;

pub(super) struct Outcome {
    pub seed: u64,
    /// The index of each entry in the match, with the number by which it is ranked.
    pub scores: Vec<(usize, i32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub value: f64,
    /// The standard error, or `None` with fewer than two seeds. It is widened where seeds are few,
    /// so that [`Z`] times it is always the reach of the 95% interval.
    pub uncertainty: Option<f64>,
}

impl Rating {
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.uncertainty.map(|error| [self.value - Z * error, self.value + Z * error])
    }
}

/// The games that each row's entry has won against each column's. A tie is half a win for both.
#[derive(Clone)]
struct Wins(Vec<Vec<f64>>);

impl Wins {
    /// Everyone starts with one tied game, shared among their opponents. Without it, someone who
    /// has won or lost every game would have no finite rating.
    fn prior(count: usize) -> Self {
        let share = 0.5 / (count - 1) as f64;
        let row = |own| (0..count).map(|other| if other == own { 0.0 } else { share }).collect();
        Self((0..count).map(row).collect())
    }

    fn add(&mut self, outcome: &Outcome, weight: f64) {
        for (at, &(first, first_score)) in outcome.scores.iter().enumerate() {
            for &(second, second_score) in &outcome.scores[..at] {
                let won = 0.5 + 0.5 * f64::from(first_score.cmp(&second_score) as i8);
                self.0[first][second] += weight * won;
                self.0[second][first] += weight * (1.0 - won);
            }
        }
    }

    /// The likeliest logits, whose mean is 0, by Newman's form of Zermelo's iteration.
    fn fit(&self, start: &[f64]) -> Vec<f64> {
        let mut strengths: Vec<_> = start.iter().map(|&logit| libm::exp(logit)).collect();
        for _ in 0..MAX_SWEEPS {
            let mut change = 0.0_f64;
            for (own, row) in self.0.iter().enumerate() {
                let (mut won, mut lost) = (0.0, 0.0);
                for (other, strength) in strengths.iter().enumerate() {
                    let both = strengths[own] + strength;
                    won += row[other] * strength / both;
                    lost += self.0[other][own] / both;
                }
                change = change.max((won / lost / strengths[own] - 1.0).abs());
                strengths[own] = won / lost;
            }
            if change < TOLERANCE {
                break;
            }
        }
        let logits: Vec<_> = strengths.into_iter().map(libm::log).collect();
        let centre = mean(&logits).unwrap_or_default();
        logits.into_iter().map(|logit| logit - centre).collect()
    }

    /// The variance that an entry's one assumed game leaves in its logit, since that game might
    /// have gone either way. It matters only to a perfect record, which no resampling can move.
    fn variance_of_prior(&self, logits: &[f64], own: usize) -> f64 {
        let information = |other: usize| {
            let chance = 1.0 / (1.0 + libm::exp(logits[other] - logits[own]));
            (self.0[own][other] + self.0[other][own]) * chance * (1.0 - chance)
        };
        let centring = 1.0 - 1.0 / logits.len() as f64;
        (0.5 * centring / (0..logits.len()).map(information).sum::<f64>()).powi(2)
    }
}

/// Rates two or more entries. The matches of one seed are not independent, so the error is the
/// jackknife's over seeds: it comes from fitting again without each seed in turn.
pub(super) fn rate(count: usize, outcomes: &[Outcome]) -> Vec<Rating> {
    let mut wins = Wins::prior(count);
    let mut seeds: BTreeMap<u64, Vec<&Outcome>> = BTreeMap::new();
    for outcome in outcomes {
        wins.add(outcome, 1.0);
        seeds.entry(outcome.seed).or_default().push(outcome);
    }
    let logits = wins.fit(&vec![0.0; count]);
    let without = |seed: &Vec<&Outcome>| {
        let mut rest = wins.clone();
        for outcome in seed {
            rest.add(outcome, -1.0);
        }
        rest.fit(&logits)
    };
    let refits: Vec<_> = seeds.values().map(without).collect();
    let uncertainty = |entry: usize| {
        let values: Vec<_> = refits.iter().map(|refit| refit[entry]).collect();
        let (centre, widening) = (mean(&values)?, critical_t(values.len())? / Z);
        let scatter: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
        let resampled = scatter * (1.0 - 1.0 / values.len() as f64) * widening * widening;
        Some(POINTS_PER_LOGIT * (resampled + wins.variance_of_prior(&logits, entry)).sqrt())
    };
    let rating = |(entry, logit): (usize, &f64)| Rating {
        value: CENTRE + POINTS_PER_LOGIT * logit,
        uncertainty: uncertainty(entry),
    };
    logits.iter().enumerate().map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    /// Among equal entries. Scores are small, so that there are ties, and a seed favours some
    /// entries in all of its matches.
    fn equal_results(random: &mut Random, count: usize, seeds: u64, pairs: bool) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for seed in 0..seeds {
            let luck: Vec<_> = (0..count).map(|_| random.index(3) as i32).collect();
            let line_ups: Vec<Vec<_>> = if pairs {
                let all = (0..count).flat_map(|a| (0..count).map(move |b| vec![a, b]));
                all.filter(|pair| pair[0] != pair[1]).collect()
            } else {
                vec![(0..count).collect()]
            };
            for line_up in line_ups {
                let score = |entry: usize| (entry, luck[entry] + random.index(6) as i32);
                outcomes.push(Outcome { seed, scores: line_up.into_iter().map(score).collect() });
            }
        }
        outcomes
    }

    #[test]
    fn about_95_percent_of_the_intervals_of_equal_entries_cover_their_common_rating() {
        let mut random = Random::new(1, 0);
        for count in [2, 18, 64] {
            for (seeds, pairs) in [(30, false), (if count == 2 { 30 } else { 5 }, true)] {
                let mut tournament =
                    || rate(count, &equal_results(&mut random, count, seeds, pairs));
                let ratings: Vec<_> = (0..2304 / count).flat_map(|_| tournament()).collect();
                let intervals = ratings.iter().map(|rating| rating.interval().unwrap());
                let covered = intervals.filter(|[low, high]| (*low..=*high).contains(&CENTRE));
                let share = covered.count() as f64 / ratings.len() as f64;
                println!("{count} entries, {seeds} seeds, in pairs: {pairs}, covered: {share:.3}");
                assert!((0.93..=0.97).contains(&share), "{count} entries, {pairs}: {share}");
            }
        }
    }

    fn game(seed: u64, winner: usize, loser: usize) -> Outcome {
        Outcome { seed, scores: vec![(winner, 1), (loser, 0)] }
    }

    #[test]
    fn ten_points_are_odds_of_ten_to_one() {
        let games = |winner, loser, odds: u64| {
            let one =
                move |at| if at % (odds + 1) == 0 { (loser, winner) } else { (winner, loser) };
            (0..11_110).map(move |at| game(at % 7, one(at).0, one(at).1))
        };
        let outcomes: Vec<_> =
            games(0, 1, 10).chain(games(1, 2, 10)).chain(games(0, 2, 100)).collect();
        for (rating, expected) in rate(3, &outcomes).iter().zip([35.0, 25.0, 15.0]) {
            assert!((rating.value - expected).abs() < 0.02, "{rating:?}");
        }
    }

    #[test]
    fn equal_records_against_different_opponents_are_rated_alike() {
        // The first three beat each other in a ring, and all beat the fourth.
        let pairs = [(0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)];
        let outcomes: Vec<_> = (0..5)
            .flat_map(|seed| pairs.map(|(winner, loser)| game(seed, winner, loser)))
            .collect();
        let ratings = rate(4, &outcomes);
        assert!(ratings[..3].iter().all(|it| (it.value - ratings[0].value).abs() < 1e-8));
        assert!(ratings[3].value < ratings[0].value - 10.0);
    }

    #[test]
    fn a_perfect_record_is_finite_and_uncertain_and_one_seed_gives_no_interval() {
        let outcomes: Vec<_> = (0..30).map(|seed| game(seed, 0, 1)).collect();
        let best = rate(2, &outcomes)[0];
        assert!((best.value - (25.0 + 5.0 * 61_f64.log10())).abs() < 1e-6);
        assert!(best.uncertainty > Some(2.0) && best.interval().unwrap()[0] > CENTRE);
        assert_eq!(rate(2, &outcomes[..1])[0].uncertainty, None);
        assert_eq!(rate(2, &[])[0].value, CENTRE);
    }
}
