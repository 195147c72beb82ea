//! What a scoreboard shows of each player.

use crate::objects::Objects;
use crate::scripts::{PlayerStats, Tally};
use fyrox::scene::graph::Graph;
use ringer_rules::NetId;
use ringer_rules::collision::World;

/// One column of the scoreboard.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Its heading.
    pub title: &'static str,
    /// Gives the text for one player. It runs on clients, so it can use only replicated values.
    pub cell: fn(&Objects, &Graph, &World, NetId) -> String,
}

fn tally(objects: &Objects, graph: &Graph, player: NetId) -> Tally {
    objects.script(graph, player).map(PlayerStats::tally).unwrap_or_default()
}

macro_rules! counted {
    ($title:literal, $count:ident) => {
        Self {
            title: $title,
            cell: |objects, graph, _, id| tally(objects, graph, id).$count.to_string(),
        }
    };
}

impl Column {
    /// A player's points.
    pub const SCORE: Self = counted!("SCORE", score);
    /// The enemy players that a player has killed.
    pub const KILLS: Self = counted!("KILLS", kills);
    /// The guards that a player has destroyed.
    pub const GUARDS: Self = counted!("GUARDS", guards);
    /// How often a player has died.
    pub const DEATHS: Self = counted!("DEATHS", deaths);
}
