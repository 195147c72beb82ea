//! Clips of replays that a window shows one after another, with a question about each.

use super::Replay;
use crate::Result;
use ringer_rules::NetId;

/// A part of a replay, seen through one player's eyes.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The replay.
    pub replay: Replay,
    /// Whose eyes it is seen through.
    pub player: NetId,
    /// Its ticks, by their places among those that the replay shows.
    pub positions: std::ops::Range<u32>,
}

/// What a window is to show. It shows no names, scores, chat or debugger.
pub struct Screening {
    /// The clips, in order.
    pub clips: Vec<Clip>,
    /// What the viewer is asked after each.
    pub question: &'static str,
    /// What they may answer.
    pub answers: [&'static str; 2],
    /// Is given the places of a clip and of its answer. An error ends the screening.
    pub on_answer: Box<dyn FnMut(usize, usize) -> Result<()> + Send>,
}

impl std::fmt::Debug for Screening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screening").field("question", &self.question).finish_non_exhaustive()
    }
}
