//! The words that other words take as parameters.

use crate::language::words::{choices, words};
use fyrox_core::reflect::prelude::*;

choices! {
    /// A sort of pickup.
    pub enum Gear {
        /// A weapon that the bot does not have.
        Weapon,
        /// A health pack, while the bot is hurt.
        Health,
        /// A jetpack, while the bot has none.
        Jetpack,
    }
}

words! {
    /// A place that the mode gives the bot, as the compass does for a person. GoTo, GoalOpen and
    /// GoalDistance take one.
    pub enum Goal {
        /// The base of the bot's team, in a mode that has bases. For a guard, it is the place where
        /// the guard was put.
        Base,
    }
}

choices! {
    /// Whom ChooseTarget prefers.
    pub enum Target {
        /// The nearest enemy. A bot starts with this choice.
        Nearest,
        /// The enemy that this bot has damaged most.
        Weakest,
        /// The enemy that hurt this bot last.
        Attacker,
    }
}
