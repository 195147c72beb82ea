//! Whether spawn points stand clear, are enough for each mode, and are hidden from each other.

use super::{Fault, Inspection, counted};
use crate::scripts::SpawnPoint;
use crate::simulation::settled;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::Team;

/// UsableSpawn points that a match needs, or each team in a mode with teams.
const MIN_SPAWNS: usize = 2;
/// Metres above the floor from which a spawn point is in mid-air.
const MAX_HOVER_M: f32 = 0.6;
/// Metres by which a spawn point may be sunk into the floor, even for a pawn that takes no steps.
const MIN_STEP_M: f32 = 0.1;
/// Of the pairs in sight of each other, only the nearest are listed.
const MAX_PAIRS_SHOWN: usize = 6;

/// A spawn point that the game would use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UsableSpawn {
    /// The node with the `SpawnPoint` script.
    pub node: Handle<Node>,
    /// Where a player who appears there stands.
    pub feet: Vec3,
    /// The team that it is kept for.
    pub team: Option<Team>,
}

impl Inspection<'_> {
    pub(super) fn check_spawns(&mut self) -> Vec<UsableSpawn> {
        let mut spawns = Vec::new();
        for (node, point) in self.all::<SpawnPoint>() {
            let place = self.place(node);
            let feet = settled(place, self.world, &self.movement);
            let raised = place + Vec3::Y * self.movement.step_height.max(MIN_STEP_M);
            if !self.world.fits(self.movement.bounds(raised, false)) {
                self.report(Fault::Buried, node, "is buried: a player has no room to stand there");
                continue;
            }
            if feet.is_none_or(|feet| place.y - feet.y > MAX_HOVER_M) {
                self.report_mid_air(node, feet.map(|feet| place.y - feet.y));
            }
            let hurts =
                |feet: Vec3| self.world.damage_rate(self.movement.bounds(feet, false)) > 0.0;
            if feet.is_some_and(hurts) {
                self.report(
                    Fault::InHazard,
                    node,
                    "is in a hazard, which hurts whoever appears there",
                );
            }
            spawns.extend(feet.map(|feet| UsableSpawn { node, feet, team: point.team.team() }));
        }
        self.check_numbers(&spawns);
        // Those who line up are meant to see each other.
        if !self.is_only_for(|mode| mode.is_cooperative() || mode.lines_up()) {
            self.check_sight(&spawns);
        }
        spawns
    }

    /// Reports that `node` is `height` metres above the floor, or has no floor below it.
    pub fn report_mid_air(&mut self, node: Handle<Node>, height: Option<f32>) {
        let text = match height {
            Some(height) => format!("is in mid-air, {height:.1} m above the floor"),
            None => "is in mid-air, with no floor below it".to_owned(),
        };
        self.report(Fault::InMidAir, node, text);
    }

    fn check_numbers(&mut self, spawns: &[UsableSpawn]) {
        for mode in self.modes.iter().filter_map(|name| self.registry.mode_named(name).ok()) {
            // The same points would be too few for the next mode too.
            if self.findings.iter().any(|finding| finding.fault == Fault::TooFewSpawns) {
                return;
            }
            let needed = if mode.is_cooperative() { 1 } else { MIN_SPAWNS };
            let teams = mode.teams().iter().copied().map(Some);
            for team in teams.chain(mode.teams().is_empty().then_some(None)) {
                let count_of = |team| spawns.iter().filter(|spawn| spawn.team == team).count();
                // A team that has points of its own uses no others.
                let count = match team {
                    None => spawns.len(),
                    _ if count_of(team) > 0 => count_of(team),
                    _ => count_of(None),
                };
                if count < needed {
                    let whose = team.map(|team| format!(" for {}", mode.team_name(team)));
                    let has = counted(count, "usable spawn point") + &whose.unwrap_or_default();
                    let text = format!("has {has}, and {} needs {needed}", mode.name());
                    self.report(Fault::TooFewSpawns, self.settings(), text);
                }
            }
        }
    }

    fn check_sight(&mut self, spawns: &[UsableSpawn]) {
        let eye = |spawn: &UsableSpawn| self.movement.eye(spawn.feet, false);
        let mut pairs = Vec::new();
        for (index, spawn) in spawns.iter().enumerate() {
            let rivals =
                spawns[index + 1..].iter().filter(|it| it.team.is_none() || it.team != spawn.team);
            let seen = rivals.filter(|other| self.world.is_clear(eye(spawn), eye(other)));
            pairs.extend(
                seen.map(|other| (other.feet.distance(spawn.feet), spawn.node, other.node)),
            );
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (&(metres, node, other), number) in pairs.iter().zip(1..=MAX_PAIRS_SHOWN) {
            let mut text =
                format!("is in sight of {:?}, {metres:.0} m away", self.graph[other].name());
            if number == MAX_PAIRS_SHOWN && pairs.len() > number {
                text += &format!(
                    "; so are {} further apart",
                    counted(pairs.len() - number, "more pair")
                );
            }
            self.report(Fault::SpawnsInSight, node, text);
        }
    }
}
