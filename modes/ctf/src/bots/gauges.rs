//! What programs and learners are told of the flags.

use super::FlagSign;
use ringer_bots::learning::LearningGuide;
use ringer_bots::percept::Gauges;
use ringer_bots::{ArenaMap, Mind};

pub(super) const GUIDE: LearningGuide = LearningGuide {
    mode: "ctf",
    goals: &["Base", "EnemyFlag", "OwnFlag", "Carrier"],
    gauges: &[
        ("carrying_flag", 1.0),
        ("friend_has_flag", 1.0),
        ("enemy_flag_away", 1.0),
        ("own_flag_away", 1.0),
        ("enemy_has_flag", 1.0),
    ],
    words: &[("legs", &["GoTo(goal: EnemyFlag)", "GoTo(goal: OwnFlag)", "GoTo(goal: Base)"])],
    looks_along_pawn: false,
};

pub(super) fn read(mind: &Mind, _: ArenaMap, gauges: &mut Gauges) {
    let Some(team) = mind.me.faction.team() else { return };
    for (_, flag) in mind.markers::<FlagSign>() {
        let mut raise = |name, holds: bool| {
            let gauge = gauges.entry(name).or_default();
            *gauge = gauge.max(holds.into());
        };
        if flag.team == team {
            raise("own_flag_away", flag.away);
            raise("enemy_has_flag", flag.carrier.is_some());
        } else {
            raise("enemy_flag_away", flag.away);
            raise("carrying_flag", flag.carrier == Some(mind.me.id));
            raise("friend_has_flag", flag.carrier.is_some_and(|carrier| carrier != mind.me.id));
        }
    }
}
