//! The parts of an arena that a designer has named.

use super::Navmesh;
use glam::{Affine3A, Vec3};
use pathfinding::prelude::bfs_reach;
use ringer_rules::files::{equal_but_for_case, normal_name};
use ringer_rules::flat;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A body is in a zone if the point this far above its feet is, since a box often ends at the floor.
const ANKLE_M: f32 = 0.1;
/// A zone's place keeps this far from the edge of the floor, where there is room.
const INSET_M: f32 = 0.5;

/// A named part of an arena, made of one or more boxes.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Its name, which may be empty if it has a number.
    pub name: String,
    /// The number that is painted on its walls; 0 for none.
    pub number: u32,
    /// The floor nearest its middle that bots can reach; none if it has no such floor.
    pub place: Option<Vec3>,
    /// Each box's placement, and the inverse of that.
    boxes: Vec<(Affine3A, Affine3A)>,
}

impl Zone {
    /// A zone that has no boxes yet.
    pub fn new(name: &str, number: u32) -> Self {
        Self { name: normal_name(name).trim().to_owned(), number, place: None, boxes: Vec::new() }
    }

    /// Adds the cube from -0.5 to 0.5, moved, turned and scaled by `placement`. A flat one is left out.
    pub fn add_box(&mut self, placement: Affine3A) {
        if placement.is_finite() && placement.matrix3.determinant().is_normal() {
            self.boxes.push((placement, placement.inverse()));
        }
    }

    /// The placement of each box.
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Affine3A> {
        self.boxes.iter().map(|(placement, _)| *placement)
    }

    /// Whether a body whose feet are at this place is in the zone.
    pub fn contains(&self, feet: Vec3) -> bool {
        self.boxes.iter().any(|(_, inverse)| is_in_box(feet, inverse))
    }

    /// Whether `name` is the zone's name, in upper or lower case, or its number.
    pub fn is_called(&self, name: &str) -> bool {
        let name = name.trim();
        (!name.is_empty() && equal_but_for_case(name, &self.name))
            || (self.number != 0 && name.parse() == Ok(self.number))
    }

    /// Its number and its name, such as `2 Wheel`.
    pub fn title(&self) -> String {
        match self.number {
            0 => self.name.clone(),
            number => format!("{number} {}", self.name).trim_end().to_owned(),
        }
    }
}

fn is_in_box(feet: Vec3, inverse: &Affine3A) -> bool {
    inverse.transform_point3(feet + Vec3::Y * ANKLE_M).abs().max_element() <= 0.5
}

impl Navmesh {
    /// Gives the mesh its zones, and finds the place of each on the floor that can be reached from
    /// one of `starts`. The top of a wall is floor too, but no bot can go there.
    pub fn set_zones(&mut self, mut zones: Vec<Zone>, starts: impl IntoIterator<Item = Vec3>) {
        let onward =
            |island: &usize| self.roaming.onward.get(island).into_iter().flatten().copied();
        let mut islands = BTreeSet::new();
        for start in starts.into_iter().filter_map(|start| self.locate(start)) {
            let island = self.polygons[start.polygon].island;
            if !islands.contains(&island) {
                islands.extend(bfs_reach(island, onward));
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
        let reachable = self.polygons.iter().filter(|polygon| islands.contains(&polygon.island));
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
