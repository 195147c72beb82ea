//! What tuning changed, and whether its gain is more than luck.

use crate::statistics::{mean, mean_interval, rounded};
use ringer_bots::language::{NamedParameter, Values};
use ringer_rules::printable;
use serde::Serialize;
use std::fmt;

/// What the fresh seeds say of the tuned values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The whole interval of the gain is above 0.
    Better,
    /// The interval holds 0.
    Luck,
    /// The whole interval is below 0.
    Worse,
}

/// The outcome of tuning. It displays as a few lines for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The searched parameters, in the order of the file.
    pub parameters: Vec<Change>,
    /// How many fresh seeds the two versions played.
    pub test_seeds: usize,
    /// How the file did as it was.
    pub before: Record,
    /// How it did with the tuned values.
    pub after: Record,
    /// By how much the mean lead has grown.
    pub gain: f64,
    /// The 95% interval of the gain. The matches of one seed count as one observation.
    pub interval: [f64; 2],
    /// What the interval means.
    pub verdict: Verdict,
}

/// One parameter, before and after.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// Its name.
    pub name: String,
    /// The value that it was declared with.
    pub before: f32,
    /// The value that the search ended at.
    pub after: f32,
    /// Its least value.
    pub min: f32,
    /// Its greatest value.
    pub max: f32,
}

/// How one version did on the fresh seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Record {
    /// The matches that it won.
    pub won: usize,
    /// The matches that it drew.
    pub drawn: usize,
    /// The matches that it lost.
    pub lost: usize,
    /// Its score minus its opponent's, on average.
    pub lead: f64,
}

impl Record {
    fn of(leads: &[f64]) -> Self {
        let won = leads.iter().filter(|&&lead| lead > 0.0).count();
        let lost = leads.iter().filter(|&&lead| lead < 0.0).count();
        let lead = rounded(mean(leads).unwrap_or_default(), 3);
        Self { won, drawn: leads.len() - won - lost, lost, lead }
    }
}

impl Report {
    /// `leads` has those of the old version and of the new, with `per_seed` in a row for each seed.
    pub(super) fn new(
        searched: &[NamedParameter],
        tuned: &Values,
        leads: &[Vec<f64>],
        per_seed: usize,
    ) -> Self {
        let (before, after) = (&leads[0], &leads[1]);
        let gains: Vec<f64> = before.iter().zip(after).map(|(old, new)| new - old).collect();
        let by_seed: Vec<f64> = gains.chunks(per_seed).filter_map(mean).collect();
        let interval = mean_interval(&by_seed).unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let change = |it: &NamedParameter| Change {
            name: it.name.clone(),
            before: it.value,
            after: tuned[&it.name],
            min: it.min,
            max: it.max,
        };
        Self {
            parameters: searched.iter().map(change).collect(),
            test_seeds: by_seed.len(),
            before: Record::of(before),
            after: Record::of(after),
            gain: rounded(mean(&by_seed).unwrap_or_default(), 3),
            interval: interval.map(|end| rounded(end, 3)),
            verdict: match interval {
                [low, _] if low > 0.0 => Verdict::Better,
                [_, high] if high < 0.0 => Verdict::Worse,
                _ => Verdict::Luck,
            },
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Change { name, before, after, min, max } in &self.parameters {
            writeln!(
                f,
                "{}: was {before}, is now {after} (range {min} to {max})",
                printable(name)
            )?;
        }
        writeln!(f, "\nOn {} seeds that the search did not play:", self.test_seeds)?;
        for (title, Record { won, drawn, lost, lead }) in
            [("before", self.before), ("after ", self.after)]
        {
            writeln!(f, "  {title}  won {won}, drew {drawn}, lost {lost}; mean lead {lead:+.2}")?;
        }
        let (gain, [low, high]) = (self.gain, self.interval);
        writeln!(
            f,
            "The gain is {gain:+.2} a match, with a 95% interval of {low:+.2} to {high:+.2}."
        )?;
        f.write_str(match self.verdict {
            Verdict::Better => "That is more than luck: the tuned values are better.",
            Verdict::Luck => {
                "That is no more than luck: the tuned values are not shown to be better."
            }
            Verdict::Worse => {
                "That is more than luck: the tuned values are worse, so keep the old ones."
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_counts_only_if_it_holds_from_seed_to_seed() {
        let report = |after: &[f64]| {
            Report::new(&[], &Values::new(), &[vec![0.0; after.len()], after.to_vec()], 2)
        };
        let steady = report(&[2.0, 2.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0]);
        assert_eq!((steady.gain, steady.verdict, steady.test_seeds), (2.0, Verdict::Better, 4));
        assert_eq!((steady.before.drawn, steady.after.won), (8, 8));
        // As eight observations these would pass, but they are four.
        let clustered = report(&[4.0, 4.0, 0.0, 0.0, 3.0, 3.0, 1.0, 1.0]);
        assert_eq!((clustered.gain, clustered.verdict), (2.0, Verdict::Luck));
        assert!(clustered.to_string().contains("no more than luck"));
        assert_eq!(report(&[-2.0, -2.0, -3.0, -2.0, -2.0, -2.0]).verdict, Verdict::Worse);
        assert_eq!(report(&[0.0; 6]).verdict, Verdict::Luck);
    }
}
