//! Places worth going to: spots scattered over the floor, and the routes that a designer laid.

use super::{Navmesh, PatrolRoute};
use glam::Vec3;
use pathfinding::prelude::{bfs_reach, strongly_connected_components};
use ringer_rules::Random;
use std::collections::{BTreeMap, BTreeSet};

/// Square metres of floor for each spot.
const AREA_PER_SPOT: f32 = 4.0;
/// A larger floor gets its spots further apart, which bounds the cost of searching them.
const MAX_SPOTS: f32 = 2000.0;

impl Navmesh {
    /// Gives the mesh the routes that `FollowRoute` walks.
    pub fn set_patrol_routes(&mut self, routes: Vec<PatrolRoute>) {
        self.roaming.routes = routes;
    }

    /// The routes that `FollowRoute` walks.
    pub fn patrol_routes(&self) -> &[PatrolRoute] {
        &self.roaming.routes
    }

    /// Spots that can be reached from `from`, none of them in a pit with no way out.
    pub(crate) fn spots(&self, from: Vec3) -> &[Vec3] {
        let island = self.locate(from).map(|place| self.polygons[place.polygon].island);
        island.map_or(&[], |island| &self.roaming.regions[self.roaming.homes[&island]])
    }

    pub(super) fn scatter_spots(&mut self) {
        let mut onward: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for polygon in &self.polygons {
            let beyond =
                polygon.exits.iter().map(|&exit| self.polygons[self.crossings[exit].to].island);
            onward.entry(polygon.island).or_default().extend(beyond);
        }
        let next = |island: &usize| onward[island].iter().copied();
        let islands: Vec<usize> = onward.keys().copied().collect();
        // A group is named by its first island, since the groups come in no fixed order.
        let mut groups = strongly_connected_components(&islands, next);
        groups.sort_by_key(|group| group.iter().copied().min());
        let members =
            groups.iter().enumerate().flat_map(|(at, group)| group.iter().map(move |&i| (i, at)));
        let region_of: BTreeMap<usize, usize> = members.collect();

        let total: f32 = self.polygons.iter().map(|polygon| polygon.area()).sum();
        let share = AREA_PER_SPOT.max(total / MAX_SPOTS);
        let mut random = Random::default();
        let mut regions = vec![Vec::new(); groups.len()];
        for polygon in &self.polygons {
            let count = (polygon.area() / share + random.unit()) as usize;
            regions[region_of[&polygon.island]].extend((0..count).map(|_| {
                polygon.on_floor(polygon.random_point(&mut random).lerp(polygon.centre(), 0.15))
            }));
        }
        let home = |island: usize| {
            let reached = bfs_reach(island, next).map(|island| region_of[&island]);
            reached.max_by_key(|&region| regions[region].len()).unwrap_or(region_of[&island])
        };
        self.roaming.homes = islands.iter().map(|&island| (island, home(island))).collect();
        self.roaming.regions = regions;
        self.roaming.onward = onward;
    }
}
