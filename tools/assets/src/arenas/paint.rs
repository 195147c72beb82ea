//! Numbers, signs, lamps and vents for the faces of blocks.
//!
//! Each is modelled round the origin of the plane z = 0, to be seen from +Z.

use crate::palette::*;
use crate::shape::{Point, Shape};
use glam::Quat;
use std::f32::consts::{FRAC_PI_2, PI};

/// The gap between a surface and its paint. Less would flicker from across an arena.
const LIFT: f32 = 0.025;

type Line = &'static [[f32; 2]];

/// The strokes of stencilled digits, on a grid 4 wide and 8 high.
const DIGITS: [&[Line]; 6] = [
    &[
        &[[1.7, 8.0], [1.0, 8.0], [0.0, 7.0], [0.0, 1.0], [1.0, 0.0], [1.7, 0.0]],
        &[[2.3, 8.0], [3.0, 8.0], [4.0, 7.0], [4.0, 1.0], [3.0, 0.0], [2.3, 0.0]],
    ],
    &[&[[0.0, 8.0], [2.0, 8.0], [2.0, 1.35]], &[[-0.3, 0.0], [4.3, 0.0]]],
    &[
        &[[0.0, 6.0], [0.0, 7.0], [1.0, 8.0], [1.7, 8.0]],
        &[[2.3, 8.0], [3.0, 8.0], [4.0, 7.0], [4.0, 5.4], [0.0, 2.2], [0.0, 1.35]],
        &[[-0.75, 0.0], [4.75, 0.0]],
    ],
    &[
        &[[0.0, 6.3], [0.0, 7.0], [1.0, 8.0], [1.7, 8.0]],
        &[[2.3, 8.0], [3.0, 8.0], [4.0, 7.0], [4.0, 5.1], [3.0, 4.1], [1.4, 4.1]],
        &[[3.0, 4.1], [4.0, 3.1], [4.0, 1.0], [3.0, 0.0], [2.3, 0.0]],
        &[[1.7, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.7]],
    ],
    &[&[[0.0, 8.75], [0.0, 4.0], [1.0, 3.0], [2.6, 3.0]], &[[3.95, 8.75], [3.95, -0.75]]],
    &[
        &[[4.5, 8.0], [0.0, 8.0], [0.0, 4.8], [1.7, 4.8]],
        &[[2.3, 4.8], [3.0, 4.8], [4.0, 3.8], [4.0, 1.0], [3.0, 0.0], [2.3, 0.0]],
        &[[1.7, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.7]],
    ],
];

impl Shape {
    /// Puts `paint` on a wall at `place`, which looks along +Z turned to the left by `degrees`.
    pub fn on_wall(&mut self, place: Point, degrees: f32, paint: impl FnOnce(&mut Self)) {
        self.at(place, degrees, |wall| wall.coat(paint));
    }

    /// Puts `paint` on the floor, with its top towards +Z turned to the left by `degrees`.
    pub fn on_floor(&mut self, place: Point, degrees: f32, paint: impl FnOnce(&mut Self)) {
        let turn =
            Quat::from_rotation_y(degrees.to_radians() + PI) * Quat::from_rotation_x(-FRAC_PI_2);
        self.placed(place, turn, |floor| floor.coat(paint));
    }

    /// Paints over what is there.
    pub fn coat(&mut self, paint: impl FnOnce(&mut Self)) {
        self.at([0.0, 0.0, LIFT], 0.0, paint);
    }

    pub fn patch(&mut self, [x, y]: [f32; 2], [width, height]: [f32; 2], swatch: Swatch) {
        self.stroke(&[[x - width / 2.0, y], [x + width / 2.0, y]], height, swatch);
    }

    /// A zone's number, with a nought before it.
    pub fn number(&mut self, number: usize, height: f32, swatch: Swatch) {
        let unit = height / 9.5;
        for (digit, left) in [(0, -5.4), (number, 1.4)] {
            for line in DIGITS[digit] {
                let line = line.iter().map(|[x, y]| [(x + left) * unit, (y - 4.0) * unit]);
                self.stroke(&line.collect::<Vec<_>>(), 1.5 * unit, swatch);
            }
        }
    }

