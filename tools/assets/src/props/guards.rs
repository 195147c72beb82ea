//! The guards. The game turns Body about the vertical, and pitches Head, which holds the Muzzle.
//!
//! They are dark with red lights, so that nobody takes one for a player.

use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;

/// A lens that looks along +Z.
fn eye(shape: &mut Shape, radius: f32) {
    shape.lathe(&[[radius * 1.5, -0.08], [radius * 1.4, 0.02], [radius, 0.0]], 10, BLACK);
    shape.lathe(&[[radius, 0.0], [radius * 0.6, 0.03], [0.0, 0.04]], 10, RED_GLOW);
}

pub fn drone(stage: &mut Stage) -> Result<()> {
    let body = stage.part("Body", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[0.1, 0.72], [0.2, 0.8], [0.16, 0.92], [0.3, 1.08], [0.0, 1.1]], 8, GRAPHITE);
        shape.lathe(&[[0.0, 0.5], [0.1, 0.72]], 8, RED_GLOW);
        shape.at([0.0; 3], 60.0, |shape| {
            shape.around(3, |shape| {
                shape.plate([0.0, 1.02, 0.24], [0.08, 0.06, 0.2], STEEL);
                shape.at([0.0, 1.0, 0.38], 0.0, |pod| {
                    pod.lathe(&[[0.11, -0.14], [0.17, -0.06], [0.17, 0.02]], 8, SHELL);
                    pod.lathe(&[[0.17, 0.02], [0.15, 0.1], [0.11, 0.1]], 8, BRICK);
                    pod.lathe(&[[0.11, 0.1], [0.0, 0.04]], 8, BLACK);
                    pod.lathe(&[[0.0, -0.3], [0.11, -0.14]], 8, RED_GLOW);
                });
            });
        });
    })?;
    let head = stage.part("Head", body, [0.0, 1.4, 0.0], |shape| {
        shape.lathe(&[[0.0, -0.32], [0.24, -0.27], [0.37, -0.08], [0.37, 0.03]], 12, GRAPHITE);
        shape.lathe(&[[0.37, 0.03], [0.37, 0.06]], 12, RED_GLOW);
        shape.lathe(&[[0.37, 0.06], [0.41, 0.07], [0.32, 0.23], [0.16, 0.31]], 12, BRICK);
        shape.lathe(&[[0.16, 0.31], [0.0, 0.33]], 12, SHELL);
        shape.lying([0.0, -0.02, 0.4], |shape| eye(shape, 0.11));
        shape.limb([0.0, 0.24, 0.1], [0.0, 0.35, -0.36], [0.04, 0.1], SHELL);
        for x in [-1.0, 1.0] {
            shape.block([0.38 * x, -0.08, 0.02], [0.12, 0.15, 0.36], SHELL);
            shape.drum([0.38 * x, -0.08, 0.2], [0.38 * x, -0.08, 0.39], [0.035; 2], BLACK);
        }
    })?;
    stage.pivot("Muzzle", head, [0.0, -0.02, 0.48]);
    Ok(())
}

pub fn turret(stage: &mut Stage) -> Result<()> {
    stage.part("Base", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[0.62, 0.0], [0.62, 0.14], [0.36, 0.5], [0.36, 0.58]], 8, GRAPHITE);
        shape.lathe(&[[0.36, 0.58], [0.36, 0.63]], 8, RED_GLOW);
        shape.around(4, |shape| {
            shape.limb([0.0, 0.5, 0.34], [0.0, 0.06, 0.6], [0.24, 0.14], SHELL);
        });
    })?;
    let body = stage.part("Body", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[0.36, 0.63], [0.48, 0.7], [0.48, 0.8], [0.0, 0.86]], 8, STEEL);
        for x in [-1.0, 1.0] {
            shape.tapered([0.42 * x, 1.08, 0.0], [0.16, 0.66, 0.52], 0.7, GRAPHITE);
            shape.drum([0.44 * x, 1.27, 0.0], [0.54 * x, 1.27, 0.0], [0.15, 0.11], AMBER);
        }
    })?;
    let head = stage.part("Head", body, [0.0, 1.27, 0.0], |shape| {
        shape.block([0.0, -0.03, -0.05], [0.64, 0.42, 0.8], GRAPHITE);
        shape.tapered([0.0, 0.23, -0.05], [0.72, 0.18, 0.9], 0.75, BRICK);
        shape.plate([0.0, 0.32, -0.05], [0.14, 0.02, 0.6], SHELL);
        shape.drum([-0.26, -0.05, -0.48], [0.26, -0.05, -0.48], [0.2; 2], SHELL);
        shape.lying([0.0, 0.04, 0.4], |shape| eye(shape, 0.08));
        for x in [-0.2, 0.2] {
            shape.block([x, -0.08, 0.44], [0.17, 0.19, 0.3], SHELL);
            shape.drum([x, -0.08, 0.55], [x, -0.08, 0.92], [0.045; 2], STEEL);
            shape.drum([x, -0.08, 0.66], [x, -0.08, 0.69], [0.06; 2], RED_GLOW);
            shape.drum([x, -0.08, 0.84], [x, -0.08, 0.98], [0.07, 0.06], BLACK);
        }
    })?;
    stage.pivot("Muzzle", head, [0.0, -0.08, 1.0]);
    Ok(())
}
