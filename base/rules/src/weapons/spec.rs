//! The `.weapon` file.

use crate::files::{FileError, Source, out_of_range};
use crate::{TICK_RATE, ticks_in};
use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;

/// What makes a weapon fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Trigger {
    /// Fires for as long as the button is held.
    #[default]
    Automatic,
    /// Fires once for each press.
    Single,
    /// Charges while the button is held, and fires when it is let go.
    Charged,
    /// Fires several shots for each press.
    Burst,
    /// Two automatic guns, one for each button.
    Paired,
    /// A jet that passes through bodies for as long as the button is held.
    Continuous,
}

/// The shape at the centre of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Crosshair {
    /// A cross.
    #[default]
    Cross,
    /// A ring with four gaps.
    Ring,
    /// A small circle.
    Dot,
    /// An arc with range marks below it, which suits a shot that falls.
    Arc,
    /// A pair of brackets.
    Brackets,
    /// Two arrowheads, one for each gun of a pair.
    Twin,
    /// A wide ring with three gaps, which suits a jet.
    Cone,
}

/// How the HUD shows the pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Gauge {
    /// A bar that fills as the pool empties.
    #[default]
    Heat,
    /// The shots that are left.
    Rounds,
}

/// The shots that one press of a burst weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    /// Shots for each press.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub shots: u32,
    /// Seconds between them.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub gap_s: f32,
}

impl Default for Burst {
    fn default() -> Self {
        Self { shots: 3, gap_s: 0.08 }
    }
}

/// A charged weapon at full charge. Uncharged, it has its plain damage and speed.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Charge {
    /// Seconds to reach full charge.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub seconds: f32,
    /// Damage at full charge.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub damage: f32,
    /// Speed at full charge, in metres a second.
    #[reflect(min_value = 1.0, max_value = 300.0, step = 1.0)]
    pub speed: f32,
}

impl Default for Charge {
    fn default() -> Self {
        Self { seconds: 1.0, damage: 100.0, speed: 40.0 }
    }
}

/// The colour of a weapon's tracers and flashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tint {
    /// The amount of red, from 0 to 255.
    pub red: u8,
    /// The amount of green, from 0 to 255.
    pub green: u8,
    /// The amount of blue, from 0 to 255.
    pub blue: u8,
}

/// A weapon. Every field may be left out of its file.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// The version of the file format.
    #[reflect(read_only)]
    pub version: u32,
    /// Shown in the HUD and the kill feed.
    pub name: String,
    /// Its number key, with 10 for the 0 key. With 0, a match gives it one that is free.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 1.0)]
    pub key: u32,
    /// What makes it fire.
    pub trigger: Trigger,
    /// Health taken by each pellet, at the centre of a blast, or by a second of a continuous jet.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub damage: f32,
    /// Makes a `Paired` weapon tag the players that it hits, with a different tag for each button.
    /// The mode decides what a tag means.
    #[reflect(tag = "paired")]
    pub tags: bool,
    /// Pellets in one shot.
    #[reflect(min_value = 1.0, max_value = 64.0, step = 1.0)]
    pub pellets: u32,
    /// Seconds from one shot, or the end of a burst, to the next.
    #[reflect(min_value = 0.01, max_value = 30.0, step = 0.01)]
    pub delay_s: f32,
    /// The widest angle between a pellet and the aim, in degrees.
    #[reflect(min_value = 0.0, max_value = 45.0, step = 0.25)]
    pub spread_deg: f32,
    /// Multiplies the spread while aiming down the sights.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub aimed_spread: f32,
    /// How far each shot kicks the aim up, in degrees. It settles again by itself.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub recoil_deg: f32,
    /// A shot hits bodies within this many metres of its line.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub radius_m: f32,
    /// Metres a second. 300 is an instant hit.
    #[reflect(min_value = 1.0, max_value = 300.0, step = 1.0)]
    pub speed: f32,
    /// How fast a travelling shot falls, in metres a second squared.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub gravity: f32,
    /// Metres after which a shot is spent.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 1.0)]
    pub range_m: f32,
    /// Radius of the blast where a shot ends, in metres; 0 for none.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.25)]
    pub blast_m: f32,
    /// How it charges.
    #[reflect(tag = "charged")]
    pub charge: Charge,
    /// What one press fires.
    #[reflect(tag = "bursts")]
    pub burst: Burst,
    /// Shots in a full pool. An emptied pool locks the weapon until it is half full again.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub pool: u32,
    /// Shots that come back each second.
    #[reflect(min_value = 0.05, max_value = 1000.0, step = 0.1)]
    pub refill_per_s: f32,
    /// Seconds after a shot before the pool refills.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.05)]
    pub refill_pause_s: f32,
    /// Multiplies the field of view while aiming down the sights; 1 for none.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.01)]
    pub zoom: f32,
    /// The shape at the centre of the screen.
    pub crosshair: Crosshair,
    /// How the HUD shows the pool.
    pub gauge: Gauge,
    /// The prefab that is held and offered, such as `data/prefabs/weapons/blaster.rgs`.
    pub model: String,
    /// For a shot slow enough to be watched: the prefab, with a `Projectile` script, that flies.
    pub projectile: String,
    /// Sound files, of which each shot plays one.
    pub sounds: Vec<String>,
    /// The colour of its tracers and flashes.
    pub tint: Tint,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: "Weapon".to_owned(),
            key: 0,
            trigger: Trigger::Automatic,
            damage: 15.0,
            tags: false,
            pellets: 1,
            delay_s: 0.1,
            spread_deg: 0.0,
            aimed_spread: 1.0,
            recoil_deg: 0.0,
            radius_m: 0.0,
            speed: Self::INSTANT_SPEED,
            gravity: 0.0,
            range_m: 200.0,
            blast_m: 0.0,
            charge: Charge::default(),
            burst: Burst::default(),
            pool: 16,
            refill_per_s: 16.0,
            refill_pause_s: 1.0,
            zoom: 1.0,
            crosshair: Crosshair::default(),
            gauge: Gauge::default(),
            model: String::new(),
            projectile: String::new(),
            sounds: Vec::new(),
            tint: Tint { red: 255, green: 255, blue: 255 },
        }
    }
}

impl Weapon {
    /// Shots at this speed arrive in the tick that they are fired.
    pub const INSTANT_SPEED: f32 = 300.0;

    /// Ticks from one shot, or the end of a burst, to the next.
    pub fn delay_ticks(&self) -> u32 {
        ticks_in(self.delay_s).max(1)
    }

    /// The health that one uncharged pellet takes.
    pub fn pellet_damage(&self) -> f32 {
        match self.trigger {
            Trigger::Continuous => self.damage * self.delay_ticks() as f32 / TICK_RATE as f32,
            _ => self.damage,
        }
    }

    /// Reads a weapon file. The error quotes the line at fault, also for a value that is out of
    /// range.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let weapon: Self = source.parse(FORMAT_VERSION)?;
        source.check_backslashes(&["model", "projectile", "sounds"])?;
        match out_of_range(&weapon).first() {
            Some(fault) => Err(fault.in_file(source)),
            None => Ok(weapon),
        }
    }
}
