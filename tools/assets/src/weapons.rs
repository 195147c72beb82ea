//! Weapon models. The origin is the grip, the barrel points along +Z, and a node named Muzzle marks
//! its end.

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;
use ringer_game::scripts::Projectile;

/// The height of every barrel above the grip.
const BORE: f32 = 0.085;

fn handle(shape: &mut Shape) {
    shape.limb([0.0, 0.05, 0.01], [0.0, -0.09, -0.025], [0.04, 0.055], BLACK).plate(
        [0.0, 0.0, 0.06],
        [0.012, 0.012, 0.08],
        STEEL,
    );
}

fn blaster(shape: &mut Shape) {
    shape.block([0.0, BORE, 0.08], [0.085, 0.095, 0.3], SHELL).block(
        [0.0, 0.045, 0.2],
        [0.06, 0.06, 0.22],
        GRAPHITE,
    );
    shape.block([0.0, BORE, -0.085], [0.065, 0.07, 0.05], GRAPHITE).block(
        [0.0, 0.138, 0.07],
        [0.04, 0.02, 0.22],
        BLUE,
    );
    shape.drum([0.0, BORE, 0.22], [0.0, BORE, 0.38], [0.024; 2], STEEL).drum(
        [0.0, BORE, 0.36],
        [0.0, BORE, 0.42],
        [0.038, 0.03],
        GRAPHITE,
    );
    for z in [0.25, 0.285, 0.32] {
        shape.drum([0.0, BORE, z], [0.0, BORE, z + 0.016], [0.036; 2], CYAN_GLOW);
    }
    shape.plate([0.0, 0.095, 0.07], [0.089, 0.014, 0.16], CYAN_GLOW).plate(
        [0.0, 0.156, 0.16],
        [0.008, 0.02, 0.015],
        BLACK,
    );
}

fn shotgun(shape: &mut Shape) {
    shape.block([0.0, BORE, 0.03], [0.115, 0.1, 0.24], GRAPHITE).block(
        [0.0, 0.132, 0.03],
        [0.09, 0.03, 0.2],
        AMBER,
    );
    shape.block([0.0, 0.05, 0.25], [0.12, 0.065, 0.18], SHELL).limb(
        [0.0, 0.08, -0.08],
        [0.0, 0.04, -0.22],
        [0.05, 0.09],
        SHELL,
    );
    for x in [-0.03, 0.03] {
        shape.drum([x, 0.1, 0.14], [x, 0.1, 0.46], [0.028; 2], STEEL).drum(
            [x, 0.1, 0.44],
            [x, 0.1, 0.5],
            [0.03, 0.036],
            BLACK,
        );
        shape.drum([x, 0.1, 0.16], [x, 0.1, 0.19], [0.033; 2], ORANGE_GLOW);
    }
    shape.plate([0.0, 0.085, 0.02], [0.119, 0.016, 0.12], ORANGE_GLOW);
}

fn sniper(shape: &mut Shape) {
    shape.block([0.0, 0.075, 0.12], [0.06, 0.08, 0.44], SHELL).limb(
        [0.0, 0.07, -0.09],
        [0.0, 0.04, -0.26],
        [0.04, 0.09],
        GRAPHITE,
    );
    shape.drum([0.0, BORE, 0.33], [0.0, BORE, 0.72], [0.016; 2], GRAPHITE).block(
        [0.0, BORE, 0.73],
        [0.055, 0.04, 0.08],
        BLACK,
    );
    shape.drum([0.0, 0.155, 0.02], [0.0, 0.155, 0.22], [0.024, 0.032], BLACK).plate(
        [0.0, 0.125, 0.11],
        [0.02, 0.03, 0.08],
        STEEL,
    );
    shape.drum([0.0, 0.155, 0.016], [0.0, 0.155, 0.02], [0.017; 2], VIOLET_GLOW);
    shape.plate([0.0, 0.08, 0.36], [0.064, 0.012, 0.44], VIOLET_GLOW);
}

fn launcher(shape: &mut Shape) {
    shape.block([0.0, 0.06, 0.13], [0.1, 0.07, 0.42], GRAPHITE).block(
        [0.0, 0.1, -0.02],
        [0.12, 0.09, 0.16],
        SHELL,
    );
    shape.drum([0.0, 0.098, 0.2], [0.0, 0.118, 0.2], [0.1; 2], GREEN_GLOW).drum(
        [0.0, 0.118, 0.2],
        [0.0, 0.14, 0.2],
        [0.075, 0.05],
        GREEN,
    );
    for x in [-0.115, 0.115] {
        shape.limb([x * 0.5, 0.1, 0.02], [x, 0.1, 0.16], [0.035, 0.06], SHELL).block(
            [x, 0.1, 0.3],
            [0.035, 0.06, 0.32],
            SHELL,
        );
        shape.plate([x, 0.1, 0.462], [0.018, 0.03, 0.01], GREEN_GLOW);
    }
}

pub fn write(output: &mut Output) -> Result<()> {
    let models = [
        ("blaster", blaster as fn(&mut Shape), 0.43),
        ("shotgun", shotgun, 0.51),
        ("sniper", sniper, 0.78),
        ("launcher", launcher, 0.46),
    ];
    for (name, model, length) in models {
        let mut stage = Stage::new(output)?;
        stage.part("Body", stage.root, [0.0; 3], |shape| {
            handle(shape);
            model(shape);
        })?;
        stage.pivot("Muzzle", stage.root, [0.0, BORE, length]);
        stage.save(output, &format!("prefabs/weapons/{name}.rgs"))?;
    }

    let mut stage = Stage::new(output)?;
    stage.add_script(stage.root, Projectile::default());
    stage.part("Disc", stage.root, [0.0; 3], |shape| {
        shape.drum([0.0, -0.03, 0.0], [0.0, 0.03, 0.0], [0.22; 2], GREEN_GLOW).drum(
            [0.0, -0.05, 0.0],
            [0.0, 0.05, 0.0],
            [0.12; 2],
            GRAPHITE,
        );
    })?;
    stage.save(output, "prefabs/weapons/disc.rgs")
}
