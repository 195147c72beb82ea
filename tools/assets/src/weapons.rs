//! Weapon models. The origin is the grip and the barrel points along +Z. A node named Muzzle marks
//! its end, and one named Foregrip the place of the left hand. A pair has the parts Right and Left,
//! and a second muzzle, MuzzleL.

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;
use ringer_game::scripts::Projectile;

/// The height of every barrel above the grip.
const BORE: f32 = 0.085;
/// Between the two guns of a pair.
const PAIR_SPAN: f32 = 0.42;

/// A round piece on the line of the barrel.
fn barrel(shape: &mut Shape, [from, to]: [f32; 2], radii: [f32; 2], swatch: Swatch) {
    shape.drum([0.0, BORE, from], [0.0, BORE, to], radii, swatch);
}

/// A row of thin plates that show on both sides: vents, cells or the teeth of a rail.
fn ribs(shape: &mut Shape, [y, z]: [f32; 2], size: [f32; 3], count: u8, swatch: Swatch) {
    for index in 0..count {
        shape.plate([0.0, y, z + f32::from(index) * size[2] * 1.8], size, swatch);
    }
}

/// Two posts with a light on each, which the player looks between.
fn rear_sight(shape: &mut Shape, [y, z]: [f32; 2], glow: Swatch) {
    for x in [-0.014, 0.014] {
        shape.plate([x, y, z], [0.01, 0.022, 0.016], BLACK);
        shape.plate([x, y + 0.004, z - 0.008], [0.005, 0.005, 0.002], glow);
    }
}

fn handle(shape: &mut Shape) {
    shape.along_y(0.0, &[[-0.09, -0.055, 0.0, 0.04], [0.05, -0.02, 0.035, 0.038]], BLACK);
    shape.plate([0.0, -0.005, 0.055], [0.012, 0.008, 0.07], STEEL);
    shape.plate([0.0, 0.015, 0.088], [0.012, 0.048, 0.008], STEEL);
}

#[rustfmt::skip]
fn blaster(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.09, 0.055, 0.105, 0.05], [-0.04, 0.035, 0.12, 0.07], [0.24, 0.035, 0.115, 0.066]], GRAPHITE);
    shape.along_z(0.0, &[[-0.05, 0.095, 0.125, 0.06], [0.0, 0.078, 0.14, 0.088], [0.13, 0.078, 0.14, 0.088], [0.21, 0.1, 0.128, 0.066]], BLUE);
    shape.along_z(0.0, &[[0.0, 0.13, 0.146, 0.03], [0.14, 0.13, 0.146, 0.03], [0.2, 0.12, 0.134, 0.024]], SHELL);
    shape.along_z(0.0, &[[0.11, 0.02, 0.06, 0.074], [0.28, 0.015, 0.055, 0.074], [0.36, 0.03, 0.048, 0.04]], SHELL);
    ribs(shape, [0.108, 0.02], [0.091, 0.016, 0.014], 4, CYAN_GLOW);
    ribs(shape, [0.056, -0.02], [0.073, 0.018, 0.006], 8, BLACK);
    barrel(shape, [-0.104, -0.09], [0.013, 0.018], CYAN_GLOW);
    barrel(shape, [0.22, 0.38], [0.02; 2], BLACK);
    for z in [0.255, 0.29, 0.325] {
        barrel(shape, [z, z + 0.012], [0.034; 2], CYAN_GLOW);
        barrel(shape, [z + 0.012, z + 0.02], [0.038; 2], STEEL);
    }
    barrel(shape, [0.36, 0.42], [0.036, 0.027], GRAPHITE);
    barrel(shape, [0.42, 0.423], [0.016; 2], CYAN_GLOW);
    rear_sight(shape, [0.152, 0.01], CYAN_GLOW);
}

