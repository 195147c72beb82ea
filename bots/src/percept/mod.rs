//! What a bot has sensed, as one plain value. Programs get it as JSON, and learners as arrays.
//!
//! It is extracted from the [`Mind`](crate::Mind), which is also all that a chart's words read.
//! Lengths are in metres and Y is up. A yaw of 0 faces +Z, and yaw grows to the left.

mod extract;
mod own_chart;
mod places;
mod team;

pub(crate) use extract::Excerpt;
pub use own_chart::OwnChart;
pub use places::Zone;
pub use team::{Message, Teammate};

use crate::Standing;
use glam::Vec3;
use ringer_rules::{NetId, Team};
use serde::Serialize;
use std::collections::BTreeMap;

/// It rises when a field is removed or changes its meaning, but not when one is added.
pub const PERCEPT_VERSION: u32 = 1;

/// All that one bot knows of the match at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Percept {
    /// [`PERCEPT_VERSION`].
    pub version: u32,
    /// The server's clock, in seconds.
    pub time_s: f32,
    /// The bot itself.
    pub me: Own,
    /// The enemies that it sees or remembers. The one that words call "the enemy" comes first, and
    /// the rest follow, nearest first.
    pub enemies: Vec<Enemy>,
    /// Its living teammates, nearest first.
    pub teammates: Vec<Teammate>,
    /// What teammates have told it in the last 30 seconds, newest first.
    pub messages: Vec<Message>,
    /// The team's blackboard.
    pub shared: BTreeMap<String, f32>,
    /// The pickups that it has found, nearest first.
    pub pickups: Vec<Pickup>,
    /// The slow shots of others that it has noticed.
    pub shots: Vec<Shot>,
    /// What it has lately heard of enemies out of sight, newest first.
    pub sounds: Vec<Sound>,
    /// The seconds since it last heard an enemy in this life.
    pub heard_ago_s: Option<f32>,
    /// The latest hit that it has noticed in this life.
    pub hurt: Option<Pain>,
    /// The goals that the mode gives it now.
    pub goals: Vec<Goal>,
    /// The zones of the arena.
    pub zones: Vec<Zone>,
    /// The spots that it has noted with `Remember`.
    pub spots: BTreeMap<String, Vec3>,
    /// What has happened since its last think: `spawn`, `hurt`, `hit`, `kill`, `done` or `failed`.
    pub events: Vec<&'static str>,
    /// The scoreboard.
    pub score: Score,
    /// The numbers that the mode's own HUD shows, by name.
    pub mode: Gauges,
    /// Its chart's states and timers.
    pub chart: OwnChart,
    /// The variables of its behaviour file.
    pub variables: BTreeMap<String, f32>,
    /// The parameters of its behaviour file, with any values that `--set` or the tuner gave them.
    pub parameters: BTreeMap<String, f32>,
}

/// The numbers of a mode's HUD. A gauge that is not shown now is left out.
pub type Gauges = BTreeMap<&'static str, f32>;

/// What a bot knows of itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Own {
    /// Its id in this match.
    pub id: NetId,
    /// Its team, if the mode has teams.
    pub team: Option<Team>,
    /// Its role in the team, which is empty if it has none.
    pub role: String,
    /// From 0, which is dead, to 1.
    pub health: f32,
    /// From 0 to 1, which is the most that it can wear.
    pub armour: f32,
    /// The seconds of power that it has left.
    pub power_s: f32,
    /// Where its feet are.
    pub position: Vec3,
    /// Where its eyes are.
    pub eye: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The way that it faces.
    pub yaw_deg: f32,
    /// How far it looks up.
    pub pitch_deg: f32,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it is crouching.
    pub crouched: bool,
    /// The share of its jetpack's tank that is left; none without a jetpack.
    pub fuel: Option<f32>,
    /// The name of the weapon in its hands.
    pub weapon: String,
    /// The distance within which it fires that weapon.
    pub reach_m: f32,
    /// The seconds until that weapon may fire again.
    pub cooldown_s: f32,
    /// The share of a full charge that it holds.
    pub charge: f32,
    /// The weapons that it owns.
    pub weapons: Vec<OwnWeapon>,
}

