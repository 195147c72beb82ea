//! What stays the same for a whole match: its rules, and what is derived from its arena.

use crate::objects::Pawn;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_bots::Navmesh;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::Arsenal;
use ringer_rules::{Aim, Team};
use serde::{Deserialize, Serialize};

/// The server's values that a client needs to predict and draw the same game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The name of the mode.
    pub mode: String,
    /// Whether shots hurt teammates.
    pub friendly_fire: bool,
    /// How a soldier moves. For any other pawn it holds only the size and pace.
    pub movement: MovementTuning,
    /// The tuning of the mode's pawn, encoded.
    pub pawn: Vec<u8>,
    /// The weapons of this match.
    pub arsenal: Arsenal,
    /// The content paths of the prefabs that can be spawned. The first is the player.
    pub prefabs: Vec<String>,
}

impl Rules {
    /// The tuning of the mode's pawn, which must be a `P`. It is decoded anew, so keep it.
    pub fn tuning<P: Pawn>(&self) -> Option<P::Tuning> {
        crate::bytes::decode(&self.pawn)
    }
}

/// All that is derived from the scene when it is loaded.
#[derive(Debug)]
pub(crate) struct Arena {
    /// The solids, jump pads, hazards and fittings, with the movers at rest.
    pub world: World,
    /// The routes that bots can take.
    pub navmesh: Navmesh,
    /// The usable spawn points, each with the team that it is kept for.
    pub spawns: Vec<(Spawn, Option<Team>)>,
}

/// The nodes of an arena's movers and triggers, in the order in which its world has them.
#[derive(Debug, Default)]
pub(crate) struct Machines {
    pub movers: Vec<Handle<Node>>,
    pub sensors: Vec<Handle<Node>>,
}

/// Where a life begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawn {
    /// Where the player stands.
    pub feet: Vec3,
    /// The way that the player faces.
    pub aim: Aim,
}
