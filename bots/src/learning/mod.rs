//! A [`Percept`](crate::Percept) as a row of numbers, for a neural network.
//!
//! Training, replays and a trained bot's program all get their rows from [`Layout::observe`], so a
//! policy plays by the numbers that it learned from.

mod features;
mod layout;
mod rays;
mod viewpoint;

pub use layout::{Layout, OBSERVATION_VERSION};

/// What a mode tells learners about itself. A mode adds one to its registry with `Registry::with`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LearningGuide {
    /// The mode's name.
    pub mode: &'static str,
    /// The words of the goals that it gives.
    pub goals: &'static [&'static str],
    /// Each of its gauges, with the value that is to be observed as 1.
    pub gauges: &'static [(&'static str, f32)],
    /// Its own actions, in named groups. A learner picks at most one word of each group.
    pub words: &'static [(&'static str, &'static [&'static str])],
    /// Whether a player looks where their pawn points, whatever the aim of their commands.
    pub looks_along_pawn: bool,
}
