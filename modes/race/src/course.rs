//! The gates and laps of a track.

use crate::physics::Gate;
use crate::scripts::{Checkpoint, RaceSettings};
use fyrox::scene::graph::Graph;
use ringer_game::simulation::Field;
use std::sync::Arc;

/// The gates of a lap, and how many laps there are.
pub(crate) struct Course {
    pub gates: Arc<[Gate]>,
    pub settings: RaceSettings,
}

impl Course {
    pub fn of(graph: &Graph) -> Self {
        let gates = Checkpoint::course_in(graph).into_iter().map(|(_, gate)| gate).collect();
        Self { gates, settings: RaceSettings::of(graph) }
    }

    /// As [`Course::of`], with the gates that were attached to the world when it was loaded.
    pub fn in_play(field: &Field) -> Self {
        let gates = field.authority.world().attached().cloned().unwrap_or_default();
        Self { gates, settings: RaceSettings::of(field.graph) }
    }

    /// How many gates are passed in the whole race.
    pub fn length(&self) -> u32 {
        self.gates.len() as u32 * self.settings.lap_count()
    }

    /// The place in the lap of the gate that comes after `passed` others; none after the finish.
    pub fn index(&self, passed: u32) -> Option<usize> {
        (passed < self.length()).then(|| passed as usize % self.gates.len())
    }

    /// The lap, counted from 1, of a racer who has passed so many gates.
    pub fn lap(&self, passed: u32) -> u32 {
        (self.laps_done(passed) + 1).min(self.settings.lap_count())
    }

    /// The whole laps of a racer who has passed so many gates.
    pub fn laps_done(&self, passed: u32) -> u32 {
        passed / self.gates.len().max(1) as u32
    }
}
