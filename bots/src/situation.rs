//! What the game hands to a bot each tick. Only the senses may read a [`Situation`]'s lists; the
//! chart and the actions know what the senses kept.

use crate::language::Gear;
use crate::{Facts, Navmesh, Radio, Sign};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Pose};
use ringer_rules::weapons::{Arsenal, Loadout, WeaponId};
use ringer_rules::{Faction, NetId, Tick};
use serde::Serialize;

/// The match as it stood at the end of a tick.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The tick that has just ended.
    pub tick: Tick,
    /// The arena's solids, jump pads, hazards and water.
    pub world: &'a World,
    /// The floor that a body can get about on.
    pub navmesh: &'a Navmesh,
    /// The size and the pace of the bot's body.
    pub tuning: &'a MovementTuning,
    /// The weapons of the match.
    pub arsenal: &'a Arsenal,
    /// Every living player and guard, the bot itself among them, in order of id.
    pub figures: &'a [Figure],
    /// The sounds of that tick.
    pub noises: &'a [Noise],
    /// Every pickup and weapon spawner, stocked or not.
    pub pickups: &'a [Pickup],
    /// The shots that are slow enough to be watched.
    pub missiles: &'a [Missile],
    /// The markers that the mode puts on the compass.
    pub landmarks: &'a [Landmark],
    /// What the mode and the pawns tell bots.
    pub facts: &'a Facts,
    /// What teammates have said, and their roles.
    pub radio: &'a Radio,
}

/// What a player knows of themselves, as from their own screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Me {
    /// The player's own id.
    pub id: NetId,
    /// The side that the player is on.
    pub faction: Faction,
    /// The player's place and motion. `body.life` changes at each respawn.
    pub body: Body,
    /// The way that the spawn point of this life faced, in radians.
    pub spawn_yaw: f32,
    /// The player's weapons.
    pub loadout: Loadout,
    /// Health from 0 to 1. A dead bot still thinks, with a health of 0.
    pub health: f32,
    /// Armour, from 0 to 1 for the most that can be worn.
    pub armour: f32,
    /// The seconds of power that are left.
    pub power_s: f32,
    /// The players killed in this match.
    pub kills: u32,
    /// The guards destroyed in this match.
    pub guards: u32,
    /// The deaths in this match.
    pub deaths: u32,
    /// What the scoreboard shows.
    pub standing: Standing,
    /// The last damage taken in that tick.
    pub hurt: Option<Hurt>,
    /// The last player damaged in that tick, and by what share of their full health.
    pub dealt: Option<(NetId, f32)>,
}

/// What the scoreboard shows one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// The player's own points, as the mode counts them.
    pub points: i32,
    /// The points of the player's side, which is their team or else they alone.
    pub side: i32,
    /// The points of the best other side; 0 if there is none.
    pub rival: i32,
    /// The seconds until the match ends; none if it has no time limit.
    pub left_s: Option<f32>,
}

/// Damage that a player has taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    /// The direction that it came from; zero for a fall.
    pub from: Vec3,
    /// The damage, as a share of full health.
    pub amount: f32,
}

/// A living player or guard, as others could see them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    /// Who it is.
    pub id: NetId,
    /// The side that they are on.
    pub faction: Faction,
    /// Where they stand and look.
    pub pose: Pose,
    /// Their health from 0 to 1, which only teammates are shown.
    pub health: f32,
    /// Their velocity, in metres a second.
    pub velocity: Vec3,
    /// The weapon in their hands.
    pub weapon: WeaponId,
    /// Whether they wear any armour.
    pub has_armour: bool,
    /// Whether they glow with the power.
    pub has_power: bool,
}

/// A sound that a bot may hear.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// Who made it.
    pub maker: NetId,
    /// Where it was made.
    pub place: Vec3,
    /// Metres over which it can be heard.
    pub range: f32,
}

/// A body whose feet come to `place` takes what is there, if it has a use for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pickup {
    /// The pickup's network object.
    pub id: NetId,
    /// Where a body's feet must be to take it.
    pub place: Vec3,
    /// What sort of thing it gives.
    pub gear: Gear,
    /// Whether there is something to take now.
    pub stocked: bool,
    /// What a weapon spawner is stocked with.
    pub weapon: Option<WeaponId>,
    /// It was left by a guard, and does not come back.
    pub dropped: bool,
    /// The seconds from being taken until it is back, which every player is taken to know.
    pub refill_s: f32,
    /// The seconds for which its power lasts, if it gives that.
    pub power_s: f32,
    /// The metres over which its taking is heard.
    pub heard_m: f32,
    /// The player who took it in that tick.
    pub taker: Option<NetId>,
}

impl<'a> Situation<'a> {
    pub(crate) fn figure(&self, id: NetId) -> Option<&'a Figure> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok().map(|at| &self.figures[at])
    }
}

impl Pickup {
    /// A weapon spawner, which is stocked if it has a `weapon`.
    pub fn weapon(id: NetId, place: Vec3, weapon: Option<WeaponId>) -> Self {
        let (gear, stocked) = (Gear::Weapon, weapon.is_some());
        Self { id, place, gear, stocked, weapon, ..Self::default() }
    }
}

/// One of the mode's markers, as a bot knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    /// Where it is.
    pub place: Vec3,
    /// What it means.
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
    /// The metres within which it notices players.
    pub notice_m: f32,
    /// The metres within which it fires.
    pub attack_m: f32,
    /// The seconds for which it remembers an enemy.
    pub memory_s: f32,
}

/// A slow shot in flight.
#[derive(Clone, Copy, Debug)]
pub struct Missile {
    /// Who fired it.
    pub shooter: NetId,
    /// Where it is.
    pub place: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
}
