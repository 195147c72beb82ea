//! What the effects of a hovercraft are made of.

use glam::{Vec3, Vec4, vec4};
use ringer_view::scene::effects::Form::*;
use ringer_view::scene::effects::{Effects, Particle, Sprite};

const FOAM: Vec4 = vec4(1.0, 1.08, 1.12, 0.42);
const BURNER: Vec4 = vec4(0.12, 0.7, 2.6, 0.85);

/// A puff of water that is thrown from `place`, and the foam that it leaves there.
pub(super) fn spray(effects: &mut Effects, place: Vec3, velocity: Vec3) {
    let (velocity, size) = (velocity + effects.scatter() * 0.8, 0.12 + velocity.y * 0.2);
    let puff = Particle::new(Sprite::new(Puff, place + Vec3::Y * 0.15, 0.15, FOAM), 0.55);
    effects.add(puff.moving(velocity, 2.0, -7.0).growing(size));
    if effects.random().chance(0.4) {
        let foam = Sprite::new(Puff, place + Vec3::Y * 0.12, 0.4, FOAM.with_w(0.35)).flat(Vec3::Y);
        effects.add(Particle::new(foam, 1.0).growing(size * 2.4));
    }
}

/// One frame of the sheet of water that a skirt throws back along `reach`. It is there at any
/// frame rate, where puffs would be few.
pub(super) fn sheet(effects: &mut Effects, skirt: Vec3, reach: Vec3) {
    for _ in 0..4 {
        let (streak, radius) =
            (reach + effects.scatter() * reach.length() * 0.13, effects.random().between(0.1, 0.3));
        effects.show(Sprite { age: 1.0, ..Sprite::new(Column, skirt, radius, FOAM).along(streak) });
    }
}

pub(super) fn splash(effects: &mut Effects, place: Vec3) {
    for _ in 0..22 {
        let way = effects.scatter().with_y(0.0).normalize_or(Vec3::X);
        spray(effects, place + way * 1.3, way * 4.0 + Vec3::Y * 4.0);
    }
}

/// One frame of a boost, which blows along `way` from a craft that moves at `carried`.
pub(super) fn afterburner(effects: &mut Effects, duct: Vec3, way: Vec3, carried: Vec3, dt: f32) {
    let length = effects.random().between(2.2, 3.0);
    effects.show(Sprite::new(Column, duct, 0.5, BURNER).along(way * length));
    effects.show(Sprite::new(Glow, duct + way * 0.5, 0.75, BURNER));
    for _ in 0..effects.times(24.0, dt) {
        let ring = Sprite::new(Ring, duct + way * 0.6, 0.6, BURNER.with_w(0.6)).flat(way);
        effects.add(Particle::new(ring, 0.3).moving(carried + way * 9.0, 0.0, 0.0).growing(0.2));
    }
}
