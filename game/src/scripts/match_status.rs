//! Where a match stands, as one network object.

use super::prelude::*;
use crate::objects::MasterClient;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::pivot::PivotBuilder;
use ringer_net::{wire_enum, wire_struct};
use ringer_rules::{PlayerName, Tick};

/// The stages of a match, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for players, who may run about but not score.
    #[default]
    Lobby,
    /// Enough players are here, and play is about to begin.
    Countdown,
    /// The match is being played.
    Playing,
    /// The match is over, and people vote on what follows.
    Results,
}

impl Phase {
    /// Whether the match is yet to begin, so that names may still change.
    pub fn is_before_play(self) -> bool {
        matches!(self, Self::Lobby | Self::Countdown)
    }
}

wire_enum!(Phase { Lobby, Countdown, Playing, Results });

/// How a match stands, as every client is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The stage that the match is in.
    pub phase: Phase,
    /// When the phase ends. It is sent once, and each client counts down to it.
    pub ends: Option<Tick>,
    /// How many players the lobby waits for.
    pub min_players: u32,
    /// The score that ends the match, if there is one.
    pub score_limit: Option<i32>,
    /// The votes for playing the same arena again.
    pub rematch_votes: u32,
    /// The votes for going on to the next arena.
    pub next_votes: u32,
    /// The teams' scores, in the order of [`ringer_rules::Team::BOTH`].
    pub team_scores: [i32; 2],
    /// The player or the side that has won. There is none until that is settled, or after a tie.
    pub winner: Option<PlayerName>,
}
wire_struct!(Status {
    phase,
    ends,
    min_players,
    score_limit,
    rematch_votes,
    next_votes,
    team_scores,
    winner
});

/// Added to every arena by the game. There is no need to place one.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0d")]
pub struct MatchStatus {
    /// How the match stands.
    #[reflect(hidden)]
    #[visit(skip)]
    pub status: Status,
}

impl MatchStatus {
    /// Adds the node that stands for the match to an arena.
    pub fn add_to(graph: &mut Graph) {
        let base = BaseBuilder::new().with_name("Match").with_script(Self::default());
        PivotBuilder::new(base.with_script(MasterClient::default())).build(graph);
    }
}

impl ScriptTrait for MatchStatus {}

impl Replicated for MatchStatus {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.status);
    }

    fn apply(&mut self, record: Record) {
        self.status = record.value().unwrap_or_default();
    }
}
