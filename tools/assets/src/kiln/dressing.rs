//! Kiln's numbers, lights and landmarks. None of it is solid, so all of it is flat or out of reach.

use super::{EDGE, UPPER, WALL};
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use ringer_game::Result;
use ringer_game::scripts::Decoration;

fn decorate(
    stage: &mut Stage,
    group: Handle<Node>,
    name: &str,
    model: impl FnOnce(&mut Shape),
) -> Result<()> {
    let node = stage.part(name, group, [0.0; 3], model)?;
    stage.add_script(node, Decoration::default());
    Ok(())
}

/// A stencilled digit on a surface at `z` that faces -Z, from strokes that do not touch.
fn digit(shape: &mut Shape, number: usize, [x, y, z]: [f32; 3], height: f32, swatch: Swatch) {
    // Top, upper left, upper right, middle, lower left, lower right, bottom.
    let strokes =
        [(0.0, 2.0), (1.0, 1.0), (-1.0, 1.0), (0.0, 0.0), (1.0, -1.0), (-1.0, -1.0), (0.0, -2.0)];
    let lit = ["1110111", "0010010", "1011101", "1011011", "0111010"][number];
    let (unit, weight) = (height * 0.215, height * 0.14);
    for ((across, up), _) in strokes.into_iter().zip(lit.chars()).filter(|(_, lit)| *lit == '1') {
        let size = if across == 0.0 {
            [unit * 2.0 - weight * 1.3, weight, 0.02]
        } else {
            [weight, unit * 2.0 + weight * 0.4, 0.02]
        };
        let spread = if across == 0.0 { unit } else { unit + weight * 0.3 };
        shape.plate([x + across * unit, y + up * spread, z], size, swatch);
    }
}

fn zone_number(shape: &mut Shape, number: usize, [x, y, z]: [f32; 3], height: f32, swatch: Swatch) {
    digit(shape, 0, [x + height * 0.36, y, z], height, swatch);
    digit(shape, number, [x - height * 0.36, y, z], height, swatch);
}

pub(super) fn zone(stage: &mut Stage, group: Handle<Node>, number: usize) -> Result<()> {
    let accent = [TERRACOTTA, TEAL, OCHRE, SLATE][number - 1];
    decorate(stage, group, "Markings", |shape| {
        if number % 2 == 1 {
            zone_number(shape, number, [0.0, 6.1, EDGE], 2.8, GRAPHITE);
            for x in [-20.0, -8.5, 0.0, 8.5, 20.0] {
                shape.plate([x, UPPER - 0.51, 20.5], [3.0, 0.04, 0.3], WHITE_GLOW);
            }
            for x in [-8.5, 8.5] {
                zone_number(shape, number, [x, 2.0, 17.125], 1.6, accent);
            }
        } else {
            zone_number(shape, number, [0.0, 2.6, 14.0], 2.6, GRAPHITE);
            zone_number(shape, number, [0.0, 5.0, EDGE], 4.0, accent);
        }
        for x in [-18.0, -6.0, 6.0, 18.0] {
            shape.plate([x, WALL / 2.0, EDGE], [0.5, WALL, 0.06], GRAPHITE).plate(
                [x, 6.6, EDGE],
                [0.12, 1.6, 0.1],
                WHITE_GLOW,
            );
        }
        for z in [8.0, 9.5, 11.0, 12.5] {
            shape.plate([0.0, 0.0, z], [0.35, 0.012, 0.9], accent);
        }
    })?;
    decorate(stage, group, "Landmark", |shape| [flues, wheel, crane, silos][number - 1](shape))
}

const BEYOND: f32 = EDGE + 6.0;

fn flues(shape: &mut Shape) {
    for (x, top) in [(-12.0, 19.0), (-7.0, 23.0), (10.0, 17.0)] {
        shape.drum([x, 0.0, BEYOND], [x, top, BEYOND], [2.2, 1.4], SHELL).drum(
            [x, top - 3.0, BEYOND],
            [x, top - 1.5, BEYOND],
            [1.65, 1.58],
            TERRACOTTA,
        );
        shape.drum([x, top, BEYOND], [x, top + 0.5, BEYOND], [1.6; 2], GRAPHITE);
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
        shape.drum([x, 0.0, BEYOND], [x, 15.0, BEYOND], [3.8; 2], SHELL).drum(
            [x, 15.0, BEYOND],
            [x, 17.5, BEYOND],
            [4.0, 0.8],
            SLATE,
        );
        shape.drum([x, 12.0, BEYOND], [x, 12.5, BEYOND], [3.9; 2], GRAPHITE);
    }
}

pub(super) fn chimney(stage: &mut Stage, group: Handle<Node>) -> Result<()> {
    decorate(stage, group, "Fire and crown", |shape| {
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
            [3.2, 0.8, 3.2],
            ORANGE_GLOW,
        );
        shape.tapered([0.0, 15.3, 0.0], [4.4, 1.4, 4.4], 0.7, GRAPHITE);
    })
}