/// A weapon that a bot owns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OwnWeapon {
    /// Its name.
    pub name: String,
    /// The number that [`Keys::slot`](crate::Keys::slot) takes it up by.
    pub slot: u8,
    /// The share of its ammunition that is left.
    pub ammo: f32,
    /// Whether it is locked until it has cooled.
    pub overheated: bool,
}

/// An enemy as last seen or heard.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Enemy {
    /// Their id in this match.
    pub id: NetId,
    /// Whether they are in sight now.
    pub visible: bool,
    /// Where the bot believes that their feet are.
    pub position: Vec3,
    /// Their velocity as the bot judges it, which lags behind a change of direction.
    pub velocity: Vec3,
    /// The way that they faced when last seen.
    pub yaw_deg: f32,
    /// How far up they looked when last seen.
    pub pitch_deg: f32,
    /// Whether they were crouching when last seen.
    pub crouched: bool,
    /// Whether they have been seen to be a guard.
    pub is_guard: bool,
    /// The weapon that they were last seen with.
    pub weapon: Option<String>,
    /// Whether they wore armour when last seen, or have been heard to take some since.
    pub has_armour: bool,
    /// Whether the bot believes that they have the power.
    pub has_power: bool,
    /// The damage that the bot has done to them, as a share of full health.
    pub wounds: f32,
    /// The distance from which they tend to shoot.
    pub preferred_range_m: f32,
    /// The seconds since they were last seen or heard.
    pub sensed_ago_s: f32,
    /// The seconds since they were last seen; none if they have only been heard.
    pub seen_ago_s: Option<f32>,
    /// The seconds since they last shot, as far as the bot knows.
    pub fired_ago_s: Option<f32>,
}

/// A pickup as last seen or heard.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pickup {
    /// Its id in this match.
    pub id: NetId,
    /// The sort of thing that it gives, as `Fetch` names it.
    pub kind: &'static str,
    /// Where a body's feet must be to take it.
    pub position: Vec3,
    /// Whether there was something to take.
    pub stocked: bool,
    /// The weapon that it held.
    pub weapon: Option<String>,
    /// The weapons that it has been seen to hold.
    pub has_held: Vec<String>,
    /// Whether it may well hold something that the bot has a use for.
    pub wanted: bool,
    /// The seconds until it must be back; 0 if it should be there.
    pub due_s: f32,
    /// Whether the bot heard it being taken, so that `due_s` is exact.
    pub timed: bool,
    /// The seconds from being taken until it is back.
    pub refill_s: f32,
    /// The seconds since the bot saw it.
    pub seen_ago_s: f32,
}

/// A slow shot in flight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shot {
    /// Where it is.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
}

/// A sound that the bot has reacted to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sound {
    /// Who made it.
    pub maker: NetId,
    /// `shot`, `steps` or `pickup`.
    pub kind: &'static str,
    /// Where the bot judges it to have been.
    pub position: Vec3,
    /// The seconds since the bot noticed it.
    pub ago_s: f32,
}

/// A hit that the bot has felt.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pain {
    /// A unit vector towards where it came from.
    pub direction: Vec3,
    /// The enemy whom the bot blames.
    pub attacker: Option<NetId>,
    /// The seconds since the bot noticed it.
    pub ago_s: f32,
}

/// A place that `GoTo` could go to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goal {
    /// Its word in the vocabulary.
    pub name: &'static str,
    /// Where it is.
    pub position: Vec3,
}

/// The scoreboard.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The players that the bot has killed.
    pub kills: u32,
    /// The bot's deaths.
    pub deaths: u32,
    /// Its points, those of its rivals, and the time that is left.
    #[serde(flatten)]
    pub standing: Standing,
}
