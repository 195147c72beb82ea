//! A bot's skill and character, and the caps that keep its skill within a person's.

use super::words::choices;
use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};

choices! {
    /// A bot's character. It raises the priority of the tactics whose style it favours.
    pub enum Temperament {
        /// Favours nothing.
        Balanced,
        /// Favours Approach and CloseAttack.
        Close,
        /// Favours Withdraw and RangedAttack.
        Cautious,
        /// Favours CloseAttack and RangedAttack. A mode may make it bolder still.
        Aggressive,
        /// Favours Shelter, and positions with little Danger.
        Defensive,
    }
}

/// How well a bot sees and aims, and what it likes.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// The seconds from when something comes into view, or makes a sound, until the bot notices it.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.01)]
    pub reaction_s: f32,
    /// The usual speed of a long turn, in degrees a second from its start to its end. Single turns
    /// are faster or slower.
    #[reflect(min_value = 30.0, max_value = 3600.0, step = 10.0)]
    pub turn_deg_s: f32,
    /// How far the aim wanders while the bot and its enemy stand still, in degrees. Movement adds
    /// to it.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub aim_error_deg: f32,
    /// How far a quick turn tends to swing past its mark, and how much such turns vary. Near 0 they
    /// fall a little short.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub overshoot: f32,
    /// How well the bot aims ahead of a moving target with a slow shot. With 1 it aims just far
    /// enough ahead, and with 0 not ahead at all.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub lead: f32,
    /// The width of the bot's cone of sight, in degrees.
    #[reflect(min_value = 20.0, max_value = 360.0, step = 5.0)]
    pub view_deg: f32,
    /// The seconds until the bot forgets an enemy that it neither sees nor hears.
    #[reflect(min_value = 0.5, max_value = 60.0, step = 0.5)]
    pub memory_s: f32,
    /// Which styles of tactic the bot favours in Utility states.
    pub temperament: Temperament,
    /// Whether the bot learns how its opponents fight. If it does not, every learned measure except
    /// EnemyWeaponRange keeps its first value.
    pub learns: bool,
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            reaction_s: 0.35,
            turn_deg_s: 360.0,
            aim_error_deg: 2.0,
            overshoot: 0.4,
            lead: 0.7,
            view_deg: 110.0,
            memory_s: 8.0,
            temperament: Temperament::Balanced,
            learns: true,
        }
    }
}

impl Traits {
    /// The traits that a match gives a bot which asks for these: no better than a very good player's.
    pub fn capped(self) -> Self {
        Self {
            reaction_s: self.reaction_s.max(0.2),
            turn_deg_s: self.turn_deg_s.min(720.0),
            aim_error_deg: self.aim_error_deg.max(0.8),
            overshoot: self.overshoot.max(0.1),
            view_deg: self.view_deg.min(130.0),
            ..self
        }
    }

    /// The traits that are skill rather than character, by name.
    pub fn skill(self) -> [(&'static str, f32); 7] {
        [
            ("reaction_s", self.reaction_s),
            ("turn_deg_s", self.turn_deg_s),
            ("aim_error_deg", self.aim_error_deg),
            ("overshoot", self.overshoot),
            ("lead", self.lead),
            ("view_deg", self.view_deg),
            ("memory_s", self.memory_s),
        ]
    }

    /// This character with the skill of another.
    pub fn with_skill_of(self, other: Self) -> Self {
        Self { temperament: self.temperament, learns: self.learns, ..other }
    }

    /// Each field that [`Self::capped`] changes, with the value that it gets.
    pub(crate) fn past_caps(self) -> Vec<(&'static str, f32)> {
        let fields = self.capped().skill().into_iter().zip(self.skill());
        fields.filter(|(given, asked)| given != asked).map(|(field, _)| field).collect()
    }
}
