//! What a bot can do. `crate::actions` does each.

use super::{Gear, Goal, Measure, Target};
use crate::language::words::words;
use fyrox_core::reflect::prelude::*;

words! {
    /// What a bot can do. "Legs" and "Eyes" say which part of the body an action needs. The first
    /// action to ask for a part gets it.
    pub enum Action {
        /// Legs: stands still.
        Stand,
        /// Legs: goes to places where the bot has not been lately. Raises `done` at each place.
        Explore,
        /// Legs: walks between random places. Raises `done` at each place.
        Patrol,
        /// Legs: walks a loop of waypoints that were placed in the editor, starting at the nearest
        /// one. Raises `done` at each waypoint, and `failed` if the arena has no such route.
        FollowRoute {
            /// The name that the waypoints share. If it is empty, a guard takes its own route and
            /// any other bot takes the nearest.
            route: String = String::new(),
        },
        /// Legs: goes to the nearest pickup for which PickupKnown is true. Raises `done` on taking
        /// it, and `failed` if there is none.
        Fetch {
            /// What sort of pickup.
            kind: Gear = Gear::Weapon,
        },
        /// Legs: does what Fetch does, for one item by its name. Raises `done` on taking it, and
        /// `failed` if the bot has no use for it or does not believe that it is there.
        FetchItem {
            /// Armour, Power, Health, Jetpack, Weapon for any weapon, or the name of one.
            item: String = "Sniper".into(),
        },
        /// Legs: sets out in time to be at an item just before it returns, waits there and takes
        /// it. Until it is time to set out, it leaves the legs to the next action. Raises `done`
        /// on taking it, and `failed` if the bot has no use for it or has not found its place.
        AwaitItem {
            /// Armour, Power, Health, Jetpack, Weapon for any weapon, or the name of one.
            item: String = "Power".into(),
            /// How long before its return a bot that walks should be there.
            early_s: f32 = 1.0; 0.0, 60.0, 0.5,
        },
        /// Legs: goes to a goal. Raises `done` there, and `failed` if the bot has no such goal now.
        GoTo {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// Legs: stays within a distance of a goal that may move, such as a teammate, and in sight
        /// of it. Raises `failed` if the bot has no such goal, or no way to it.
        Follow {
            /// Whom or what to follow.
            goal: Goal = Goal::Teammate { role: String::new() },
            /// The distance to keep.
            metres: f32 = 5.0; 2.0, 50.0, 0.5,
        },
        /// Legs: keeps a distance ahead of a goal that may move, and a little to the side. If the
        /// bot knows of an enemy, it keeps to the enemy's side of the goal. Raises `failed` if the
        /// bot has no such goal, or no way to it.
        Escort {
            /// Whom or what to escort.
            goal: Goal = Goal::Teammate { role: String::new() },
            /// The distance to keep.
            metres: f32 = 5.0; 2.0, 50.0, 0.5,
        },
        /// Legs: goes to where the bot believes the enemy to be. Raises `done` there, and `failed`
        /// if there is no enemy.
        Pursue,
        /// Legs: looks into hidden places around where the enemy was. Raises `done` after three
        /// places, and `failed` if there is no enemy.
        Search {
            /// How far from the enemy's last known place to look.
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
        /// Legs: steps out of the path of a slow shot. While no shot is coming, it leaves the legs
        /// to the next action.
        Dodge,
        /// Legs: goes to a nearby place that the enemy cannot see. Raises `done` there, and
        /// `failed` if it finds no such place.
        TakeCover {
            /// How far away the place may be.
            within_m: f32 = 12.0; 2.0, 50.0, 0.5,
        },
        /// Legs: hides near the enemy, or near a pickup if the bot knows no enemy, and watches the
        /// way there. Raises `done` when it has waited, and `failed` if it finds no hiding place.
        Ambush {
            /// How long to wait.
            wait_s: f32 = 4.0; 0.0, 120.0, 0.5,
        },
        /// Legs: hides near a goal, and watches the way there until an enemy is in sight. Raises
        /// `done` when it has waited, and `failed` if it has no such goal or finds no hiding place.
        AmbushAt {
            /// Which goal.
            goal: Goal = Goal::Enemy,
            /// How long to wait.
            wait_s: f32 = 4.0; 0.0, 120.0, 0.5,
        },
        /// Legs: goes to a place from which a goal can be seen, and looks at it until an enemy is in
        /// sight. Raises `done` there, and `failed` if it has no such goal or finds no such place.
        Watch {
            /// Which goal.
            goal: Goal = Goal::Zone { name: "1".into() },
            /// About how far from the goal to stand.
            from_m: f32 = 12.0; 2.0, 80.0, 0.5,
        },
        /// Makes the routes of the other actions keep out of sight of a goal, even if they are then
        /// several times as long. Such a route takes more work to find.
        KeepHidden {
            /// Which goal. With Enemy, it hides from up to three enemies that it knows of.
            from: Goal = Goal::Enemy,
        },
        /// Legs: runs far from the enemy, and out of the enemy's sight if it can. Raises `done`
        /// there, and `failed` if there is no enemy.
        Flee,
        /// Legs: goes to the place that scored best on the `position` curves of the tactic that
        /// this action is in. Raises `done` there, and `failed` if the tactic has no such curves.
        TakePosition,
        /// Eyes: looks from side to side.
        LookAround,
        /// Eyes: turns to the latest sign of an enemy: a sighting, a sound or a hit.
        LookAtThreat,
        /// Eyes: turns to a goal, if the bot has it now.
        LookAt {
            /// Which goal.
            goal: Goal = Goal::Base,
        },
        /// Eyes: follows the enemy, and aims ahead of it for a slow shot. If the enemy is out of
        /// sight, it watches where the enemy was.
        Aim,
        /// Pulls the trigger when the aim is near an enemy in sight. It holds fire if the shot
        /// would explode close to the bot.
        Fire {
            /// How far beside the enemy the aim may be.
            within_deg: f32 = 3.0; 0.0, 45.0, 0.5,
        },
        /// Does Aim and Fire(within_deg: 3.0) together.
        Shoot,
        /// Keeps a weapon that charges up ready to fire. Fire then releases it only once it has
        /// this much charge.
        Charge {
            /// The share of a full charge.
            fraction: f32 = 0.8; 0.0, 1.0, 0.05,
        },
        /// Takes up the weapon that would do most damage at the enemy's distance, among those that
        /// are not overheated. It keeps a weapon for two seconds, or for 0.6 s if that one can do
        /// no harm.
        ChooseWeapon,
        /// Takes up this weapon if the bot has it and it is not overheated.
        Wield {
            /// The weapon's name, in upper or lower case.
            weapon: String = "Sniper".into(),
        },
        /// Sets how the bot picks "the enemy" from now on. Enemies in sight always come before the
        /// others.
        ChooseTarget {
            /// Whom to prefer.
            prefer: Target = Target::Weakest,
        },
        /// Jumps, if there is floor to land on.
        Jump,
        /// Jumps and flies up, if the bot has a full jetpack, room above it and floor to land on.
        /// It also brakes a fall that would hurt.
        Jetpack {
            /// The share of the tank to burn on the way up.
            fraction: f32 = 0.4; 0.0, 1.0, 0.05,
        },
        /// Aims down the sights, which narrows a weapon's spread and the bot's view.
        UseSights,
        /// Crouches, which halves the bot's height and its speed.
        Crouch,
        /// Runs at one and a half times the walking speed.
        Sprint,
        /// Tells the team of an event and its place. Teammates' charts get the event `enemy` as
        /// `team.enemy`, 0.8 s later. A bot says one thing a second, and the rest waits its turn.
        Tell {
            /// The event's name, with no spaces.
            event: String = "enemy".into(),
            /// The place that it is about, which teammates find as the goal Told.
            at: Goal = Goal::Enemy,
        },
        /// Sets a number on the team's blackboard. Teammates learn of it as they do of a Tell.
        SetShared {
            /// The number's name. It need not be declared.
            name: String = "alarm".into(),
            /// Its new value.
            value: f32 = 1.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Adds to a number on the team's blackboard. Teammates learn of it as they do of a Tell.
        AddShared {
            /// The number's name. It need not be declared.
            name: String = "alarm".into(),
            /// The amount to add. A negative one subtracts.
            value: f32 = 1.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Takes a role in place of the one from the team's file. Teammates learn of it as they do
        /// of a Tell.
        TakeRole {
            /// The role's name.
            role: String = "defence".into(),
        },
        /// Sends an event to the chart.
        Raise {
            /// The event's name. It has no spaces, and dots divide it into parts.
            event: String = "alert".into(),
        },
        /// Sets a variable.
        Set {
            /// The variable's name, as declared in `variables`.
            name: String = "grudge".into(),
            /// Its new value.
            value: f32 = 0.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Adds to a variable.
        Add {
            /// The variable's name, as declared in `variables`.
            name: String = "grudge".into(),
            /// The amount to add. A negative one subtracts.
            value: f32 = 1.0; -1000000.0, 1000000.0, 0.1,
        },
        /// Sets a variable to what a measure is now.
        Store {
            /// The variable's name, as declared in `variables`.
            name: String = "grudge".into(),
            /// What is measured.
            measure: Measure = Measure::Health,
        },
        /// Notes where a goal is now, as the goal Spot of that name. It lasts for the match. If the
        /// bot has no such goal now, the spot stays as it was.
        Remember {
            /// The spot's name.
            name: String = "post".into(),
            /// Which goal.
            goal: Goal = Goal::Here,
        },
        /// Forgets a spot.
        Forget {
            /// The name that was given to Remember.
            name: String = "post".into(),
        },
        /// Starts a timer, or starts it over. When a timer named `rest` runs out, it raises the
        /// event `timer.rest`.
        StartTimer {
            /// The timer's name, with no spaces.
            name: String = "rest".into(),
            /// How long it runs.
            seconds: f32 = 5.0; 0.0, 600.0, 0.1,
        },
        /// Runs an action of the file's `program`, which may ask for the legs, the eyes or both. It
        /// starts one think after its state is entered, and raises `done` or `failed` if the program
        /// says so.
        Program {
            /// The name that the program knows it by.
            name: String = "think".into(),
        },
    }
}
