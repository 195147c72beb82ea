//! What a scoreboard shows of each player.

use crate::objects::Objects;
use crate::scripts::{PlayerStats, Tally};
use fyrox::scene::graph::Graph;
use ringer_rules::NetId;

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub title: &'static str,
    pub cell: fn(&Objects, &Graph, NetId) -> String,
}

fn tally(objects: &Objects, graph: &Graph, player: NetId) -> Tally {
    objects.script(graph, player).map(PlayerStats::tally).unwrap_or_default()
}

macro_rules! counted {
    ($title:literal, $count:ident) => {
        Self {
            title: $title,
            cell: |objects, graph, id| tally(objects, graph, id).$count.to_string(),
        }
    };
}

impl Column {
    pub const SCORE: Self = counted!("SCORE", score);
    pub const KILLS: Self = counted!("KILLS", kills);
    pub const GUARDS: Self = counted!("GUARDS", guards);
    pub const DEATHS: Self = counted!("DEATHS", deaths);
}
