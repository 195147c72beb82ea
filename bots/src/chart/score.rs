//! What a Utility state made of its children, kept for the journal and the debugger.

use glam::Vec3;

/// What a Utility state made of one child when it last chose.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The child.
    pub state: usize,
    /// How much the bot wanted to do it, from 0 to 1, after the temperament.
    pub priority: f32,
    /// How likely it seemed to work, from 0 to 1.
    pub chance: f32,
    /// Its best position, if it has `position` curves.
    pub position: Option<Vec3>,
    /// The factors that were multiplied to give the priority. The list ends at the first zero.
    pub priority_factors: Vec<Factor>,
    /// The factors of the chance, likewise.
    pub chance_factors: Vec<Factor>,
}

/// One part of a score: a curve, the weight or the temperament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    /// The name of the curve's measure, or `weight`, or `temperament`.
    pub name: &'static str,
    /// What a curve measured.
    pub value: Option<f32>,
    /// The factor itself.
    pub score: f32,
}
