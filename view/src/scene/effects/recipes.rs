//! What each effect is made of.

use super::Form::*;
use super::{Effects, Particle, Sprite};
use glam::{Vec3, Vec4, vec4};

const FIRE: Vec4 = vec4(3.2, 1.15, 0.08, 1.0);
const EMBER: Vec4 = vec4(0.9, 0.08, 0.01, 0.0);
const SPARK: Vec4 = vec4(2.2, 0.7, 0.05, 1.0);
const SMOKE: Vec4 = vec4(0.07, 0.07, 0.08, 0.75);
const DUST: Vec4 = vec4(0.42, 0.38, 0.33, 0.55);
const STEAM: Vec4 = vec4(1.1, 1.15, 1.2, 0.5);
const SOOT: Vec4 = vec4(0.01, 0.01, 0.012, 0.8);
const JET: Vec4 = vec4(0.1, 0.55, 2.4, 1.0);
/// Metres a second at which the picture of an instant shot travels.
const TRACER_SPEED: f32 = 130.0;
/// How much a flame slows, so that it gathers at the end of its reach.
const FLAME_DRAG: f32 = 2.6;

impl Effects {
    /// A muzzle flash. It lasts one frame, since it must stay on a muzzle that moves.
    pub fn flash(&mut self, muzzle: Vec3, direction: Vec3, size: f32, colour: Vec4) {
        let seed = self.random.between(0.0, 20.0);
        self.show(Sprite {
            seed,
            ..Sprite::new(Star, muzzle + direction * size * 0.2, size, colour)
        });
        self.show(Sprite::new(Glow, muzzle, size * 0.4, colour).along(direction * size * 3.0));
    }

    /// A bolt that flies from one place to the other, over a faint trail.
    pub fn tracer(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Vec4) {
        let (way, distance) = (to - from).normalize_and_length();
        let length = distance.min(4.0) * 0.8;
        let bolt = Sprite::new(Glow, from, radius, colour).along(way * length);
        let seconds = ((distance - length) / TRACER_SPEED).max(0.02);
        self.add(
            Particle::new(bolt, seconds).moving(way * TRACER_SPEED, 0.0, 0.0).fading_to(colour),
        );
        let trail = Sprite::new(Beam, from, radius * 0.4, colour.with_w(0.55)).along(to - from);
        self.add(Particle::new(trail, 0.1).growing(0.0));
    }

    /// The line of a heavy shot, which hangs in the air with rings round it.
    pub fn rail(&mut self, from: Vec3, to: Vec3, colour: Vec4) {
        let (way, distance) = (to - from).normalize_and_length();
        self.add(
            Particle::new(Sprite::new(Beam, from, 0.06, colour).along(to - from), 0.6)
                .growing(0.02),
        );
        for step in 1..(distance.min(60.0) / 1.5) as u8 {
            let ring =
                Sprite::new(Ring, from + way * 1.5 * f32::from(step), 0.05, colour).flat(way);
            self.add(Particle::new(ring, 0.55).growing(0.2));
        }
    }

    /// A tenth of a second of a jet of fire that gets as far as `to`.
    pub fn flame(&mut self, from: Vec3, to: Vec3, carried: Vec3, tint: Vec4) {
        let distance = from.distance(to);
        for step in 0..7_u8 {
            let velocity =
                (to - from) * FLAME_DRAG * 1.25 + self.scatter() * distance * 0.16 + carried;
            let colour = (FIRE * 0.6 + tint * 0.7).with_w(0.95);
            let mut puff = Particle::new(Sprite::new(Puff, from, 0.07, colour), 0.55)
                .moving(velocity, FLAME_DRAG, 3.0)
                .growing(0.45 + 0.07 * distance)
                .fading_to(EMBER + FIRE * 0.08);
            // The puffs start spread out, so that shots a tenth of a second apart make one stream.
            puff.advance(f32::from(step) * 0.1 / 7.0);
            self.add(puff);
        }
    }

    /// Throws `count` sparks roughly along `way`, at `speed` metres a second.
    pub fn sparks(&mut self, place: Vec3, way: Vec3, speed: f32, count: usize, colour: Vec4) {
        for _ in 0..count {
            let velocity = (way + self.scatter()) * speed;
            let spark =
                Sprite::new(Glow, place, 0.012 + speed * 0.003, colour).along(velocity * 0.05);
            let seconds = self.random.between(0.2, 0.25 + speed * 0.04);
            self.add(Particle::new(spark, seconds).moving(velocity, 2.0, -12.0));
        }
    }

    /// A shot hits a wall. A light one, such as one pellet of many, only leaves a mark.
    pub fn impact(&mut self, place: Vec3, normal: Vec3, colour: Vec4, is_light: bool) {
        let size = if is_light { 0.07 } else { 0.14 };
        self.add(Particle::new(Sprite::new(Shade, place, size, SOOT).flat(normal), 5.0));
        self.add(
            Particle::new(Sprite::new(Glow, place, size * 0.6, colour).flat(normal), 0.7)
                .growing(0.01),
        );
        if !is_light {
            self.add(Particle::new(Sprite::new(Star, place + normal * 0.12, 0.32, colour), 0.09));
            self.sparks(place, normal, 4.0, 5, SPARK);
            let dust = Particle::new(Sprite::new(Puff, place + normal * 0.1, 0.12, DUST), 0.5);
            self.add(dust.moving(normal * 1.6, 4.0, 0.5).growing(0.42));
        }
    }

