//! A match in figures.

use ringer_bots::PlayRecord;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The figures of one match, as `--json` prints them and replays keep them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MatchReport {
    /// The arena's name.
    pub arena: String,
    /// The mode's name.
    pub mode: String,
    /// The seed that fixed the match.
    pub seed: u64,
    /// The ticks of play, without the lobby and the results.
    pub ticks: u32,
    /// A hash of everything that any client could be told. Equal matches have equal hashes.
    pub state_hash: String,
    /// The winner, or the leader if the match is not over. A tie has none.
    pub winner: Option<String>,
    /// The teams' results. It is empty unless teams of players play against each other.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamReport>,
    /// The players, best first.
    pub players: Vec<PlayerReport>,
    /// Each guard whose program failed or was not run, with the reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guard_faults: Vec<String>,
}

/// One team's result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TeamReport {
    /// The team's name.
    pub name: String,
    /// The team's score.
    pub score: i32,
}

/// One player's figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayerReport {
    /// The player's name.
    pub name: String,
    /// Whether the player is a bot.
    pub bot: bool,
    /// The name of their team, in a mode that has teams.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The enemy players that they killed.
    pub kills: u32,
    /// Their deaths, suicides included.
    pub deaths: u32,
    /// The deaths that nobody else caused.
    pub suicides: u32,
    /// The guards that they destroyed.
    pub guards_destroyed: u32,
    /// Their points.
    pub score: i32,
    /// The attacks that they made.
    pub shots: u32,
    /// The attacks that hurt anyone else.
    pub hits: u32,
    /// The weapons and supplies that they picked up.
    pub pickups: u32,
    /// The metres that they travelled.
    pub distance_m: f64,
    /// Whole seconds of wanting to travel while covering under half a metre.
    pub stuck_seconds: f64,
    /// Why the bot stood still, if its program failed or was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// The finish time, in a mode that is played against the clock. There it is `Some(None)` for a
    /// player who did not finish. Finishers rank by it, and the leaderboard keeps the best.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub finish_seconds: Option<Option<f64>>,
    /// What the match has shown of a bot's chart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<PlayRecord>,
    /// What the mode has counted with [`Field::count`](super::Field::count), by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counts: BTreeMap<String, u32>,
    /// Figures that only this mode reports, by name. A mode adds them in
    /// [`Mode::complete_report`](super::Mode::complete_report).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub extra: BTreeMap<String, serde_json::Value>,
}

/// Tells a field that is null from one that is left out.
fn given<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<f64>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl PlayerReport {
    /// Adds what someone did before they rejoined. Their tally is left out, since they were given
    /// that back on joining.
    pub fn add_earlier(&mut self, earlier: &Self) {
        self.shots += earlier.shots;
        self.hits += earlier.hits;
        self.pickups += earlier.pickups;
        self.distance_m = ((self.distance_m + earlier.distance_m) * 10.0).round() / 10.0;
        self.stuck_seconds += earlier.stuck_seconds;
        for (name, count) in &earlier.counts {
            *self.counts.entry(name.clone()).or_default() += count;
        }
        if earlier.finish_seconds.flatten().is_some() {
            self.finish_seconds = earlier.finish_seconds;
        }
    }
}

impl MatchReport {
    /// Calls [`PlayerReport::add_earlier`] for the player called `name`. An earlier finish may move
    /// them up the list.
    pub fn add_earlier(&mut self, name: &str, earlier: &PlayerReport) {
        let Some(place) = self.players.iter().position(|it| it.name == name) else { return };
        self.players[place].add_earlier(earlier);
        if earlier.finish_seconds.flatten().is_some() {
            let finisher = self.players.remove(place);
            self.rank(finisher);
        }
    }

    /// Adds a player who has left, and keeps the others in the mode's order.
    pub fn rank(&mut self, player: PlayerReport) {
        let is_behind = |other: &PlayerReport| match (player.finish_seconds, other.finish_seconds) {
            (Some(own), Some(other)) => own.is_some_and(|own| other.is_none_or(|it| own < it)),
            _ => (other.score, other.kills) < (player.score, player.kills),
        };
        let place = self.players.iter().position(is_behind).unwrap_or(self.players.len());
        self.players.insert(place, player);
    }
}
