//! The zones of a navmesh, and the floor that a bot goes to in each.

use super::Navmesh;
use super::gate::Means;
use super::zone::{Zone, is_in_box};
use glam::{Affine3A, Vec3};
use ringer_rules::flat;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A zone's place keeps this far from the edge of the floor, where there is room.
const INSET_M: f32 = 0.5;

impl Navmesh {
    /// Gives the mesh its zones, and finds the place of each on the floor that can be reached from
    /// one of `starts`. The top of a wall is floor too, but no bot can go there.
    pub fn set_zones(&mut self, mut zones: Vec<Zone>, starts: impl IntoIterator<Item = Vec3>) {
        let mut islands = BTreeSet::new();
        for start in starts.into_iter().filter_map(|start| self.locate(start)) {
            let island = self.polygons[start.polygon].island;
            if !islands.contains(&island) {
                islands.extend(self.islands_after(island, &Means::default()));
            }
        }
        for zone in &mut zones {
            zone.place = zone.boxes.iter().find_map(|shape| self.floor_in(shape, &islands));
        }
        self.roaming.zones = zones.into();
    }

    /// The zones of the arena.
    pub fn zones(&self) -> &Arc<[Zone]> {
        &self.roaming.zones
    }

    /// The first zone that has this name or this number.
    pub fn zone(&self, name: &str) -> Option<&Zone> {
        self.zones().iter().find(|zone| zone.is_called(name))
    }

    /// The floor in a box that is nearest to the middle of its bottom.
    fn floor_in(
        &self,
        (placement, inverse): &(Affine3A, Affine3A),
        islands: &BTreeSet<usize>,
    ) -> Option<Vec3> {
        let middle = placement.transform_point3(Vec3::NEG_Y / 2.0);
        let reachable =
            self.polygons.iter().filter(|it| it.is_plain() && islands.contains(&it.island));
        let nearest = reachable.flat_map(|polygon| {
            let centre = polygon.centre();
            if polygon.covers(middle) {
                return [polygon.on_floor(middle), centre];
            }
            let edge = polygon.nearest_on_outline(middle);
            [polygon.on_floor(edge + flat(centre - edge).clamp_length_max(INSET_M)), centre]
        });
        let inside = nearest.filter(|&floor| is_in_box(floor, inverse));
        inside.min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)))
    }
}
