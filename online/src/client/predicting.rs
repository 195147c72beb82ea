//! Predicting the client's own player with the server's rules.

use super::Statistics;
use super::predicted::Predicted;
use super::replica::Replica;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::objects::Post;
use ringer_game::scripts::{Inventory, PlayerStats, Projectile};
use ringer_rules::movement::Surroundings;
use ringer_rules::weapons::Shot;
use ringer_rules::{Command, Moment, NetId, flat};

/// Metres by which a snapshot must move the predicted body to count as a correction.
const CORRECTION: f32 = 0.01;
/// Metres; a larger correction is shown at once, since sliding there would pass through walls.
const MAX_SMOOTHED: f32 = 2.5;
/// Ticks over which the speed of another player is judged.
const SPEED_TICKS: f64 = 4.0;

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
        let Some(me) = self.me else { return };
        if let Some(before) = self.predicted.pawn.body() {
            for cue in self.step(&command, me) {
                if let Cue::Shot { shot, .. } = cue {
                    self.launch(shot, command.view);
                }
                post.cue(cue);
            }
            let after = self.predicted.pawn.body().unwrap_or(before);
            self.predicted.stride = after.feet - before.feet;
            if after.teleports != before.teleports {
                self.predicted.stride = Vec3::ZERO;
                self.predicted.error = Vec3::ZERO;
            }
            statistics.distance_m += f64::from(flat(self.predicted.stride).length());
        }
        post.cues.extend(self.fly_projectiles(graph, me));
    }

    fn launch(&mut self, shot: Shot, view: Moment) {
        let rules = &self.briefing.rules;
        let weapon = rules.arsenal.get(shot.weapon).filter(|weapon| !weapon.projectile.is_empty());
        if let Some((weapon, body)) = weapon.zip(self.predicted.pawn.body()) {
            self.predicted.projectiles.launch(shot, weapon, body.eye(&rules.movement), view);
        }
    }

    /// Flies the client's own projectiles for one tick, and returns the blasts of those that end.
    fn fly_projectiles(&mut self, graph: &Graph, me: NetId) -> Vec<Cue> {
        let (objects, rules) = (&self.mirror.objects, &self.briefing.rules);
        let team = |id| objects.script::<PlayerStats>(graph, id).and_then(PlayerStats::team);
        let is_spared =
            |id| id == me || (!rules.friendly_fire && team(id).is_some() && team(id) == team(me));
        let targets_at = |moment| {
            let others = objects.presences(graph).filter(|(id, _)| !is_spared(*id));
            others.filter_map(|(id, other)| Some((id, other.pose_at(moment)?))).collect()
        };
        self.predicted.projectiles.fly(me, &self.world, &rules.movement, targets_at)
    }

    /// Whether a cue from the server is the blast of a projectile that is shown by prediction.
    pub fn is_predicted(&mut self, cue: &Cue) -> bool {
        matches!(*cue, Cue::Blast { shooter, seed, place, .. }
            if Some(shooter) == self.me && self.predicted.projectiles.absorb(seed, place))
    }

    /// Starts again from what the server has confirmed, and replays the commands that it has not.
    pub fn reconcile(&mut self, graph: &Graph, statistics: &mut Statistics) {
        let Some(me) = self.me else { return };
        let before = self.predicted.pawn.body();
        let confirmed = self.mirror.objects.presence(graph, me);
        self.predicted.pawn.resume(confirmed);
        self.predicted.clock = confirmed.and_then(|pawn| pawn.clock());
        let inventory = self.mirror.objects.script::<Inventory>(graph, me);
        self.predicted.loadout =
            self.predicted.pawn.body().and(inventory).map(|own| *own.loadout());
        let flying = self.mirror.objects.scripts::<Projectile>(graph);
        self.predicted.projectiles.confirm(
            self.prediction.pending().count(),
            inventory.map(|own| own.loadout().shots),
            &Vec::from_iter(flying.filter_map(|(_, projectile)| projectile.own_seed)),
        );
        self.expect_others(graph);
        for command in self.prediction.pending().copied().collect::<Vec<_>>() {
            self.step(&command, me).for_each(drop);
        }
        let predicted = &mut self.predicted;
        match (before, predicted.pawn.body()) {
            (Some(before), Some(after)) if before.life == after.life => {
                let shift = before.feet - after.feet;
                statistics.corrections += u64::from(shift.length() > CORRECTION);
                predicted.error = Some(predicted.error + shift)
                    .filter(|error| error.length() < MAX_SMOOTHED)
                    .unwrap_or_default();
            }
            _ => {
                predicted.error = Vec3::ZERO;
                predicted.stride = Vec3::ZERO;
            }
        }
    }

    fn expect_others(&mut self, graph: &Graph) {
        let earlier = self.receiver.newest().filter(|_| self.predicted.pawn.coasts());
        let earlier = earlier.map(|newest| Moment::after(newest, -SPEED_TICKS));
        let others = self.mirror.objects.presences(graph).filter_map(|(_, other)| {
            let pose = other.pose()?;
            let then = earlier.and_then(|then| other.pose_at(then));
            let then = then.filter(|then| then.leads_to(&pose)).unwrap_or(pose);
            let bounds = self.briefing.rules.movement.bounds(pose.feet, pose.crouched);
            Some((bounds, flat(pose.feet - then.feet) / SPEED_TICKS as f32))
        });
        (self.predicted.others, self.predicted.drifts) = others.unzip();
    }

    fn step(&mut self, command: &Command, me: NetId) -> impl Iterator<Item = Cue> + use<> {
        self.wind(command.view);
        let Predicted { pawn, loadout, others, drifts, .. } = &mut self.predicted;
        let cue = pawn.step(command, Surroundings { world: &self.world, bodies: others }, me);
        others.iter_mut().zip(drifts).for_each(|(other, drift)| other.centre += *drift);
        let arsenal = &self.briefing.rules.arsenal;
        let shot = loadout.as_mut().and_then(|loadout| loadout.step(command, arsenal));
        cue.into_iter().chain(shot.map(|shot| Cue::Shot { shooter: me, shot }))
    }
}
