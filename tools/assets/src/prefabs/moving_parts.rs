//! Doors, lifts, buttons, triggers, teleporters and pools. All but the teleporter are a cube of one
//! metre, so that the scale of the root is their size.

use super::Recipe;
use crate::palette::*;
use crate::shape::{Point, Shape};
use crate::stage::Stage;
use fyrox::scene::mesh::RenderPath;
use fyrox::script::ScriptTrait;
use ringer_game::Result;
use ringer_game::scripts::*;

/// What a new button or trigger sends.
const SIGNAL: &str = "open";

pub const RECIPES: [Recipe; 6] = [
    ("door", door),
    ("lift", lift),
    ("button", button),
    ("trigger", trigger),
    ("teleporter", teleporter),
    ("pool", pool),
];

fn sized(stage: &mut Stage, script: impl ScriptTrait, size: Point) {
    stage.add_script(stage.root, script);
    stage.scene.graph[stage.root].local_transform_mut().set_scale(size.into());
}

/// A solid cube under a trim that is not. They are painted from the palette, since the panels of
/// blocks are drawn in world space and would stand still while the mover slid through them.
fn slab(stage: &mut Stage, swatch: Swatch, trim: impl FnOnce(&mut Shape)) -> Result<()> {
    stage
        .part("Solid", stage.root, [0.0; 3], |shape| _ = shape.plate([0.0; 3], [1.0; 3], swatch))?;
    let trim = stage.part("Trim", stage.root, [0.0; 3], trim)?;
    stage.add_script(trim, Decoration::default());
    Ok(())
}

fn door(stage: &mut Stage) -> Result<()> {
    sized(stage, Door::default(), [3.0, 3.0, 0.3]);
    slab(stage, GRAPHITE, |shape| {
        shape.around(2, |face| {
            for x in [-0.265, 0.265] {
                face.plate([x, 0.235, 0.5], [0.39, 0.45, 0.08], SHELL);
                face.plate([x, -0.18, 0.5], [0.39, 0.34, 0.08], SHELL);
            }
            face.plate([0.0, -0.43, 0.5], [0.92, 0.09, 0.06], BLACK);
            for stripe in 0..6 {
                let x = -0.4 + 0.16 * stripe as f32;
                let corners =
                    [[-0.055, -0.475], [0.015, -0.475], [0.055, -0.385], [-0.015, -0.385]];
                face.face(corners.map(|[dx, y]| glam::vec3(x + dx, y, 0.54)), AMBER);
            }
            face.at([0.0, 0.0, 0.52], 0.0, |lights| {
                for y in [-0.1, 0.0, 0.1] {
                    lights.stroke(&[[-0.045, y], [0.0, y + 0.045], [0.045, y]], 0.018, CYAN_GLOW);
                }
            });
        });
    })
}

fn lift(stage: &mut Stage) -> Result<()> {
    sized(stage, Lift::default(), [3.0, 0.3, 3.0]);
    slab(stage, GRAPHITE, |shape| {
        shape.plate([0.0, 0.5, 0.0], [0.78, 0.04, 0.78], STEEL);
        shape.lathe(&[[0.2, 0.54], [0.17, 0.54]], 16, CYAN_GLOW);
        shape.lathe(&[[0.06, 0.54], [0.0, 0.54]], 16, CYAN_GLOW);
        shape.around(4, |side| {
            side.plate([0.0, 0.0, 0.5], [0.7, 0.25, 0.006], CYAN_GLOW);
            for stripe in 0..5 {
                side.plate([-0.36 + 0.18 * stripe as f32, 0.5, 0.445], [0.09, 0.04, 0.08], AMBER);
            }
        });
    })
}

fn button(stage: &mut Stage) -> Result<()> {
    let mut button = Button::default();
    *button.sends = SIGNAL.to_owned();
    sized(stage, button, [0.6, 0.6, 0.3]);
    slab(stage, GRAPHITE, |shape| {
        shape.plate([0.0, 0.0, 0.5], [0.86, 0.86, 0.1], SHELL);
        shape.drum([0.0, 0.0, 0.5], [0.0, 0.0, 0.6], [0.36; 2], BLACK);
        shape.drum([0.0, 0.0, 0.5], [0.0, 0.0, 0.72], [0.3, 0.25], YELLOW_GLOW);
    })
}

/// It has no mesh, since players are not meant to see it.
fn trigger(stage: &mut Stage) -> Result<()> {
    let mut trigger = Trigger::default();
    *trigger.sends = SIGNAL.to_owned();
    sized(stage, trigger, [3.0, 2.0, 3.0]);
    Ok(())
}

/// It is open on every side, so that it can stand anywhere.
fn teleporter(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Teleporter::default());
    stage.part("Gate", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[1.05, -0.02], [0.95, 0.08], [0.76, 0.08]], 16, GRAPHITE);
        shape.lathe(&[[0.76, 0.08], [0.64, 0.08]], 16, VIOLET_GLOW);
        shape.lathe(&[[0.64, 0.08], [0.3, 0.06]], 16, BLACK);
        shape.lathe(&[[0.3, 0.06], [0.0, 0.06]], 16, WHITE_GLOW);
        shape.lathe(&[[0.8, 2.5], [1.0, 2.56], [1.0, 2.7], [0.7, 2.8], [0.0, 2.8]], 16, SHELL);
        shape.lathe(&[[0.64, 2.5], [0.8, 2.5]], 16, VIOLET_GLOW);
        shape.lathe(&[[0.0, 2.56], [0.64, 2.5]], 16, BLACK);
        shape.at([0.0; 3], 45.0, |shape| {
            shape.around(4, |post| {
                post.tapered([0.0, 0.22, 0.98], [0.26, 0.48, 0.26], 0.6, SHELL);
                post.block([0.0, 1.5, 0.97], [0.09, 2.2, 0.09], GRAPHITE);
                post.plate([0.0, 1.45, 0.97], [0.11, 1.2, 0.03], VIOLET_GLOW);
            });
        });
    })?;
    let exit = stage.pivot("Exit", stage.root, [0.0, 0.0, 6.0]);
    let marker = stage.part("Marker", exit, [0.0; 3], |shape| {
        shape.lathe(&[[0.8, -0.02], [0.76, 0.02], [0.68, 0.02]], 16, GRAPHITE);
        shape.lathe(&[[0.68, 0.02], [0.61, 0.02]], 16, VIOLET_GLOW);
        shape.lathe(&[[0.61, 0.02], [0.0, 0.02]], 16, GRAPHITE);
        for x in [-0.28, 0.28] {
            shape.limb([x, 0.02, -0.12], [x * -0.1, 0.02, 0.26], [0.05, 0.05], VIOLET_GLOW);
        }
    });
    marker.map(drop)
}

fn pool(stage: &mut Stage) -> Result<()> {
    sized(stage, Pool::default(), [6.0, 2.0, 6.0]);
    let cube = stage.library.load("data/meshes/cube.surface")?;
    let water = stage.mesh("Water", stage.root, [0.0; 3], cube, "pool")?;
    // The shader blends, so it has only a forward pass.
    stage.scene.graph[water].as_mesh_mut().set_render_path(RenderPath::Forward);
    Ok(())
}
