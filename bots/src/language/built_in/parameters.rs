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
        /// Armour, while the bot can wear more.
        Armour,
        /// The power, which multiplies the bot's damage for a while.
        Power,
    }
}

words! {
    /// A place. GoTo, Watch, AmbushAt, Remember, GoalDistance and other words take one. A mode adds
    /// its own, as the compass does for a person.
    pub enum Goal {
        /// The base of the bot's team, in a mode that has bases. For a guard, it is the place where
        /// the guard was put.
        Base,
        /// Where the bot stands.
        Here,
        /// Where the bot believes the enemy to be.
        Enemy,
        /// The floor in the middle of a zone, which is a part of the arena that was named in the
        /// editor.
        Zone {
            /// The zone's name, in upper or lower case, or the number on its walls.
            name: String = "1".into(),
        },
        /// The place of the item that ItemDue times, whether or not the item is there.
        Item {
            /// Armour, Power, Health, Jetpack, Weapon for any weapon, or the name of one.
            item: String = "Armour".into(),
        },
        /// A place that the bot has noted with Remember.
        Spot {
            /// The name that was given to Remember.
            name: String = "post".into(),
        },
        /// The nearest living teammate who has a role.
        Teammate {
            /// The role's name. If it is empty, any teammate will do.
            role: String = String::new(),
        },
        /// The place that came with a teammate's latest Tell of an event. It is forgotten after 30
        /// seconds.
        Told {
            /// The event's name, as given to Tell.
            event: String = "enemy".into(),
        },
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
