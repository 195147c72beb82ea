//! The hook for a mode whose matches belong together on a server, like the rounds of a cup.

use super::blind::Participant;
use crate::protocol::Summary;
use ringer_game::objects::Registry;
use ringer_game::simulation::{MatchReport, Mode, Simulation};
use ringer_game::{Cue, Result, StateDir};
use ringer_rules::NetId;
use std::collections::BTreeMap;
use std::path::Path;

/// What a server keeps for a mode over several matches, which are the rounds of the series.
///
/// After [`rounds`](super::ServerConfig::rounds) rounds every client is sent the
/// [summary](Series::finish). The results then stay on screen until everyone has left or the console
/// says `restart`, and a new series begins. An error from any method stops the server.
///
/// ```
/// use ringer_game::objects::Registry;
/// use ringer_game::simulation::MatchReport;
/// use ringer_online::Summary;
/// use ringer_online::server::{Series, SeriesRound, SeriesType};
///
/// #[derive(Default)]
/// struct Cup {
///     winners: Vec<String>,
/// }
///
/// impl Series for Cup {
///     fn round_ended(&mut self, _: &SeriesRound, report: &MatchReport) -> ringer_game::Result<()> {
///         self.winners.extend(report.winner.clone());
///         Ok(())
///     }
///
///     fn finish(&mut self) -> Summary {
///         Summary::new(&self.winners)
///     }
/// }
///
/// let cup = SeriesType::new("deathmatch", |_| Box::new(Cup::default()));
/// let registry = Registry::standard().with(cup);
/// ```
pub trait Series {
    /// Whether every round is recorded, even on a server that was not asked to record.
    fn needs_replays(&self) -> bool {
        false
    }

    /// Play has just begun.
    fn round_began(&mut self, _round: &SeriesRound) -> Result<()> {
        Ok(())
    }

    /// A tick of any phase has run, and no client has been told of it yet. `cues` holds what the
    /// mode and its scripts have cued on the server.
    fn ticked(&mut self, _round: &SeriesRound, _cues: &[Cue]) -> Result<()> {
        Ok(())
    }

    /// During play in a blind mode, a bot has taken over from a person who is away.
    fn player_absent(&mut self, _round: &SeriesRound, _player: NetId) -> Result<()> {
        Ok(())
    }

    /// A round has been played to its end. One that the console breaks off never gets here.
    fn round_ended(&mut self, _round: &SeriesRound, _report: &MatchReport) -> Result<()> {
        Ok(())
    }

    /// The last round has ended. Clients read what this gives with
    /// [`MatchView::summary`](crate::client::MatchView::summary).
    fn finish(&mut self) -> Summary;
}

/// The match that a [`Series`] is told about.
#[non_exhaustive]
pub struct SeriesRound<'a> {
    /// How many rounds have begun, so 1 during the first.
    pub number: u32,
    /// How many rounds the series has.
    pub rounds: u32,
    /// The match itself.
    pub simulation: &'a Simulation,
    /// The replay that is being written, if any.
    pub replay: Option<&'a Path>,
    /// Who is behind each player's alias. It is empty unless the mode is blind.
    pub participants: &'a BTreeMap<NetId, Participant>,
}

/// Gives a mode its [`Series`]. Add it to the registry with [`Registry::with`].
#[derive(Clone, Copy, Debug)]
pub struct SeriesType {
    mode: &'static str,
    start: fn(&StateDir) -> Box<dyn Series>,
}

impl SeriesType {
    /// A server that plays the mode named `mode` calls `start` for each new series.
    pub fn new(mode: &'static str, start: fn(&StateDir) -> Box<dyn Series>) -> Self {
        Self { mode, start }
    }
}

/// Counts the rounds of the mode's series. It does nothing for a mode that has none.
pub(super) struct SeriesRunner {
    kind: Option<SeriesType>,
    state: StateDir,
    series: Option<Box<dyn Series>>,
    rounds: u32,
    rounds_begun: u32,
}

impl SeriesRunner {
    pub fn new(registry: &Registry, mode: &dyn Mode, state: &StateDir, rounds: u32) -> Self {
        let kind = registry.all::<SeriesType>().find(|kind| kind.mode == mode.name()).copied();
        let series = kind.map(|kind| (kind.start)(state));
        Self { kind, state: state.clone(), series, rounds, rounds_begun: 0 }
    }

    pub fn needs_replays(&self) -> bool {
        self.series.as_ref().is_some_and(|series| series.needs_replays())
    }

    pub fn count_round(&mut self) {
        self.rounds_begun = self.rounds_begun.saturating_add(1);
    }

    /// Calls one method of the series, if one is running.
    pub fn tell(
        &mut self,
        simulation: &Simulation,
        replay: Option<&Path>,
        participants: &BTreeMap<NetId, Participant>,
        tell: impl FnOnce(&mut dyn Series, &SeriesRound) -> Result<()>,
    ) -> Result<()> {
        let Some(series) = &mut self.series else { return Ok(()) };
        let (number, rounds) = (self.rounds_begun, self.rounds);
        tell(series.as_mut(), &SeriesRound { number, rounds, simulation, replay, participants })
    }

    /// Ends the series if the round that has just ended was its last.
    pub fn finish_if_last(&mut self) -> Option<Summary> {
        let mut series = self.series.take_if(|_| self.rounds_begun >= self.rounds)?;
        Some(series.finish())
    }

    pub fn restart_if_over(&mut self) {
        if self.series.is_none() {
            self.series = self.kind.map(|kind| (kind.start)(&self.state));
            self.rounds_begun = 0;
        }
    }
}
