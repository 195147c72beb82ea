//! What a program or a learner answers to one think. It is an input of the match, so replays hold
//! it, and the names of its fields are a stored format.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most vocabulary words in one [`Decision`]. Later ones are dropped.
pub const MAX_DECISION_WORDS: usize = 16;
/// No arena is this many metres across, so a place beyond it is a mistake.
const FARTHEST_M: f32 = 1.0e6;

/// Whether a program's numbers could be a place in an arena.
pub fn is_place(place: &Vec3) -> bool {
    place.length() < FARTHEST_M
}

/// The answer to one [`Request`](crate::Request).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// What each of the requested actions does until the next think.
    pub actions: BTreeMap<String, Decision>,
    /// Whether each of the requested conditions holds. One that is left out does not.
    pub conditions: BTreeMap<String, bool>,
    /// The number of each requested measure. One that is left out is 0.
    pub measures: BTreeMap<String, f32>,
}

impl Answer {
    /// The answer with each number finite, and no finer than play can tell: a millimetre or a
    /// thousandth of a degree. A replay holds such numbers exactly, and in few bytes.
    pub fn rounded(mut self) -> Self {
        let round = |number: f32, steps: f64| {
            let finite = if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) };
            // The sum turns a negative zero into the only zero that a replay has.
            ((f64::from(finite) * steps).round() / steps) as f32 + 0.0
        };
        let coarse = |number: f32| round(number, 1024.0).clamp(-2.0 * FARTHEST_M, 2.0 * FARTHEST_M);
        for decision in self.actions.values_mut() {
            let Decision { keys, turn, move_to, look_at, .. } = decision;
            let axes = [&mut keys.forward, &mut keys.right].into_iter();
            axes.chain(turn.iter_mut().flatten()).for_each(|number| *number = coarse(*number));
            for place in [move_to, look_at].into_iter().flatten() {
                *place = if is_place(place) { place.map(coarse) } else { Vec3::splat(FARTHEST_M) };
            }
        }
        for measure in self.measures.values_mut() {
            *measure = round(*measure, (1_u64 << 32) as f64);
        }
        self
    }
}

/// What one action of a program asks of the body. The parts are tried in the order of the fields,
/// and the first to ask for the legs, the eyes or the trigger gets them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    /// Keys to hold.
    pub keys: Keys,
    /// Degrees to turn left and up over one think. The bot's `turn_deg_s` limits it.
    pub turn: Option<[f32; 2]>,
    /// A place to follow a route to.
    pub move_to: Option<Vec3>,
    /// A point to turn the head to.
    pub look_at: Option<Vec3>,
    /// Actions of the vocabulary, each as a behaviour file would write it.
    #[serde(rename = "do")]
    pub words: Vec<String>,
    /// Ends the action, and raises `done` or `failed` in the chart.
    pub outcome: Option<Outcome>,
}

/// The keys and buttons of a person. What each does depends on the pawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    /// From -1, which is back, to 1.
    pub forward: f32,
    /// From -1, which is left, to 1.
    pub right: f32,
    /// The first mouse button. A single-shot weapon is clicked about once in `reaction_s`.
    pub fire: bool,
    /// The second mouse button.
    pub alt: bool,
    /// Jump, and in the air the jetpack.
    pub jump: bool,
    /// Crouch.
    pub crouch: bool,
    /// Sprint.
    pub sprint: bool,
    /// Asks to be put back in play, in a mode that offers that.
    pub reset: bool,
    /// The weapon to take up, counted from 1. With 0 the bot keeps the one that it has.
    pub slot: u8,
}

/// How an action ended. Its name is the event that is raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It did what it set out to do.
    Done,
    /// It cannot be done.
    Failed,
}

impl Outcome {
    pub(crate) fn event(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
        }
    }
}
