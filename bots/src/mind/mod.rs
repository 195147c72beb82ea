//! Everything that a bot knows. The senses write it; the chart and the actions read it.

mod armoury;
mod blackboard;
mod compass;
mod contacts;
mod course;
mod judge;
mod lessons;
mod memory;
mod prices;
mod ringside;
mod senses;
mod study;

pub(crate) use armoury::{best_weapon, weapon_named};
pub use contacts::Contact;
pub(crate) use course::angle;
pub(crate) use judge::Question;
pub use judge::Reading;
pub use lessons::Opponent;
pub use memory::KnownPickup;
pub(crate) use ringside::{Ringside, Threat};
pub use study::Estimate;

use crate::language::{Behaviour, Traits};
use crate::{Me, Orders};
use blackboard::Blackboard;
use lessons::Lessons;
use memory::Memory;
use ringer_rules::{Aim, Random, Tick};

#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub now: Tick,
    pub me: Me,
    pub aim: Aim,
    /// Already capped.
    pub traits: Traits,
    /// Only a guard has any.
    pub orders: Option<Orders>,
    /// Multiplies the width of its view.
    pub zoom: f32,
    pub memory: Memory,
    pub lessons: Lessons,
    pub blackboard: Blackboard,
    pub random: Random,
}

impl Mind {
    /// The mind of a healthy bot that has sensed nothing yet.
    pub fn new(behaviour: &Behaviour, random: Random) -> Self {
        Self {
            now: Tick::default(),
            me: Me { health: 1.0, ..Me::default() },
            aim: Aim::default(),
            traits: behaviour.traits.capped(),
            orders: None,
            zoom: 1.0,
            memory: Memory::default(),
            lessons: Lessons::default(),
            blackboard: Blackboard::new(&behaviour.variables),
            random,
        }
    }

    /// Whether `then` was at most `seconds` ago.
    pub fn is_recent(&self, then: Option<Tick>, seconds: f32) -> bool {
        then.is_some_and(|then| self.now.seconds_since(then) <= seconds)
    }
}
