//! Finding a place to stand near a given one.

use super::{Simulation, settled};
use glam::Vec3;
use ringer_rules::flat;
use std::collections::BTreeMap;

/// Someone who is no higher over a floor than this, in metres, means that very floor.
const NEAR_A_FLOOR_M: f32 = 3.0;

impl Simulation {
    /// Where a player can stand at or below `place`. From high up, that is the nearest floor that can
    /// be reached from a spawn point, and not a roof or the land outside.
    pub fn floor_near(&self, place: Vec3) -> Option<Vec3> {
        let authority = self.authority();
        let (arena, size) = (&authority.arena, &authority.rules.movement);
        let stand = |near: Vec3| settled(near, authority.world(), size);
        let is_reached = |floor: Vec3| {
            arena.spawns.iter().any(|(spawn, _)| arena.navmesh.route(spawn.feet, floor).is_some())
        };
        if let Some(below) = stand(place)
            && (place.y - below.y <= NEAR_A_FLOOR_M || is_reached(below))
        {
            return Some(below);
        }
        let gap = |floor: Vec3| flat(floor - place).length() + 0.2 * (floor.y - place.y).abs();
        let mut patches: Vec<_> = arena.navmesh.patches().map(|it| (it.1, it.2)).collect();
        patches.sort_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
        let mut islands = BTreeMap::new();
        patches.into_iter().find_map(|(middle, island)| {
            islands.entry(island).or_insert_with(|| is_reached(middle)).then(|| stand(middle))?
        })
    }
}
