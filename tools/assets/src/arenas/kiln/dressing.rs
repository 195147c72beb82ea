//! Kiln's numbers, lights and landmarks.

use super::{EDGE, UPPER, WALL};
use crate::arenas::{SIDES, skyline};
use crate::palette::*;
use crate::shape::Shape;

pub const LANDMARKS: [fn(&mut Shape); 4] = [flues, wheel, crane, silos];
const BEYOND: f32 = EDGE + 6.0;

pub fn markings(shape: &mut Shape, number: usize, accent: Swatch) {
    if number % 2 == 1 {
        shape.on_wall([0.0, 6.1, EDGE], 180.0, |wall| wall.number(number, 2.8, GRAPHITE));
        shape.on_wall([0.0, 2.1, EDGE], 180.0, |wall| wall.louvre([5.0, 1.4], ORANGE_GLOW));
        for x in [-20.0, -8.5, 0.0, 8.5, 20.0] {
            shape.plate([x, UPPER - 0.51, 20.5], [3.0, 0.04, 0.3], WHITE_GLOW);
        }
        for x in SIDES {
            shape.on_wall([8.5 * x, 2.0, 17.125], 180.0, |wall| wall.number(number, 1.6, accent));
            shape.on_wall([21.0 * x, 6.0, EDGE], 180.0, |wall| wall.fan(1.2, accent));
        }
        shape.on_floor([0.0, UPPER, 12.0], 0.0, |floor| floor.chevrons(3, 1.6, accent));
    } else {
        shape.on_wall([0.0, 2.6, 14.0], 180.0, |wall| wall.number(number, 2.6, GRAPHITE));
        shape.on_wall([0.0, 2.6, 15.0], 0.0, |wall| wall.louvre([4.5, 2.0], STEEL));
        shape.on_wall([0.0, 4.6, EDGE], 180.0, |wall| wall.number(number, 4.0, accent));
        for x in SIDES {
            shape.on_wall([12.0 * x, 6.4, EDGE], 180.0, |wall| wall.windows(6, [8.0, 1.6], HAZE));
        }
        shape.on_floor([0.0, 0.0, 18.0], 0.0, |floor| floor.brackets([3.6; 2], accent));
    }
    for x in [-18.0, -6.0, 6.0, 18.0] {
        shape.on_wall([x, 0.0, EDGE], 180.0, |wall| wall.pilaster(WALL));
    }
    shape.on_floor([0.0, 0.0, 10.5], 0.0, |floor| floor.chevrons(3, 1.6, accent));
    shape.on_floor([0.0, 0.0, 7.25], 0.0, |floor| floor.patch([0.0; 2], [14.75, 0.25], SHELL));
}

fn flues(shape: &mut Shape) {
    for (x, height) in [(-12.0, 19.0), (-7.0, 23.0), (10.0, 17.0)] {
        shape.at([x, 0.0, BEYOND], 0.0, |site| skyline::flue(site, height, TERRACOTTA));
    }
}

fn wheel(shape: &mut Shape) {
    let rim = |step: u8| {
        let (sin, cos) = (f32::from(step) * std::f32::consts::TAU / 12.0).sin_cos();
        [8.0 * sin, 13.0 + 8.0 * cos, BEYOND]
    };
    for step in 0..12 {
        shape.limb(rim(step), rim(step + 1), [1.2, 1.6], TEAL).drum(
            [0.0, 13.0, BEYOND],
            rim(step),
            [0.2; 2],
            SHELL,
        );
    }
    shape.drum([0.0, 13.0, BEYOND - 1.0], [0.0, 13.0, BEYOND + 1.0], [1.6; 2], GRAPHITE).block(
        [0.0, 6.5, BEYOND + 1.5],
        [2.0, 13.0, 1.0],
        GRAPHITE,
    );
}

fn crane(shape: &mut Shape) {
    shape.block([-11.0, 10.0, BEYOND], [1.8, 20.0, 1.8], OCHRE).block(
        [-1.0, 18.0, BEYOND],
        [30.0, 1.1, 1.3],
        OCHRE,
    );
    shape.block([-14.5, 16.6, BEYOND], [3.0, 2.4, 2.2], GRAPHITE).block(
        [8.0, 12.6, BEYOND],
        [4.5, 2.2, 2.2],
        SHELL,
    );
    shape.drum([-11.0, 21.5, BEYOND], [12.0, 18.4, BEYOND], [0.1; 2], GRAPHITE).drum(
        [8.0, 17.5, BEYOND],
        [8.0, 13.5, BEYOND],
        [0.08; 2],
        GRAPHITE,
    );
    shape.tapered([-11.0, 20.8, BEYOND], [1.2, 1.8, 1.2], 0.3, GRAPHITE);
}

fn silos(shape: &mut Shape) {
    for x in [-9.0, 0.0, 9.0] {
        shape.at([x, 0.0, BEYOND], 0.0, |site| skyline::silo(site, 3.8, 15.0, SLATE));
    }
}

pub fn chimney(shape: &mut Shape) {
    for size in [[5.04, 1.5, 3.0], [3.0, 1.5, 5.04]] {
        shape.plate([0.0, 1.6, 0.0], size, BLACK);
    }
    for bar in [-1.1, -0.55, 0.0, 0.55, 1.1] {
        shape.plate([bar, 1.6, 0.0], [0.28, 1.1, 5.08], ORANGE_GLOW).plate(
            [0.0, 1.6, bar],
            [5.08, 1.1, 0.28],
            ORANGE_GLOW,
        );
    }
    shape.plate([0.0, UPPER + 0.25, 0.0], [4.04, 0.5, 4.04], GRAPHITE).plate(
        [0.0, 9.0, 0.0],
        [4.04, 1.0, 4.04],
        TERRACOTTA,
    );
    shape.tapered([0.0, 13.4, 0.0], [4.2, 0.8, 4.2], 1.15, GRAPHITE).plate(
        [0.0, 14.2, 0.0],
        [4.1, 0.8, 4.1],
        ORANGE_GLOW,
    );
    shape.tapered([0.0, 15.5, 0.0], [5.2, 1.8, 5.2], 0.8, GRAPHITE);
}
