//! Flashes, smoke, sparks and marks. A [`Sprite`] lasts one frame, and a [`Particle`] lives for a while.

mod glare;
mod recipes;
mod sprites;

mod wreckage;

pub(super) use glare::Eye;
pub use sprites::{Facing, Form, Sprite};
pub(super) use wreckage::Wreckage;

use fyrox::material::MaterialResource;
use fyrox::scene::graph::Graph;
use glam::{Vec3, Vec4};
use ringer_rules::Random;
use sprites::Batch;
use std::collections::VecDeque;

/// When there are more, the oldest go.
const MAX_PARTICLES: usize = 1500;

/// Converts a colour in sRGB to the linear light and opacity that a sprite takes.
pub fn glow_of(rgb: [u8; 3]) -> Vec4 {
    Vec3::from(rgb.map(|part| (f32::from(part) / 255.0).powf(2.2) * 1.4)).extend(1.0)
}

/// A sprite that moves, grows and fades by itself. Start one with [`Effects::add`].
#[derive(Clone, Copy)]
pub struct Particle {
    sprite: Sprite,
    seconds: f32,
    velocity: Vec3,
    /// The share of its speed that it loses in a second, as an exponent.
    drag: f32,
    /// Upward acceleration.
    lift: f32,
    last_radius: f32,
    last_colour: Vec4,
}

impl Particle {
    /// Makes one that stays where it is, and fades out in so many seconds.
    pub fn new(sprite: Sprite, seconds: f32) -> Self {
        let (last_radius, last_colour) = (sprite.radius, sprite.colour.with_w(0.0));
        Self {
            sprite,
            seconds,
            velocity: Vec3::ZERO,
            drag: 0.0,
            lift: 0.0,
            last_radius,
            last_colour,
        }
    }

    /// Sets it moving. `drag` is the rate at which it slows, and `lift` its upward acceleration.
    pub fn moving(self, velocity: Vec3, drag: f32, lift: f32) -> Self {
        Self { velocity, drag, lift, ..self }
    }

    /// Sets the radius that it has at the end of its life.
    pub fn growing(self, last_radius: f32) -> Self {
        Self { last_radius, ..self }
    }

    /// Sets the colour and opacity that it has at the end of its life.
    pub fn fading_to(self, last_colour: Vec4) -> Self {
        Self { last_colour, ..self }
    }

    /// It grows fast at first, and fades late.
    fn now(&self) -> Sprite {
        let Sprite { radius, colour, age, .. } = self.sprite;
        let growth = 1.0 - (1.0 - age).powi(3);
        let opacity = colour.w + (self.last_colour.w - colour.w) * age * age;
        Sprite {
            radius: radius + (self.last_radius - radius) * growth,
            colour: colour.lerp(self.last_colour, growth).with_w(opacity),
            ..self.sprite
        }
    }

    fn advance(&mut self, dt: f32) {
        let kept = (-self.drag * dt).exp();
        let travel = if self.drag > 0.0 { (1.0 - kept) / self.drag } else { dt };
        self.sprite.place += self.velocity * travel;
        self.velocity = self.velocity * kept + Vec3::Y * self.lift * dt;
        self.sprite.age += dt / self.seconds;
        if let (Facing::Along(stretch), Some(way)) =
            (&mut self.sprite.facing, self.velocity.try_normalize())
        {
            *stretch = way * stretch.length();
        }
    }
}

/// All the sprites and particles of a scene. Colours are as [`glow_of`] gives them.
pub struct Effects {
    batch: Batch,
    particles: VecDeque<Particle>,
    frame: Vec<Sprite>,
    random: Random,
}

impl Effects {
    pub(super) fn new(graph: &mut Graph, material: &MaterialResource) -> Self {
        let (particles, frame, random) = Default::default();
        Self { batch: Batch::new(graph, material), particles, frame, random }
    }

    /// Draws a sprite in this frame only.
    pub fn show(&mut self, sprite: Sprite) {
        self.frame.push(sprite);
    }

    /// How many times something that happens `rate` times a second does so in this frame.
    pub fn times(&mut self, rate: f32, dt: f32) -> usize {
        (rate * dt.min(0.1) + self.random.unit()) as usize
    }

    /// Starts a particle, with a random seed so that no two look alike.
    pub fn add(&mut self, mut particle: Particle) {
        particle.sprite.seed = self.random.between(0.0, 20.0);
        self.add_seeded(particle);
    }

    /// Starts a particle and keeps its seed, for the forms in which the seed is an angle.
    pub fn add_seeded(&mut self, particle: Particle) {
        if self.particles.len() == MAX_PARTICLES {
            self.particles.pop_front();
        }
        self.particles.push_back(particle);
    }

    /// The source of chance for effects, which has no bearing on the match.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// A random point in the cube from -1 to 1.
    pub fn scatter(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.between(-1.0, 1.0)))
    }

    /// Begins a frame.
    pub(super) fn advance(&mut self, dt: f32) {
        self.frame.clear();
        self.particles.iter_mut().for_each(|particle| particle.advance(dt));
        self.particles.retain(|particle| particle.sprite.age < 1.0);
    }

    /// Ends a frame.
    pub(super) fn draw(&mut self, graph: &mut Graph, eye: &Eye) {
        self.gather(eye);
        self.batch.fill(graph, &mut self.frame, eye.place);
    }

    /// Completes this frame's sprites, as they are to look from `eye`.
    fn gather(&mut self, eye: &Eye) {
        self.frame.extend(self.particles.iter().map(|particle| eye.sharpened(particle.now())));
        eye.see_through(&mut self.frame);
    }

    #[cfg(test)]
    pub(super) fn particles(&self) -> usize {
        self.particles.len()
    }
}
