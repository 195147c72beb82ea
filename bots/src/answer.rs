//! What a program or a learner answers to one think. It is an input of the match, so replays hold
//! it, and the names of its fields are a stored format.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most vocabulary words in one [`Decision`]. Later ones are dropped.
pub const MAX_DECISION_WORDS: usize = 16;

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
