//! What is recorded of a tick. The names here are those in the file.

use super::datum::Datum;
use glam::Vec3;
use ringer_net::replication::{part_named, restored};
use ringer_rules::movement::Pose;
use ringer_rules::{NetId, Team, Tick};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The object of the channels that belong to no object. No real one has this id.
pub const MATCH: NetId = NetId(0);

/// One kind of thing that is recorded of an object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Channel {
    /// That an object exists, and how its node is come by.
    Header,
    /// What the script of this name tells everyone.
    Everyone(Cow<'static, str>),
    /// What it tells its witnesses.
    Witnesses(Cow<'static, str>),
    /// A [`PlayerState`].
    Player,
    /// A [`Motion`].
    Motion,
    /// A [`Target`].
    Target,
    /// The names of the states that a bot or a guard is in.
    States,
    /// A message of this name.
    Message(Cow<'static, str>),
    /// A line from the server to everyone.
    Notice,
    /// This is the nth tick of play.
    Play,
    /// A command that a player's pawn was given.
    Command,
    /// The player's commands of this tick came from outside the match.
    Steered,
    /// Everything else that came from outside before this tick.
    Inputs,
    /// A [`Wound`] that a player or a guard took.
    Wound,
    /// The name of a weapon or a supply that a player picked up.
    Pickup,
    /// The name of an event that a bot's chart was sent.
    ChartEvent,
}

impl Channel {
    /// An event happens in one tick. The other channels hold a state until it is replaced.
    pub fn is_event(&self) -> bool {
        use Channel::*;
        matches!(
            self,
            Message(_) | Notice | Play | Command | Steered | Inputs | Wound | Pickup | ChartEvent
        )
    }
}

/// An object and one of its channels.
pub type Key = (NetId, Channel);

/// Everything that a replay holds of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickRecord {
    /// The tick that it describes.
    pub tick: Tick,
    /// The value of each channel that holds a state.
    pub states: BTreeMap<Key, Datum>,
    /// The events, in the order that they happened.
    pub events: Vec<(Key, Datum)>,
}

/// What seldom changes of a competitor.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerState {
    /// The player's name.
    pub name: String,
    /// Whether a bot plays them.
    pub is_bot: bool,
    /// Their health, from 0 when dead to 1.
    pub health: f32,
    /// The name of the weapon in hand, or nothing.
    pub weapon: String,
    /// Their kills so far.
    pub kills: u32,
    /// Their deaths so far.
    pub deaths: u32,
    /// Whether the replay notes their wounds, which those of the first release do not.
    pub has_wounds: bool,
}

/// A competitor's body as the server has it, which is finer than its pose.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Motion {
    /// The velocity in metres a second.
    pub velocity: Vec3,
    /// Where the feet are.
    pub feet: Vec3,
}

/// The enemy in view who is nearest to a competitor's crosshair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Target {
    /// The enemy's id.
    pub enemy: NetId,
    /// The height of the competitor's eye above the feet of their motion, in metres.
    pub eye_height: f32,
    /// The height of the enemy's centre above the feet of their pose, in metres.
    pub centre_height: f32,
}

/// Damage that someone took.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wound {
    /// Who did it; none for a fall or a hazard.
    pub attacker: Option<NetId>,
    /// The damage in ten-thousandths of full health, since a whole number takes less room.
    amount: u32,
}

impl Wound {
    const UNITS: f32 = 10_000.0;

    /// A wound that took this share of full health.
    pub fn new(attacker: Option<NetId>, share: f32) -> Self {
        Self { attacker, amount: (share * Self::UNITS).round() as u32 }
    }

    /// The damage as a share of full health.
    pub fn share(self) -> f32 {
        self.amount as f32 / Self::UNITS
    }
}

impl TickRecord {
    /// A player's team, which is the fourth thing that their `PlayerStats` tells everyone.
    pub fn team_of(&self, player: NetId) -> Option<Team> {
        let stats = self.states.get(&(player, Channel::Everyone("PlayerStats".into())))?.value();
        restored(stats.as_array()?.get(3)?)?
    }

    /// The pose of a living player or guard, which its controller tells witnesses first.
    pub fn pose_of(&self, fighter: NetId) -> Option<Pose> {
        let states = self.states.range((fighter, Channel::Witnesses("".into()))..);
        states.take_while(|((object, _), _)| *object == fighter).find_map(|(_, datum)| {
            let value = datum.value();
            restored(value.as_array()?.first().filter(|pose| part_named(pose, "feet").is_map())?)
        })
    }
}
