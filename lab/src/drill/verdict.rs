//! How one bot did in one drill.

use super::Drill;
use ringer_bots::PlayRecord;
use ringer_game::simulation::PlayerReport;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a drill went on one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Play {
    /// The seed that fixed the play.
    pub seed: u64,
    /// Whether every goal was met.
    pub passed: bool,
    /// The seconds of game time until the outcome was certain.
    pub seconds: f64,
    /// Why it failed.
    pub reason: Option<String>,
    /// Why the bot's program stopped, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// How a drill went on all of its seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The drill's name.
    pub drill: String,
    /// Whether the pass mark was reached.
    pub passed: bool,
    /// The number of seeds on which every goal was met.
    pub passes: u32,
    /// The number of such seeds that the pass mark asks for.
    pub needed: u32,
    /// The number of seeds that the drill has.
    pub seeds: u32,
    /// The seeds that were played. A program that keeps stopping is not given them all.
    pub plays: Vec<Play>,
    /// What play showed of each of the bot's behaviours, by its place among them.
    #[serde(skip)]
    pub(crate) records: BTreeMap<usize, PlayRecord>,
}

impl Verdict {
    pub(super) fn before(drill: &Drill, seeds: u32) -> Self {
        // A mark such as 0.8 is not exact in binary, and must not ask for a ninth seed of ten.
        let needed = (f64::from(drill.file.pass_mark) * f64::from(seeds) - 1e-3).ceil().max(1.0);
        let (drill, needed, plays, records) =
            (drill.name.clone(), needed as u32, Vec::new(), BTreeMap::new());
        Self { drill, passed: false, passes: 0, needed, seeds, plays, records }
    }

    pub(super) fn add(&mut self, play: Play, reports: impl Iterator<Item = (usize, PlayerReport)>) {
        self.passes += u32::from(play.passed);
        self.passed = self.passes >= self.needed;
        self.plays.push(play);
        for (behaviour, report) in reports {
            if let Some(record) = &report.play {
                self.records.entry(behaviour).or_default().add(record);
            }
        }
    }

    pub(super) fn is_out_of_reach(&self) -> bool {
        self.failures().count() as u32 > self.seeds - self.needed
    }

    /// The plays that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Play> {
        self.plays.iter().filter(|play| !play.passed)
    }

    /// Such as "7 of 10 seeds, and 8 are needed".
    pub fn score(&self) -> String {
        let Self { passes, seeds, needed, .. } = self;
        match (self.passed, needed) {
            (true, _) => format!("{passes} of {seeds} seeds"),
            (false, 1) => format!("{passes} of {seeds} seeds, and 1 is needed"),
            (false, _) => format!("{passes} of {seeds} seeds, and {needed} are needed"),
        }
    }
}

impl Play {
    /// Such as "On seed 3, the bot was never alive."
    pub fn sentence(&self) -> String {
        format!("On seed {}, {}.", self.seed, self.reason.as_deref().unwrap_or("it passed"))
    }
}

/// What play showed of each behaviour in `records` and in `verdicts` together, in whole sentences.
/// `labels` name the behaviours of a team.
pub(crate) fn findings<'a>(
    mut records: Vec<PlayRecord>,
    verdicts: impl IntoIterator<Item = &'a Verdict>,
    labels: &[String],
) -> Vec<String> {
    for (&behaviour, record) in verdicts.into_iter().flat_map(|verdict| &verdict.records) {
        if let Some(sum) = records.get_mut(behaviour) {
            sum.add(record);
        }
    }
    let of_behaviour = |(behaviour, record): (usize, &PlayRecord)| {
        let label = labels.get(behaviour).map(|label| format!("{label}: ")).unwrap_or_default();
        record.findings().into_iter().map(move |finding| format!("{label}{finding}"))
    };
    records.iter().enumerate().flat_map(of_behaviour).collect()
}
