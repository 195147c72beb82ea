//! What scripts ask for in a tick. None of it happens until the referee resolves it.

use glam::Vec3;
use ringer_bots::{Facts, Noise};
use ringer_rules::weapons::{Shot, WeaponId};
use ringer_rules::{Command, Moment, NetId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Firing {
    pub shooter: NetId,
    pub origin: Vec3,
    pub shot: Shot,
    pub view: Moment,
}

/// Health to be taken from a player, and who is to be credited.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    /// The player or guard who is hurt.
    pub victim: NetId,
    /// Who is credited. A fall or the like has none, and counts as a suicide.
    pub attacker: Option<NetId>,
    /// The weapon that the kill feed names, if it was one.
    pub weapon: Option<WeaponId>,
    /// The health to take. An infinite amount kills even an invincible player.
    pub amount: f32,
    /// The direction that it came from, or zero.
    pub from: Vec3,
}

/// What scripts have asked for in this tick, for the referee to resolve.
#[derive(Debug, Default)]
pub(crate) struct Intents {
    pub shots: Vec<Firing>,
    pub damage: Vec<Damage>,
    /// A player, and the pickup that they have reached.
    pub claims: Vec<(NetId, NetId)>,
    /// The claims that the referee has met.
    pub takings: Vec<(NetId, NetId)>,
    /// A player, and the distance to keep from the others.
    pub spawns: Vec<(NetId, f32)>,
    pub guard_spawns: Vec<NetId>,
    /// Objects that are to go, since a script cannot remove its own node.
    pub removals: Vec<NetId>,
    /// The movers that shots have reached.
    pub struck_movers: Vec<usize>,
    /// The signals that modes and scripts have sent.
    pub signals: Vec<String>,
    /// Those who have gone through a teleporter.
    pub arrivals: Vec<NetId>,
    pub noises: Vec<Noise>,
    pub facts: Facts,
    pub bot_commands: Vec<(NetId, Command)>,
}
