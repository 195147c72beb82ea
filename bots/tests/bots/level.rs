//! Small levels with fittings, and a bot that is sent across them.

use crate::rig::{Rig, Yard, doing};
use glam::Vec3;
use ringer_bots::{Demands, Gait, Navmesh, PatrolRoute};
use ringer_rules::collision::{Danger, Fittings, Mover, MoverKind, Pad, Volume, WorldBuilder};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{TICK_RATE, flat};

/// The lowest and the highest corner of a box.
pub type Corners = [[f32; 3]; 2];

#[derive(Clone, Default)]
pub struct Level {
    pub boxes: Vec<Corners>,
    pub hazards: Vec<Corners>,
    pub pads: Vec<Pad>,
    pub fittings: Fittings,
    pub has_jetpack: bool,
}

pub fn volume([low, high]: Corners) -> Volume {
    Volume::between(low.into(), high.into())
}

pub fn mover(kind: MoverKind, [low, high]: Corners, travel: Vec3, speed: f32) -> Mover {
    let mut solids = WorldBuilder::default();
    solids.add_box(low.into(), high.into());
    Mover::new(kind, solids, travel, speed)
}

impl Level {
    pub fn of(boxes: &[Corners]) -> Self {
        Self { boxes: boxes.to_vec(), ..Self::default() }
    }

    pub fn with(mut self, mover: Mover) -> Self {
        self.fittings.movers.push(mover);
        self
    }

    /// Bakes it for a player who starts at `start`. FollowRoute leads to `goal`.
    pub fn between(&self, start: Vec3, goal: Vec3) -> Trip {
        let mut solids = WorldBuilder::default();
        for &[low, high] in &self.boxes {
            solids.add_box(low.into(), high.into());
        }
        let mut world = solids.build();
        world.install(self.fittings.clone());
        let danger = |&it: &Corners| Danger { placement: volume(it).placement, damage_per_s: 50.0 };
        world.furnish(self.pads.clone(), self.hazards.iter().map(danger).collect());
        let demands =
            Demands { starts: vec![start; 2], goals: vec![goal], has_jetpack: self.has_jetpack };
        let mut navmesh = Navmesh::bake_for(&world, &MovementTuning::default(), &demands).unwrap();
        navmesh.set_patrol_routes(vec![PatrolRoute { name: "trip".into(), waypoints: vec![goal] }]);
        Trip { yard: Yard { world, navmesh }, start, goal }
    }
}

pub struct Trip {
    pub yard: Yard,
    pub start: Vec3,
    pub goal: Vec3,
}

impl Trip {
    pub fn has_route(&self) -> bool {
        let route = self.yard.navmesh.route(self.start, self.goal);
        route.is_some_and(|route| route.last().unwrap().place.distance(self.goal) < 0.8)
    }

    pub fn uses(&self, gait: Gait) -> bool {
        let route = self.yard.navmesh.flying_route(self.start, self.goal);
        route.is_some_and(|route| route.iter().any(|corner| corner.gait == gait))
    }

    pub fn rig(&self, seed: u64) -> Rig<'_> {
        Rig::new(&self.yard, &doing(r#"FollowRoute(route: ""), Sprint"#), self.start, seed)
    }

    /// Checks that a bot arrives in time, unhurt and without pushing at anything for a second.
    #[track_caller]
    pub fn assert_made_by(&self, mut rig: Rig, seconds: u32) {
        let (tuning, mut pushing) = (MovementTuning::default(), (0, rig.feet()));
        for _ in 0..seconds * TICK_RATE {
            let command = rig.step();
            if rig.feet().distance(self.goal) < 0.8 {
                return;
            }
            let is_free =
                command.wish() == Vec3::ZERO || flat(rig.feet() - pushing.1).length() > 0.5;
            pushing = if is_free { (0, rig.feet()) } else { (pushing.0 + 1, pushing.1) };
            assert!(pushing.0 < TICK_RATE, "stuck at {}", rig.feet());
            assert_eq!(rig.world.damage_rate(rig.me.body.bounds(&tuning)), 0.0, "{}", rig.feet());
        }
        let route = self.yard.navmesh.flying_route(self.start, self.goal);
        panic!("it got to {} on {route:?}", rig.feet());
    }

    #[track_caller]
    pub fn assert_made_in(&self, seconds: u32) {
        assert!(self.has_route());
        for seed in 0..3 {
            self.assert_made_by(self.rig(seed), seconds);
        }
    }
}
