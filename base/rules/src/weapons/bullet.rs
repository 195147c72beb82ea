//! The flight of a shot. The server runs it to deal damage, and clients to draw it.

use super::{Trigger, Weapon, WeaponId};
use crate::collision::World;
use crate::movement::{MovementTuning, Pose};
use crate::{Aim, NetId, Random, TICK_SECONDS};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// One pull of a trigger: enough for anyone to work out every pellet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    /// The weapon that fired.
    pub weapon: WeaponId,
    /// The direction of the shot, with recoil included.
    pub aim: Aim,
    /// Seeds the spread of the pellets.
    pub seed: u16,
    /// How far a charged weapon had charged, from 0 to 255.
    pub charge: u8,
    /// For a pair of guns, whether the left one fired. For any other weapon, whether the player
    /// aimed down the sights.
    pub alt: bool,
}

impl Shot {
    /// The shot's pellets as they leave `origin`. They are the same on every machine.
    pub fn bullets(&self, weapon: &Weapon, origin: Vec3) -> impl Iterator<Item = Bullet> + use<> {
        let charge =
            if weapon.trigger == Trigger::Charged { f32::from(self.charge) / 255.0 } else { 0.0 };
        let speed = weapon.speed + (weapon.charge.speed - weapon.speed) * charge;
        let instant = speed >= Weapon::INSTANT_SPEED;
        let straight = Bullet {
            position: origin,
            velocity: Vec3::ZERO,
            gravity: if instant { 0.0 } else { weapon.gravity },
            range: weapon.range_m,
            radius: weapon.radius_m,
            damage: weapon.pellet_damage() + (weapon.charge.damage - weapon.damage) * charge,
        };
        let speed = if instant { weapon.range_m / TICK_SECONDS } else { speed };
        let (ahead, right) = (self.aim.direction(), self.aim.right());
        let is_aimed = self.alt && weapon.trigger != Trigger::Paired;
        let narrowing = if is_aimed { weapon.aimed_spread } else { 1.0 };
        let spread = libm::tanf(weapon.spread_deg.to_radians()) * narrowing;
        let mut random = Random::new(u64::from(self.seed), 0);
        (0..weapon.pellets).map(move |_| {
            let (sin, cos) = libm::sincosf(random.between(0.0, TAU));
            let aside = (right * cos + right.cross(ahead) * sin) * spread * random.unit().sqrt();
            Bullet { velocity: (ahead + aside).normalize() * speed, ..straight }
        })
    }
}

/// One pellet in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bullet {
    /// Where the bullet is now.
    pub position: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    gravity: f32,
    /// The metres that it can still fly.
    range: f32,
    radius: f32,
    /// The health that it takes from whomever it hits.
    pub damage: f32,
}

/// What became of a bullet in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flight {
    /// The bullet flies on.
    Flying,
    /// The bullet has reached the end of its range.
    Spent,
    /// The bullet has hit something.
    Struck(Impact),
}

/// What a bullet hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// The unit vector that points out of the surface, or back along the shot if it hit a player.
    pub normal: Vec3,
    /// The player who was hit, or `None` for a wall.
    pub victim: Option<NetId>,
}

impl Bullet {
    /// The centre of the bullet's blast. It lies a little off the surface, or the wall that was hit
    /// would shield everyone.
    pub fn blast_place(&self, impact: Impact) -> Vec3 {
        self.position + impact.normal * 0.05
    }

    /// Flies for one tick, or up to the first wall or target. An instant shot covers its whole
    /// range in that tick.
    pub fn fly(
        &mut self,
        world: &World,
        tuning: &MovementTuning,
        targets: impl IntoIterator<Item = (NetId, Pose)>,
    ) -> Flight {
        self.velocity.y -= self.gravity * TICK_SECONDS;
        let motion = (self.velocity * TICK_SECONDS).clamp_length_max(self.range);
        let wall = world.cast(self.position, self.position + motion);
        let mut first = wall.map(|hit| (hit.fraction, Impact { normal: hit.normal, victim: None }));
        for (id, pose) in targets {
            if let Some(fraction) = pose.struck_by(tuning, self.position, motion, self.radius)
                && first.is_none_or(|(nearest, _)| fraction < nearest)
                // A wide shot must not reach through a thin wall.
                && (self.radius == 0.0 || world.is_clear(self.position + motion * fraction, pose.centre(tuning)))
            {
                let normal = -motion.normalize_or_zero();
                first = Some((fraction, Impact { normal, victim: Some(id) }));
            }
        }
        let flown = motion * first.map_or(1.0, |(fraction, _)| fraction);
        self.position += flown;
        self.range = (self.range - flown.length()).max(0.0);
        match first {
            Some((_, impact)) => Flight::Struck(impact),
            None if self.range < 0.01 => Flight::Spent,
            None => Flight::Flying,
        }
    }
}
