//! Shots on their way, and how far in the past they are judged.

use glam::Vec3;
use ringer_rules::weapons::{Bullet, Shot};
use ringer_rules::{Faction, Moment, NetId, Tick};

/// How far back a shot is judged: 600 ms, which covers a round trip of 300 ms with the drawing
/// delay and the command buffer that a bad link needs. A slower shooter must lead their target.
pub const MAX_REWIND_TICKS: i32 = 36;

/// A bullet in flight, and whose it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlyingBullet {
    pub shooter: NetId,
    pub shot: Shot,
    pub bullet: Bullet,
    pub faction: Faction,
    /// The bodies that a jet has gone through. It ends in the next.
    pub passed: [Option<NetId>; 3],
}

/// A shot that has reached someone other than its shooter.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The player or guard who fired.
    pub shooter: NetId,
    /// The player or guard who was hit.
    pub victim: NetId,
    /// The shot, with its weapon and the button that fired it.
    pub shot: Shot,
}

/// The stretch that one bullet has flown in one step. It ends where the bullet struck anything.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BulletPath {
    /// The player or guard who fired it.
    pub shooter: NetId,
    /// Where the step began.
    pub from: Vec3,
    /// Where the step ended.
    pub to: Vec3,
    /// The health that the bullet would take from a player.
    pub damage: f32,
}

impl BulletPath {
    /// Whether the bullet came within `radius` metres of `centre`.
    pub fn touches(&self, centre: Vec3, radius: f32) -> bool {
        let along = (centre - self.from).dot(self.direction());
        let nearest = self.from + self.direction() * along.clamp(0.0, self.from.distance(self.to));
        nearest.distance(centre) <= radius
    }

    /// The way that the bullet flew, as a unit vector.
    pub fn direction(&self) -> Vec3 {
        (self.to - self.from).normalize_or_zero()
    }
}

/// The ticks by which an attack of a player who saw `view` is judged in the past.
pub(crate) fn lag_of(view: Moment, present: Tick) -> f32 {
    (-view.since(present)).clamp(0.0, MAX_REWIND_TICKS as f32)
}
