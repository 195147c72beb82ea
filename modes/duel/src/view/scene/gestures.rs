//! How a duellist holds itself in each part of a step. The gesture follows from the step's numbers,
//! so a new action needs no animation.

use crate::combat::{Act, Phase, Step};
use ringer_view::scene::Gesture;

const GUARD: Gesture =
    Gesture { twist: -0.35, lean: 0.08, sweep: -0.55, raise: 0.55, reach: 0.45, off_hand: 0.0 };
pub(super) const REELING: Gesture =
    Gesture { twist: 0.3, lean: -0.55, sweep: -1.5, raise: 0.9, reach: 0.55, off_hand: -0.6 };
/// Strokes narrower than these, in degrees, are thrusts and chops.
const THRUST_DEG: f32 = 30.0;
const CHOP_DEG: f32 = 90.0;

/// 1 for a cut from the right, and -1 for the backhand that follows it.
pub(super) fn hand_of(act: Act) -> f32 {
    if act.step.is_multiple_of(2) { 1.0 } else { -1.0 }
}

pub(super) fn is_thrust(step: &Step) -> bool {
    step.arc_deg < THRUST_DEG
}

/// Drawn back, and followed through.
fn extremes(act: Act, step: &Step) -> [Gesture; 2] {
    let ahead =
        Gesture { twist: 0.4, lean: 0.4, sweep: 0.0, raise: 0.0, reach: 0.7, off_hand: -0.8 };
    if step.bolts > 0 {
        [
            Gesture { twist: 0.5, off_hand: -0.7, ..GUARD },
            Gesture { twist: -0.9, lean: 0.15, sweep: -1.4, off_hand: 1.0, ..GUARD },
        ]
    } else if !step.is_stroke() {
        [GUARD, Gesture { lean: 0.75, sweep: -2.4, raise: -0.1, off_hand: -0.8, ..GUARD }]
    } else if is_thrust(step) {
        [
            Gesture { twist: -1.1, lean: -0.1, reach: -0.15, off_hand: 1.0, ..ahead },
            Gesture { twist: 0.8, ..ahead },
        ]
    } else if step.arc_deg < CHOP_DEG || step.arc_deg >= 360.0 {
        [
            Gesture { twist: -0.2, lean: -0.35, raise: 1.9, ..ahead },
            Gesture { lean: 0.65, raise: -0.55, ..ahead },
        ]
    } else {
        let half = (step.arc_deg.to_radians() / 2.0 + 0.4).min(2.0) * hand_of(act);
        let at =
            |sweep: f32| Gesture { twist: sweep * 0.55, lean: 0.25, sweep, raise: 0.1, ..ahead };
        [Gesture { lean: 0.0, raise: 0.4, ..at(-half) }, at(half)]
    }
}

/// `share` is how much of the phase has passed.
pub(super) fn during(doing: Option<(Act, &Step, f32)>) -> Gesture {
    let Some((act, step, share)) = doing else { return GUARD };
    let [drawn, through] = extremes(act, step);
    match act.phase {
        Phase::Windup => GUARD.towards(drawn, (share * 2.0).min(1.0)),
        Phase::Active => drawn.towards(through, (0.3 + share * 1.4).min(1.0)),
        Phase::Recovery => through.towards(GUARD, share * share),
    }
}
