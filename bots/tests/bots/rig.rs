//! One bot on the real mover, among figures that a test moves by hand.

use glam::{Affine3A, Quat, Vec3, vec3};
use ringer_bots::{
    Brain, Chart, Facts, Figure, Landmark, Me, Missile, Navmesh, Noise, Pickup, Radio, Situation,
    Vocabulary,
};
use ringer_rules::collision::{World, WorldBuilder};
use ringer_rules::files::{FileError, Source};
use ringer_rules::machinery::{Machinery, Visitor};
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::weapons::{Arsenal, Charge, Loadout, Shot, Trigger, Weapon, WeaponId};
use ringer_rules::{Command, NetId, Random, Tick, ticks_in};
use std::sync::{Arc, LazyLock};

pub const DISCS: WeaponId = WeaponId(1);
pub const ENEMY: NetId = NetId(2);

pub fn load(text: &str) -> Result<Chart, FileError> {
    Chart::load(&Source::new("bot.ron", text.as_bytes())?, &Vocabulary::default())
}

/// A file with one state that runs `actions`.
pub fn doing(actions: &str) -> String {
    format!(r#"(states: [(name: "Only", actions: [{actions}])])"#)
}

pub struct Yard {
    pub world: World,
    pub navmesh: Navmesh,
}

impl Yard {
    pub fn build(add: impl FnOnce(&mut WorldBuilder)) -> Self {
        let mut builder = WorldBuilder::default();
        add(&mut builder);
        let world = builder.build();
        Self { navmesh: Navmesh::bake(&world, &MovementTuning::default()).unwrap(), world }
    }
}

/// A floor 40 m square with no fence. A deck at 4 m covers z from 12 to 20 and x from -12 to 12,
/// with stairs at x = -10 and a ramp at x = 10. A solid block stands at (-10, -10), a crate 1.5 m
/// high at (10, -10), and a wall runs along z = -6 from x = -4 to 4.
pub static YARD: LazyLock<Yard> = LazyLock::new(|| {
    Yard::build(|yard| {
        yard.add_box(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        yard.add_box(vec3(-12.0, 3.5, 12.0), vec3(12.0, 4.0, 20.0));
        for step in 0..16 {
            let (z, top) = (4.0 + step as f32 * 0.5, (step + 1) as f32 * 0.25);
            yard.add_box(vec3(-11.5, 0.0, z), vec3(-8.5, top, z + 0.5));
        }
        let tilt = Quat::from_rotation_x(-0.5_f32.atan());
        let centre = vec3(10.0, 2.0, 8.0) - tilt * Vec3::Y * 0.25;
        let size = vec3(3.0, 0.5, 80.0_f32.sqrt());
        yard.add_cube(Affine3A::from_scale_rotation_translation(size, tilt, centre));
        yard.add_box(vec3(-13.0, 0.0, -13.0), vec3(-7.0, 5.0, -7.0));
        yard.add_box(vec3(8.0, 0.0, -12.0), vec3(12.0, 1.5, -8.0));
        yard.add_box(vec3(-4.0, 0.0, -6.25), vec3(4.0, 3.0, -5.75));
    })
});

pub struct Rig<'a> {
    pub yard: &'a Yard,
    /// The yard's world, with its movers where they are now.
    pub world: World,
    machinery: Machinery,
    pub brain: Brain,
    pub me: Me,
    pub tick: Tick,
    pub figures: Vec<Figure>,
    pub noises: Vec<Noise>,
    pub pickups: Vec<Pickup>,
    pub missiles: Vec<Missile>,
    pub landmarks: Vec<Landmark>,
    pub facts: Facts,
    pub radio: Radio,
    pub shots: Vec<(Tick, Shot)>,
    pub arsenal: Arsenal,
    queue: [Command; 2],
}

impl<'a> Rig<'a> {
    /// A bot at `feet` that faces +Z.
    pub fn new(yard: &'a Yard, file: &str, feet: Vec3, seed: u64) -> Self {
        Self::running(yard, load(file).unwrap_or_else(|error| panic!("{error}")), feet, seed)
    }

    pub fn running(yard: &'a Yard, chart: Chart, feet: Vec3, seed: u64) -> Self {
        let discs = Weapon {
            name: "Discs".into(),
            key: 2,
            trigger: Trigger::Charged,
            speed: 20.0,
            blast_m: 2.5,
            charge: Charge { seconds: 1.0, damage: 300.0, speed: 20.0 },
            ..Weapon::default()
        };
        Self {
            yard,
            world: yard.world.clone(),
            machinery: Machinery::new(&yard.world),
            brain: Brain::new(Arc::new(chart), Random::new(seed, 0)),
            me: Me {
                id: NetId(1),
                body: Body::default().placed_at(feet + Vec3::Y * 0.01),
                loadout: Loadout::default().renewed(&[WeaponId(0)]),
                health: 1.0,
                ..Me::default()
            },
            tick: Tick(0),
            figures: Vec::new(),
            noises: Vec::new(),
            pickups: Vec::new(),
            missiles: Vec::new(),
            landmarks: Vec::new(),
            facts: Facts::default(),
            radio: Radio::default(),
            shots: Vec::new(),
            arsenal: Arsenal {
                weapons: vec![Weapon { key: 1, ..Weapon::default() }, discs],
                switch_s: 0.2,
            },
            queue: Default::default(),
        }
    }

    pub fn with_enemy(mut self, feet: Vec3) -> Self {
        let id = NetId(ENEMY.0 + self.figures.len() as u16);
        self.figures.push(Figure {
            id,
            pose: Pose { feet, ..Pose::default() },
            ..Figure::default()
        });
        self
    }

    pub fn feet(&self) -> Vec3 {
        self.me.body.feet
    }

    /// Asks the brain something that needs the arena.
    pub fn ask<T>(&self, question: impl FnOnce(&Brain, &Situation) -> T) -> T {
        let situation = Situation {
            tick: self.tick,
            world: &self.world,
            navmesh: &self.yard.navmesh,
            tuning: &MovementTuning::default(),
            arsenal: &self.arsenal,
            figures: &self.figures,
            noises: &self.noises,
            pickups: &self.pickups,
            missiles: &self.missiles,
            landmarks: &self.landmarks,
            facts: &self.facts,
            radio: &self.radio,
        };
        question(&self.brain, &situation)
    }

    /// One tick. Gives the command that the bot made, which runs two ticks later.
    pub fn step(&mut self) -> Command {
        let (tuning, world) = (MovementTuning::default(), &self.world);
        let situation = Situation {
            tick: self.tick,
            world,
            navmesh: &self.yard.navmesh,
            tuning: &tuning,
            arsenal: &self.arsenal,
            figures: &self.figures,
            noises: &self.noises,
            pickups: &self.pickups,
            missiles: &self.missiles,
            landmarks: &self.landmarks,
            facts: &self.facts,
            radio: &self.radio,
        };
        let command = self.brain.think(&self.me, &situation);
        self.brain.speak(&mut self.radio);
        for pickup in &mut self.pickups {
            pickup.taker = None;
        }
        self.queue = [self.queue[1], command];
        let bodies: Vec<_> =
            self.figures.iter().map(|f| tuning.bounds(f.pose.feet, false)).collect();
        let (world, next) = (&mut self.world, self.tick.plus(1));
        // As in a match, the body meets the movers one tick late.
        world.pass(self.tick.plus(-1).into(), self.tick.into());
        self.me.body.step(&self.queue[0], &tuning, Surroundings { world, bodies: &bodies });
        let shot = self.me.loadout.step(&self.queue[0], &self.arsenal);
        let eye = self.me.body.eye(&tuning);
        let far = eye + self.queue[0].aim.direction() * 100.0;
        let hit =
            shot.as_ref().and_then(|_| world.cast(eye, far)).map(|hit| eye.lerp(far, hit.fraction));
        let struck: Vec<_> =
            hit.into_iter().flat_map(|hit| world.movers_struck(hit, 0.0)).collect();
        let visitor = Visitor::of(&self.me.body, &tuning, self.tick.into());
        self.machinery.step(world, next, &[visitor], &struck, &[]);
        self.shots.extend(shot.map(|shot| (self.tick, shot)));
        for pickup in self.pickups.iter_mut().filter(|p| p.place.distance(self.me.body.feet) < 1.0)
        {
            pickup.taker = pickup.stocked.then_some(self.me.id);
            pickup.stocked = false;
            pickup
                .weapon
                .take()
                .into_iter()
                .for_each(|id| self.me.loadout.pick_up(id, &self.arsenal));
        }
        self.noises.clear();
        (self.me.hurt, self.me.dealt, self.tick) = (None, None, self.tick.plus(1));
        command
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_until(seconds, |_| false);
    }

    /// Tells whether `reached` came true in time.
    pub fn run_until(&mut self, seconds: f32, mut reached: impl FnMut(&mut Self) -> bool) -> bool {
        (0..ticks_in(seconds)).any(|_| {
            self.step();
            reached(self)
        })
    }

    pub fn is_in(&self, state: &str) -> bool {
        self.brain
            .insight()
            .active
            .iter()
            .any(|&active| self.brain.chart().state_name(active) == state)
    }
}
