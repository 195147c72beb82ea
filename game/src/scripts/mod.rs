//! The scripts that prefabs and arenas are made of. They own the state of the game.
//!
//! A script acts only where there is an [`Authority`](crate::simulation::Authority), which is on
//! the server. On a client it holds what it was sent.

mod appearance;
mod arena_settings;
mod bot;
mod fittings;
mod guard;
mod health_sync;
mod inventory;
mod markers;
mod match_status;
mod movers;
mod nametag;
mod passages;
mod pickup;
mod player_controller;
mod player_stats;
mod projectile;
mod respawner;
mod spawn_point;
mod team_news;
mod update;
mod voice;
mod volumes;
mod waypoint;
mod weapon_spawner;
mod zone;

pub use crate::brushes::Brushes;
pub use crate::cue::Supply;
pub use crate::geometry::Decoration;
pub use crate::models::Character;
pub use appearance::Appearance;
pub use arena_settings::{ArenaSettings, ModeList};
pub use bot::Bot;
pub(crate) use fittings::number_machinery;
pub use fittings::{fittings_in, fixed_solids, is_intangible, mover_at, portal_at};
pub use guard::Guard;
pub(crate) use health_sync::Died;
pub use health_sync::HealthSync;
pub use health_sync::Hurt;
pub use inventory::{Collected, HitLanded, PickedUp};
pub(crate) use inventory::{Empowered, Exploded};
pub use inventory::{Inventory, Power};
pub use match_status::{MatchStatus, Phase, Status};
pub use movers::{Button, Door, Drive, Lift, moves};
pub use nametag::Nametag;
pub use passages::{Pool, Teleporter, Trigger};
pub use pickup::Pickup;
pub use player_controller::PlayerController;
pub use player_stats::{Activity, PlayerStats, Tally};
pub use projectile::Projectile;
pub use respawner::Respawner;
pub use ringer_rules::collision::Closing;
pub use spawn_point::{Allegiance, SpawnPoint};
pub(crate) use team_news::MAX_CALLOUTS;
pub use team_news::{Callout, TeamNews};
pub(crate) use update::{Updater, updater_of};
pub use voice::{Ballot, MAX_CHAT_LENGTH, Say, Tag, Voice};
pub use volumes::{Hazard, JumpPad};
pub use waypoint::Waypoint;
pub use weapon_spawner::WeaponSpawner;
pub use zone::Zone;

use crate::authority::Announced;
use crate::objects::{MasterClient, Objects, Registry};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{NetId, Team, printable};

/// The names that nearly every script needs: the engine's derives and traits, and replication.
pub mod prelude {
    pub use crate::authority::Authority;
    pub use crate::objects::{Audience, Outlet, Record, Replicated};
    pub use fyrox::core::variable::InheritableVariable;
    pub use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
    pub use fyrox::plugin::error::GameResult;
    pub use fyrox::script::{ScriptContext, ScriptTrait};
}

/// The enabled nodes that have the script `S`.
pub fn enabled<S: ScriptTrait>(graph: &Graph) -> impl Iterator<Item = (&Node, &S)> {
    let nodes = graph.linear_iter().filter(|node| node.is_globally_enabled());
    nodes.filter_map(|node| Some((node, node.try_get_script()?)))
}

/// The name of a player or a guard; empty for anything else.
pub fn name_of(objects: &Objects, graph: &Graph, fighter: NetId) -> String {
    let player =
        objects.script::<PlayerStats>(graph, fighter).map(|stats| stats.name().to_string());
    let guard = || objects.script::<Guard>(graph, fighter).map(|guard| printable(&guard.title));
    player.or_else(guard).unwrap_or_default()
}

/// Adds the shooter's scripts and messages.
pub(crate) fn register(registry: Registry) -> Registry {
    // The scripts that change most come first, where their records have the shortest keys.
    markers::register(registry)
        .controller::<PlayerController>()
        .replicated::<Inventory>()
        .replicated::<Projectile>()
        .replicated::<HealthSync>()
        .replicated::<PlayerStats>()
        .replicated::<Respawner>()
        .replicated::<Voice>()
        .replicated::<WeaponSpawner>()
        .replicated::<MatchStatus>()
        .replicated::<Guard>()
        .replicated::<Pickup>()
        .replicated::<Door>()
        .replicated::<Lift>()
        .replicated::<Button>()
        .script::<Teleporter>()
        .script::<Trigger>()
        .script::<Pool>()
        .script::<Appearance>()
        .script::<ArenaSettings>()
        .script::<Hazard>()
        .script::<JumpPad>()
        .script::<Bot>()
        .script::<Brushes>()
        .script::<Character>()
        .script::<Decoration>()
        .script::<Nametag>()
        .script::<SpawnPoint>()
        .script::<Waypoint>()
        .script::<Zone>()
        .passive::<Appearance>()
        .passive::<ArenaSettings>()
        .passive::<Brushes>()
        .passive::<Button>()
        .passive::<Character>()
        .passive::<Decoration>()
        .passive::<Door>()
        .passive::<Hazard>()
        .passive::<JumpPad>()
        .passive::<Lift>()
        .passive::<MasterClient>()
        .passive::<MatchStatus>()
        .passive::<Nametag>()
        .passive::<PlayerStats>()
        .passive::<Pool>()
        .passive::<Projectile>()
        .passive::<SpawnPoint>()
        .passive::<Teleporter>()
        .passive::<Trigger>()
        .passive::<Voice>()
        .passive::<Waypoint>()
        .passive::<Zone>()
        .message::<Inventory, inventory::Fired>()
        .message::<Inventory, Exploded>()
        .message::<Inventory, HitLanded>()
        .message::<Inventory, PickedUp>()
        .message::<Inventory, Collected>()
        .message::<HealthSync, Hurt>()
        .message::<HealthSync, Died>()
        .message::<Voice, Say>()
        .message::<Voice, voice::Said>()
        .message::<Voice, Announced>()
        .message::<Voice, Ballot>()
        .message::<Inventory, Empowered>()
        .inspect_struct::<MovementTuning>()
        .inspect_enum(&[Allegiance::Anyone, Allegiance::Blue, Allegiance::Orange])
        .inspect_enum(&Team::BOTH)
        .inspect_enum(&[Supply::Health, Supply::Jetpack, Supply::Armour, Supply::Power])
        .inspect_enum(&[Closing::AfterWait, Closing::Never, Closing::OnSignal])
        .field_condition("opens when near", |node, _| {
            node.try_get_script().is_some_and(Door::opens_when_near)
        })
        .field_condition("closes after a wait", |node, _| {
            node.try_get_script::<Door>().is_some_and(|door| *door.closing == Closing::AfterWait)
        })
        .field_condition("on foot", |node, _| node.has_script::<PlayerController>())
        .field_condition("armed", |node, _| node.has_script::<Inventory>())
        .field_condition("can kill", |node, _| node.has_script::<Inventory>())
        .field_condition("takes pickups", |node, _| node.has_script::<PlayerStats>())
        .field_condition("no guard", |node, _| !node.has_script::<Guard>())
        .field_condition("has amount", |node, _| {
            let pickup = node.try_get_script::<Pickup>();
            pickup.is_some_and(|pickup| matches!(*pickup.supply, Supply::Health | Supply::Armour))
        })
        .field_condition("empowers", |node, _| {
            node.try_get_script::<Pickup>().is_some_and(|pickup| *pickup.supply == Supply::Power)
        })
        .field_condition("refills", |node, _| {
            node.try_get_script::<Pickup>().is_some_and(|pickup| *pickup.lasts_s <= 0.0)
        })
}
