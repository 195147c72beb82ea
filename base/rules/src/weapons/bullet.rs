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
    pub weapon: WeaponId,
    pub aim: Aim,
    pub seed: u16,
    /// 0 to 255, for a charged weapon.
    pub charge: u8,
    /// From the left gun of a pair; of any other weapon, aimed down the sights.
    pub alt: bool,
}

impl Shot {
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bullet {
    pub position: Vec3,
    pub velocity: Vec3,
    gravity: f32,
    /// Metres left to fly.
    range: f32,
    radius: f32,
    pub damage: f32,
}

/// What became of a bullet in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flight {
    Flying,
    Spent,
    Struck(Impact),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub normal: Vec3,
    /// The player who was hit; none for a wall.
    pub victim: Option<NetId>,
}

impl Bullet {
    /// Where it bursts: off the surface, or the wall that was hit would shield everyone.
    pub fn blast_place(&self, impact: Impact) -> Vec3 {
        self.position + impact.normal * 0.05
    }

    /// Flies for one tick, or to the first wall or target. An instant shot needs only the one.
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
