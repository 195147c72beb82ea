//! Predicting the client's own player with the server's rules.

use super::Statistics;
use super::replica::Replica;
use crate::Cue;
use crate::objects::Post;
use crate::scripts::{Inventory, PlayerController};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::collision::Bounds;
use ringer_rules::movement::{Body, Surroundings};
use ringer_rules::weapons::{Loadout, Shot};
use ringer_rules::{Command, flat};
use std::time::Instant;

/// Metres by which a snapshot must move the predicted body to count as a correction.
const CORRECTION: f32 = 0.01;
/// A correction is drawn as an offset that fades at this rate, per second.
const ERROR_FADE: f32 = 12.0;
/// Metres; a larger correction is shown at once, since sliding there would pass through walls.
const MAX_SMOOTHED: f32 = 2.5;

/// The predicted state of a living player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soldier {
    pub body: Body,
    pub loadout: Loadout,
}

#[derive(Debug, Default)]
pub(super) struct Predicted {
    pub soldier: Option<Soldier>,
    /// The move that the last command made.
    stride: Vec3,
    /// What is left to show of past corrections.
    error: Vec3,
    last_frame: Option<Instant>,
}

impl Predicted {
    /// Where to draw the feet, `progress` of the way through the last command.
    pub fn drawn_feet(&self, progress: f32) -> Option<Vec3> {
        Some(self.soldier?.body.feet - self.stride * (1.0 - progress) + self.error)
    }

    pub fn fade_error(&mut self, now: Instant) {
        let elapsed = now.saturating_duration_since(self.last_frame.replace(now).unwrap_or(now));
        self.error *= (-ERROR_FADE * elapsed.as_secs_f32()).exp();
    }
}

impl Replica {
    /// Runs a new command. Its effects are cued here, and never when it is replayed.
    pub fn predict(
        &mut self,
        command: Command,
        graph: &Graph,
        post: &mut Post,
        statistics: &mut Statistics,
    ) {
        let command = Command { view: self.drawn, ..self.mode.admit(command) };
        self.prediction.push(command);
        let (Some(me), Some(mut soldier)) = (self.me, self.predicted.soldier) else { return };
        let before = soldier.body.feet;
        if let Some(shot) = self.step(&mut soldier, &command, &self.other_bodies(graph)) {
            post.cue(Cue::Shot { shooter: me, shot });
        }
        (self.predicted.soldier, self.predicted.stride) =
            (Some(soldier), soldier.body.feet - before);
        statistics.distance_m += f64::from(flat(self.predicted.stride).length());
    }

    /// Starts again from what the server has confirmed, and replays the commands that it has not.
    pub fn reconcile(&mut self, graph: &Graph, statistics: &mut Statistics) {
        let bodies = self.other_bodies(graph);
        let replayed = self.confirmed(graph).map(|mut soldier| {
            for command in self.prediction.pending() {
                self.step(&mut soldier, command, &bodies);
            }
            soldier
        });
        let predicted = &mut self.predicted;
        match (std::mem::replace(&mut predicted.soldier, replayed), replayed) {
            (Some(before), Some(after)) if before.body.life == after.body.life => {
                let shift = before.body.feet - after.body.feet;
                statistics.corrections += u64::from(shift.length() > CORRECTION);
                predicted.error = Some(predicted.error + shift)
                    .filter(|error| error.length() < MAX_SMOOTHED)
                    .unwrap_or_default();
            }
            _ => (predicted.error, predicted.stride) = (Vec3::ZERO, Vec3::ZERO),
        }
    }

    fn confirmed(&self, graph: &Graph) -> Option<Soldier> {
        let body = self.objects.script::<PlayerController>(graph, self.me?)?.body()?;
        Some(Soldier {
            body,
            loadout: *self.objects.script::<Inventory>(graph, self.me?)?.loadout(),
        })
    }

    fn other_bodies(&self, graph: &Graph) -> Vec<Bounds> {
        let poses = self
            .objects
            .scripts::<PlayerController>(graph)
            .filter_map(|(_, controller)| controller.pose());
        poses.map(|pose| self.briefing.rules.movement.bounds(pose.feet, pose.crouched)).collect()
    }

    fn step(&self, soldier: &mut Soldier, command: &Command, bodies: &[Bounds]) -> Option<Shot> {
        let rules = &self.briefing.rules;
        soldier.body.step(command, &rules.movement, Surroundings { world: &self.world, bodies });
        soldier.loadout.step(command, &rules.arsenal)
    }
}
