//! What the effects of a hovercraft are made of.

use super::Form::*;
use super::{Effects, Particle, Sprite};
use glam::{Vec3, Vec4, vec4};

const FOAM: Vec4 = vec4(1.0, 1.08, 1.12, 0.42);
const BURNER: Vec4 = vec4(0.12, 0.7, 2.6, 0.85);

impl Effects {
    /// A puff of water that is thrown from `place`, and the foam that it leaves there.
    pub fn spray(&mut self, place: Vec3, velocity: Vec3) {
        let (velocity, size) = (velocity + self.scatter() * 0.8, 0.12 + velocity.y * 0.2);
        let puff = Particle::new(Sprite::new(Puff, place + Vec3::Y * 0.15, 0.15, FOAM), 0.55);
        self.add(puff.moving(velocity, 2.0, -7.0).growing(size));
        if self.random.chance(0.4) {
            let foam =
                Sprite::new(Puff, place + Vec3::Y * 0.12, 0.4, FOAM.with_w(0.35)).flat(Vec3::Y);
            self.add(Particle::new(foam, 1.0).growing(size * 2.4));
        }
    }

    /// One frame of the sheet of water that a skirt throws back along `reach`. It is there at any
    /// frame rate, where puffs would be few.
    pub fn sheet(&mut self, skirt: Vec3, reach: Vec3) {
        for _ in 0..4 {
            let (streak, radius) =
                (reach + self.scatter() * reach.length() * 0.13, self.random.between(0.1, 0.3));
            self.show(Sprite {
                age: 1.0,
                ..Sprite::new(Column, skirt, radius, FOAM).along(streak)
            });
        }
    }

    pub fn splash(&mut self, place: Vec3) {
        for _ in 0..22 {
            let way = self.scatter().with_y(0.0).normalize_or(Vec3::X);
            self.spray(place + way * 1.3, way * 4.0 + Vec3::Y * 4.0);
        }
    }

    /// One frame of a boost, which blows along `way` from a craft that moves at `carried`.
    pub fn afterburner(&mut self, duct: Vec3, way: Vec3, carried: Vec3, dt: f32) {
        let length = self.random.between(2.2, 3.0);
        self.show(Sprite::new(Column, duct, 0.5, BURNER).along(way * length));
        self.show(Sprite::new(Glow, duct + way * 0.5, 0.75, BURNER));
        for _ in 0..self.times(24.0, dt) {
            let ring = Sprite::new(Ring, duct + way * 0.6, 0.6, BURNER.with_w(0.6)).flat(way);
            self.add(Particle::new(ring, 0.3).moving(carried + way * 9.0, 0.0, 0.0).growing(0.2));
        }
    }
}
