//! The characters' skeleton and limbs, and the arms that a player sees of themselves.
//!
//! The game poses a character by the names of its parts: Hips, Torso, Head, Grip and Back, and with
//! L or R added, Thigh, Shin, Foot, Arm, Forearm and Hand. A robot faces +Z with its left towards
//! +X. Each limb is modelled straight down, and bends the way that it is bent in its file.

mod armour;

pub use armour::{ROBOTS, SMELTER};

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_game::Result;

pub struct Robot {
    pub name: &'static str,
    paint: Swatch,
    glow: Swatch,
    /// Scales the thickness of the limbs and the width of the chest.
    bulk: f32,
    /// 1 for a knee that points ahead, and -1 for a bird's.
    knee: f32,
    head: fn(&mut Shape, &Robot),
    /// Its chest and shoulders, and what it carries.
    torso: fn(&mut Shape, &Robot),
}

impl Robot {
    /// From the spine to a shoulder.
    fn span(&self) -> f32 {
        0.17 * self.bulk + 0.08
    }
}

const SIDES: [f32; 2] = [1.0, -1.0];

fn bend(stage: &mut Stage, joint: Handle<Node>, radians: f32) {
    let turn = Quat::from_rotation_x(radians);
    stage.scene.graph[joint].local_transform_mut().set_rotation(turn.into());
}

/// A joint's axle, with a cap at each end.
fn hinge(shape: &mut Shape, half_width: f32, radius: f32, cap: Swatch) {
    let across = |x: f32| [[-x, 0.0, 0.0], [x, 0.0, 0.0]];
    let ([from, to], [cap_from, cap_to]) = (across(half_width), across(half_width + 0.006));
    shape.drum(from, to, [radius; 2], BLACK).drum(cap_from, cap_to, [radius * 0.5; 2], cap);
}

/// A limb's sections as `[height, back, front, width]`, thickened by `bulk`.
fn thick<const N: usize>(bulk: f32, sections: [[f32; 4]; N]) -> [[f32; 4]; N] {
    sections.map(|[y, back, front, width]| [y, back * bulk, front * bulk, width * bulk])
}

#[rustfmt::skip]
fn leg(stage: &mut Stage, robot: &Robot, hips: Handle<Node>, side: f32, letter: &str) -> Result<()> {
    let Robot { paint, glow, bulk, knee, .. } = *robot;
    let place = [0.135 * bulk.sqrt() * side, 0.0, 0.0];
    let thigh = stage.part(&format!("Thigh{letter}"), hips, place, |shape| {
        shape.drum([0.0; 3], [0.0, -0.46, 0.0], [0.05 * bulk; 2], BLACK);
        shape.along_y(0.0, &thick(bulk, [[0.03, -0.06, 0.06, 0.11], [-0.08, -0.085, 0.1, 0.16], [-0.35, -0.055, 0.07, 0.115]]), GRAPHITE);
        shape.along_y(0.012 * side, &thick(bulk, [[-0.04, 0.0, 0.095, 0.14], [-0.1, -0.02, 0.115, 0.165], [-0.3, 0.03, 0.09, 0.125]]), paint);
    })?;
    let shin = stage.part(&format!("Shin{letter}"), thigh, [0.0, -0.46, 0.0], |shape| {
        hinge(shape, 0.062 * bulk, 0.06, glow);
        shape.along_y(0.0, &thick(bulk, [[-0.05, -0.05, 0.05, 0.1], [-0.16, -0.095, 0.06, 0.135], [-0.41, -0.045, 0.05, 0.095]]), paint);
        let guard = [[0.08, 0.05, 0.075, 0.06], [0.0, 0.045, 0.105, 0.11], [-0.2, 0.045, 0.075, 0.06]];
        let facing = |[y, back, front, width]: [f32; 4]| if knee > 0.0 { [y, back, front, width] } else { [y, -front, -back, width] };
        shape.along_y(0.0, &thick(bulk, guard.map(facing)), SHELL);
    })?;
    let foot = stage.part(&format!("Foot{letter}"), shin, [0.0, -0.44, 0.0], |shape| {
        let width = 0.14 * bulk;
        shape.along_z(0.0, &[[-0.09, -0.09, -0.03, width * 0.8], [-0.02, -0.09, 0.03, width], [0.1, -0.09, -0.02, width]], BLACK);
        shape.along_z(0.0, &[[0.07, -0.085, 0.0, width * 1.05], [0.2, -0.088, -0.05, width * 0.75]], SHELL);
    })?;
    for (joint, radians) in [(thigh, -0.39), (shin, 0.8), (foot, -0.41)] {
        bend(stage, joint, radians * knee);
    }
    Ok(())
}

