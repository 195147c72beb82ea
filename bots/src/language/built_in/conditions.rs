//! What a transition can ask. `mind::conditions` gives each its meaning.

use super::{Gear, Goal, Measure};
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// What a transition can ask. "The enemy" is the one enemy that the bot is attending to. It is
    /// the nearest, unless ChooseTarget says otherwise.
    pub enum Condition {
        /// Is always true.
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
        /// Is true by luck. The luck is drawn again each time that the condition is tested, and a
        /// bot thinks ten times a second.
        Chance {
            /// How likely each test is to be true.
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
        /// One measure is greater than another.
        Greater {
            /// What is measured.
            measure: Measure = Measure::Health,
            /// What it is compared with.
            than: Measure = Measure::EnemyHealth,
        },
        /// One measure is less than another.
        Less {
            /// What is measured.
            measure: Measure = Measure::EnemyDistance,
            /// What it is compared with.
            than: Measure = Measure::WeaponRange,
        },
        /// The state that has this transition has been active for some time.
        After {
            /// How long.
            seconds: f32 = 3.0; 0.0, 600.0, 0.1,
        },
        /// A timer has been started and has not yet run out.
        TimerRunning {
            /// The timer's name, as given to StartTimer.
            name: String = "rest".into(),
        },
        /// The enemy is in sight.
        EnemyVisible,
        /// The enemy is not in sight, or there is none.
        EnemyLost,
        /// An enemy has been seen or heard and is not yet forgotten.
        EnemyKnown,
        /// The bot believes that the enemy is near.
        EnemyWithin {
            /// How near.
            metres: f32 = 8.0; 0.0, 200.0, 0.5,
        },
        /// The enemy is in sight and within the range of the weapon in hand. For a guard, it must
        /// also be within the guard's attack range.
        EnemyInReach,
        /// The enemy is in sight, and has not been seen or heard to shoot lately.
        EnemyPeaceful {
            /// For how many seconds it has not shot.
            for_s: f32 = 3.0; 0.1, 60.0, 0.1,
        },
        /// The enemy is a guard.
        EnemyIsGuard,
        /// The enemy is in sight and is looking at the bot.
        EnemyFacingMe,
        /// The enemy held this weapon when last seen.
        EnemyHolds {
            /// The weapon's name, in upper or lower case.
            weapon: String = "Shotgun".into(),
        },
        /// The enemy wore armour when last seen, or has been heard to take some since.
        EnemyHasArmour,
        /// The enemy glows with the power, or was heard to take it too lately for it to be over.
        EnemyHasPower,
        /// The bot has lately heard a shot, a step or a pickup of someone who is out of sight.
        Heard {
            /// Within how many seconds.
            within_s: f32 = 1.0; 0.1, 60.0, 0.1,
        },
        /// The bot was hit lately. Falls and hazards do not count.
        Hurt {
            /// Within how many seconds.
            within_s: f32 = 1.0; 0.1, 60.0, 0.1,
        },
        /// A slow shot that the bot can see will pass close to it.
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
        /// A pickup for which PickupKnown is true is near, measured in a straight line.
        PickupWithin {
            /// What sort of pickup.
            kind: Gear = Gear::Health,
            /// How near.
            metres: f32 = 12.0; 0.0, 200.0, 0.5,
        },
        /// A teammate has lately told the bot of an event.
        WasTold {
            /// The event's name, as given to Tell.
            event: String = "enemy".into(),
            /// Within how many seconds.
            within_s: f32 = 5.0; 0.1, 30.0, 0.1,
        },
        /// The bot has this role in its team.
        HasRole {
            /// The role's name, as in the team's file or in TakeRole.
            role: String = "defence".into(),
        },
        /// The bot has this goal now.
        GoalOpen {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// There is a line of sight from the bot to a goal, whichever way the bot is facing.
        GoalInSight {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// The bot is in a zone of the arena.
        InZone {
            /// The zone's name, in upper or lower case, or the number on its walls.
            name: String = "1".into(),
        },
        /// The bot believes that the enemy is in a zone of the arena.
        EnemyInZone {
            /// The zone's name, in upper or lower case, or the number on its walls.
            name: String = "1".into(),
        },
        /// A condition of the file's `program` is true.
        Program {
            /// The name that the program knows it by.
            name: String = "cornered".into(),
        },
    }
}
