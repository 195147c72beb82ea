//! A match in figures.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MatchReport {
    pub arena: String,
    pub mode: String,
    pub seed: u64,
    /// Ticks of play, without the lobby and the results.
    pub ticks: u32,
    /// Of everything that any client could be told. Equal matches have equal hashes.
    pub state_hash: String,
    /// The leader if the match is not over; none for a tie.
    pub winner: Option<String>,
    /// Empty unless teams of players play against each other.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamReport>,
    /// Best first.
    pub players: Vec<PlayerReport>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TeamReport {
    pub name: String,
    pub score: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayerReport {
    pub name: String,
    pub bot: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    pub kills: u32,
    /// Suicides included.
    pub deaths: u32,
    pub suicides: u32,
    pub guards_destroyed: u32,
    pub score: i32,
    pub shots: u32,
    /// Shots that hurt anyone else.
    pub hits: u32,
    pub pickups: u32,
    pub distance_m: f64,
    /// Whole seconds of wanting to travel while covering under half a metre.
    pub stuck_seconds: f64,
    /// The finish time, in a mode that is played against the clock. There it is `Some(None)` for a
    /// player who did not finish. Finishers rank by it, and the leaderboard keeps the best.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "given")]
    pub finish_seconds: Option<Option<f64>>,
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
    /// Adds what someone did before they rejoined, but for their tally, which they were given back.
    pub fn add_earlier(&mut self, earlier: &Self) {
        self.shots += earlier.shots;
        self.hits += earlier.hits;
        self.pickups += earlier.pickups;
        self.distance_m = ((self.distance_m + earlier.distance_m) * 10.0).round() / 10.0;
        self.stuck_seconds += earlier.stuck_seconds;
        if earlier.finish_seconds.flatten().is_some() {
            self.finish_seconds = earlier.finish_seconds;
        }
    }
}

impl MatchReport {
    /// [`PlayerReport::add_earlier`] for the player called `name`, who may rise by a finish.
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
