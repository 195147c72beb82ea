//! The characters, and the arms that a player sees of themselves.
//!
//! The game poses a character by the names of its parts: Hips, ThighL, ShinL, ThighR, ShinR,
//! Torso, Head, Arms and Grip. A robot faces +Z, with its left hand towards +X.

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;

pub struct Robot {
    pub name: &'static str,
    paint: Swatch,
    glow: Swatch,
    /// Scales the thickness of the limbs and the width of the chest.
    bulk: f32,
    head: fn(&mut Shape, &Robot),
    /// What it carries on its torso.
    kit: fn(&mut Shape, &Robot),
}

pub const ROBOTS: [Robot; 4] = [
    Robot {
        name: "sentry",
        paint: BLUE,
        glow: CYAN_GLOW,
        bulk: 1.0,
        head: visor_head,
        kit: radio_pack,
    },
    Robot { name: "heron", paint: RED, glow: WHITE_GLOW, bulk: 0.78, head: beaked_head, kit: fins },
    Robot {
        name: "bastion",
        paint: AMBER,
        glow: ORANGE_GLOW,
        bulk: 1.28,
        head: turret_head,
        kit: stacks,
    },
    Robot {
        name: "scarab",
        paint: GREEN,
        glow: GREEN_GLOW,
        bulk: 1.05,
        head: horned_head,
        kit: carapace,
    },
];

const SIDES: [f32; 2] = [1.0, -1.0];

fn visor_head(shape: &mut Shape, robot: &Robot) {
    shape.tapered([0.0, 0.13, 0.0], [0.26, 0.22, 0.27], 0.88, SHELL).block(
        [0.0, 0.13, 0.11],
        [0.23, 0.1, 0.08],
        BLACK,
    );
    shape.plate([0.0, 0.135, 0.15], [0.17, 0.03, 0.012], robot.glow).block(
        [0.0, 0.245, -0.01],
        [0.08, 0.04, 0.25],
        robot.paint,
    );
    shape.drum([-0.15, 0.12, -0.01], [0.15, 0.12, -0.01], [0.06; 2], robot.paint);
}

fn beaked_head(shape: &mut Shape, robot: &Robot) {
    shape.drum([0.0, 0.16, -0.12], [0.0, 0.15, 0.16], [0.085, 0.105], SHELL).drum(
        [0.0, 0.15, 0.16],
        [0.0, 0.148, 0.2],
        [0.09, 0.08],
        BLACK,
    );
    shape.drum([0.0, 0.148, 0.2], [0.0, 0.148, 0.21], [0.045; 2], robot.glow).limb(
        [0.0, 0.255, 0.24],
        [0.0, 0.29, -0.26],
        [0.09, 0.035],
        robot.paint,
    );
}

fn turret_head(shape: &mut Shape, robot: &Robot) {
    shape.drum([0.0, 0.02, 0.02], [0.0, 0.08, 0.02], [0.17; 2], SHELL).drum(
        [0.0, 0.08, 0.02],
        [0.0, 0.13, 0.02],
        [0.15; 2],
        BLACK,
    );
    shape.drum([0.0, 0.13, 0.02], [0.0, 0.22, 0.02], [0.18, 0.1], robot.paint);
    for x in [-0.06, 0.0, 0.06] {
        shape.plate([x, 0.105, 0.16], [0.035, 0.03, 0.03], robot.glow);
    }
}

fn horned_head(shape: &mut Shape, robot: &Robot) {
    shape.tapered([0.0, 0.11, 0.02], [0.32, 0.18, 0.25], 0.75, GRAPHITE).block(
        [0.0, 0.2, 0.01],
        [0.26, 0.06, 0.22],
        robot.paint,
    );
    for side in SIDES {
        shape.drum([0.075 * side, 0.11, 0.1], [0.08 * side, 0.11, 0.15], [0.05, 0.04], robot.glow);
        shape.drum([0.11 * side, 0.19, 0.0], [0.2 * side, 0.35, 0.05], [0.035, 0.008], SHELL);
    }
}

fn radio_pack(shape: &mut Shape, robot: &Robot) {
    shape.block([0.0, 0.33, -0.2], [0.3, 0.32, 0.14], GRAPHITE).plate(
        [0.0, 0.36, -0.272],
        [0.18, 0.03, 0.01],
        robot.glow,
    );
    shape.drum([0.11, 0.48, -0.21], [0.11, 0.85, -0.23], [0.012, 0.006], STEEL);
}

fn fins(shape: &mut Shape, robot: &Robot) {
    for side in SIDES {
        shape.limb(
            [0.07 * side, 0.22, -0.14],
            [0.22 * side, 0.68, -0.3],
            [0.035, 0.15],
            robot.paint,
        );
    }
    shape.plate([0.0, 0.33, -0.14], [0.03, 0.2, 0.02], robot.glow);
}

fn stacks(shape: &mut Shape, robot: &Robot) {
    for side in SIDES {
        shape.drum([0.14 * side, 0.15, -0.23], [0.14 * side, 0.68, -0.23], [0.085; 2], GRAPHITE);
        shape.drum([0.14 * side, 0.68, -0.23], [0.14 * side, 0.7, -0.23], [0.06; 2], robot.glow);
    }
}

