//! What a transition can ask. `mind::conditions` gives each its meaning.

use super::{Gear, Goal, Measure};
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// What a transition can ask. "The enemy" is the one that ChooseTarget picked.
    pub enum Condition {
        /// True.
        Always,
        /// Every one of these is true.
        All {
            /// The conditions.
            of: Vec<Condition> = vec![Condition::EnemyVisible, Condition::Overheated],
        },
        /// At least one of these is true.
        Any {
            /// The conditions.
            of: Vec<Condition> = vec![Condition::EnemyVisible, Condition::MissileIncoming],
        },
        /// None of these is true.
        Not {
            /// The conditions.
            of: Vec<Condition> = vec![Condition::EnemyKnown],
        },
        /// True by luck. It is drawn afresh at each try, and a bot thinks ten times a second.
        Chance {
            /// How likely each try is.
            probability: f32 = 0.1; 0.0, 1.0, 0.01,
        },
        /// A measure is over a value.
        Above {
            /// What is measured.
            measure: Measure = Measure::Lead,
            /// What it is compared with.
            value: f32 = 2.0; -1000000.0, 1000000.0, 0.1,
        },
        /// A measure is under a value.
        Below {
            /// What is measured.
            measure: Measure = Measure::Ammo,
            /// What it is compared with.
            value: f32 = 0.25; -1000000.0, 1000000.0, 0.1,
        },
        /// The state that has this transition has been active for a time.
        After {
            /// How long.
            seconds: f32 = 3.0; 0.0, 600.0, 0.1,
        },
        /// A timer has been started and has not yet run out.
        TimerRunning {
            /// As given to StartTimer.
            name: String = "rest".into(),
        },
        /// The enemy is in sight.
        EnemyVisible,
        /// The enemy is not in sight, or there is none.
        EnemyLost,
        /// An enemy has been seen or heard and is not yet forgotten.
        EnemyKnown,
        /// The enemy is believed to be near.
        EnemyWithin {
            /// How near.
            metres: f32 = 8.0; 0.0, 200.0, 0.5,
        },
        /// The enemy is in sight and within the range of the weapon in hand, or a guard's attack range.
        EnemyInReach,
        /// The enemy is in sight, and has not been seen or heard to shoot lately.
        EnemyPeaceful {
            /// How lately.
            for_s: f32 = 3.0; 0.1, 60.0, 0.1,
        },
        /// The enemy is a guard.
        EnemyIsGuard,
        /// The enemy is in sight and looks this way.
        EnemyFacingMe,
        /// The enemy held this weapon when last seen.
        EnemyHolds {
            /// The weapon's name, in upper or lower case.
            weapon: String = "Shotgun".into(),
        },
        /// A shot or a step of someone out of sight was heard lately.
        Heard {
            /// How lately.
            within_s: f32 = 1.0; 0.1, 60.0, 0.1,
        },
        /// The bot was hit lately. Falls and hazards do not count.
        Hurt {
            /// How lately.
            within_s: f32 = 1.0; 0.1, 60.0, 0.1,
        },
        /// A slow shot in sight will pass close by.
        MissileIncoming,
        /// The bot's health is under a share of the full amount.
        HealthBelow {
            /// The share.
            fraction: f32 = 0.3; 0.0, 1.0, 0.05,
        },
        /// The bot's health is over a share of the full amount.
        HealthAbove {
            /// The share.
            fraction: f32 = 0.8; 0.0, 1.0, 0.05,
        },
        /// The weapon in hand is locked until it has cooled.
        Overheated,
        /// The bot has this weapon, in hand or not.
        Owns {
            /// The weapon's name, in upper or lower case.
            weapon: String = "Sniper".into(),
        },
        /// The bot has seen a pickup that it has a use for, and believes that it is there.
        PickupKnown {
            /// What sort of pickup.
            kind: Gear = Gear::Weapon,
        },
        /// A pickup that PickupKnown counts is near, in a straight line.
        PickupWithin {
            /// What sort of pickup.
            kind: Gear = Gear::Health,
            /// How near.
            metres: f32 = 12.0; 0.0, 200.0, 0.5,
        },
        /// The mode has this goal for the bot now.
        GoalOpen {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
    }
}
