//! The commands of one tick, kept so that a tick allocates nothing for them.

use ringer_rules::{Command, NetId};
use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    all: Vec<Command>,
    /// Where each player's lie, in order of id.
    players: Vec<(NetId, Range<usize>)>,
}

impl Commands {
    pub fn clear(&mut self) {
        self.all.clear();
        self.players.clear();
    }

    /// Adds a player's commands, unless they have been given some.
    pub fn add(&mut self, player: NetId, commands: impl IntoIterator<Item = Command>) {
        if let Err(place) = self.players.binary_search_by_key(&player, |(id, _)| *id) {
            let start = self.all.len();
            self.all.extend(commands);
            self.players.insert(place, (player, start..self.all.len()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (NetId, &[Command])> {
        self.players.iter().map(|(player, range)| (*player, &self.all[range.clone()]))
    }

    pub fn of(&self, player: NetId) -> &[Command] {
        let place = self.players.binary_search_by_key(&player, |(id, _)| *id);
        place.map_or(&[], |place| &self.all[self.players[place].1.clone()])
    }
}
