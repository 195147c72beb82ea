//! The numbers that a bot knows. `mind::conditions` works each out.

use super::Goal;
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// A number that the bot knows, for Above, Below and curves. "The place" is where the bot
    /// stands, or in a `position` curve the place that is being scored. A "learned" measure changes
    /// as the bot fights an opponent.
    pub enum Measure {
        /// The bot's health, from 0 to 1.
        Health,
        /// The bot's armour, from 0 to 1 for the most that it can wear.
        Armour,
        /// The seconds of power that the bot has left. It is 0 without the power.
        Power,
        /// The ammunition left in the weapon in hand, from 0 to 1. It is 0 while the weapon is
        /// overheated.
        Ammo,
        /// How many weapons the bot has.
        Weapons,
        /// The distance that suits the weapon in hand, in metres.
        WeaponRange,
        /// The bot's kills minus its deaths in this match.
        Lead,
        /// The score of the bot's team. For a bot without a team, it is its own score.
        TeamScore,
        /// TeamScore minus the score of the best other side.
        TeamLead,
        /// The seconds until the match ends. It is 1000 if the match has no time limit.
        SecondsLeft,
        /// How many living teammates have a role, not counting the bot.
        Teammates {
            /// The role's name. If it is empty, all teammates count.
            role: String = String::new(),
        },
        /// The health of the nearest living teammate who has a role, from 0 to 1 in tenths. It is 0
        /// if there is none.
        TeammateHealth {
            /// The role's name. If it is empty, any teammate will do.
            role: String = String::new(),
        },
        /// A number on the team's blackboard. It is 0 until someone sets it.
        Shared {
            /// The number's name, as given to SetShared or AddShared.
            name: String = "alarm".into(),
        },
        /// How many enemies are in sight.
        EnemiesVisible,
        /// The metres from the place to where the bot believes the enemy to be. It is 1000 if there
        /// is no enemy.
        EnemyDistance,
        /// The enemy's health from 0 to 1, judged only by the damage that this bot has done to it.
        EnemyHealth,
        /// Health minus EnemyHealth. It is above 0 when this fight is going well.
        Advantage,
        /// The seconds since the enemy was last in sight. It is 1000 if the enemy has never been
        /// seen.
        EnemyUnseen,
        /// Learned: the distance that suits the weapon that the enemy was last seen with, in metres.
        EnemyWeaponRange,
        /// Learned: the distance from which the enemy tends to shoot, in metres. It is 15 at first.
        EnemyPreferredRange,
        /// Learned: how well this state has done against this enemy. It is the damage that the bot
        /// dealt while the state was active, as a share of the damage dealt and taken. It is 0.5 at
        /// first.
        Success,
        /// The metres by which the place is higher than the enemy.
        Height,
        /// 1 if there is a line of sight between the place and the enemy, and otherwise 0.
        Exposure,
        /// How many known enemies and incoming shots threaten the place.
        Danger,
        /// The metres from the bot to the place, in a straight line.
        Travel,
        /// The metres to the nearest weapon for which PickupKnown is true. It is 1000 if there is
        /// none.
        PickupDistance,
        /// The seconds until an item is back, from what the bot saw or heard. It is 0 if the item
        /// should be there, and 1000 if the bot has not found its place. For an item that the bot
        /// found gone but did not hear taken, it is the longest that the wait can be.
        ItemDue {
            /// Armour, Power, Health, Jetpack, Weapon for any weapon, or the name of one.
            item: String = "Power".into(),
        },
        /// The metres from the place to the item that ItemDue times, in a straight line. It is 1000
        /// if the bot has not found its place.
        ItemDistance {
            /// Armour, Power, Health, Jetpack, Weapon for any weapon, or the name of one.
            item: String = "Armour".into(),
        },
        /// The metres from the place to a goal, in a straight line. It is 1000 if the bot has no
        /// such goal now.
        GoalDistance {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// The fuel left in the bot's jetpack, from 0 to 1. It is 0 without a jetpack.
        Fuel,
        /// The bot's level speed, in metres a second.
        Speed,
        /// In a tactic's priority or chance: the score of its best position, from 0 to 1.
        Position,
        /// A random number from 0 to 1, drawn again each time.
        Luck,
        /// The value of a variable.
        Variable {
            /// The variable's name, as declared in `variables`.
            name: String = "grudge".into(),
        },
        /// A fixed number, to calculate with.
        Number {
            /// The number.
            value: f32 = 2.0; -1000000.0, 1000000.0, 0.1,
        },
        /// These measures added up.
        Sum {
            /// The measures.
            of: Vec<Measure> = vec![Measure::WeaponRange, Measure::Number { value: 2.0 }],
        },
        /// The first of these measures minus the others.
        Difference {
            /// The measures.
            of: Vec<Measure> = vec![Measure::WeaponRange, Measure::EnemyWeaponRange],
        },
        /// These measures multiplied together.
        Product {
            /// The measures.
            of: Vec<Measure> = vec![Measure::Health, Measure::Ammo],
        },
        /// The first of these measures divided by the others. Dividing by 0 gives a million with the
        /// sign of the first, or 0 if that is 0 too.
        Ratio {
            /// The measures.
            of: Vec<Measure> = vec![Measure::EnemyDistance, Measure::WeaponRange],
        },
        /// The least of these measures.
        Min {
            /// The measures.
            of: Vec<Measure> = vec![Measure::Health, Measure::Ammo],
        },
        /// The greatest of these measures.
        Max {
            /// The measures.
            of: Vec<Measure> = vec![Measure::Lead, Measure::Number { value: 0.0 }],
        },
        /// A measure without its sign.
        Abs {
            /// One measure.
            of: Vec<Measure> = vec![Measure::Height],
        },
        /// A measure of the file's `program`. It is worked out once a think, where the bot stands.
        Program {
            /// The name that the program knows it by.
            name: String = "threat".into(),
        },
    }
}

impl Measure {
    /// The measures that this one is calculated from, if it is arithmetic.
    pub fn parts(&self) -> Option<&[Self]> {
        match self {
            Self::Sum { of }
            | Self::Difference { of }
            | Self::Product { of }
            | Self::Ratio { of }
            | Self::Min { of }
            | Self::Max { of }
            | Self::Abs { of } => Some(of),
            _ => None,
        }
    }

    /// Whether it is `other`, or is calculated from it at any depth.
    pub fn uses(&self, other: &Self) -> bool {
        self == other || self.parts().unwrap_or_default().iter().any(|part| part.uses(other))
    }
}