    /// A zone's number in white on a field of its colour.
    pub fn sign(&mut self, number: usize, height: f32, swatch: Swatch) {
        self.patch([0.0; 2], [height * 1.8, height * 1.4], swatch);
        self.coat(|field| field.number(number, height, SHELL));
    }

    /// A row of arrowheads that point up.
    pub fn chevrons(&mut self, count: u8, width: f32, swatch: Swatch) {
        for index in 0..count {
            let (half, y) =
                (width / 2.0, (f32::from(index) - f32::from(count) / 2.0) * width * 0.6);
            self.stroke(&[[-half, y], [0.0, y + half * 0.8], [half, y]], width * 0.2, swatch);
        }
    }

    /// The outline of a regular polygon, with a side at the bottom.
    pub fn outline(&mut self, sides: u8, radius: f32, weight: f32, swatch: Swatch) {
        self.lying([0.0; 3], |ring| {
            ring.lathe(&[[radius, 0.0], [radius - weight, 0.0]], sides, swatch);
        });
    }

    /// The four corners of a rectangle, as round a parking place.
    pub fn brackets(&mut self, [width, height]: [f32; 2], swatch: Swatch) {
        for [across, up] in [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]] {
            let (x, y) = (across * width / 2.0, up * height / 2.0);
            self.stroke(&[[x - across, y], [x, y], [x, y - up]], 0.2, swatch);
        }
    }

    /// A strip light in its housing.
    pub fn lamp(&mut self, [width, height]: [f32; 2]) {
        self.plate([0.0; 3], [width + 0.2, height + 0.2, 0.1], BLACK);
        self.at([0.0, 0.0, 0.05], 0.0, |housing| {
            housing.coat(|glass| glass.patch([0.0; 2], [width, height], WHITE_GLOW));
        });
    }

    /// A dark strip up a wall, with a lamp near its top.
    pub fn pilaster(&mut self, height: f32) {
        self.plate([0.0, height / 2.0, 0.0], [0.6, height, 0.1], GRAPHITE);
        self.at([0.0, height - 2.6, 0.05], 0.0, |strip| {
            strip.coat(|glass| glass.patch([0.0; 2], [0.14, 1.6], WHITE_GLOW));
        });
    }

    /// An opening with slats across it.
    pub fn louvre(&mut self, [width, height]: [f32; 2], slat: Swatch) {
        self.patch([0.0; 2], [width, height], BLACK);
        let count = (height / 0.4).round();
        self.coat(|slats| {
            for index in 0..count as u8 {
                let y = ((f32::from(index) + 0.5) / count - 0.5) * (height - 0.15);
                slats.patch([0.0, y], [width - 0.3, 0.16], slat);
            }
        });
    }

    /// A row of tall panes in a dark frame.
    pub fn windows(&mut self, panes: u8, [width, height]: [f32; 2], glass: Swatch) {
        self.patch([0.0; 2], [width, height], GRAPHITE);
        let pitch = (width - 0.2) / f32::from(panes);
        self.coat(|frame| {
            for index in 0..panes {
                let x = (f32::from(index) - f32::from(panes - 1) / 2.0) * pitch;
                frame.patch([x, 0.0], [pitch - 0.2, height - 0.4], glass);
            }
        });
    }

    /// A fan in a round duct.
    pub fn fan(&mut self, radius: f32, swatch: Swatch) {
        self.lying([0.0; 3], |duct| {
            let rim = [[radius * 1.15, 0.0], [radius * 1.1, 0.15], [radius, 0.15], [radius, 0.0]];
            duct.lathe(&rim, 16, swatch).lathe(&[[radius, 0.0], [0.0, 0.0]], 16, BLACK);
            duct.lathe(&[[radius * 0.25, 0.05], [0.0, 0.2]], 8, swatch);
            duct.around(6, |duct| {
                let blade = [[0.0, 0.0], [-0.1, 0.92], [0.45, 0.8]];
                duct.face(blade.map(|[x, z]| [x * radius, 0.05, z * radius].into()), STEEL);
            });
        });
    }
}
