//! What the game hands to a bot each tick. Only the senses may read a [`Situation`]'s lists; the
//! chart and the actions know what the senses kept.

use crate::{Facts, Navmesh, Sign};
use crate::language::Gear;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Pose};
use ringer_rules::weapons::{Arsenal, Loadout, WeaponId};
use ringer_rules::{Faction, NetId, Tick};

/// The match as it stood at the end of a tick.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub tick: Tick,
    pub world: &'a World,
    pub navmesh: &'a Navmesh,
    pub tuning: &'a MovementTuning,
    pub arsenal: &'a Arsenal,
    /// Every living player and guard, the bot itself among them.
    pub figures: &'a [Figure],
    /// The sounds of that tick.
    pub noises: &'a [Noise],
    pub pickups: &'a [Pickup],
    /// Shots slow enough to be watched.
    pub missiles: &'a [Missile],
    /// What every player's compass shows.
    pub landmarks: &'a [Landmark],
    /// What the mode and the pawns tell bots.
    pub facts: &'a Facts,
}

/// What a player knows of themselves, as from their own screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Me {
    pub id: NetId,
    pub faction: Faction,
    /// A new `body.life` is a respawn.
    pub body: Body,
    /// The way that the spawn point of this life faced, in radians.
    pub spawn_yaw: f32,
    pub loadout: Loadout,
    /// From 0 to 1. A dead bot still thinks, with 0.
    pub health: f32,
    pub kills: u32,
    /// Guards destroyed.
    pub guards: u32,
    pub deaths: u32,
    /// The last damage taken in that tick.
    pub hurt: Option<Hurt>,
    /// The last player damaged in that tick, and by what share of their full health.
    pub dealt: Option<(NetId, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    /// The direction that it came from; zero for a fall.
    pub from: Vec3,
    /// As a share of full health.
    pub amount: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub id: NetId,
    pub faction: Faction,
    pub pose: Pose,
    pub velocity: Vec3,
    pub weapon: WeaponId,
}

#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub maker: NetId,
    pub place: Vec3,
    /// Metres over which it can be heard.
    pub range: f32,
}

/// A body whose feet come to `place` takes what is there, if it has a use for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub id: NetId,
    pub place: Vec3,
    pub gear: Gear,
    pub stocked: bool,
    /// What a weapon spawner is stocked with.
    pub weapon: Option<WeaponId>,
    /// It was left by a guard, and does not come back.
    pub dropped: bool,
}

impl Pickup {
    pub fn weapon(id: NetId, place: Vec3, weapon: Option<WeaponId>) -> Self {
        Self { id, place, gear: Gear::Weapon, stocked: weapon.is_some(), weapon, dropped: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub place: Vec3,
    pub sign: Sign,
    /// The one player who is shown it; none for all.
    pub only_for: Option<NetId>,
}

/// What a designer has told one guard.
#[derive(Clone, Debug, PartialEq)]
pub struct Orders {
    /// Where it was placed.
    pub post: Vec3,
    /// The name of its patrol route; empty for none.
    pub route: String,
    pub notice_m: f32,
    pub attack_m: f32,
    pub memory_s: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Missile {
    pub shooter: NetId,
    pub place: Vec3,
    pub velocity: Vec3,
}
