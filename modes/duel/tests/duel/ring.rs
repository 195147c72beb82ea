//! Two duellists on the real rules and the shipped action files. A brain or a test drives each.

use glam::{Vec3, vec3};
use ringer_bots::{Brain, Chart, Facts, Figure, Me, Navmesh, Situation};
use ringer_duel::bots::{Bout, DuelSenses, Study};
use ringer_duel::combat::{Action, Contender, Duellist, Repertoire, Side, judge};
use ringer_game::objects::Registry;
use ringer_rules::collision::{World, WorldBuilder};
use ringer_rules::files::{FileError, Source};
use ringer_rules::movement::{MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command, NetId, Random, Tick, ticks_in};
use std::sync::{Arc, LazyLock};

pub const BOSS: usize = 0;
pub const CHALLENGER: usize = 1;

struct Floor {
    world: World,
    navmesh: Navmesh,
}

/// A walled floor of 28 by 20 m, with a pillar at each of (±6, ±4.5).
static FLOOR: LazyLock<Floor> = LazyLock::new(|| {
    let mut yard = WorldBuilder::default();
    yard.add_box(vec3(-15.0, -1.0, -11.0), vec3(15.0, 0.0, 11.0));
    for side in [-1.0, 1.0] {
        let wall = |centre: Vec3, half: Vec3| (centre - half, centre + half);
        let blocks = [
            wall(vec3(14.5 * side, 2.0, 0.0), vec3(0.5, 2.0, 11.0)),
            wall(vec3(0.0, 2.0, 10.5 * side), vec3(15.0, 2.0, 0.5)),
            wall(vec3(6.0, 1.1, 4.5 * side), vec3(1.0, 1.1, 1.0)),
            wall(vec3(-6.0, 1.1, 4.5 * side), vec3(1.0, 1.1, 1.0)),
        ];
        blocks.into_iter().for_each(|(min, max)| yard.add_box(min, max));
    }
    let world = yard.build();
    Floor { navmesh: Navmesh::bake(&world, &MovementTuning::default()).unwrap(), world }
});

pub fn load(text: &str) -> Result<Chart, FileError> {
    let registry = ringer_duel::register(Registry::standard());
    Chart::load(&Source::new("bot.ron", text.as_bytes())?, registry.vocabulary())
}

/// A behaviour with one state that runs `actions`.
pub fn doing(actions: &str) -> String {
    format!(r#"(states: [(name: "Only", actions: [{actions}])])"#)
}

pub fn shipped(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn repertoire() -> Repertoire {
    let read = |name: &str| {
        let text = shipped(&format!("actions/{name}.action"));
        Action::parse(&Source::new(name, text.as_bytes()).unwrap()).unwrap()
    };
    Repertoire {
        challenger: ["run", "sabre", "darts", "blink", "lance"].map(read).into(),
        boss: ["stride", "cleaver", "embers", "surge", "quake"].map(read).into(),
        corruption: ["cinders", "lurch", "shard", "tremor", "trudge"].map(read).into(),
    }
}

pub struct Ring {
    pub bout: Bout,
    pub brains: [Brain; 2],
    pub health: [f32; 2],
    pub commands: [Command; 2],
    tick: Tick,
}

impl Ring {
    /// The boss and the challenger face each other along X, `apart` metres from one another.
    pub fn new(files: [&str; 2], apart: f32, seed: u64) -> Self {
        let fighter = |who: usize, side, way: f32| {
            let mut duellist = Duellist::default();
            duellist.stance.side = side;
            let (feet, aim) = (vec3(way * apart / 2.0, 0.01, 0.0), Aim::towards(Vec3::X * -way));
            (NetId(who as u16 + 1), duellist.placed(feet, aim, 0))
        };
        let duellists =
            vec![fighter(BOSS, Side::Boss, 1.0), fighter(CHALLENGER, Side::Challenger, -1.0)];
        let brain = |who: usize| {
            let chart = load(files[who]).unwrap_or_else(|error| panic!("{error}"));
            Brain::new(Arc::new(chart), Random::new(seed, who as u64))
        };
        Self {
            bout: Bout { repertoire: Arc::new(repertoire()), duellists, clashes: Vec::new() },
            brains: [BOSS, CHALLENGER].map(brain),
            health: [1.0; 2],
            commands: Default::default(),
            tick: Tick(0),
        }
    }

    pub fn duellist(&mut self, who: usize) -> &mut Duellist {
        &mut self.bout.duellists[who].1
    }

    /// What the boss has learned of the challenger.
    pub fn lessons(&self) -> Study {
        let insight = self.brains[BOSS].insight();
        insight.senses::<DuelSenses>().unwrap().study_of(self.bout.duellists[CHALLENGER].0).clone()
    }

    pub fn step(&mut self) {
        self.think();
        let (repertoire, world) = (self.bout.repertoire.clone(), &FLOOR.world);
        for who in [BOSS, CHALLENGER] {
            let bodies = &[self.duellist(1 - who).body.bounds(&repertoire.size())];
            let command = self.commands[who];
            self.duellist(who).step(&command, &repertoire, Surroundings { world, bodies });
        }
        let [(_, boss), (_, challenger)] = &mut self.bout.duellists[..] else { unreachable!() };
        let seen = [challenger.body.feet, boss.body.feet];
        let contender = |duellist, sees_rival_at| Contender { duellist, steps: 1, sees_rival_at };
        let pair = [contender(boss, seen[0]), contender(challenger, seen[1])];
        self.bout.clashes = judge(pair, &repertoire, world);
        for who in [BOSS, CHALLENGER] {
            let health = self.health[who];
            self.duellist(who).suffer(health, &repertoire);
        }
        self.tick = self.tick.plus(1);
    }

    fn think(&mut self) {
        let figure = |(id, it): &(NetId, Duellist)| Figure {
            id: *id,
            pose: Pose::of(&it.body, it.facing),
            velocity: it.body.velocity,
            ..Figure::default()
        };
        let figures: Vec<_> = self.bout.duellists.iter().map(figure).collect();
        let mut facts = Facts::default();
        facts.tell_all(self.bout.clone());
        let situation = Situation {
            tick: self.tick,
            world: &FLOOR.world,
            navmesh: &FLOOR.navmesh,
            tuning: &self.bout.repertoire.size(),
            arsenal: &Default::default(),
            figures: &figures,
            noises: &[],
            pickups: &[],
            missiles: &[],
            landmarks: &[],
            facts: &facts,
            radio: &Default::default(),
        };
        for (who, (id, duellist)) in self.bout.duellists.iter().enumerate() {
            let me = Me {
                id: *id,
                body: duellist.body,
                spawn_yaw: duellist.facing.yaw_radians(),
                health: self.health[who],
                ..Me::default()
            };
            self.commands[who] = self.brains[who].think(&me, &situation);
        }
    }

    /// Calls `watch` after each tick.
    pub fn run(&mut self, seconds: f32, mut watch: impl FnMut(&mut Self)) {
        for _ in 0..ticks_in(seconds) {
            self.step();
            watch(self);
        }
    }
}
