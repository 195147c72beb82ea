//! Spire's numbers and lights, the tower under it, and the others that stand in the clouds.

use super::{BALCONY, BASTION, CROWN, EDGE, NEEDLE, PYLON};
use crate::palette::*;
use crate::shape::Shape;

/// An octagon's corners are this much further out than its flats.
const CORNER: f32 = 1.0824;

/// A band round an octagon whose flats are `radius` out.
fn band(shape: &mut Shape, radius: f32, [bottom, top]: [f32; 2], swatch: Swatch) {
    let radius = (radius + 0.03) * CORNER;
    shape.lathe(&[[radius, bottom], [radius, top]], 8, swatch);
}

pub fn needle(shape: &mut Shape) {
    for (y, radius, core) in [(BASTION, 8.5, 2.5), (BALCONY, 6.75, 2.5), (CROWN, 5.0, 1.25)] {
        let (rim, under) = (radius * CORNER, y - 1.03);
        shape.lathe(&[[0.0, under], [rim - 1.3, under]], 8, GRAPHITE);
        shape.lathe(&[[rim - 1.3, under], [rim - 1.0, under]], 8, WHITE_GLOW);
        shape.on_floor([0.0, y, 0.0], 0.0, |floor| floor.outline(8, rim - 0.5, 0.3, SLATE));
        band(shape, core, [y, y + 0.75], GRAPHITE);
    }
    shape.around(4, |shape| {
        for y in [BASTION, BALCONY] {
            shape.on_wall([0.0, y + 2.9, 2.5], 0.0, |wall| wall.lamp([0.25, 2.6]));
        }
        shape.on_wall([0.0, 25.0, 1.25], 0.0, |wall| wall.patch([0.0; 2], [0.4, 9.0], PLUM));
        shape.tapered([0.0, NEEDLE + 1.0, 1.5], [0.5, 9.0, 1.6], 0.3, GRAPHITE);
        shape.plate([0.0, 30.0, 3.6], [0.3, 0.3, 4.8], GRAPHITE);
    });
    shape.on_floor([0.0; 3], 0.0, |floor| floor.outline(8, 2.0, 0.25, GRAPHITE));
    shape.lathe(&[[5.8, 30.3], [6.2, 29.5], [6.8, 30.3], [6.2, 30.8], [5.8, 30.3]], 24, PLUM);
    shape.lathe(&[[6.05, 29.7], [6.2, 29.4], [6.4, 29.7]], 24, WHITE_GLOW);
    shape.lathe(&[[1.3, NEEDLE], [1.3, NEEDLE + 2.5]], 8, WHITE_GLOW);
    shape.lathe(&[[0.0, NEEDLE + 2.5], [1.6, NEEDLE + 2.5], [0.0, NEEDLE + 16.0]], 8, SHELL);
}

pub fn side(shape: &mut Shape, number: usize, accent: Swatch) {
    shape.on_wall([1.5, 15.6, EDGE], 180.0, |wall| wall.number(number, 4.0, accent));
    shape.on_wall([1.5, 7.8, EDGE], 180.0, |wall| wall.fan(2.4, accent));
    shape.on_wall([1.5, 12.0, EDGE + 1.0], 0.0, |wall| wall.number(number, 6.0, accent));
    for x in [-3.4, 6.4] {
        shape.on_wall([x, BALCONY, EDGE], 180.0, |wall| wall.pilaster(6.5));
    }
    shape.plate([1.5, BALCONY - 0.51, 19.0], [7.0, 0.04, 0.3], WHITE_GLOW);
    shape.on_wall([-1.0, 1.4, 14.5], 180.0, |wall| wall.number(number, 1.5, GRAPHITE));

    shape.on_wall([14.0, 2.9, 17.0], -90.0, |wall| wall.sign(number, 2.4, accent));
    shape.on_wall([19.0, 3.2, 14.0], 180.0, |wall| wall.louvre([6.0, 2.4], STEEL));
    shape.plate([19.5, 0.4, 19.5], [11.06, 0.8, 11.06], GRAPHITE);

    shape.at([23.5, 0.0, 23.5], 0.0, |pylon| {
        pylon.plate([0.0, PYLON - 3.0, 0.0], [3.06, 3.0, 3.06], accent);
        pylon.plate([0.0, PYLON + 0.4, 0.0], [2.2, 0.8, 2.2], WHITE_GLOW);
        pylon.tapered([0.0, PYLON + 2.0, 0.0], [3.4, 2.4, 3.4], 0.25, GRAPHITE);
        for degrees in [180.0, 270.0] {
            pylon.at([0.0; 3], degrees, |face| {
                face.on_wall([0.0, BASTION, 1.5], 0.0, |wall| wall.pilaster(11.0));
            });
        }
    });
    shape.drum([22.5, PYLON - 0.5, 22.5], [4.4, 30.2, 4.4], [0.1; 2], GRAPHITE);

    shape.on_floor([0.0, 0.0, 6.5], 180.0, |floor| floor.chevrons(4, 1.8, accent));
    shape.on_floor([-3.0, 0.0, 22.0], 90.0, |floor| floor.chevrons(2, 2.0, accent));
    shape.on_floor([10.5, BASTION, 10.5], 45.0, |floor| floor.chevrons(4, 1.6, accent));
    shape.on_floor([0.0, BALCONY, 11.5], 0.0, |floor| floor.chevrons(4, 1.6, accent));
    shape.on_floor([-10.0, 0.0, 17.0], 0.0, |floor| floor.brackets([3.4; 2], accent));
}

/// A far tower, with its top floor at the origin.
fn sister(shape: &mut Shape, accent: Swatch) {
    shape.lathe(&[[6.0, -300.0], [4.0, -10.0], [9.0, -3.0]], 8, HAZE);
    shape.lathe(&[[9.0, -3.0], [9.0, -1.0]], 8, accent);
    shape.lathe(&[[9.0, -1.0], [9.0, 0.0], [2.0, 0.0], [1.6, 7.0], [4.5, 8.0]], 8, SHELL);
    shape.lathe(&[[4.5, 8.0], [4.5, 9.0], [1.0, 9.0], [0.0, 24.0]], 8, HAZE);
}

pub fn surroundings(shape: &mut Shape) {
    let corner = (EDGE + 1.0) * std::f32::consts::SQRT_2;
    shape.lathe(&[[16.0, -300.0], [16.0, -20.0], [corner, -4.0]], 4, SHELL);
    shape.lathe(&[[corner, -4.0], [corner, -1.0]], 4, GRAPHITE);
    let sisters = [
        (20.0, 95.0, 4.0, PLUM),
        (115.0, 130.0, 22.0, TEAL),
        (200.0, 105.0, -4.0, SLATE),
        (290.0, 140.0, 14.0, OCHRE),
        (335.0, 190.0, 30.0, HAZE),
        (160.0, 200.0, 8.0, HAZE),
    ];
    for (degrees, distance, top, accent) in sisters {
        shape.at([0.0; 3], degrees, |way| {
            way.at([0.0, top, distance], 0.0, |site| sister(site, accent));
        });
    }
}
