//! One body in a small world, with the machinery running as on a server.

use glam::{Vec3, vec3};
use ringer_rules::collision::{Fittings, Mover, MoverKind, World, WorldBuilder};
use ringer_rules::machinery::{Machinery, Visitor};
use ringer_rules::movement::{Body, Motion, MovementTuning, Surroundings};
use ringer_rules::{Buttons, Command, Tick};

/// A box by two corners.
pub type Corners = [[f32; 3]; 2];

pub const FLOOR: Corners = [[-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]];

pub fn solids(boxes: &[Corners]) -> WorldBuilder {
    let mut builder = WorldBuilder::default();
    boxes.iter().for_each(|&[min, max]| builder.add_box(min.into(), max.into()));
    builder
}

pub fn mover(kind: MoverKind, corners: Corners, travel: Vec3, speed: f32) -> Mover {
    Mover::new(kind, solids(&[corners]), travel, speed)
}

pub fn ahead(buttons: Buttons) -> Command {
    Command { forward: 127, buttons, ..Command::default() }
}

pub fn holding(buttons: Buttons) -> Command {
    Command { buttons, ..Command::default() }
}

pub struct Site {
    pub world: World,
    pub machinery: Machinery,
    pub body: Body,
    pub tick: Tick,
    /// The ticks by which the body's clock is behind.
    pub lag: i32,
    pub is_guard: bool,
    /// The damage that movers have done.
    pub crushed: f32,
    /// These are taken in the next tick.
    pub signals: Vec<String>,
    pub shot: Vec<usize>,
}

impl Site {
    /// The body stands at the origin, facing +Z. The ticks wrap around in the first seconds.
    pub fn new(fixed: &[Corners], fittings: Fittings) -> Self {
        let mut world = solids(fixed).build();
        world.install(fittings);
        Self {
            machinery: Machinery::new(&world),
            world,
            body: Body::default().placed_at(Vec3::ZERO),
            tick: Tick(u32::MAX - 100),
            lag: 0,
            is_guard: false,
            crushed: 0.0,
            signals: Vec::new(),
            shot: Vec::new(),
        }
    }

    pub fn with_movers(fixed: &[Corners], movers: impl Into<Vec<Mover>>) -> Self {
        Self::new(fixed, Fittings { movers: movers.into(), ..Fittings::default() })
    }

    pub fn place(&mut self, x: f32, y: f32, z: f32) {
        self.body = self.body.placed_at(vec3(x, y + 0.01, z));
    }

    pub fn signal(&mut self, name: &str) {
        self.signals.push(name.to_owned());
    }

    pub fn step(&mut self, command: Command) -> Motion {
        let tuning = MovementTuning::default();
        self.tick = self.tick.plus(1);
        let clock = self.tick.plus(-self.lag);
        self.world.pass(clock.plus(-1).into(), clock.into());
        let around = Surroundings { world: &self.world, bodies: &[] };
        let motion = self.body.step(&command, &tuning, around);
        let visitor = Visitor::of(&self.body, &tuning, clock.into());
        let visitors = [Visitor { is_guard: self.is_guard, ..visitor }];
        let (shot, signals) = (std::mem::take(&mut self.shot), std::mem::take(&mut self.signals));
        let crushes = self.machinery.step(&mut self.world, self.tick, &visitors, &shot, &signals);
        self.crushed += crushes.iter().map(|crush| crush.damage).sum::<f32>();
        motion
    }

    /// The body after each of `ticks` steps.
    pub fn run(&mut self, command: Command, ticks: usize) -> Vec<Body> {
        let mut step = |_| {
            self.step(command);
            self.body
        };
        (0..ticks).map(&mut step).collect()
    }

    pub fn wait(&mut self, ticks: usize) -> Vec<Body> {
        self.run(Command::default(), ticks)
    }

    /// The ticks until `reached` holds, while the body does nothing.
    #[track_caller]
    pub fn until(&mut self, reached: impl Fn(&World) -> bool) -> usize {
        let mut step = |_| {
            self.step(Command::default());
            reached(&self.world)
        };
        (0..3600).position(&mut step).expect("it happens within a minute") + 1
    }

    /// Whether the body is inside anything, at its own moment.
    pub fn is_stuck_in_something(&mut self) -> bool {
        self.world.seek(self.tick.plus(-self.lag).into());
        let fits = self.world.fits(self.body.bounds(&MovementTuning::default()).grown(-0.01));
        self.world.seek(self.tick.into());
        !fits
    }
}