#[rustfmt::skip]
fn shotgun(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.08, 0.045, 0.11, 0.07], [-0.02, 0.03, 0.135, 0.112], [0.16, 0.03, 0.135, 0.12]], GRAPHITE);
    shape.along_z(0.0, &[[-0.03, 0.115, 0.14, 0.07], [0.02, 0.1, 0.152, 0.128], [0.13, 0.1, 0.152, 0.128], [0.19, 0.125, 0.146, 0.07]], AMBER);
    shape.along_z(0.0, &[[-0.22, -0.03, 0.075, 0.045], [-0.16, 0.02, 0.085, 0.04], [-0.08, 0.05, 0.1, 0.05]], BLACK);
    shape.along_z(0.0, &[[0.19, 0.02, 0.085, 0.125], [0.33, 0.02, 0.085, 0.125], [0.37, 0.04, 0.08, 0.1]], AMBER);
    ribs(shape, [0.052, 0.205], [0.13, 0.044, 0.012], 6, BLACK);
    ribs(shape, [0.152, 0.035], [0.07, 0.004, 0.01], 5, BLACK);
    for x in [-0.031, 0.031] {
        shape.drum([x, 0.104, 0.14], [x, 0.104, 0.46], [0.028; 2], STEEL);
        shape.drum([x, 0.104, 0.2], [x, 0.104, 0.215], [0.032; 2], ORANGE_GLOW);
        shape.drum([x * 2.0, 0.066, 0.0], [x * 2.0, 0.066, 0.1], [0.014; 2], ORANGE_GLOW);
        shape.drum([x * 2.0, 0.066, -0.012], [x * 2.0, 0.066, 0.012], [0.018; 2], STEEL);
        shape.drum([x, 0.104, 0.5], [x, 0.104, 0.512], [0.02; 2], BLACK);
    }
    shape.along_z(0.0, &[[0.43, 0.066, 0.142, 0.132], [0.5, 0.062, 0.146, 0.14]], GRAPHITE);
    shape.plate([0.0, 0.135, 0.31], [0.014, 0.012, 0.26], BLACK);
    shape.plate([0.0, 0.154, 0.47], [0.008, 0.016, 0.014], ORANGE_GLOW);
}

#[rustfmt::skip]
fn sniper(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.09, 0.045, 0.105, 0.046], [0.0, 0.03, 0.118, 0.06], [0.36, 0.045, 0.11, 0.05]], BLACK);
    shape.along_z(0.0, &[[0.02, 0.06, 0.1, 0.066], [0.08, 0.025, 0.122, 0.074], [0.27, 0.025, 0.122, 0.07], [0.36, 0.03, 0.06, 0.058]], SHELL);
    shape.along_z(0.0, &[[-0.27, -0.03, 0.09, 0.036], [-0.2, 0.02, 0.095, 0.04], [-0.09, 0.055, 0.095, 0.036]], SLATE);
    for (low, high) in [(0.102, 0.118), (0.052, 0.068)] {
        shape.along_z(0.0, &[[0.3, low, high, 0.044], [0.68, low, high, 0.036], [0.77, low + 0.004, high - 0.004, 0.014]], GRAPHITE);
    }
    barrel(shape, [0.34, 0.72], [0.011; 2], VIOLET_GLOW);
    for z in [0.43, 0.53, 0.63] {
        shape.block([0.0, BORE, z], [0.052, 0.078, 0.022], SLATE);
    }
    ribs(shape, [0.08, 0.11], [0.076, 0.012, 0.022], 4, VIOLET_GLOW);
    let scope = |z| [0.0, 0.162, z];
    shape.drum(scope(0.0), scope(0.04), [0.028, 0.02], GRAPHITE).drum(scope(0.04), scope(0.17), [0.02; 2], BLACK);
    shape.drum(scope(0.17), scope(0.25), [0.02, 0.034], GRAPHITE).drum(scope(-0.002), scope(0.252), [0.018; 2], VIOLET_GLOW);
    shape.drum([-0.034, 0.162, 0.1], [0.034, 0.162, 0.1], [0.012; 2], STEEL);
    ribs(shape, [0.132, 0.07], [0.018, 0.03, 0.035], 2, STEEL);
}

