//! How much of a route can be seen by those whom a bot hides from.

use super::Navmesh;
use glam::Vec3;
use std::collections::BTreeMap;

/// A metre in sight costs as much as this many more out of it.
const DETOUR: f32 = 8.0;
/// One line of sight stands for all the floor in a cube of this many metres.
const CELL_M: f32 = 1.25;
/// A straight stretch is tested about this often, in metres, and at most `MAX_SAMPLES` times.
const STRIDE_M: f32 = 2.0;
const MAX_SAMPLES: f32 = 12.0;
/// Floor past this many cells counts as hidden, which soon ends a search in a vast arena.
const MAX_CELLS: usize = 1500;

/// Remembers, for one search, which floor is in sight.
pub(crate) struct Stealth<'a> {
    is_in_sight: &'a dyn Fn(Vec3) -> bool,
    cells: BTreeMap<[i32; 3], bool>,
}

impl<'a> Stealth<'a> {
    /// `is_in_sight` tells whether a body with its feet at a place would be seen.
    pub fn new(is_in_sight: &'a dyn Fn(Vec3) -> bool) -> Self {
        Self { is_in_sight, cells: BTreeMap::new() }
    }

    fn is_exposed(&mut self, feet: Vec3) -> bool {
        let cell = (feet / CELL_M).round().as_ivec3().to_array();
        if self.cells.len() >= MAX_CELLS {
            return self.cells.get(&cell) == Some(&true);
        }
        *self.cells.entry(cell).or_insert_with(|| (self.is_in_sight)(feet))
    }

    /// The metres that are added to a straight stretch for the share of it that is in sight.
    pub(super) fn penalty(&mut self, from: Vec3, to: Vec3) -> f32 {
        let metres = from.distance(to);
        let samples = (metres / STRIDE_M).ceil().min(MAX_SAMPLES);
        let places = (0..samples as u32).map(|n| from.lerp(to, (n as f32 + 0.5) / samples));
        let exposed = places.filter(|&place| self.is_exposed(place)).count();
        DETOUR * metres * exposed as f32 / samples.max(1.0)
    }

    /// Whether a walk from `from` straight to `to` is possible, and no worse than one by `corner`.
    pub(super) fn can_skip(&mut self, [from, corner, to]: [Vec3; 3], navmesh: &Navmesh) -> bool {
        let mut cost = |from: Vec3, to: Vec3| from.distance(to) + self.penalty(from, to);
        cost(from, to) <= cost(from, corner) + cost(corner, to)
            && navmesh.walk(from, to - from, |_| false).distance(to) < 0.1
    }

    /// The part of an edge that is out of sight, or all of it if none is.
    pub(super) fn narrowed(&mut self, [right, left]: [Vec3; 2]) -> [Vec3; 2] {
        let middle = right.midpoint(left);
        match [right, middle, left].map(|place| self.is_exposed(place)) {
            [false, false, false] | [true, true, true] => [right, left],
            [false, false, true] => [right, middle],
            [true, false, false] => [middle, left],
            [true, false, true] => [middle; 2],
            [false, true, _] => [right; 2],
            [true, true, false] => [left; 2],
        }
    }
}
