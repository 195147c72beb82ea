//! Every condition, measure and action. A new word is one variant here and one function in
//! `mind::judge` or `actions`.

use super::words::words;
use fyrox_core::reflect::prelude::*;
use ringer_rules::duel::Slot;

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
        /// The bot was damaged lately.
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
            goal: Goal = Goal::OwnFlag,
        },
        /// The bot has the enemy's flag.
        CarryingFlag,
        /// A teammate has the enemy's flag.
        FriendHasFlag,
        /// Its hovercraft can boost now.
        BoostReady,
    }
}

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
            goal: Goal = Goal::Objective,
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
        /// Hovercraft: drives through its next gate, round obstacles and slower craft. Raises `done`
        /// at each gate, and `failed` if none is left.
        Race {
            /// How near the inside post it passes: 0 for the middle, 1 for as near as is safe.
            apex: f32 = 0.6; 0.0, 1.0, 0.05,
            /// The speed to which it slows for a right angle, in metres a second.
            corner_speed: f32 = 17.0; 1.0, 80.0, 0.5,
        },
        /// Hovercraft: reverses, and turns its nose to the way on.
        BackUp,
        /// Hovercraft: boosts as soon as it can.
        Boost,
        /// Hovercraft: asks to be put back at its last gate.
        Reset,
        /// In a duel: aims, and uses an action once it would reach, with the rest of its combo. A dash
        /// goes the way of the legs. Raises `done` at the end, and `failed` if it cannot begin in 0.7 s.
        Perform {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Melee,
        },
        /// In a duel, legs: steps out of the way of a Threat, and dashes just before it lands. With
        /// none, it leaves the legs to the next action.
        Evade {
            /// The least damage that is worth a dash.
            dash_from: f32 = 8.0; 0.0, 10000.0, 1.0,
        },
        /// In a duel: uses an action just before a bolt arrives.
        Parry {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Melee,
        },
        /// In a duel, legs: stays just beyond what it has learned that the enemy's action reaches.
        /// Combines with Strafe.
        KeepClear {
            /// Melee, Ranged, Dash or Signature.
            slot: Slot = Slot::Melee,
            /// How far beyond.
            by_m: f32 = 0.5; 0.0, 20.0, 0.1,
        },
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
