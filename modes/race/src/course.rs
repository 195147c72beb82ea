//! The gates and laps of a track.

use crate::physics::Gate;
use crate::scripts::{Checkpoint, RaceSettings};
use fyrox::scene::graph::Graph;
use ringer_rules::collision::World;
use std::sync::Arc;

/// The gates of a lap, with the values of the track's [`RaceSettings`]. It holds plain numbers,
/// since a script's fields cannot be shared among threads as the world is.
#[derive(Clone, Default)]
pub(crate) struct Course {
    pub gates: Arc<[Gate]>,
    pub laps: u32,
    pub gate_points: i32,
    pub finish_points: i32,
    pub boost_points: i32,
    pub skip_damage: f32,
    pub grace_s: f32,
}

impl Course {
    /// Searches the whole scene, so it is not for every tick or frame.
    pub fn find(graph: &Graph) -> Self {
        let settings = RaceSettings::of(graph);
        Self {
            gates: Checkpoint::course_in(graph).into_iter().map(|(_, gate)| gate).collect(),
            laps: settings.lap_count(),
            gate_points: *settings.gate_points,
            finish_points: *settings.finish_points,
            boost_points: *settings.boost_points,
            skip_damage: *settings.skip_damage,
            grace_s: *settings.grace_s,
        }
    }

    /// The course that was attached to the world when the track was loaded.
    pub fn of(world: &World) -> Self {
        world.attached().cloned().unwrap_or_default()
    }

    /// How many gates are passed in the whole race.
    pub fn length(&self) -> u32 {
        self.gates.len() as u32 * self.laps
    }

    /// The place in the lap of the gate that comes after `passed` others; none after the finish.
    pub fn index(&self, passed: u32) -> Option<usize> {
        (passed < self.length()).then(|| passed as usize % self.gates.len())
    }

    /// The lap, counted from 1, of a racer who has passed so many gates.
    pub fn lap(&self, passed: u32) -> u32 {
        (self.laps_done(passed) + 1).min(self.laps)
    }

    /// The whole laps of a racer who has passed so many gates.
    pub fn laps_done(&self, passed: u32) -> u32 {
        passed / self.gates.len().max(1) as u32
    }
}
