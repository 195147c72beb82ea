//! The baked navmesh, and questions about single places on it.

use super::grid::{Grid, REACH_M};
use super::polygon::{Polygon, turn};
use super::zone::Zone;
use crate::type_map::{Data, TypeMap};
use glam::Vec3;
use pathfinding::prelude::bfs_reach;
use ringer_rules::{Random, flat};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Routes keep this much further from corners than a body needs, where there is room. In metres.
const CORNER_MARGIN_M: f32 = 0.35;

/// The floor of an arena as convex polygons. The default has none.
#[derive(Debug, Default)]
pub struct Navmesh {
    pub(super) polygons: Vec<Polygon>,
    pub(super) crossings: Vec<Crossing>,
    pub(super) roaming: Roaming,
    features: TypeMap,
    grid: Grid,
}

/// How a corner of a route is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// By walking.
    Walk,
    /// By walking off a ledge.
    Drop,
    /// By jumping.
    Jump,
    /// By stepping on a jump pad.
    Launch,
}

/// A loop of waypoints.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatrolRoute {
    /// The name that its waypoints share.
    pub name: String,
    /// The waypoints, in the order in which they are walked.
    pub waypoints: Vec<Vec3>,
}

#[derive(Debug, Default)]
pub(super) struct Roaming {
    /// The spots of each group of islands that can all be reached from each other.
    pub regions: Vec<Vec<Vec3>>,
    /// For each island, the largest region that it leads to.
    pub homes: BTreeMap<usize, usize>,
    /// For each island, those that one crossing leads to.
    pub onward: BTreeMap<usize, BTreeSet<usize>>,
    pub routes: Vec<PatrolRoute>,
    pub zones: Arc<[Zone]>,
}

/// A way from one polygon into another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub to: usize,
    pub gait: Gait,
    /// On foot, the right and left ends of the shared edge. Otherwise take-off and landing.
    pub ends: [Vec3; 2],
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub polygon: usize,
    pub point: Vec3,
}

impl Navmesh {
    pub(super) fn from_polygons(mut polygons: Vec<Polygon>) -> Self {
        let mut crossings = Vec::new();
        for polygon in &mut polygons {
            let first = crossings.len();
            for ((a, b), &next) in polygon.edges().zip(&polygon.neighbours) {
                let inset = ((b - a) * 0.45).clamp_length_max(CORNER_MARGIN_M);
                let ends = [a + inset, b - inset];
                crossings.extend(next.map(|to| Crossing { to, gait: Gait::Walk, ends }));
            }
            polygon.exits = (first..crossings.len()).collect();
        }
        let mut islands = vec![None; polygons.len()];
        for start in 0..polygons.len() {
            if islands[start].is_none() {
                bfs_reach(start, |&at| polygons[at].neighbours.iter().flatten().copied())
                    .for_each(|reached| islands[reached] = Some(start));
            }
            polygons[start].island = islands[start].unwrap_or(start);
        }
        Self { grid: Grid::over(&polygons), polygons, crossings, ..Self::default() }
    }

    /// Notes something that a mode has found in the arena, for its words to read. The mesh keeps
    /// one feature of each type.
    pub fn set_feature<F: Data + Default>(&mut self, feature: F) {
        *self.features.get_or_default() = feature;
    }

    /// What [`Self::set_feature`] has noted.
    pub fn feature<F: Data>(&self) -> Option<&F> {
        self.features.get()
    }

    /// The lowest and highest corners of the box around the floor.
    pub fn extent(&self) -> (Vec3, Vec3) {
        let corners = self.polygons.iter().flat_map(|polygon| polygon.corners.iter().copied());
        (
            corners.clone().reduce(Vec3::min).unwrap_or_default(),
            corners.reduce(Vec3::max).unwrap_or_default(),
        )
    }

    /// Each polygon's corners, its centre, and a number that it shares with those joined to it on foot.
    pub fn patches(&self) -> impl Iterator<Item = (&[Vec3], Vec3, usize)> {
        self.polygons.iter().map(|polygon| (&polygon.corners[..], polygon.centre(), polygon.island))
    }

    /// The floor that `point` stands on or hangs over: never the one above its head.
    pub(super) fn locate(&self, point: Vec3) -> Option<Place> {
        let misfit = |floor: Vec3| {
            let above = point.y - floor.y;
            flat(floor - point).length() + (above * 0.6).max((-above - 0.3) * 4.0).max(0.0)
        };
        let near = self.grid.near(point).iter().map(|&index| (index, &self.polygons[index]));
        let mut under = near.clone().filter(|(_, polygon)| polygon.covers(point));
        let standing = under.find_map(|(index, polygon)| {
            let floor = polygon.on_floor(point);
            ((floor.y - point.y).abs() < 0.6).then_some(Place { polygon: index, point: floor })
        });
        standing.or_else(|| {
            let places = near.map(|(index, polygon)| {
                let inside =
                    if polygon.covers(point) { point } else { polygon.nearest_on_outline(point) };
                Place { polygon: index, point: polygon.on_floor(inside) }
            });
            let places = places.filter(|place| flat(place.point - point).length() <= REACH_M);
            places.min_by(|a, b| misfit(a.point).total_cmp(&misfit(b.point)))
        })
    }

    /// The nearest floor that is no more than a step above `point`, from however far off. It looks
    /// at every polygon, so it is for emergencies.
    pub(crate) fn nearest_floor(&self, point: Vec3) -> Option<Vec3> {
        let places = self.polygons.iter().map(|polygon| {
            let edge = polygon.nearest_on_outline(point);
            let inwards = flat(polygon.corners[0].midpoint(polygon.corners[2]) - edge);
            edge + inwards.clamp_length_max(CORNER_MARGIN_M)
        });
        let gap = |place: &Vec3| flat(*place - point).length() + 0.2 * (point.y - place.y).abs();
        places.filter(|place| place.y < point.y + 0.6).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Where a straight walk from `from` along `motion` ends: there, or at a wall or ledge.
    pub(crate) fn walk(&self, from: Vec3, motion: Vec3) -> Vec3 {
        let Some(Place { mut polygon, point: start }) = self.locate(from) else { return from };
        let end = start + flat(motion);
        // A line enters no convex polygon twice, so this bound only guards against rounding.
        for _ in 0..self.polygons.len() {
            let here = &self.polygons[polygon];
            let exits = here.edges().zip(&here.neighbours).filter_map(|((a, b), &next)| {
                let (before, after) = (turn(a, b, start), turn(a, b, end));
                (after < -1e-4 && before > after).then(|| (before / (before - after), next))
            });
            match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                None => return here.on_floor(end),
                Some((share, None)) => return here.on_floor(start.lerp(end, share.max(0.0))),
                Some((_, Some(next))) => polygon = next,
            }
        }
        start
    }

    /// A place for the feet, chosen evenly from the floor that can be walked to from the given one.
    /// On stairs its height can be half a metre out, so lower a body onto it from above.
    pub fn random_spot(&self, reachable_from: Vec3, random: &mut Random) -> Option<Vec3> {
        let island = self.polygons[self.locate(reachable_from)?.polygon].island;
        let mut floor = self.polygons.iter().filter(|polygon| polygon.island == island);
        let mut left = random.unit() * floor.clone().map(Polygon::area).sum::<f32>();
        let first = floor.clone().next()?;
        let chosen = floor.find(|polygon| {
            left -= polygon.area();
            left < 0.0
        });
        let polygon = chosen.unwrap_or(first);
        // The outline is simplified, and at its very edge a body may brush a wall.
        Some(polygon.on_floor(polygon.random_point(random).lerp(polygon.centre(), 0.3)))
    }
}
