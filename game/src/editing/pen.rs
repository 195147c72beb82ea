//! Lines and labels in the scene's space.

use fyrox::core::color::Color;
use fyrox::scene::debug::Line;
use glam::{Affine3A, Vec3, vec3};
use ringer_rules::Team;
use std::f32::consts::TAU;

/// A text that the editor shows over the scene.
#[derive(Clone, PartialEq)]
pub struct Label {
    /// The point of the scene that it is centred on.
    pub place: Vec3,
    /// What it says.
    pub text: String,
    /// The colour of its letters.
    pub colour: Color,
}

/// Collects what a gizmo draws.
#[derive(Default)]
pub struct Pen {
    /// The lines so far.
    pub lines: Vec<Line>,
    /// The labels so far.
    pub labels: Vec<Label>,
}

impl Pen {
    /// The colour of what belongs to no team.
    pub const NEUTRAL: Color = Color::opaque(0, 190, 90);
    /// The colour of things to pick up or to use.
    pub const GEAR: Color = Color::opaque(255, 215, 0);
    /// The colour of routes.
    pub const ROUTE: Color = Color::opaque(0, 200, 210);
    /// The colour of what hurts.
    pub const DANGER: Color = Color::opaque(255, 40, 40);

    /// The colour of what belongs to a team.
    pub fn colour_of(team: Team) -> Color {
        match team {
            Team::Blue => Color::opaque(40, 120, 255),
            Team::Orange => Color::opaque(255, 130, 20),
        }
    }

    /// Draws a line through `points`.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let points: Vec<Vec3> = points.into_iter().collect();
        let line = |ends: &[Vec3]| Line { begin: ends[0].into(), end: ends[1].into(), color };
        self.lines.extend(points.windows(2).map(line));
    }

    /// Draws a level circle.
    pub fn circle(&mut self, centre: Vec3, radius: f32, colour: Color) {
        let sides = (radius * 8.0).clamp(16.0, 96.0) as u32;
        let angles = (0..=sides).map(|side| side as f32 / sides as f32 * TAU);
        self.path(
            angles.map(|angle| centre + vec3(angle.cos(), 0.0, angle.sin()) * radius),
            colour,
        );
    }

    /// Draws an upright cylinder that stands on `base`.
    pub fn cylinder(&mut self, base: Vec3, radius: f32, height: f32, colour: Color) {
        for y in [0.03, height] {
            self.circle(base + Vec3::Y * y, radius, colour);
        }
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|it| base + it * radius) {
            self.path([side, side + Vec3::Y * height], colour);
        }
    }

    /// Draws an arrow with its head at `to`.
    pub fn arrow(&mut self, from: Vec3, to: Vec3, colour: Color) {
        let back = (from - to).clamp_length_max(0.5);
        let side = back.cross(Vec3::Y) * 0.5;
        self.path([from, to, to + back + side, to + back - side, to], colour);
    }

    /// Draws the cube from -0.5 to 0.5, moved, turned and scaled by `placement`.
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

    /// Shows a text at a point of the scene.
    pub fn label(&mut self, place: Vec3, text: impl Into<String>, colour: Color) {
        self.labels.push(Label { place, text: text.into(), colour });
    }
}
