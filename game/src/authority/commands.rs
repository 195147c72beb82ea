//! The commands of one tick, kept so that a tick allocates nothing for them.

use ringer_rules::{Command, IdMap, NetId};
use std::ops::Range;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    all: Vec<Command>,
    /// Where each player's lie, in order of id.
    players: IdMap<Range<usize>>,
}

impl Commands {
    pub fn clear(&mut self) {
        self.all.clear();
        self.players.clear();
    }

    /// Adds a player's commands, unless they have been given some.
    pub fn add(&mut self, player: NetId, commands: impl IntoIterator<Item = Command>) {
        self.players.get_or_insert_with(player, || {
            let start = self.all.len();
            self.all.extend(commands);
            start..self.all.len()
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = (NetId, &[Command])> {
        self.players.entries().iter().map(|(player, range)| (*player, &self.all[range.clone()]))
    }

    pub fn has(&self, player: NetId) -> bool {
        self.players.get(player).is_some()
    }

    pub fn of(&self, player: NetId) -> &[Command] {
        self.players.get(player).map_or(&[], |range| &self.all[range.clone()])
    }
}
