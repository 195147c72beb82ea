//! What the modes are played for.

use super::{offering, plinth};
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use glam::vec3;
use ringer_game::Result;

/// A crystal in a cage.
pub fn core(stage: &mut Stage) -> Result<()> {
    let core = |shape: &mut Shape| {
        shape.lathe(&[[0.0, -0.36], [0.21, -0.1], [0.21, 0.1], [0.0, 0.36]], 6, YELLOW_GLOW);
        shape.lathe(&[[0.0, -0.5], [0.13, -0.48], [0.2, -0.36], [0.0, -0.36]], 6, GRAPHITE);
        shape.lathe(&[[0.0, 0.36], [0.2, 0.36], [0.13, 0.48], [0.0, 0.5]], 6, GRAPHITE);
        shape.around(3, |shape| {
            for y in [-1.0, 1.0] {
                shape.limb([0.0, 0.4 * y, 0.15], [0.0, 0.1 * y, 0.34], [0.09, 0.05], SHELL);
            }
            shape.block([0.0, 0.0, 0.34], [0.12, 0.26, 0.08], AMBER);
        });
    };
    offering(stage, |shape| plinth(shape, 0.95, YELLOW_GLOW), 1.1, core)
}

/// A ring to stand in, with arrows that point down into it.
pub fn beacon(stage: &mut Stage) -> Result<()> {
    let ring = |shape: &mut Shape| {
        shape.lathe(&[[2.1, -0.02], [2.0, 0.06], [1.85, 0.06]], 16, GRAPHITE);
        shape.lathe(&[[1.85, 0.06], [1.7, 0.06]], 16, YELLOW_GLOW);
        shape.lathe(&[[1.7, 0.06], [1.6, 0.03], [0.0, 0.03]], 16, GRAPHITE);
        shape.around(4, |shape| {
            shape.tapered([0.0, 0.08, 1.9], [0.6, 0.2, 0.5], 0.7, SHELL);
        });
    };
    let arrows = |shape: &mut Shape| {
        for (y, radius) in [(0.0, 0.35), (0.7, 0.5), (1.55, 0.65)] {
            shape.lathe(&[[0.0, y], [radius, y + radius], [0.0, y + radius * 0.7]], 4, YELLOW_GLOW);
        }
        shape.lathe(&[[0.05, 2.4], [0.02, 14.0]], 4, YELLOW_GLOW);
    };
    offering(stage, ring, 2.2, arrows)
}

/// The teams' emblems have different numbers of `corners`, so that colour is not all that tells
/// them apart. The flag's origin is the foot of its pole.
pub fn flag(stage: &mut Stage, paint: Swatch, glow: Swatch, corners: u8) -> Result<()> {
    let banner = |shape: &mut Shape| {
        shape.drum([0.0; 3], [0.0, 2.5, 0.0], [0.035; 2], GRAPHITE);
        shape.lathe(&[[0.0, 2.45], [0.1, 2.6], [0.0, 2.85]], corners, glow);
        shape.drum([0.0, 0.5, 0.0], [0.0, 0.9, 0.0], [0.05; 2], glow);
        // Folds along the cloth: the distance from the pole, the sway, and the half height.
        let folds = [[0.03, 0.0, 0.42], [0.72, 0.0, 0.4], [0.95, 0.1, 0.36], [1.25, -0.04, 0.3]];
        for (index, pair) in folds.windows(2).enumerate() {
            let [[a, d], [b, c]] = [pair[0], pair[1]]
                .map(|[back, x, half]| [vec3(x, 2.0 - half, -back), vec3(x, 2.0 + half, -back)]);
            let colour = if index == 1 { paint } else { glow };
            shape.face([a, b, c, d], colour).face([d, c, b, a], colour);
        }
        for degrees in [90.0, -90.0] {
            shape.at([0.0, 2.0, -0.38], degrees, |side| {
                side.lying([0.0, 0.0, 0.008], |emblem| {
                    emblem.lathe(&[[0.28, 0.0], [0.14, 0.0]], corners, WHITE_GLOW);
                });
            });
        }
    };
    offering(stage, |shape| plinth(shape, 1.3, glow), 0.1, banner)
}
