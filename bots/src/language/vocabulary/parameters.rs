//! The words that other words take as parameters.

use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// A sort of pickup.
    #[derive(Copy, Eq)]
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
    /// A place that the compass shows.
    #[derive(Copy, Eq)]
    pub enum Goal {
        /// In co-op, the nearest open objective that is needed to win.
        Objective,
        /// In co-op, the nearest open objective that is optional.
        Bonus,
        /// The enemy's flag, wherever it is, unless the bot has it.
        EnemyFlag,
        /// The bot's own flag, while it is away from its stand.
        OwnFlag,
        /// The stand of the bot's own flag, or the place where a guard was put.
        Base,
        /// In a race, its next gate.
        Gate,
    }
}

words! {
    /// Whom ChooseTarget prefers.
    #[derive(Copy, Eq)]
    pub enum Target {
        /// The nearest, as at the start.
        Nearest,
        /// The one that this bot has damaged most.
        Weakest,
        /// The one that hurt this bot last.
        Attacker,
    }
}
