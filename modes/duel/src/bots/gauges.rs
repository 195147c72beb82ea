//! What programs and learners are told of a duel: all that its words can ask.

use super::fighter::{Fighter, incoming};
use crate::combat::Slot;
use ringer_bots::learning::LearningGuide;
use ringer_bots::percept::Gauges;
use ringer_bots::{ArenaMap, Mind};

/// Each slot that has a button, with the names of its cooldown, its reach, the reach of the enemy's
/// action in that slot, and its risk of being cancelled.
const SLOTS: [(Slot, [&str; 4]); 4] = [
    (Slot::Melee, ["melee_cooldown_s", "melee_reach_m", "enemy_melee_reach_m", "melee_risk"]),
    (Slot::Ranged, ["ranged_cooldown_s", "ranged_reach_m", "enemy_ranged_reach_m", "ranged_risk"]),
    (Slot::Dash, ["dash_cooldown_s", "dash_reach_m", "enemy_dash_reach_m", "dash_risk"]),
    (
        Slot::Signature,
        ["signature_cooldown_s", "signature_reach_m", "enemy_signature_reach_m", "signature_risk"],
    ),
];

pub(super) const GUIDE: LearningGuide = LearningGuide {
    mode: "duel",
    goals: &[],
    gauges: &[
        ("melee_cooldown_s", 2.0),
        ("melee_reach_m", 10.0),
        ("enemy_melee_reach_m", 10.0),
        ("melee_risk", 1.0),
        ("ranged_cooldown_s", 3.0),
        ("ranged_reach_m", 25.0),
        ("enemy_ranged_reach_m", 25.0),
        ("ranged_risk", 1.0),
        ("dash_cooldown_s", 3.0),
        ("dash_reach_m", 10.0),
        ("enemy_dash_reach_m", 10.0),
        ("dash_risk", 1.0),
        ("signature_cooldown_s", 12.0),
        ("signature_reach_m", 25.0),
        ("enemy_signature_reach_m", 25.0),
        ("signature_risk", 1.0),
        ("free", 1.0),
        ("staggered", 1.0),
        ("threat", 40.0),
        ("threat_in_s", 1.0),
        ("opening", 1.0),
        ("corruption", 5.0),
    ],
    words: &[
        (
            "legs",
            &[
                "KeepRange(near_m: 0, far_m: 2)",
                "KeepClear(slot: Melee, by_m: 0.5)",
                "Strafe",
                "Flee",
            ],
        ),
        ("eyes", &["Aim"]),
        (
            "attack",
            &[
                "Perform(slot: Melee)",
                "Perform(slot: Ranged)",
                "Perform(slot: Dash)",
                "Perform(slot: Signature)",
            ],
        ),
        ("defence", &["Evade(dash_from: 8)", "Parry(slot: Melee)"]),
    ],
    looks_along_pawn: false,
};

pub(super) fn read(mind: &Mind, arena: ArenaMap, gauges: &mut Gauges) {
    let Some(fighter) = Fighter::of(mind) else { return };
    let (own, sees_opening) = (fighter.own(), fighter.sees_opening());
    for (slot, [cooldown, reach, enemys_reach, risk]) in SLOTS {
        gauges.extend([
            (cooldown, own.cooldown_s(slot)),
            (reach, fighter.own_action(slot).reach_m),
            (enemys_reach, fighter.rivals_action(slot).map_or(0.0, |action| action.reach_m)),
            (risk, fighter.cancel_risk(slot).filter(|_| !sees_opening).unwrap_or(0.0)),
        ]);
    }
    let attacks = incoming(mind, mind.me.body.feet, arena.world);
    gauges.extend([
        ("free", f32::from(own.stance.is_free())),
        ("staggered", f32::from(own.stance.staggered > 0)),
        ("threat", attacks.iter().fold(0.0, |sum, attack| sum + attack.damage)),
        ("opening", f32::from(sees_opening)),
        ("corruption", fighter.corruption() as f32),
    ]);
    if let Some(soonest) = attacks.iter().map(|attack| attack.seconds).reduce(f32::min) {
        gauges.insert("threat_in_s", soonest);
    }
}
