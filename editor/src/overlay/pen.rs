//! Lines and labels in the scene's space.

use fyrox::core::color::Color;
use fyrox::scene::debug::Line;
use glam::{Affine3A, Vec3, vec3};
use std::f32::consts::TAU;

#[derive(Clone, PartialEq)]
pub struct Label {
    pub place: Vec3,
    pub text: String,
    pub colour: Color,
}

#[derive(Default)]
pub struct Pen {
    pub lines: Vec<Line>,
    pub labels: Vec<Label>,
}

impl Pen {
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let points: Vec<Vec3> = points.into_iter().collect();
        let line = |ends: &[Vec3]| Line { begin: ends[0].into(), end: ends[1].into(), color };
        self.lines.extend(points.windows(2).map(line));
    }

    /// A level one.
    pub fn circle(&mut self, centre: Vec3, radius: f32, colour: Color) {
        let sides = (radius * 8.0).clamp(16.0, 96.0) as u32;
        let angles = (0..=sides).map(|side| side as f32 / sides as f32 * TAU);
        self.path(
            angles.map(|angle| centre + vec3(angle.cos(), 0.0, angle.sin()) * radius),
            colour,
        );
    }

    pub fn cylinder(&mut self, base: Vec3, radius: f32, height: f32, colour: Color) {
        [0.03, height].into_iter().for_each(|y| self.circle(base + Vec3::Y * y, radius, colour));
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|it| base + it * radius) {
            self.path([side, side + Vec3::Y * height], colour);
        }
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, colour: Color) {
        let back = (from - to).clamp_length_max(0.5);
        let side = back.cross(Vec3::Y) * 0.5;
        self.path([from, to, to + back + side, to + back - side, to], colour);
    }

    /// The cube from -0.5 to 0.5.
    pub fn cube(&mut self, placement: Affine3A, colour: Color) {
        for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
            let (u, v) = (vec3(axis.y, axis.z, axis.x), vec3(axis.z, axis.x, axis.y));
            for edge in [u + v, u - v, v - u, -u - v] {
                self.path(
                    [edge - axis, edge + axis].map(|it| placement.transform_point3(it / 2.0)),
                    colour,
                );
            }
        }
    }

    pub fn label(&mut self, place: Vec3, text: impl Into<String>, colour: Color) {
        self.labels.push(Label { place, text: text.into(), colour });
    }
}
