//! The numbers and timers that a chart keeps for itself.

use crate::language::Variable;
use glam::Vec3;
use ringer_rules::Tick;
use std::collections::BTreeMap;

/// The range that a file may give a variable, and that no sum leaves.
pub(super) const LIMIT: f32 = 1.0e6;

#[derive(Clone, Debug)]
pub(crate) struct Blackboard {
    pub variables: BTreeMap<String, f32>,
    /// When each running timer ends.
    pub timers: BTreeMap<String, Tick>,
    /// The places that the chart has remembered.
    pub spots: BTreeMap<String, Vec3>,
    /// What the bot's program last said of its conditions.
    pub conditions: BTreeMap<String, bool>,
    /// What the bot's program last said of its measures.
    pub measures: BTreeMap<String, f32>,
}

impl Blackboard {
    pub fn new(declared: &[Variable]) -> Self {
        let variables = declared.iter().map(|v| (v.name.clone(), v.value)).collect();
        let (timers, spots, conditions, measures) = Default::default();
        Self { variables, timers, spots, conditions, measures }
    }

    pub fn get(&self, name: &str) -> f32 {
        self.variables.get(name).copied().unwrap_or_default()
    }

    /// A measure of the program, within the range of a variable.
    pub fn measure(&self, name: &str) -> f32 {
        let number = self.measures.get(name).filter(|number| !number.is_nan());
        number.map_or(0.0, |number| number.clamp(-LIMIT, LIMIT))
    }

    pub fn set(&mut self, name: &str, value: f32) {
        if let Some(variable) = self.variables.get_mut(name) {
            *variable = value.clamp(-LIMIT, LIMIT);
        }
    }

    /// Removes the timers that have run out, and names them.
    pub fn take_expired(&mut self, now: Tick) -> Vec<String> {
        self.timers.extract_if(.., |_, end| now.has_reached(*end)).map(|(name, _)| name).collect()
    }
}
