//! The room that each living player and guard takes up.

use glam::{Vec3, Vec3A};
use ringer_rules::collision::Bounds;
use ringer_rules::{IdMap, NetId, SIEVE, sift};

/// The boxes of the living players and guards.
#[derive(Debug, Default)]
pub struct Bodies(IdMap<Bounds>);

impl Bodies {
    /// The box of a player or a guard, if they are alive.
    pub fn of(&self, id: NetId) -> Option<Bounds> {
        self.0.get(id).copied()
    }

    /// Whether a player or a guard is alive and in the arena.
    pub fn has(&self, id: NetId) -> bool {
        self.0.get(id).is_some()
    }

    #[inline]
    pub(crate) fn set(&mut self, id: NetId, body: Option<Bounds>) {
        match body {
            Some(body) => self.0.insert(id, body),
            None => self.0.remove(id),
        }
    }

    /// Every body, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &(NetId, Bounds)> {
        self.0.entries().iter()
    }

    /// Whether any body overlaps `room`.
    pub fn overlap(&self, room: Bounds) -> bool {
        self.iter().any(|(_, body)| body.overlaps(&room))
    }

    /// Fills `list` with the bodies other than `own` whose centres are within `reach_m` of `place`.
    pub(crate) fn list_near(&self, own: NetId, place: Vec3, reach_m: f32, list: &mut Vec<Bounds>) {
        let (place, all) = (Vec3A::from(place), self.0.entries());
        let is_near = |(id, body): &(NetId, Bounds)| {
            (Vec3A::from(body.centre).distance_squared(place) < reach_m * reach_m) & (*id != own)
        };
        list.clear();
        for bodies in all.chunks(SIEVE) {
            list.extend(sift(bodies, is_near).map(|(_, body)| *body));
        }
    }
}