#[rustfmt::skip]
fn arm(stage: &mut Stage, robot: &Robot, torso: Handle<Node>, side: f32, letter: &str) -> Result<()> {
    let Robot { paint, bulk, .. } = *robot;
    let upper = stage.part(&format!("Arm{letter}"), torso, [robot.span() * side, 0.42, 0.0], |shape| {
        shape.drum([0.0; 3], [0.0, -0.31, 0.0], [0.04 * bulk; 2], BLACK);
        shape.along_y(0.0, &thick(bulk, [[0.0, -0.055, 0.055, 0.1], [-0.22, -0.048, 0.048, 0.085]]), GRAPHITE);
    })?;
    let forearm = stage.part(&format!("Forearm{letter}"), upper, [0.0, -0.31, 0.0], |shape| {
        hinge(shape, 0.045 * bulk, 0.045, STEEL);
        shape.along_y(0.0, &thick(bulk, [[-0.03, -0.045, 0.04, 0.085], [-0.1, -0.065, 0.05, 0.115], [-0.24, -0.045, 0.04, 0.085]]), paint);
        shape.along_y(0.0, &thick(bulk, [[-0.24, -0.048, 0.043, 0.092], [-0.275, -0.044, 0.04, 0.086]]), SHELL);
        shape.block([0.0, -0.34, 0.0], [0.085, 0.11, 0.09], BLACK);
    })?;
    stage.pivot(&format!("Hand{letter}"), forearm, [0.0, -0.35, 0.0]);
    bend(stage, upper, 0.1);
    bend(stage, forearm, -1.1);
    Ok(())
}

#[rustfmt::skip]
pub fn build(stage: &mut Stage, robot: &Robot) -> Result<()> {
    let Robot { paint, bulk, .. } = *robot;
    let hips = stage.part("Hips", stage.root, [0.0, 0.92, 0.0], |shape| {
        shape.along_y(0.0, &[[0.1, -0.1, 0.1, 0.27 * bulk], [0.02, -0.1, 0.1, 0.27 * bulk], [-0.1, -0.05, 0.06, 0.1]], BLACK);
        shape.along_y(0.0, &[[0.08, 0.08, 0.125, 0.14], [-0.1, 0.05, 0.09, 0.06]], paint);
    })?;
    let torso = stage.part("Torso", hips, [0.0, 0.08, 0.0], |shape| {
        shape.drum([0.0; 3], [0.0, 0.6, 0.0], [0.09, 0.045], BLACK);
        for (y, width) in [(0.05, 0.19), (0.11, 0.22)] {
            shape.block([0.0, y, 0.01], [width * bulk, 0.045, 0.18], STEEL);
        }
        (robot.torso)(shape, robot);
    })?;
    for (side, letter) in SIDES.into_iter().zip(["L", "R"]) {
        leg(stage, robot, hips, side, letter)?;
        arm(stage, robot, torso, side, letter)?;
    }
    stage.part("Head", torso, [0.0, 0.54, 0.0], |shape| (robot.head)(shape, robot))?;
    stage.pivot("Grip", torso, [-0.12, 0.27, 0.27]);
    stage.pivot("Back", torso, [0.0, 0.3, -0.3]);
    Ok(())
}

/// A forearm that runs from a hand at the origin back out of the picture.
fn sleeve(shape: &mut Shape, wrist: Vec3, elbow: Vec3) {
    let along = |share: f32| wrist.lerp(elbow, share).to_array();
    shape.drum([0.0, -0.03, -0.01], along(0.2), [0.026; 2], STEEL);
    shape.drum(along(0.02), along(0.07), [0.034; 2], BLACK);
    shape.limb(along(0.12), along(0.3), [0.078, 0.07], SHELL);
    shape.limb(along(0.3), along(0.325), [0.074, 0.066], CYAN_GLOW);
    shape.limb(along(0.32), along(1.0), [0.098, 0.088], GRAPHITE);
    shape.limb(along(0.42), along(0.95), [0.06, 0.104], SLATE);
}

/// A hand closed round a pistol grip; `side` is 1 for the left.
fn gun_hand(shape: &mut Shape, side: f32) {
    shape.block([0.014 * side, -0.025, -0.025], [0.058, 0.085, 0.075], BLACK);
    shape.limb([-0.02 * side, 0.0, -0.04], [-0.03 * side, 0.022, 0.035], [0.022, 0.024], GRAPHITE);
    for y in [-0.012, -0.037, -0.062] {
        shape.block([0.0, y, 0.02 + y * 0.25], [0.062, 0.021, 0.05], STEEL);
    }
    sleeve(shape, Vec3::new(0.015 * side, -0.05, -0.06), Vec3::new(0.1 * side, -0.2, -0.38));
}

/// The game moves Support to the weapon's foregrip, or shows ArmL there for a pair of guns.
fn first_person_arms(stage: &mut Stage) -> Result<()> {
    stage.part("ArmR", stage.root, [0.0; 3], |shape| gun_hand(shape, -1.0))?;
    stage.part("ArmL", stage.root, [0.42, 0.0, 0.0], |shape| gun_hand(shape, 1.0))?;
    stage.part("Support", stage.root, [0.0, 0.0, 0.24], |shape| {
        shape.block([0.012, -0.005, 0.0], [0.095, 0.045, 0.095], BLACK);
        for z in [-0.036, -0.011, 0.014, 0.039] {
            shape.limb([0.05, -0.01, z], [0.062, 0.028, z + 0.006], [0.019, 0.021], STEEL);
            shape.limb(
                [0.063, 0.026, z + 0.006],
                [0.046, 0.058, z + 0.012],
                [0.016, 0.019],
                GRAPHITE,
            );
        }
        sleeve(shape, Vec3::new(0.035, -0.045, -0.04), Vec3::new(0.22, -0.28, -0.3));
    })?;
    stage.pivot("Grip", stage.root, [0.0; 3]);
    Ok(())
}

pub fn write(output: &mut Output) -> Result<()> {
    for robot in &ROBOTS {
        Stage::write(output, &format!("prefabs/characters/{}.rgs", robot.name), |stage| {
            build(stage, robot)
        })?;
    }
    Stage::write(output, "prefabs/characters/arms.rgs", first_person_arms)
}
