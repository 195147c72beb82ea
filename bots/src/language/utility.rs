//! The scores of a Utility state's children, as curves over what the bot knows.

use super::Measure;
use super::words::choices;
use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};

choices! {
    /// What sort of thing a tactic is. A temperament favours some styles.
    pub enum Style {
        /// No temperament favours it.
        Plain,
        /// Closes the distance.
        Approach,
        /// Does damage from nearby.
        CloseAttack,
        /// Does damage from afar.
        RangedAttack,
        /// Opens the distance.
        Withdraw,
        /// Gets out of harm's way.
        Shelter,
    }
}

/// How a child of a Utility state is scored. The curves in each list are multiplied together.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tactic {
    /// What sort of thing the tactic is, for the temperament to favour.
    pub style: Style,
    /// The priority is multiplied by this.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub weight: f32,
    /// How much the bot wants to use the tactic.
    pub priority: Vec<Curve>,
    /// How likely the tactic is to work. Tactics whose chance is above 0.5 are preferred to all
    /// others.
    pub chance: Vec<Curve>,
    /// How good a place is for the tactic. TakePosition goes to the best one nearby.
    pub position: Vec<Curve>,
    /// The seconds after which the tactic ends, unless one of its actions has raised `done` or
    /// `failed` sooner.
    #[reflect(min_value = 0.5, max_value = 60.0, step = 0.1)]
    pub lasts_s: f32,
}

impl Default for Tactic {
    fn default() -> Self {
        Self {
            style: Style::Plain,
            weight: 0.5,
            priority: Vec::new(),
            chance: Vec::new(),
            position: Vec::new(),
            lasts_s: 2.0,
        }
    }
}

/// Turns a measure into a score: straight lines between the points, and level beyond them.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    /// What is measured.
    pub of: Measure,
    /// In rising order of `at`.
    pub points: Vec<Point>,
}

/// One point of a curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// A value of the measure.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 0.1)]
    pub at: f32,
    /// The score there.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub score: f32,
}

impl Curve {
    /// The score for one value of the measure.
    pub fn score(&self, value: f32) -> f32 {
        let (below, above) = self.points.split_at(self.points.partition_point(|p| p.at <= value));
        match (below.last(), above.first()) {
            (Some(a), Some(b)) => a.score + (b.score - a.score) * (value - a.at) / (b.at - a.at),
            (Some(end), None) | (None, Some(end)) => end.score,
            (None, None) => 1.0,
        }
    }
}
