//! Which islands of floor lead to which. This is far quicker to ask than a route.

use super::gate::Means;
use super::{Gait, Navmesh};
use glam::Vec3;
use pathfinding::prelude::bfs_reach;
use std::collections::{BTreeMap, BTreeSet};

impl Navmesh {
    /// The number that [`Self::patches`] gives the floor that `point` is on.
    pub fn island_at(&self, point: Vec3) -> Option<usize> {
        Some(self.polygons[self.standing_on(point)?.polygon].island)
    }

    /// Like [`Self::island_at`], for a point that may be above the floor or just beside it.
    pub fn island_near(&self, point: Vec3) -> Option<usize> {
        Some(self.polygons[self.locate(point)?.polygon].island)
    }

    /// Notes the crossings between islands. Call it when links or passages have been added.
    pub(super) fn index_islands(&mut self) {
        let mut bridges: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for polygon in &self.polygons {
            let leaves = |exit: &&usize| self.island_after(**exit) != polygon.island;
            bridges.entry(polygon.island).or_default().extend(polygon.exits.iter().filter(leaves));
        }
        for exits in bridges.values_mut() {
            let sort = |exit: &usize| {
                let crossing = &self.crossings[*exit];
                let needs = (crossing.gait == Gait::Walk, crossing.gait == Gait::Fly);
                (self.island_after(*exit), needs, crossing.passage)
            };
            exits.sort_by_key(sort);
            exits.dedup_by_key(|exit| sort(exit));
        }
        self.bridges = bridges;
    }

    fn island_after(&self, crossing: usize) -> usize {
        self.polygons[self.crossings[crossing].to].island
    }

    /// The metres that `means` add to a crossing, unless they rule it out.
    pub(super) fn toll(&self, crossing: usize, means: &Means) -> Option<f32> {
        let crossing = &self.crossings[crossing];
        let is_barred = (means.on_foot && crossing.gait != Gait::Walk)
            || (crossing.gait == Gait::Fly && !means.has_jetpack);
        match crossing.passage {
            _ if is_barred => None,
            Some(passage) => self.passages[passage].toll(means).map(|(metres, _)| metres),
            None => Some(0.0),
        }
    }

    /// The islands that one crossing leads to from `island`.
    pub(super) fn onward(&self, island: usize, means: &Means) -> impl Iterator<Item = usize> {
        let exits = self.bridges.get(&island).into_iter().flatten();
        let open = exits.filter(move |&&exit| self.toll(exit, means).is_some());
        open.map(|&exit| self.island_after(exit))
    }

    /// `island` and all that can be reached from it.
    pub(super) fn islands_after(&self, island: usize, means: &Means) -> BTreeSet<usize> {
        bfs_reach(island, |&island| self.onward(island, means)).collect()
    }

    /// `island` and all that it can be reached from.
    pub(super) fn islands_before(&self, island: usize, means: &Means) -> BTreeSet<usize> {
        let mut before: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &from in self.bridges.keys() {
            for to in self.onward(from, means) {
                before.entry(to).or_default().push(from);
            }
        }
        bfs_reach(island, |island| before.get(island).into_iter().flatten().copied()).collect()
    }
}
