//! Places worth going to: spots scattered over the floor, and the routes that a designer laid.

use super::gate::Means;
use super::{Navmesh, PatrolRoute};
use glam::Vec3;
use pathfinding::prelude::strongly_connected_components;
use ringer_rules::Random;
use std::collections::BTreeMap;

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
    pub(crate) fn spots(&self, from: Vec3, has_jetpack: bool) -> &[Vec3] {
        let island = self.locate(from).map(|place| self.polygons[place.polygon].island);
        let home = island.map(|island| self.roaming.homes[&island][usize::from(has_jetpack)]);
        home.map_or(&[], |home| &self.roaming.regions[home])
    }

    pub(super) fn scatter_spots(&mut self) {
        let on_the_ground = &Means::default();
        let next = |&island: &usize| self.onward(island, on_the_ground);
        let islands: Vec<usize> = self.bridges.keys().copied().collect();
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
        for polygon in self.polygons.iter().filter(|polygon| polygon.is_plain()) {
            let count = (polygon.area() / share + random.unit()) as usize;
            regions[region_of[&polygon.island]].extend((0..count).map(|_| {
                polygon.on_floor(polygon.random_point(&mut random).lerp(polygon.centre(), 0.15))
            }));
        }
        let home = |island: usize, has_jetpack: bool| {
            let means = &Means { has_jetpack, ..Means::default() };
            let reached = self.islands_after(island, means).into_iter().map(|it| region_of[&it]);
            reached.max_by_key(|&region| regions[region].len()).unwrap_or(region_of[&island])
        };
        let homes =
            islands.iter().map(|&island| (island, [home(island, false), home(island, true)]));
        self.roaming.homes = homes.collect();
        self.roaming.regions = regions;
    }
}
