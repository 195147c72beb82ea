//! The numbers that a bot knows. `mind::judge` works each out.

use super::Goal;
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;
use ringer_rules::duel::Slot;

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
            goal: Goal = Goal::Objective,
        },
        /// What is left in its jetpack, from 0 to 1; 0 without one.
        Fuel,
        /// Its speed over the ground or the water, in metres a second.
        Speed,
        /// Degrees by which the way turns at its next gate.
        Bend,
        /// Degrees between its nose and its next gate.
        OffCourse,
        /// Its place in a race, from 1; 0 before the start and after the finish.
        Place,
        /// In a duel: seconds until its own action has cooled down.
        Cooldown {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Dash,
        },
        /// In a duel: metres by which its own action reaches past the enemy from the place; negative
        /// if it falls short.
        Reach {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Melee,
        },
        /// In a duel, learned: metres by which the place is beyond the reach of the enemy's action;
        /// negative within it.
        Clearance {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Melee,
        },
        /// In a duel, learned: the share of its own action's attacks that the enemy's present actions
        /// have blocked or cancelled; 0 at first, and during an Opening.
        CancelRisk {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Ranged,
        },
        /// In a duel, learned: the damage that it expects at the place, from the enemy's wind-up and
        /// bolts.
        Threat,
        /// In a duel: 1 while the enemy is seen to be staggered or recovering, otherwise 0.
        Opening,
        /// In a duel: how many of the challenger's actions have been replaced.
        Corruption,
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
