//! The effects of a duel, which are seen from above and from afar.

use crate::combat::Bolt;
use glam::{Vec3, Vec4, vec4};
use ringer_rules::Aim;
use ringer_view::scene::effects::Form::*;
use ringer_view::scene::effects::{Effects, Particle, Sprite};

const WHITE_HOT: Vec4 = vec4(2.4, 2.0, 1.2, 1.0);

/// A ring under a fighter, with a notch that shows the way that it faces.
pub(super) fn footing(effects: &mut Effects, feet: Vec3, ahead: Vec3, radius: f32, colour: Vec4) {
    effects.ground(feet, Vec3::Y, radius, 0.5);
    effects.show(Sprite { age: 0.7, ..Sprite::new(Ring, feet, radius, colour).flat(Vec3::Y) });
    let notch = Sprite::new(Sector, feet + ahead * (radius + 0.45), 0.42, colour);
    effects.show(Sprite { age: 1.0, seed: 0.6, ..notch.pointing(-ahead) });
}

/// The floor that a stroke is about to cover, which fills as the wind-up goes on.
pub(super) fn warning(
    effects: &mut Effects,
    feet: Vec3,
    reach: Vec3,
    half_arc: f32,
    share: f32,
    colour: Vec4,
) {
    let sector = Sprite::new(Sector, feet, reach.length(), colour.with_w(0.75));
    effects.show(Sprite { age: share, seed: half_arc, ..sector.pointing(reach.normalize()) });
}

/// The crescent of a cut, which runs to the left if `half_arc` is positive.
pub(super) fn slash(effects: &mut Effects, chest: Vec3, reach: Vec3, half_arc: f32, colour: Vec4) {
    let crescent = Sprite::new(Crescent, chest, reach.length(), colour).pointing(reach.normalize());
    effects.add_seeded(
        Particle::new(Sprite { seed: half_arc, ..crescent }, 0.3).growing(reach.length() * 1.12),
    );
}

pub(super) fn thrust(effects: &mut Effects, chest: Vec3, reach: Vec3, colour: Vec4) {
    effects.add(
        Particle::new(Sprite::new(Beam, chest, 0.55, colour).along(reach), 0.45).growing(0.08),
    );
    effects.add(Particle::new(Sprite::new(Star, chest + reach, 1.2, colour), 0.2));
    for step in 1..6_u8 {
        let place = chest + reach * f32::from(step) / 6.0;
        effects.add(Particle::new(Sprite::new(Ring, place, 0.3, colour), 0.45).growing(0.9));
    }
}

/// A blow on the floor that reaches `radius` all round.
pub(super) fn shockwave(effects: &mut Effects, feet: Vec3, radius: f32, colour: Vec4) {
    for (seconds, colour) in [(0.55, colour), (0.3, WHITE_HOT)] {
        effects.add(
            Particle::new(Sprite::new(Ring, feet, 1.0, colour).flat(Vec3::Y), seconds)
                .growing(radius),
        );
    }
    effects.scorch(feet, Vec3::Y, radius * 0.45);
    effects.sparks(feet, Vec3::Y * 0.6, radius * 2.5, 30, colour);
    for step in 0..12_u8 {
        let way = Aim::from_radians(f32::from(step) * std::f32::consts::TAU / 12.0, 0.0).forward();
        let crack = Sprite::new(Column, feet + Vec3::Y * 0.2, 0.2, colour).along(way * radius);
        effects.add(Particle::new(crack, 0.5).growing(0.02));
        effects.dust(feet + way * radius * 0.8);
    }
}

pub(super) fn bolt(effects: &mut Effects, bolt: &Bolt, radius: f32, colour: Vec4) {
    let tail = -(bolt.velocity * 0.09).clamp_length_max(bolt.flown_m());
    effects.show(Sprite::new(Column, bolt.place, radius * 1.1, colour).along(tail));
    effects.show(Sprite::new(Glow, bolt.place, radius * 1.35, colour));
}

/// What a dash leaves behind it in one frame.
pub(super) fn streak(effects: &mut Effects, from: Vec3, to: Vec3, colour: Vec4) {
    for (height, radius) in [(0.4, 0.16), (1.1, 0.4), (1.8, 0.16)] {
        let line = Sprite::new(Beam, from + Vec3::Y * height, radius, colour.with_w(0.55));
        effects.add(Particle::new(line.along(to - from), 0.3).growing(0.02));
    }
}

pub(super) fn wound(effects: &mut Effects, place: Vec3, damage: f32, colour: Vec4) {
    let size = (0.4 + damage * 0.04).min(1.6);
    effects.add(Particle::new(Sprite::new(Star, place + Vec3::Y * 0.3, size, colour), 0.14));
    effects.sparks(place, Vec3::Y * 0.3, 6.0 + size * 4.0, (size * 12.0) as usize, WHITE_HOT);
}

pub(super) fn parry(effects: &mut Effects, place: Vec3, colour: Vec4) {
    effects.add(Particle::new(Sprite::new(Ring, place, 0.2, colour), 0.25).growing(0.9));
    effects.add(Particle::new(Sprite::new(Star, place, 0.5, WHITE_HOT), 0.1));
}
