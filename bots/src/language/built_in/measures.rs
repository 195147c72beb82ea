//! The numbers that a bot knows. `mind::conditions` works each out.

use super::Goal;
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// A number that the bot knows, for Above, Below and curves.
    pub enum Measure {
        /// Its health, from 0 to 1.
        Health,
        /// What is left in the pool of the weapon in hand, from 0 to 1; 0 while overheated.
        Ammo,
        /// How many weapons it has.
        Weapons,
        /// The distance that suits the weapon in hand, in metres.
        WeaponRange,
        /// Its kills less its deaths in this match.
        Lead,
        /// How many enemies are in sight.
        EnemiesVisible,
        /// Metres to where the enemy is believed to be; 1000 with no enemy.
        EnemyDistance,
        /// The enemy's health from 0 to 1, judged only by the damage that this bot did to it.
        EnemyHealth,
        /// Health less EnemyHealth: above 0 when this fight is going well.
        Advantage,
        /// Seconds since the enemy was in sight; 1000 if it never was.
        EnemyUnseen,
        /// Learned: the distance that suits the weapon that the enemy was last seen with, in metres.
        EnemyWeaponRange,
        /// Learned: the distance from which the enemy tends to shoot, in metres; 15 at first.
        EnemyPreferredRange,
        /// Learned: damage dealt as a share of all damage traded with this enemy while this state
        /// was active; 0.5 at first.
        Success,
        /// Metres by which the place is higher than the enemy.
        Height,
        /// 1 if there is a line of sight between the place and the enemy, otherwise 0.
        Exposure,
        /// How many known enemies and incoming shots threaten the place.
        Danger,
        /// Metres from the bot to the place, in a straight line.
        Travel,
        /// Metres to the nearest weapon that PickupKnown counts; 1000 with none.
        PickupDistance,
        /// Metres from the place to a goal, in a straight line; 1000 if it is not open.
        GoalDistance {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// What is left in its jetpack, from 0 to 1; 0 without one.
        Fuel,
        /// Its speed over the ground or the water, in metres a second.
        Speed,
        /// In a tactic's priority or chance: the score of its best position, from 0 to 1.
        Position,
        /// A number from 0 to 1, drawn afresh each time.
        Luck,
        /// A number on the blackboard.
        Variable {
            /// As declared in `variables`.
            name: String = "grudge".into(),
        },
    }
}
