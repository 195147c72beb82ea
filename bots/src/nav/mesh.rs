//! The baked navmesh, and questions about single places on it.

use super::crossing::{Crossing, Gait, Span};
use super::gate::{Gate, Passage};
use super::grid::{Grid, REACH_M};
use super::polygon::{Polygon, turn};
use super::zone::Zone;
use crate::type_map::{Data, TypeMap};
use glam::Vec3;
use pathfinding::prelude::bfs_reach;
use ringer_rules::{Random, flat};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Routes keep this much further from corners than a body needs, where there is room. In metres.
const CORNER_MARGIN_M: f32 = 0.35;

/// The floor of an arena as convex polygons. The default has none.
#[derive(Debug, Default)]
pub struct Navmesh {
    pub(super) polygons: Vec<Polygon>,
    pub(super) crossings: Vec<Crossing>,
    /// One for each crossing.
    pub(super) spans: Vec<Span>,
    pub(super) passages: Vec<Passage>,
    /// For each island, one crossing of each sort to each other island.
    pub(super) bridges: BTreeMap<usize, Vec<usize>>,
    /// The two ends of each teleporter.
    pub(super) teleports: Vec<[Vec3; 2]>,
    pub(super) roaming: Roaming,
    features: TypeMap,
    grid: Grid,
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
    /// For each island, the largest region that it leads to without a jetpack, and with one.
    pub homes: BTreeMap<usize, [usize; 2]>,
    pub routes: Vec<PatrolRoute>,
    pub zones: Arc<[Zone]>,
}

