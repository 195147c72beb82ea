//! What players pick up, bounce on and burn in.

use super::{offering, plinth};
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use fyrox::scene::mesh::RenderPath;
use ringer_game::Result;

pub fn health_pack(stage: &mut Stage) -> Result<()> {
    let case = |shape: &mut Shape| {
        shape.block([0.0; 3], [0.56, 0.46, 0.2], SHELL);
        shape.block([0.0; 3], [0.38, 0.38, 0.23], BLACK);
        shape.plate([0.0; 3], [0.29, 0.095, 0.25], GREEN_GLOW);
        shape.plate([0.0; 3], [0.095, 0.29, 0.25], GREEN_GLOW);
        for x in [-1.0, 1.0] {
            shape.block([0.28 * x, 0.0, 0.0], [0.1, 0.36, 0.24], GREEN);
            shape.plate([0.33 * x, 0.0, 0.0], [0.02, 0.22, 0.07], GREEN_GLOW);
            shape.plate([0.11 * x, 0.26, 0.0], [0.035, 0.08, 0.05], GRAPHITE);
        }
        shape.block([0.0, 0.305, 0.0], [0.28, 0.045, 0.065], GRAPHITE);
    };
    offering(stage, |shape| plinth(shape, 0.65, GREEN_GLOW), 0.8, case)
}

pub fn jetpack(stage: &mut Stage) -> Result<()> {
    let pack = |shape: &mut Shape| {
        shape.tapered([0.0, 0.05, 0.0], [0.2, 0.46, 0.2], 1.25, GRAPHITE);
        shape.plate([0.0, 0.1, 0.0], [0.06, 0.24, 0.25], CYAN_GLOW);
        for x in [-1.0, 1.0] {
            shape.at([0.22 * x, 0.0, 0.0], 0.0, |tank| {
                tank.lathe(&[[0.06, -0.2], [0.125, -0.14], [0.125, 0.17]], 10, SHELL);
                tank.lathe(&[[0.125, 0.17], [0.125, 0.25], [0.08, 0.35], [0.0, 0.38]], 10, AMBER);
                tank.lathe(&[[0.11, -0.33], [0.06, -0.2]], 10, BLACK);
                tank.lathe(&[[0.0, -0.55], [0.08, -0.37], [0.11, -0.33]], 10, CYAN_GLOW);
            });
            shape.limb([0.31 * x, 0.08, 0.0], [0.47 * x, -0.2, 0.0], [0.13, 0.03], AMBER);
        }
        shape.block([0.0, -0.02, 0.0], [0.6, 0.06, 0.27], STEEL);
    };
    offering(stage, |shape| plinth(shape, 0.75, CYAN_GLOW), 1.0, pack)
}

/// A cuirass that fits a robot's chest, since whoever takes it is seen to wear it.
pub fn armour(stage: &mut Stage) -> Result<()> {
    let cuirass = |shape: &mut Shape| {
        shape.around(2, |side| {
            side.tapered([0.0, 0.03, 0.19], [0.4, 0.34, 0.11], 1.25, AMBER);
            side.tapered([0.0, -0.21, 0.16], [0.26, 0.13, 0.08], 1.35, GRAPHITE);
            for x in [-1.0, 1.0] {
                side.limb([0.0, -0.05, 0.255], [0.15 * x, 0.11, 0.262], [0.05, 0.03], WHITE_GLOW);
            }
        });
        for x in [-1.0, 1.0] {
            shape.block([0.19 * x, 0.21, 0.0], [0.09, 0.05, 0.42], GRAPHITE);
            shape.block([0.22 * x, -0.1, 0.0], [0.05, 0.09, 0.34], GRAPHITE);
            shape.tapered([0.37 * x, 0.19, 0.0], [0.27, 0.17, 0.34], 0.7, AMBER);
            shape.plate([0.38 * x, 0.09, 0.0], [0.27, 0.035, 0.34], YELLOW_GLOW);
        }
    };
    offering(stage, |shape| plinth(shape, 0.85, YELLOW_GLOW), 1.0, cuirass)
}

/// A crystal in a cage, taller than any other pickup.
pub fn power(stage: &mut Stage) -> Result<()> {
    let crystal = |shape: &mut Shape| {
        shape.lathe(&[[0.0, -0.55], [0.27, 0.0], [0.0, 0.55]], 6, VIOLET_GLOW);
        shape.lathe(&[[0.42, -0.04], [0.48, 0.0], [0.42, 0.04], [0.42, -0.04]], 12, WHITE_GLOW);
        shape.around(3, |shape| {
            for y in [-1.0, 1.0] {
                shape.limb([0.0, 0.0, 0.47], [0.0, 0.64 * y, 0.1], [0.07, 0.06], GRAPHITE);
            }
            shape.block([0.0, 0.0, 0.48], [0.15, 0.2, 0.12], PLUM);
        });
    };
    offering(stage, |shape| plinth(shape, 0.95, VIOLET_GLOW), 1.15, crystal)
}

/// Rings that hang over it show from afar, and from any side, that it throws upwards.
pub fn jump_pad(stage: &mut Stage) -> Result<()> {
    let pad = stage.part("Base", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[1.12, -0.02], [1.0, 0.1], [0.86, 0.1], [0.82, 0.05]], 16, GRAPHITE);
        for (outer, y) in [(0.82, 0.05), (0.54, 0.07)] {
            shape.lathe(&[[outer, y], [outer - 0.13, y]], 16, CYAN_GLOW);
            shape.lathe(&[[outer - 0.13, y], [outer - 0.28, y + 0.02]], 16, BLACK);
        }
        shape.lathe(&[[0.26, 0.09], [0.0, 0.13]], 16, WHITE_GLOW);
        shape.around(4, |shape| {
            shape.tapered([0.0, 0.08, 1.0], [0.46, 0.2, 0.34], 0.7, SHELL);
        });
        for (radius, y) in [(0.72, 0.42), (0.56, 0.8), (0.38, 1.15)] {
            let band = [[radius, y], [radius - 0.03, y + radius * 0.09], [radius, y]];
            shape.lathe(&band, 16, CYAN_GLOW);
        }
    });
    pad.map(drop)
}

pub fn hazard(stage: &mut Stage) -> Result<()> {
    let cube = stage.library.load("data/meshes/cube.surface")?;
    let volume = stage.mesh("Volume", stage.root, [0.0; 3], cube, "hazard")?;
    // The shader blends, so it has only a forward pass.
    stage.scene.graph[volume].as_mesh_mut().set_render_path(RenderPath::Forward);
    Ok(())
}
