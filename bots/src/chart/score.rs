//! What a Utility state made of its children, kept for the journal and the debugger.

use glam::Vec3;

/// What a Utility state made of one child when it last chose.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub state: usize,
    /// From 0 to 1, after the temperament.
    pub priority: f32,
    pub chance: f32,
    pub position: Option<Vec3>,
    /// What the priority and the chance were multiplied together from. A zero ends each list.
    pub priority_factors: Vec<Factor>,
    pub chance_factors: Vec<Factor>,
}

/// One part of a score: a curve, the weight or the temperament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub name: &'static str,
    /// What a curve measured.
    pub value: Option<f32>,
    pub score: f32,
}
