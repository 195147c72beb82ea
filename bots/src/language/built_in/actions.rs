//! What a bot can do. `crate::actions` does each.

use super::{Gear, Goal, Target};
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// What a bot can do.
    pub enum Action {
        /// Legs: stands still.
        Stand,
        /// Legs: goes where it has not been lately. Raises `done` at each place.
        Explore,
        /// Legs: walks between random places. Raises `done` at each.
        Patrol,
        /// Legs: walks a loop of waypoints placed in the editor, from the nearest one. Raises `done`
        /// at each, and `failed` if the arena has no such route.
        FollowRoute {
            /// The name that the waypoints share; empty for the nearest route, or a guard's own.
            route: String = String::new(),
        },
        /// Legs: goes to the nearest pickup that PickupKnown counts. Raises `done` on taking it,
        /// and `failed` if there is none.
        Fetch {
            /// What sort of pickup.
            kind: Gear = Gear::Weapon,
        },
        /// Legs: goes to a goal of the mode. Raises `done` there, and `failed` if it is not open.
        GoTo {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// Legs: goes to where the enemy is believed to be. Raises `done` there, and `failed` with
        /// no enemy.
        Pursue,
        /// Legs: looks into hidden places around where the enemy was. Raises `done` after three, and
        /// `failed` with no enemy.
        Search {
            /// How far from there to look.
            radius_m: f32 = 10.0; 2.0, 50.0, 0.5,
        },
        /// Legs: steps from side to side across the enemy's aim. Combines with KeepRange.
        Strafe,
        /// Legs: moves towards or away from the enemy to stay between two distances. Combines with
        /// Strafe.
        KeepRange {
            /// It backs off when nearer than this.
            near_m: f32 = 6.0; 0.0, 200.0, 0.5,
            /// It closes in when further than this.
            far_m: f32 = 14.0; 0.0, 200.0, 0.5,
        },
        /// Legs: copies the steps, jumps and crouches of an enemy in sight, as a mirror would.
        Mirror,
        /// Legs: sidesteps an incoming slow shot. With none, it leaves the legs to the next action.
        Dodge,
        /// Legs: goes to a near place that the enemy cannot see. Raises `done` there, and `failed`
        /// if it finds none.
        TakeCover {
            /// How far to look for one.
            within_m: f32 = 12.0; 2.0, 50.0, 0.5,
        },
        /// Legs: hides near the enemy, or near a pickup if it knows no enemy, and watches the way
        /// there. Raises `done` when it has waited, and `failed` if it finds no place.
        Ambush {
            /// How long to wait.
            wait_s: f32 = 4.0; 0.0, 120.0, 0.5,
        },
        /// Legs: runs far from the enemy, out of its sight if it can. Raises `done` there, and
        /// `failed` with no enemy.
        Flee,
        /// Legs: goes to the best position of the tactic that it is in. Raises `done` there, and
        /// `failed` if the tactic has none.
        TakePosition,
        /// Eyes: sweeps from side to side.
        LookAround,
        /// Eyes: turns to the latest sign of an enemy: a sighting, a sound or a hit.
        LookAtThreat,
        /// Eyes: follows the enemy, leading it for a slow shot, or watches where it was.
        Aim,
        /// Pulls the trigger when the aim is near an enemy in sight, unless the blast would be close.
        Fire {
            /// How far beside the enemy the aim may be.
            within_deg: f32 = 3.0; 0.0, 45.0, 0.5,
        },
        /// Aim and Fire(within_deg: 3.0) together.
        Shoot,
        /// Holds a charged weapon ready, and lets Fire release it only from this charge on.
        Charge {
            /// The share of a full charge.
            fraction: f32 = 0.8; 0.0, 1.0, 0.05,
        },
        /// Takes up the weapon that promises most damage at the enemy's distance and is not overheated.
        ChooseWeapon,
        /// Takes up this weapon if the bot has it and it is not overheated.
        Wield {
            /// The weapon's name, in upper or lower case.
            weapon: String = "Sniper".into(),
        },
        /// Sets which enemy is "the enemy", from now on. Those in sight come first.
        ChooseTarget {
            /// Whom to prefer.
            prefer: Target = Target::Weakest,
        },
        /// Jumps, if there is floor to land on.
        Jump,
        /// Jumps and flies up, if it has a full jetpack, room above and floor to land on. It also
        /// brakes a fall that would hurt.
        Jetpack {
            /// The share of the tank to burn on the way up.
            fraction: f32 = 0.4; 0.0, 1.0, 0.05,
        },
        /// Aims down the sights, which narrows a weapon's spread and the bot's view.
        UseSights,
        /// Crouches: half the height and half the speed.
        Crouch,
        /// Runs half as fast again.
        Sprint,
        /// Sends an event to the chart.
        Raise {
            /// One word; dots divide it into parts.
            event: String = "alert".into(),
        },
        /// Writes a number on the blackboard.
        Set {
            /// As declared in `variables`.
            name: String = "grudge".into(),
            /// Its new value.
            value: f32 = 0.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Adds to a number on the blackboard.
        Add {
            /// As declared in `variables`.
            name: String = "grudge".into(),
            /// Negative to subtract.
            value: f32 = 1.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Starts a timer, or starts it over. When it runs out, it raises `timer.` and its name.
        StartTimer {
            /// One word.
            name: String = "rest".into(),
            /// How long it runs.
            seconds: f32 = 5.0; 0.0, 600.0, 0.1,
        },
    }
}
