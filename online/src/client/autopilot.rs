//! Steers a headless client through all that a player does, so that prediction is tried on all of it.

use super::MatchView;
use super::replica::Replica;
use glam::Vec3;
use ringer_bots::Navmesh;
use ringer_game::scripts::WeaponSpawner;
use ringer_rules::{Aim, Buttons, Command, Random, TICK_RATE, flat};

/// The fastest turn, in radians a tick.
const TURN_RATE: f32 = 0.12;
/// Metres within which a corner of the path counts as reached.
const ARRIVED: f32 = 0.45;

/// The navmesh of one arena.
pub(super) struct Map {
    arena: String,
    /// This count tells the arena from an edited one of the same name.
    triangles: usize,
    navmesh: Navmesh,
}

impl Map {
    /// In a large arena this takes seconds.
    pub fn bake(replica: &Replica) -> Self {
        let Replica { briefing, world, .. } = replica;
        Self {
            arena: briefing.arena_name.clone(),
            triangles: world.triangles().len(),
            navmesh: Navmesh::bake(world, &briefing.rules.movement).unwrap_or_default(),
        }
    }

    fn is_of(&self, Replica { briefing, world, .. }: &Replica) -> bool {
        self.arena == briefing.arena_name && self.triangles == world.triangles().len()
    }
}

/// Makes commands for a client that has no player at the keys. It roams, collects weapons and shoots
/// at whoever it sees.
pub struct Autopilot {
    random: Random,
    /// The map is baked when it is first needed, unless one is handed in.
    pub(super) map: Option<Map>,
    /// The corners still to come, last first.
    path: Vec<Vec3>,
    aim: Aim,
    held: Buttons,
    ticks: u32,
    /// Where the body was a second ago.
    milestone: Vec3,
}

impl Autopilot {
    /// The seed fixes the autopilot's random choices.
    pub fn new(seed: u64) -> Self {
        let (map, path, aim, held, ticks, milestone) = Default::default();
        Self { random: Random::new(seed, 1), map, path, aim, held, ticks, milestone }
    }

    /// The command for the next tick.
    pub fn command(&mut self, view: &MatchView) -> Command {
        let Some((body, pose)) = view.own_body().zip(view.own_pose(self.aim)) else {
            self.path.clear();
            return Command { aim: self.aim, ..Command::default() };
        };
        self.ticks = self.ticks.wrapping_add(1);
        let mut slot = 0;
        if self.ticks.is_multiple_of(TICK_RATE) {
            for (button, chance) in [
                (Buttons::SPRINT, 0.4),
                (Buttons::CROUCH, 0.1),
                (Buttons::JUMP, 0.2),
                (Buttons::FIRE, 0.3),
                (Buttons::ALT, 0.2),
            ] {
                self.held.set(button, self.random.chance(chance));
            }
            let switching = view.soldier().filter(|_| self.random.chance(0.25));
            slot = switching.map_or(0, |soldier| soldier.loadout.neighbour(1).slot());
            if std::mem::replace(&mut self.milestone, body.feet).distance(body.feet) < 1.0 {
                self.path.clear();
            }
        }
        // A marker for this player alone is a goal, and the pawn steers straight at it.
        if let Some(goal) = view.markers().iter().find(|marker| marker.only_for.is_some()) {
            let mut command = Command { aim: pose.aim, buttons: self.held, ..Command::default() };
            command.steer(flat(goal.place - body.feet).normalize_or_zero());
            let right = if command.forward < 0 { Command::FULL_AXIS } else { command.right };
            return Command {
                forward: command.forward.max(Command::FULL_AXIS / 3),
                right,
                ..command
            };
        }
        self.path.pop_if(|corner| flat(*corner - body.feet).length() < ARRIVED);
        if self.path.is_empty() {
            self.plan(view, body.feet);
        }
        let heading = self
            .path
            .last()
            .map_or(self.aim.right(), |corner| flat(*corner - body.feet).normalize_or_zero());

        let tuning = &view.rules().movement;
        let eye = body.eye(tuning);
        let enemy = view
            .poses()
            .filter(|&(id, _)| !view.is_friend(id))
            .map(|(_, pose)| pose.centre(tuning))
            .find(|&place| view.world().is_clear(eye, place));
        let (yaw, pitch) =
            self.aim.turn_to(Aim::towards(enemy.map_or(heading, |place| place - eye)));
        self.aim =
            self.aim.turned(yaw.clamp(-TURN_RATE, TURN_RATE), pitch.clamp(-TURN_RATE, TURN_RATE));

        let mut command = Command { aim: self.aim, buttons: self.held, slot, ..Command::default() };
        // Letting go now and then lets single-shot and charged weapons fire too.
        command.buttons.set(
            Buttons::FIRE,
            (enemy.is_some() || self.held.holds(Buttons::FIRE)) && !self.ticks.is_multiple_of(25),
        );
        command.steer(heading);
        command
    }

    /// Heads for a weapon on offer, or else for anywhere, upstairs included.
    fn plan(&mut self, view: &MatchView, feet: Vec3) {
        self.map.take_if(|map| !map.is_of(view.replica));
        let Map { navmesh, .. } = self.map.get_or_insert_with(|| Map::bake(view.replica));

        let stocked =
            view.scripts::<WeaponSpawner>().filter(|(_, spawner)| spawner.offer().is_some());
        let pads: Vec<Vec3> =
            stocked.filter_map(|(id, _)| view.objects().place_of(view.graph(), id)).collect();
        let pad = self.random.pick(&pads).copied().filter(|_| self.random.chance(0.5));
        let goal = pad.or_else(|| navmesh.random_spot(feet, &mut self.random));
        self.path = goal.and_then(|goal| navmesh.path(feet, goal)).unwrap_or_default();
        self.path.reverse();
    }
}