#[rustfmt::skip]
fn launcher(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.09, 0.045, 0.1, 0.06], [0.0, 0.025, 0.09, 0.1], [0.34, 0.03, 0.085, 0.09]], BLACK);
    shape.along_z(0.0, &[[-0.08, 0.08, 0.12, 0.07], [-0.02, 0.065, 0.15, 0.125], [0.06, 0.065, 0.15, 0.135], [0.11, 0.125, 0.145, 0.07]], GREEN);
    shape.along_z(0.0, &[[-0.02, 0.14, 0.158, 0.04], [0.2, 0.135, 0.152, 0.03]], SHELL);
    shape.drum([0.0, 0.096, 0.2], [0.0, 0.114, 0.2], [0.1; 2], GREEN_GLOW);
    shape.drum([0.0, 0.114, 0.2], [0.0, 0.136, 0.2], [0.078, 0.05], GRAPHITE);
    ribs(shape, [0.108, -0.005], [0.137, 0.026, 0.008], 4, BLACK);
    barrel(shape, [-0.104, -0.09], [0.012, 0.018], GREEN_GLOW);
    for x in [-0.12, 0.12] {
        shape.limb([x * 0.45, 0.095, 0.04], [x, 0.1, 0.15], [0.03, 0.045], GRAPHITE);
        shape.along_z(x, &[[0.12, 0.08, 0.12, 0.03], [0.18, 0.065, 0.135, 0.042], [0.34, 0.065, 0.135, 0.042]], GREEN);
        shape.along_z(x, &[[0.34, 0.07, 0.13, 0.036], [0.47, 0.09, 0.11, 0.018]], SHELL);
        shape.plate([x, 0.1, 0.27], [0.045, 0.01, 0.12], GREEN_GLOW);
    }
}

#[rustfmt::skip]
fn rifle(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.09, 0.04, 0.115, 0.052], [0.0, 0.03, 0.122, 0.062], [0.2, 0.03, 0.122, 0.062]], GRAPHITE);
    shape.along_z(0.0, &[[-0.24, -0.02, 0.1, 0.042], [-0.18, 0.03, 0.105, 0.046], [-0.09, 0.05, 0.108, 0.044]], TEAL);
    shape.along_z(0.0, &[[0.12, 0.075, 0.126, 0.068], [0.18, 0.03, 0.128, 0.076], [0.38, 0.04, 0.124, 0.068], [0.44, 0.07, 0.112, 0.05]], TEAL);
    shape.along_y(0.0, &[[-0.09, 0.125, 0.18, 0.034], [-0.03, 0.105, 0.165, 0.036], [0.04, 0.1, 0.16, 0.036]], BLACK);
    ribs(shape, [0.128, -0.05], [0.026, 0.012, 0.011], 20, BLACK);
    ribs(shape, [0.1, 0.21], [0.078, 0.012, 0.026], 4, BLACK);
    ribs(shape, [0.088, 0.01], [0.065, 0.024, 0.016], 3, WHITE_GLOW);
    shape.plate([0.0, 0.062, 0.27], [0.078, 0.008, 0.16], AMBER);
    barrel(shape, [0.42, 0.54], [0.014; 2], STEEL);
    shape.along_z(0.0, &[[0.52, 0.065, 0.105, 0.04], [0.58, 0.068, 0.102, 0.034]], BLACK);
    // An open frame with a dot in it.
    for x in [-0.024, 0.024] {
        shape.plate([x, 0.158, 0.04], [0.006, 0.05, 0.026], BLACK);
    }
    shape.plate([0.0, 0.184, 0.04], [0.054, 0.006, 0.026], AMBER).plate([0.0, 0.137, 0.04], [0.054, 0.008, 0.05], BLACK);
    shape.plate([0.0, 0.146, 0.04], [0.006, 0.008, 0.004], ORANGE_GLOW);
}

#[rustfmt::skip]
fn pistol(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.05, 0.04, 0.085, 0.044], [0.12, 0.035, 0.085, 0.048], [0.22, 0.02, 0.085, 0.044]], BLACK);
    shape.along_z(0.0, &[[-0.06, 0.075, 0.11, 0.046], [-0.03, 0.068, 0.124, 0.058], [0.16, 0.068, 0.124, 0.058], [0.2, 0.085, 0.118, 0.05]], RED);
    shape.along_z(0.0, &[[0.19, 0.045, 0.116, 0.052], [0.26, 0.06, 0.112, 0.046]], STEEL);
    shape.along_z(0.0, &[[0.02, 0.118, 0.13, 0.02], [0.22, 0.112, 0.128, 0.016]], SHELL);
    ribs(shape, [0.096, -0.02], [0.061, 0.028, 0.005], 5, BLACK);
    shape.plate([0.0, 0.096, 0.1], [0.061, 0.008, 0.1], WHITE_GLOW);
    barrel(shape, [0.26, 0.28], [0.015; 2], BLACK);
    rear_sight(shape, [0.13, -0.025], WHITE_GLOW);
}