fn carapace(shape: &mut Shape, robot: &Robot) {
    shape.drum([0.0, 0.31, -0.13], [0.0, 0.31, -0.21], [0.31, 0.29], robot.paint).drum(
        [0.0, 0.31, -0.21],
        [0.0, 0.31, -0.32],
        [0.29, 0.12],
        robot.paint,
    );
    shape.drum([0.0, 0.31, -0.32], [0.0, 0.31, -0.33], [0.07; 2], robot.glow);
}

fn build(stage: &mut Stage, robot: &Robot) -> Result<()> {
    let Robot { paint, glow, bulk, .. } = *robot;
    let hips = stage.part("Hips", stage.root, [0.0, 0.92, 0.0], |shape| {
        shape.tapered([0.0, 0.0, 0.0], [0.2 * bulk, 0.18, 0.18], 1.3, GRAPHITE).tapered(
            [0.0, -0.03, 0.1],
            [0.08, 0.16, 0.05],
            1.5,
            paint,
        );
    })?;
    for (side, letter) in SIDES.into_iter().zip(["L", "R"]) {
        let thigh = stage.part(
            &format!("Thigh{letter}"),
            hips,
            [0.135 * bulk.sqrt() * side, 0.0, 0.0],
            |shape| {
                shape.tapered([0.0, -0.2, 0.0], [0.12 * bulk, 0.36, 0.14 * bulk], 1.3, SHELL);
                shape.drum(
                    [-0.065 * bulk, -0.44, 0.0],
                    [0.065 * bulk, -0.44, 0.0],
                    [0.062; 2],
                    GRAPHITE,
                );
            },
        )?;
        stage.part(&format!("Shin{letter}"), thigh, [0.0, -0.44, 0.0], |shape| {
            shape.tapered([0.0, -0.22, -0.005], [0.095 * bulk, 0.36, 0.11 * bulk], 1.4, paint);
            shape.block([0.0, -0.03, 0.07], [0.1 * bulk, 0.13, 0.05], SHELL);
            shape.tapered([0.0, -0.435, 0.04], [0.15 * bulk, 0.09, 0.28], 0.8, GRAPHITE);
        })?;
    }
    let torso = stage.part("Torso", hips, [0.0, 0.08, 0.0], |shape| {
        shape.drum([0.0, 0.0, 0.0], [0.0, 0.58, 0.0], [0.095, 0.05], GRAPHITE);
        shape.tapered([0.0, 0.33, 0.0], [0.3 * bulk, 0.38, 0.22], 1.35, SHELL);
        shape.tapered([0.0, 0.37, 0.125], [0.22 * bulk, 0.22, 0.06], 1.35, paint).plate(
            [0.0, 0.4, 0.163],
            [0.1, 0.035, 0.012],
            glow,
        );
        (robot.kit)(shape, robot);
    })?;
    stage.part("Head", torso, [0.0, 0.54, 0.0], |shape| (robot.head)(shape, robot))?;

    let grip = [-0.11, -0.17, 0.3];
    let arms = stage.part("Arms", torso, [0.0, 0.44, 0.0], |shape| {
        let span = 0.2 * bulk + 0.06;
        let hands =
            [([span - 0.04, -0.2, 0.2], [-0.1, -0.15, 0.5]), ([-span - 0.02, -0.25, 0.02], grip)];
        for (side, (elbow, hand)) in SIDES.into_iter().zip(hands) {
            let shoulder = [span * side, 0.0, 0.0];
            shape.tapered(
                [span * side, 0.02, 0.0],
                [0.17 * bulk, 0.16 * bulk, 0.21 * bulk],
                0.72,
                paint,
            );
            shape.drum(shoulder, elbow, [0.045 * bulk; 2], GRAPHITE).limb(
                elbow,
                hand,
                [0.09 * bulk; 2],
                SHELL,
            );
            shape.block(hand, [0.09; 3], GRAPHITE);
        }
    })?;
    stage.pivot("Grip", arms, grip);
    Ok(())
}

/// The origin is the grip, and the forearms run back out of the picture.
fn first_person_arms(stage: &mut Stage) -> Result<()> {
    stage.part("Forearms", stage.root, [0.0; 3], |shape| {
        for (hand, wrist, elbow) in [
            ([0.0, -0.035, -0.01], [-0.015, -0.06, -0.07], [-0.11, -0.2, -0.36]),
            ([0.012, -0.005, 0.23], [0.05, -0.05, 0.19], [0.27, -0.26, -0.05]),
        ] {
            let along = |share: f32| glam::Vec3::from(wrist).lerp(elbow.into(), share).to_array();
            shape.block(hand, [0.075, 0.075, 0.1], GRAPHITE).drum(
                hand,
                along(0.2),
                [0.028; 2],
                STEEL,
            );
            shape.limb(along(0.1), elbow, [0.085, 0.075], SHELL).limb(
                along(0.2),
                along(0.3),
                [0.095, 0.085],
                GRAPHITE,
            );
        }
        for z in [0.195, 0.222, 0.249, 0.276] {
            shape.block([0.047, 0.04, z], [0.018, 0.06, 0.022], STEEL);
        }
    })?;
    stage.pivot("Grip", stage.root, [0.0; 3]);
    Ok(())
}

pub fn write(output: &mut Output) -> Result<()> {
    for robot in &ROBOTS {
        let mut stage = Stage::new(output)?;
        build(&mut stage, robot)?;
        stage.save(output, &format!("prefabs/characters/{}.rgs", robot.name))?;
    }
    let mut stage = Stage::new(output)?;
    first_person_arms(&mut stage)?;
    stage.save(output, "prefabs/characters/arms.rgs")
}
