//! Shapes that change their section along the way: gun bodies, armour and domes.

use crate::palette::Swatch;
use crate::shape::{Point, Shape};
use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

/// A cut through a hull: how far along it is, its two ends across the hull, and its width in X.
pub type Section = [f32; 4];

/// The share of a section's shorter side that is cut from each corner.
const CORNER: f32 = 0.22;

impl Shape {
    /// A hull centred on `x` that runs along Z; each section goes from one height to another.
    pub fn along_z(&mut self, x: f32, sections: &[Section], swatch: Swatch) -> &mut Self {
        self.hull(sections, |side, across, along| vec3(x + side, across, along), swatch)
    }

    /// A hull centred on `x` that runs along Y; each section goes from its back to its front.
    pub fn along_y(&mut self, x: f32, sections: &[Section], swatch: Swatch) -> &mut Self {
        self.hull(sections, |side, across, along| vec3(x + side, along, across), swatch)
    }

    pub fn ovoid(&mut self, centre: Point, radii: Point, swatch: Swatch) -> &mut Self {
        let ring = |level: u8| {
            let (radius, height) = (PI * (f32::from(level) + 0.5) / 6.0).sin_cos();
            let corner = |side: u8| {
                let (sin, cos) = (TAU * (f32::from(side) + 0.5) / 10.0).sin_cos();
                Vec3::from(centre) + vec3(sin * radius, height, cos * radius) * Vec3::from(radii)
            };
            (0..10).map(corner).collect()
        };
        self.skin(&(0..6).map(ring).collect::<Vec<_>>(), swatch)
    }

    fn hull(
        &mut self,
        sections: &[Section],
        place: impl Fn(f32, f32, f32) -> Vec3,
        swatch: Swatch,
    ) -> &mut Self {
        let ring = |[along, low, high, width]: Section| {
            let (x, cut) = (width / 2.0, CORNER * width.min(high - low));
            let half = [[x - cut, high], [x, high - cut], [x, low + cut], [x - cut, low]];
            let other = half.into_iter().rev().map(|[x, across]| [-x, across]);
            half.into_iter().chain(other).map(|[x, across]| place(x, across, along)).collect()
        };
        // Each end is chamfered by one more, smaller section beyond it.
        let cap = |[along, low, high, width]: Section, neighbour: Section| {
            let cut = 0.12 * width.min(high - low);
            [along + cut.copysign(along - neighbour[0]), low + cut, high - cut, width - 2.0 * cut]
        };
        let last = sections.len() - 1;
        let ends = [cap(sections[0], sections[1]), cap(sections[last], sections[last - 1])];
        let all = [&ends[..1], sections, &ends[1..]].concat();
        self.skin(&all.into_iter().map(ring).collect::<Vec<_>>(), swatch)
    }

    /// Joins convex rings of equally many corners, in either order, and closes both ends.
    fn skin(&mut self, rings: &[Vec<Vec3>], swatch: Swatch) -> &mut Self {
        let middle = |corners: &[Vec3]| corners.iter().sum::<Vec3>() / corners.len() as f32;
        let mut add = |mut corners: Vec<Vec3>, inside: Vec3| {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            if normal.dot(middle(&corners) - inside) < 0.0 {
                corners.reverse();
            }
            self.face(corners, swatch);
        };
        let last = rings.len() - 1;
        add(rings[0].clone(), middle(&rings[1]));
        add(rings[last].clone(), middle(&rings[last - 1]));
        for pair in rings.windows(2) {
            let inside = middle(&pair[0]).midpoint(middle(&pair[1]));
            for index in 0..pair[0].len() {
                let next = (index + 1) % pair[0].len();
                add(vec![pair[0][index], pair[0][next], pair[1][next], pair[1][index]], inside);
            }
        }
        self
    }
}
