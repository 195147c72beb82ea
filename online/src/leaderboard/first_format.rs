//! `leaderboard.json`, in which the first release kept its records by name alone.

use super::{BestTime, Entry};
use ringer_game::state_dir::Stored;
use ringer_rules::{PlayerName, composed};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct FirstFormat {
    pub players: Vec<Entry>,
    #[serde(default)]
    pub times: Vec<BestTime>,
}

impl Stored for FirstFormat {
    const FILE: &'static str = "leaderboard.json";
    const VERSION: u64 = 1;
}

impl FirstFormat {
    /// Gives each name the spelling that it has in play. A file can hold one person under two.
    pub fn respelled(mut self) -> Self {
        let names = self.players.iter_mut().map(|entry| &mut entry.name);
        for name in names.chain(self.times.iter_mut().map(|time| &mut time.name)) {
            if let Ok(playable) = PlayerName::try_from(name.clone()) {
                *name = playable.into();
            }
        }
        for time in &mut self.times {
            time.track = composed(&time.track);
        }
        self
    }
}