#[rustfmt::skip]
fn flamer(shape: &mut Shape) {
    shape.along_z(0.0, &[[-0.09, 0.05, 0.11, 0.056], [-0.03, 0.035, 0.125, 0.08], [0.2, 0.035, 0.125, 0.08]], GRAPHITE);
    shape.along_z(0.0, &[[-0.03, 0.11, 0.135, 0.05], [0.02, 0.1, 0.145, 0.09], [0.16, 0.1, 0.145, 0.09]], TERRACOTTA);
    for x in [-0.068, 0.068] {
        let tank = |z| [x, 0.06, z];
        shape.drum(tank(0.0), tank(0.025), [0.02, 0.038], STEEL).drum(tank(0.025), tank(0.17), [0.038; 2], RED);
        shape.drum(tank(0.075), tank(0.11), [0.0395; 2], SHELL).drum(tank(0.17), tank(0.19), [0.038, 0.016], STEEL);
        shape.drum(tank(0.19), [x * 0.5, 0.06, 0.27], [0.009; 2], AMBER);
    }
    // A pressure gauge that faces the player.
    shape.drum([0.03, 0.158, 0.05], [0.03, 0.154, 0.07], [0.022; 2], BLACK).drum([0.03, 0.1585, 0.048], [0.03, 0.158, 0.05], [0.016; 2], ORANGE_GLOW);
    barrel(shape, [0.2, 0.44], [0.03; 2], ORANGE_GLOW);
    for step in 0..6_u8 {
        let z = 0.205 + 0.037 * f32::from(step);
        barrel(shape, [z, z + 0.026], [0.042; 2], BLACK);
    }
    barrel(shape, [0.425, 0.47], [0.036, 0.058], STEEL);
    barrel(shape, [0.47, 0.52], [0.058, 0.05], GRAPHITE);
    barrel(shape, [0.52, 0.522], [0.032; 2], ORANGE_GLOW);
    shape.drum([0.0, 0.03, 0.3], [0.0, 0.02, 0.53], [0.008; 2], STEEL).drum([0.0, 0.02, 0.53], [0.0, 0.05, 0.57], [0.011, 0.002], CYAN_GLOW);
}

fn write_pair(output: &mut Output) -> Result<()> {
    Stage::write(output, "prefabs/weapons/duals.rgs", |stage| {
        for (name, muzzle, x) in [("Right", "Muzzle", 0.0), ("Left", "MuzzleL", PAIR_SPAN)] {
            let gun = stage.part(name, stage.root, [x, 0.0, 0.0], |shape| {
                handle(shape);
                pistol(shape);
            })?;
            stage.pivot(muzzle, gun, [0.0, BORE, 0.29]);
        }
        stage.pivot("Foregrip", stage.root, [PAIR_SPAN, 0.0, 0.0]);
        Ok(())
    })
}

pub fn write(output: &mut Output) -> Result<()> {
    let models = [
        ("blaster", blaster as fn(&mut Shape), 0.43),
        ("shotgun", shotgun, 0.52),
        ("sniper", sniper, 0.78),
        ("launcher", launcher, 0.46),
        ("rifle", rifle, 0.59),
        ("flamer", flamer, 0.54),
    ];
    for (name, model, length) in models {
        Stage::write(output, &format!("prefabs/weapons/{name}.rgs"), |stage| {
            stage.part("Body", stage.root, [0.0; 3], |shape| {
                handle(shape);
                model(shape);
            })?;
            stage.pivot("Muzzle", stage.root, [0.0, BORE, length]);
            stage.pivot("Foregrip", stage.root, [0.0, -0.005, 0.24]);
            Ok(())
        })?;
    }
    write_pair(output)?;

    Stage::write(output, "prefabs/weapons/disc.rgs", |stage| {
        stage.add_script(stage.root, Projectile::default());
        stage.part("Disc", stage.root, [0.0; 3], |shape| {
            shape.drum([0.0, -0.02, 0.0], [0.0, 0.02, 0.0], [0.22; 2], GREEN_GLOW);
            shape.ovoid([0.0; 3], [0.16, 0.06, 0.16], GRAPHITE);
        })?;
        Ok(())
    })
}