/// A point just inside an edge of the floor.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub place: Place,
    pub outwards: Vec3,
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
                crossings.extend(next.map(|to| Crossing::new(to, Gait::Walk, ends)));
            }
            polygon.exits = (first..crossings.len()).collect();
        }
        let mut islands = vec![None; polygons.len()];
        for start in 0..polygons.len() {
            if islands[start].is_none() {
                let is_alike = |next: &usize| polygons[*next].gate == polygons[start].gate;
                let next = |&at: &usize| {
                    polygons[at].neighbours.iter().flatten().copied().filter(is_alike)
                };
                bfs_reach(start, next).for_each(|reached| islands[reached] = Some(start));
            }
            polygons[start].island = islands[start].unwrap_or(start);
        }
        Self::of(polygons, crossings)
    }

    pub(super) fn of(polygons: Vec<Polygon>, crossings: Vec<Crossing>) -> Self {
        let teleports = crossings.iter().filter(|it| it.gait == Gait::Teleport);
        let teleports = teleports.map(|it| it.ends).collect();
        let spans = crossings.iter().map(Crossing::span).collect();
        Self {
            grid: Grid::over(&polygons),
            polygons,
            crossings,
            spans,
            teleports,
            ..Self::default()
        }
    }

    /// Adds a polygon that is an island by itself, and gives its index.
    pub(super) fn add_polygon(&mut self, polygon: Polygon) -> usize {
        let index = self.polygons.len();
        self.polygons.push(Polygon { island: index, ..polygon });
        if !self.grid.insert(index, &self.polygons[index]) {
            self.grid = Grid::over(&self.polygons);
        }
        index
    }

    pub(super) fn add_link(&mut self, from: usize, link: Crossing) {
        self.polygons[from].exits.push(self.crossings.len());
        self.crossings.push(link);
        self.spans.push(link.span());
        self.teleports.extend((link.gait == Gait::Teleport).then_some(link.ends));
    }

    /// Points at most `spacing` metres apart along each edge of the floor that is over `least` long.
    pub(super) fn rims(&self, spacing: f32, least: f32) -> Vec<Rim> {
        let mut rims = Vec::new();
        for (index, polygon) in self.polygons.iter().enumerate().filter(|(_, it)| !it.is_stone) {
            // The floor ends at a lift's shaft while the lift is away.
            let is_shaft = |next: usize| {
                polygon.gate.is_none() && self.polygons[next].gate.is_some_and(|it| it.is_deck)
            };
            let edges = polygon
                .edges()
                .zip(&polygon.neighbours)
                .filter(|(_, next)| next.is_none_or(is_shaft));
            for ((a, b), _) in edges.filter(|((a, b), _)| a.distance(*b) > least) {
                let outwards = flat(b - a).normalize_or_zero().cross(Vec3::Y);
                let count = (a.distance(b) / spacing).ceil();
                rims.extend((0..count as u32).map(|step| {
                    let on_edge = a.lerp(b, (step as f32 + 0.5) / count);
                    let point = polygon.on_floor(on_edge - outwards * 0.15);
                    Rim { place: Place { polygon: index, point }, outwards }
                }));
            }
        }
        rims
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
        let floor = self.polygons.iter().filter(|polygon| polygon.portal.is_none());
        floor.map(|polygon| (&polygon.corners[..], polygon.centre(), polygon.island))
    }

    /// The polygon that `point` is on.
    pub(super) fn standing_on(&self, point: Vec3) -> Option<Place> {
        let near = self.grid.near(point).iter().map(|&index| (index, &self.polygons[index]));
        near.filter(|(_, polygon)| polygon.covers(point)).find_map(|(index, polygon)| {
            let floor = polygon.on_floor(point);
            ((floor.y - point.y).abs() < 0.6).then_some(Place { polygon: index, point: floor })
        })
    }

    /// The floor that `point` stands on or hangs over: never the one above its head.
    pub(super) fn locate(&self, point: Vec3) -> Option<Place> {
        self.standing_on(point).or_else(|| self.nearest_where(point, |_| true))
    }

    /// The floor near `point` that fits it best, of the polygons that `suit`.
    pub(super) fn nearest_where(
        &self,
        point: Vec3,
        suit: impl Fn(&Polygon) -> bool,
    ) -> Option<Place> {
        let misfit = |floor: Vec3| {
            let above = point.y - floor.y;
            flat(floor - point).length() + (above * 0.6).max((-above - 0.3) * 4.0).max(0.0)
        };
        let near = self.grid.near(point).iter().filter(|&&index| suit(&self.polygons[index]));
        let places =
            near.map(|&polygon| Place { polygon, point: self.polygons[polygon].nearest_to(point) });
        let places = places.filter(|place| flat(place.point - point).length() <= REACH_M);
        places.min_by(|a, b| misfit(a.point).total_cmp(&misfit(b.point)))
    }

    /// The gate of the floor that `point` is on.
    pub(crate) fn gate_at(&self, point: Vec3) -> Option<Gate> {
        self.polygons[self.standing_on(point)?.polygon].gate
    }

    /// The nearest open floor that is less than `rise` metres above `point`, from however far off. It
    /// looks at every polygon, so it is for emergencies.
    pub(crate) fn nearest_floor(&self, point: Vec3, rise: f32) -> Option<Vec3> {
        let places = self.polygons.iter().filter(|polygon| polygon.is_plain()).map(|polygon| {
            let edge = polygon.nearest_on_outline(point);
            let inwards = flat(polygon.corners[0].midpoint(polygon.corners[2]) - edge);
            edge + inwards.clamp_length_max(CORNER_MARGIN_M)
        });
        let gap = |place: &Vec3| flat(*place - point).length() + 0.2 * (point.y - place.y).abs();
        places.filter(|place| place.y < point.y + rise).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Where a straight walk from `from` along `motion` ends: there, or at a wall or ledge. It boards
    /// no deck, and passes only the gates that `is_met`.
    pub(crate) fn walk(&self, from: Vec3, motion: Vec3, is_met: impl Fn(Gate) -> bool) -> Vec3 {
        let Some(Place { mut polygon, point: start }) = self.locate(from) else { return from };
        let end = start + flat(motion);
        // A line enters no convex polygon twice, so this bound only guards against rounding.
        for _ in 0..self.polygons.len() {
            let here = &self.polygons[polygon];
            let exits = here.edges().zip(&here.neighbours).filter_map(|((a, b), &next)| {
                let (before, after) = (turn(a, b, start), turn(a, b, end));
                let is_open = |&next: &usize| match (here.gate, self.polygons[next].gate) {
                    (own, other) if own == other => true,
                    (own, None) => own.is_some_and(|gate| !gate.is_deck || is_met(gate)),
                    (_, Some(gate)) => !gate.is_deck && is_met(gate),
                };
                let leaves = after < -1e-4 && before > after;
                leaves.then(|| (before / (before - after), next.filter(is_open)))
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
