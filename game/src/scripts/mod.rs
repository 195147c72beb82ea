//! The scripts that prefabs and arenas are made of. They own the state of the game.
//!
//! A script acts only where there is an [`Authority`](crate::simulation::Authority), which is on
//! the server. On a client it holds what it was sent.

mod appearance;
mod bot;
mod health_sync;
mod inventory;
mod markers;
mod match_status;
mod nametag;
mod player_controller;
mod player_stats;
mod projectile;
mod respawner;
mod voice;
mod waypoint;
mod weapon_spawner;

pub use appearance::Appearance;
pub use bot::Bot;
pub use health_sync::HealthSync;
pub(crate) use health_sync::{Died, Hurt};
pub use inventory::Inventory;
pub(crate) use inventory::{Exploded, HitLanded, PickedUp};
pub use markers::{Decoration, SpawnPoint};
pub use match_status::{MatchStatus, Phase, Status};
pub use nametag::Nametag;
pub use player_controller::PlayerController;
pub use player_stats::{PlayerStats, Tally};
pub use projectile::Projectile;
pub use respawner::Respawner;
pub use voice::{Ballot, MAX_CHAT_LENGTH, Say, Voice};
pub use waypoint::Waypoint;
pub use weapon_spawner::WeaponSpawner;

use crate::objects::Registry;

/// What every script file needs.
mod prelude {
    pub(super) use crate::objects::{Audience, Outlet, Record, Replicated};
    pub(super) use crate::simulation::Authority;
    pub(super) use fyrox::core::variable::InheritableVariable;
    pub(super) use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    };
    pub(super) use fyrox::plugin::error::GameResult;
    pub(super) use fyrox::script::{ScriptContext, ScriptTrait};
}

impl Registry {
    /// Ringer's own scripts and messages.
    pub fn standard() -> Self {
        // The scripts that change most come first, where their records have the shortest keys.
        Self::default()
            .replicated::<PlayerController>()
            .replicated::<Inventory>()
            .replicated::<Projectile>()
            .replicated::<HealthSync>()
            .replicated::<PlayerStats>()
            .replicated::<Respawner>()
            .replicated::<Voice>()
            .replicated::<WeaponSpawner>()
            .replicated::<MatchStatus>()
            .script::<Appearance>()
            .script::<Bot>()
            .script::<Decoration>()
            .script::<Nametag>()
            .script::<SpawnPoint>()
            .script::<Waypoint>()
            .message::<Inventory, inventory::Fired>()
            .message::<Inventory, Exploded>()
            .message::<Inventory, HitLanded>()
            .message::<Inventory, PickedUp>()
            .message::<HealthSync, Hurt>()
            .message::<HealthSync, Died>()
            .message::<Voice, Say>()
            .message::<Voice, voice::Said>()
            .message::<Voice, Ballot>()
    }
}
