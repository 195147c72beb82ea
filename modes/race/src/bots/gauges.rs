//! What programs and learners are told of a race.

use super::course::{NextGate, angle};
use crate::physics::Craft;
use ringer_bots::learning::LearningGuide;
use ringer_bots::percept::Gauges;
use ringer_bots::{ArenaMap, Mind};
use ringer_rules::TICK_SECONDS;

pub(super) const GUIDE: LearningGuide = LearningGuide {
    mode: "race",
    goals: &["Gate"],
    gauges: &[
        ("held_s", 3.0),
        ("boost_ready", 1.0),
        ("boost_wait_s", 10.0),
        ("boost_left_s", 2.0),
        ("turning_deg_s", 180.0),
        ("off_course_deg", 90.0),
        ("bend_deg", 180.0),
        ("gate_heading_deg", 180.0),
        ("gate_width_m", 40.0),
        ("place", 8.0),
    ],
    words: &[
        (
            "course",
            &[
                "Race(apex: 0.6, corner_speed: 17)",
                "Race(apex: 0.9, corner_speed: 25)",
                "Race(apex: 0.3, corner_speed: 12)",
                "BackUp",
            ],
        ),
        ("boost", &["Boost"]),
    ],
    looks_along_pawn: true,
};

/// Each angle is positive to the left.
pub(super) fn read(mind: &Mind, _: ArenaMap, gauges: &mut Gauges) {
    let Some(craft) = mind.fact::<Craft>() else { return };
    let seconds = |ticks: u16| f32::from(ticks) * TICK_SECONDS;
    gauges.extend([
        ("held_s", seconds(craft.held)),
        ("boost_ready", f32::from(craft.boost_wait == 0)),
        ("boost_wait_s", seconds(craft.boost_wait)),
        ("boost_left_s", seconds(craft.boost_left)),
        ("turning_deg_s", craft.turn.to_degrees()),
    ]);
    let Some(NextGate { gate, onward, place }) = NextGate::of(mind) else { return };
    let (nose, to_gate) = (craft.aim().forward(), gate.foot - craft.feet);
    gauges.extend([
        ("off_course_deg", angle(nose, to_gate).to_degrees()),
        ("bend_deg", angle(to_gate, onward - gate.foot).to_degrees()),
        ("gate_heading_deg", angle(nose, gate.way).to_degrees()),
        ("gate_width_m", gate.half_width * 2.0),
        ("place", place.map_or(0.0, f32::from)),
    ]);
}
