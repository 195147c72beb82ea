//! A part of an arena that a designer has named.

use glam::{Affine3A, Vec3};
use ringer_rules::files::{equal_but_for_case, normal_name};

/// A body is in a zone if the point this far above its feet is, since a box often ends at the floor.
const ANKLE_M: f32 = 0.1;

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
    pub(super) boxes: Vec<(Affine3A, Affine3A)>,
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

pub(super) fn is_in_box(feet: Vec3, inverse: &Affine3A) -> bool {
    inverse.transform_point3(feet + Vec3::Y * ANKLE_M).abs().max_element() <= 0.5
}
