//! The count of a server's matches, and the result of the last one.

use super::log;
use super::pace::PaceReport;
use ringer_game::scripts::Phase;
use ringer_game::simulation::{MatchReport, Simulation};
use serde::Serialize;

/// What `ringer server --report` writes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ServerReport {
    /// The match in play, or between matches the last one.
    #[serde(flatten)]
    pub latest: MatchReport,
    /// How many matches the server has begun.
    pub matches: u64,
    /// How well the latest [`Server::run`](super::Server::run) kept time.
    pub pace: PaceReport,
}

#[derive(Default)]
pub(super) struct Results {
    matches: u64,
    last: Option<MatchReport>,
}

impl Results {
    pub fn matches(&self) -> u64 {
        self.matches
    }

    pub fn begin_match(&mut self, simulation: &Simulation) {
        self.matches += 1;
        log::info(&format!("match {} began in {}", self.matches, simulation.arena().name));
    }

    pub fn end_match(&mut self, report: MatchReport) {
        let outcome =
            report.winner.as_ref().map_or("no winner".to_owned(), |it| format!("{it} won"));
        log::info(&format!("match {} ended: {outcome}", self.matches));
        self.keep(report);
    }

    /// Makes a match the last one, even if it was broken off.
    pub fn keep(&mut self, report: MatchReport) {
        self.last = Some(report);
    }

    /// `so_far` reports on the match that is loaded.
    pub fn report(
        &self,
        phase: Phase,
        so_far: impl FnOnce() -> MatchReport,
        pace: PaceReport,
    ) -> ServerReport {
        let last = self.last.clone().filter(|_| phase != Phase::Playing);
        ServerReport { latest: last.unwrap_or_else(so_far), matches: self.matches, pace }
    }
}
