//! What a program is told once, before its first think.

use crate::language::Traits;
use crate::mind::suited_range;
use crate::percept::PERCEPT_VERSION;
use crate::{Brain, Situation, THINK_TICKS};
use glam::Vec3;
use ringer_rules::TICK_RATE;
use ringer_rules::weapons::{Trigger, Weapon, WeaponId};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The version of the lines that a program reads and writes. It does not rise when a field is added.
pub const PROGRAM_PROTOCOL_VERSION: u32 = 1;

/// All that stays the same for a bot through a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hello {
    /// [`PROGRAM_PROTOCOL_VERSION`].
    #[serde(rename = "hello")]
    pub version: u32,
    /// [`PERCEPT_VERSION`].
    pub percept_version: u32,
    /// The seed for the program's own chance.
    pub seed: u32,
    /// The bot's name in this match.
    pub name: String,
    /// The name of the mode.
    pub mode: String,
    /// The seconds from one think to the next.
    pub think_s: f32,
    /// The bot's traits, after the caps.
    pub traits: Traits,
    /// The size of its body.
    pub body: BodyFacts,
    /// The weapons of the match.
    pub weapons: Vec<WeaponFacts>,
    /// The arena.
    pub arena: ArenaFacts,
    /// The actions that the chart needs of the program.
    pub actions: BTreeSet<String>,
    /// The conditions that it needs.
    pub conditions: BTreeSet<String>,
    /// The measures that it needs.
    pub measures: BTreeSet<String>,
}

/// The size of a bot's body.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BodyFacts {
    /// How far its eyes are above its feet.
    pub eye_height_m: f32,
    /// The same while it crouches.
    pub crouched_eye_height_m: f32,
}

/// What every player can learn of a weapon. A field with no comment is that of its file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct WeaponFacts {
    pub name: String,
    /// The number that [`Keys::slot`](crate::Keys::slot) takes it up by.
    pub slot: u8,
    pub trigger: Trigger,
    pub damage: f32,
    pub pellets: u32,
    pub delay_s: f32,
    pub spread_deg: f32,
    pub speed: f32,
    pub gravity: f32,
    pub range_m: f32,
    pub blast_m: f32,
    /// The distance at which it is best used.
    pub suited_range_m: f32,
}

/// The outline of an arena. A program learns the rest by an [`Inquiry`](crate::Inquiry).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArenaFacts {
    /// Its name.
    pub name: String,
    /// The lowest corner of a box around its floor.
    pub low: Vec3,
    /// The highest corner of that box.
    pub high: Vec3,
    /// The waypoints of each patrol route.
    pub routes: BTreeMap<String, Vec<Vec3>>,
}

impl WeaponFacts {
    fn of((id, weapon): (WeaponId, &Weapon)) -> Self {
        Self {
            name: weapon.name.clone(),
            slot: id.slot(),
            trigger: weapon.trigger,
            damage: weapon.damage,
            pellets: weapon.pellets,
            delay_s: weapon.delay_s,
            spread_deg: weapon.spread_deg,
            speed: weapon.speed,
            gravity: weapon.gravity,
            range_m: weapon.range_m,
            blast_m: weapon.blast_m,
            suited_range_m: suited_range(weapon),
        }
    }
}

impl Brain {
    /// What the bot's program is told first. The seed and the names of the bot, the mode and the
    /// arena are left for the caller to fill in.
    pub fn hello(&self, situation: &Situation) -> Hello {
        let (words, (low, high)) = (self.chart.program_words(), situation.navmesh.extent());
        let routes = situation.navmesh.patrol_routes().iter();
        let routes = routes.map(|route| (route.name.clone(), route.waypoints.clone())).collect();
        let eye_height = |crouched| situation.tuning.eye(Vec3::ZERO, crouched).y;
        Hello {
            version: PROGRAM_PROTOCOL_VERSION,
            percept_version: PERCEPT_VERSION,
            seed: 0,
            name: String::new(),
            mode: String::new(),
            think_s: THINK_TICKS as f32 / TICK_RATE as f32,
            traits: self.mind.traits,
            body: BodyFacts {
                eye_height_m: eye_height(false),
                crouched_eye_height_m: eye_height(true),
            },
            weapons: situation.arsenal.iter().map(WeaponFacts::of).collect(),
            arena: ArenaFacts { name: String::new(), low, high, routes },
            actions: words.actions.clone(),
            conditions: words.conditions.clone(),
            measures: words.measures.clone(),
        }
    }
}
