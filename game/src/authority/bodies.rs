//! The room that each living player and guard takes up.

use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::collision::Bounds;

/// The boxes of the living players and guards. They lie in one list in order of id, since every
/// body looks at all the others in every tick.
#[derive(Debug, Default)]
pub struct Bodies(Vec<(NetId, Bounds)>);

impl Bodies {
    fn place_of(&self, id: NetId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |(id, _)| *id)
    }

    /// The box of a player or a guard, if they are alive.
    pub fn of(&self, id: NetId) -> Option<Bounds> {
        self.place_of(id).ok().map(|place| self.0[place].1)
    }

    /// Whether a player or a guard is alive and in the arena.
    pub fn has(&self, id: NetId) -> bool {
        self.place_of(id).is_ok()
    }

    pub(crate) fn set(&mut self, id: NetId, body: Option<Bounds>) {
        match (self.place_of(id), body) {
            (Ok(place), Some(body)) => self.0[place].1 = body,
            (Ok(place), None) => _ = self.0.remove(place),
            (Err(place), Some(body)) => self.0.insert(place, (id, body)),
            (Err(_), None) => {}
        }
    }

    /// Every body, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &(NetId, Bounds)> {
        self.0.iter()
    }

    /// Whether any body overlaps `room`.
    pub fn overlap(&self, room: Bounds) -> bool {
        self.0.iter().any(|(_, body)| body.overlaps(&room))
    }

    /// The bodies other than `own` whose centres are within `reach_m` of `place`.
    pub fn near(&self, own: NetId, place: Vec3, reach_m: f32) -> Vec<Bounds> {
        let mut near = Vec::new();
        self.list_near(own, place, reach_m, &mut near);
        near
    }

    pub(crate) fn list_near(&self, own: NetId, place: Vec3, reach_m: f32, list: &mut Vec<Bounds>) {
        let near = self.0.iter().filter(|(id, body)| {
            body.centre.distance_squared(place) < reach_m * reach_m && *id != own
        });
        list.clear();
        list.extend(near.map(|(_, body)| *body));
    }
}