    /// A shot hits a robot. A light one makes fewer sparks.
    pub fn strike(&mut self, place: Vec3, normal: Vec3, colour: Vec4, is_light: bool) {
        self.add(Particle::new(
            Sprite::new(Star, place, if is_light { 0.16 } else { 0.42 }, colour),
            0.1,
        ));
        self.sparks(place, normal, 5.5, if is_light { 1 } else { 8 }, SPARK);
    }

    /// An explosion, with fire, smoke and sparks.
    pub fn blast(&mut self, place: Vec3, radius: f32, colour: Vec4) {
        self.add(
            Particle::new(Sprite::new(Star, place, radius, colour), 0.14).growing(radius * 1.3),
        );
        self.add(
            Particle::new(Sprite::new(Ring, place, radius * 0.3, colour), 0.35)
                .growing(radius * 1.15),
        );
        for step in 0..18 {
            let (way, is_fire) = (self.scatter(), step % 3 > 0);
            let start = Sprite::new(
                Puff,
                place + way * radius * 0.15,
                radius * 0.25,
                if is_fire { FIRE } else { SMOKE },
            );
            let puff = Particle::new(
                start,
                self.random.between(0.8, 1.2) * if is_fire { 0.6 } else { 1.5 },
            );
            let puff = puff.moving(way * radius * 3.0, 6.0, 4.0).growing(radius * 0.55);
            self.add(if is_fire { puff.fading_to(EMBER) } else { puff });
        }
        self.sparks(place, Vec3::Y * 0.4, radius * 4.5, 22, SPARK);
    }

    /// A patch of soot on a surface, which fades in a few seconds.
    pub fn scorch(&mut self, place: Vec3, normal: Vec3, radius: f32) {
        self.add(Particle::new(
            Sprite::new(Puff, place, radius, SOOT.with_w(0.6)).flat(normal),
            8.0,
        ));
    }

    /// One frame of a slow projectile's trail.
    pub fn wake(&mut self, from: Vec3, to: Vec3, colour: Vec4) {
        self.show(Sprite::new(Shade, to, 0.6, colour.with_w(0.6)));
        let trail = Sprite::new(Beam, from, 0.13, colour.with_w(0.7)).along(to - from);
        self.add(Particle::new(trail, 0.4).growing(0.02));
    }

    /// One frame of a nozzle's flame. `size` is 1 for a jetpack's.
    pub fn jet(&mut self, nozzle: Vec3, size: f32, dt: f32) {
        let length = self.random.between(0.8, 1.1) * size;
        self.show(Sprite::new(Column, nozzle, 0.11 * size, JET).along(Vec3::NEG_Y * length));
        self.show(Sprite::new(Glow, nozzle, 0.13 * size, JET));
        for _ in 0..self.times(22.0 * size * size, dt) {
            let velocity = Vec3::NEG_Y * 4.0 + self.scatter();
            let puff =
                Particle::new(Sprite::new(Puff, nozzle - Vec3::Y * length * 0.7, 0.1, STEAM), 0.6);
            self.add(puff.moving(velocity, 3.0, 0.0).growing(0.4 * size));
        }
    }

    /// One puff of steam that rises.
    pub fn steam(&mut self, place: Vec3, size: f32) {
        let velocity = (Vec3::Y * 2.0 + self.scatter() * 0.6) * size * 4.0;
        let puff = Particle::new(Sprite::new(Puff, place, size * 0.4, STEAM), 0.45);
        self.add(puff.moving(velocity, 1.0, 0.0).growing(size));
    }

    /// One puff of dark smoke that rises.
    pub fn smoulder(&mut self, place: Vec3) {
        let velocity = Vec3::Y * 1.2 + self.scatter() * 0.4;
        self.add(
            Particle::new(Sprite::new(Puff, place, 0.1, SMOKE), 0.9)
                .moving(velocity, 1.0, 0.5)
                .growing(0.36),
        );
    }

    /// The dust of a landing.
    pub fn dust(&mut self, feet: Vec3) {
        for _ in 0..5 {
            let velocity = self.scatter().with_y(0.15) * 2.5;
            let puff = Particle::new(Sprite::new(Puff, feet + Vec3::Y * 0.1, 0.12, DUST), 0.45);
            self.add(puff.moving(velocity, 4.0, 0.0).growing(0.35));
        }
    }

    /// A speck of light that drifts up.
    pub fn mote(&mut self, place: Vec3, colour: Vec4) {
        let speck = Sprite::new(Glow, place, 0.03, colour).along(Vec3::Y * 0.22);
        let velocity = Vec3::Y * self.random.between(1.0, 2.4);
        self.add(Particle::new(speck, 0.8).moving(velocity, 0.0, 0.0));
    }

    /// The flash with which something appears or is taken.
    pub fn shimmer(&mut self, feet: Vec3, colour: Vec4) {
        let column = Sprite::new(Column, feet, 0.7, colour.with_w(0.8)).along(Vec3::Y * 3.0);
        self.add(Particle::new(column, 0.5).growing(0.1));
        self.add(
            Particle::new(Sprite::new(Ring, feet, 0.4, colour).flat(Vec3::Y), 0.5).growing(1.5),
        );
        for _ in 0..12 {
            let place = feet + Vec3::Y * 0.6 + self.scatter() * 0.5;
            self.mote(place, colour);
        }
    }

    /// A round shadow on the floor, for one frame.
    pub fn ground(&mut self, floor: Vec3, normal: Vec3, radius: f32, darkness: f32) {
        self.show(Sprite::new(Shade, floor, radius, SOOT.with_w(darkness)).flat(normal));
    }
}
