//! A match in figures.

use super::{Publication, Simulation};
use crate::scripts::{PlayerController, PlayerStats};
use blake2::{Blake2s256, Digest};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// Best first.
    pub players: Vec<PlayerReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerReport {
    pub name: String,
    pub kills: u32,
    /// Suicides included.
    pub deaths: u32,
    pub suicides: u32,
    pub score: i32,
    pub distance_m: f64,
    /// Whole seconds of wanting to travel while covering under half a metre.
    pub stuck_seconds: f64,
}

impl Simulation {
    pub fn report(&self) -> MatchReport {
        let standings = PlayerStats::standings(self.objects(), self.graph());
        let player = |&(id, stats): &(_, &PlayerStats)| {
            let (metres, stuck) = self
                .script::<PlayerController>(id)
                .map(PlayerController::travel)
                .unwrap_or_default();
            let tally = stats.tally();
            PlayerReport {
                name: stats.name().to_string(),
                kills: tally.kills,
                deaths: tally.deaths,
                suicides: tally.suicides,
                score: tally.score,
                distance_m: (metres * 10.0).round() / 10.0,
                stuck_seconds: stuck.into(),
            }
        };
        let settings = &self.flow.settings;
        let leader =
            settings.mode.leader(&standings.iter().map(|(_, stats)| *stats).collect::<Vec<_>>());
        MatchReport {
            arena: self.arena.name.clone(),
            mode: settings.mode.name().to_owned(),
            seed: settings.seed,
            ticks: self.flow.ticks_played(),
            state_hash: self.state_hash(),
            winner: leader.map(String::from),
            players: standings.iter().map(player).collect(),
        }
    }

    fn state_hash(&self) -> String {
        let mut publication = Publication::default();
        publication.refresh(self);
        let mut hash = Blake2s256::new();
        for (id, published) in &publication.objects {
            for (part, words) in &published.records {
                hash.update(id.0.to_le_bytes());
                hash.update([part.number()]);
                words.iter().for_each(|word| hash.update(word.to_le_bytes()));
            }
        }
        crate::hex(&hash.finalize()[..8])
    }
}
