//! Everything that a bot knows. The senses write it; the chart and the actions read it.

mod arithmetic;
mod armoury;
mod assumed;
mod blackboard;
mod conditions;
mod contacts;
mod items;
mod lessons;
mod markers;
mod memory;
mod mode_senses;
mod mode_words;
mod news;
mod places;
mod prices;
mod ranges;
mod senses;
mod team;

pub(crate) use armoury::{suited_range, weapon_named};
pub(crate) use assumed::Pattern;
pub use conditions::{Reading, UNKNOWN};
pub use contacts::Contact;
pub(crate) use items::Item;
pub use items::{KnownPickup, item_names};
pub use lessons::Opponent;
pub use markers::Destination;
pub(crate) use mode_senses::ModeSenses;
pub use mode_senses::{Leaning, Senses};
pub use mode_words::{ConditionWord, GoalWord, MeasureWord};
pub(crate) use mode_words::{GoalCode, QueryCode};
pub use news::EVENT_NAMES;
pub(crate) use news::Happening;
pub(crate) use places::MAX_SPOTS;
pub(crate) use prices::price_of_weapon_search;
pub(crate) use team::TEAM_EVENT;
pub use team::{HEALTH_STEPS, TeamKnowledge, Teammate, Told, health_step};

use crate::arena::ArenaMap;
use crate::language::{Behaviour, Traits};
use crate::style::{Personality, PlayStyle};
use crate::{Facts, Me, Orders};
use assumed::Assumed;
use blackboard::Blackboard;
use glam::Vec3;
use lessons::Lessons;
use memory::Memory;
use news::News;
use ringer_rules::{Aim, Random, Tick};

/// Everything that one bot knows. Besides the arena, it is all that a word can read, so a word
/// cannot cheat.
#[derive(Clone, Debug)]
pub struct Mind {
    /// The tick that the bot has last sensed.
    pub now: Tick,
    /// The bot's own body, health and weapons.
    pub me: Me,
    /// Where the bot is looking.
    pub aim: Aim,
    /// The traits of its file, after the caps.
    pub traits: Traits,
    /// The bot's own random stream. Any other source of chance would break replays.
    pub random: Random,
    pub(crate) personality: Personality,
    /// The way of playing that the bot has drawn for this life.
    pub(crate) style: PlayStyle,
    /// Only a guard has orders.
    pub(crate) orders: Option<Orders>,
    /// The sights multiply the width of the bot's view by this.
    pub(crate) zoom: f32,
    pub(crate) memory: Memory,
    pub(crate) news: News,
    pub(crate) lessons: Lessons,
    pub(crate) blackboard: Blackboard,
    pub(crate) team: TeamKnowledge,
    pub(crate) assumed: Assumed,
    pub(crate) mode_senses: ModeSenses,
    /// The facts that the bot was told in this tick.
    told: Facts,
}

/// What a condition or a measure is asked about.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The arena.
    pub arena: ArenaMap<'a>,
    /// The bot's feet, or a position that a tactic is weighing.
    pub place: Vec3,
    /// The state that asks.
    pub(crate) state: usize,
    /// Seconds for which `state` has been active.
    pub(crate) age_s: f32,
    /// The score of the tactic's best position.
    pub(crate) position: f32,
}

impl Mind {
    /// The mind of a healthy bot that has sensed nothing yet.
    pub(crate) fn new(behaviour: &Behaviour, mut random: Random) -> Self {
        let mut personality = Personality::draw(&mut random);
        Self {
            now: Tick::default(),
            me: Me { health: 1.0, ..Me::default() },
            aim: Aim::default(),
            traits: behaviour.traits.capped(),
            style: personality.next_style(),
            personality,
            orders: None,
            zoom: 1.0,
            memory: Memory::default(),
            news: News::default(),
            lessons: Lessons::default(),
            blackboard: Blackboard::new(&behaviour.variables),
            team: TeamKnowledge::default(),
            assumed: Assumed::default(),
            mode_senses: ModeSenses::default(),
            told: Facts::default(),
            random,
        }
    }

    /// Whether `then` was at most `seconds` ago.
    pub fn is_recent(&self, then: Option<Tick>, seconds: f32) -> bool {
        then.is_some_and(|then| self.now.seconds_since(then) <= seconds)
    }
}
