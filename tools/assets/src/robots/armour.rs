//! What tells the four characters apart: their heads, chests and shoulders.

use super::{Robot, SIDES};
use crate::palette::*;
use crate::shape::Shape;

#[rustfmt::skip]
pub const ROBOTS: [Robot; 4] = [
    Robot { name: "sentry",  paint: BLUE,  glow: CYAN_GLOW,   bulk: 1.0,  knee: 1.0,  head: sentry_head,  torso: sentry_torso },
    Robot { name: "heron",   paint: RED,   glow: WHITE_GLOW,  bulk: 0.78, knee: -1.0, head: heron_head,   torso: heron_torso },
    Robot { name: "bastion", paint: AMBER, glow: ORANGE_GLOW, bulk: 1.3,  knee: 1.0,  head: bastion_head, torso: bastion_torso },
    Robot { name: "scarab",  paint: GREEN, glow: GREEN_GLOW,  bulk: 1.05, knee: 1.0,  head: scarab_head,  torso: scarab_torso },
];

#[rustfmt::skip]
fn sentry_head(shape: &mut Shape, robot: &Robot) {
    shape.along_y(0.0, &[[0.03, -0.06, 0.11, 0.13], [0.11, -0.12, 0.125, 0.21], [0.19, -0.12, 0.115, 0.21]], BLACK);
    shape.along_z(0.0, &[[-0.14, 0.08, 0.2, 0.17], [-0.06, 0.07, 0.255, 0.235], [0.06, 0.16, 0.255, 0.23], [0.155, 0.175, 0.205, 0.18]], robot.paint);
    shape.along_z(0.0, &[[0.0, 0.03, 0.11, 0.22], [0.1, 0.02, 0.1, 0.17], [0.145, 0.03, 0.095, 0.07]], SHELL);
    shape.along_z(0.0, &[[-0.12, 0.2, 0.25, 0.04], [-0.05, 0.24, 0.28, 0.05], [0.12, 0.2, 0.24, 0.045]], SHELL);
    shape.block([0.0, 0.14, 0.1], [0.19, 0.032, 0.065], robot.glow);
    shape.drum([-0.128, 0.12, -0.02], [0.128, 0.12, -0.02], [0.045; 2], GRAPHITE);
}

#[rustfmt::skip]
fn sentry_torso(shape: &mut Shape, robot: &Robot) {
    shape.along_y(0.0, &[[0.16, -0.1, 0.1, 0.25], [0.36, -0.13, 0.14, 0.4], [0.5, -0.12, 0.08, 0.36]], GRAPHITE);
    shape.along_y(0.0, &[[0.2, 0.05, 0.125, 0.14], [0.37, 0.02, 0.195, 0.38], [0.5, 0.0, 0.11, 0.33]], robot.paint);
    shape.along_y(0.0, &[[0.27, 0.13, 0.17, 0.06], [0.38, 0.15, 0.21, 0.15], [0.47, 0.1, 0.15, 0.12]], SHELL);
    shape.plate([0.0, 0.38, 0.21], [0.08, 0.024, 0.012], robot.glow);
    for side in SIDES {
        let x = (robot.span() + 0.02) * side;
        shape.along_y(x, &[[0.38, -0.1, 0.1, 0.17], [0.48, -0.11, 0.11, 0.19], [0.54, -0.07, 0.07, 0.13]], robot.paint);
        shape.block([x, 0.385, 0.0], [0.18, 0.035, 0.215], SHELL);
        shape.plate([0.07 * side, 0.35, -0.24], [0.03, 0.14, 0.012], robot.glow);
    }
    shape.block([0.0, 0.35, -0.17], [0.28, 0.28, 0.14], robot.paint);
    shape.drum([0.11, 0.48, -0.19], [0.11, 0.86, -0.22], [0.012, 0.005], BLACK);
}

#[rustfmt::skip]
fn heron_head(shape: &mut Shape, robot: &Robot) {
    shape.drum([0.0, 0.0, 0.0], [0.0, 0.13, 0.02], [0.032; 2], STEEL);
    shape.along_z(0.0, &[[-0.12, 0.14, 0.2, 0.07], [-0.02, 0.09, 0.24, 0.15], [0.11, 0.1, 0.22, 0.135]], robot.paint);
    shape.along_z(0.0, &[[0.1, 0.105, 0.19, 0.11], [0.33, 0.11, 0.13, 0.02]], SHELL);
    shape.block([0.0, 0.18, 0.06], [0.155, 0.055, 0.13], BLACK).block([0.0, 0.182, 0.085], [0.162, 0.022, 0.09], robot.glow);
    for (x, y) in [(0.0, 0.35), (-0.05, 0.28), (0.05, 0.28)] {
        shape.drum([x * 0.4, 0.22, 0.0], [x, y, -0.28], [0.028, 0.004], BLACK);
    }
}

#[rustfmt::skip]
fn heron_torso(shape: &mut Shape, robot: &Robot) {
    shape.along_y(0.0, &[[0.15, -0.07, 0.07, 0.14], [0.37, -0.11, 0.17, 0.33], [0.5, -0.09, 0.06, 0.26]], robot.paint);
    shape.along_y(0.0, &[[0.19, 0.05, 0.1, 0.04], [0.37, 0.1, 0.215, 0.13], [0.5, 0.03, 0.09, 0.09]], SHELL);
    shape.ovoid([0.0, 0.37, 0.205], [0.03, 0.04, 0.02], robot.glow);
    for side in SIDES {
        shape.ovoid([robot.span() * side, 0.43, 0.0], [0.075; 3], BLACK);
        shape.limb([0.14 * side, 0.49, 0.0], [0.33 * side, 0.53, -0.02], [0.03, 0.15], SHELL);
        for (reach, top, swatch) in [(0.2, 0.74, robot.paint), (0.32, 0.58, GRAPHITE)] {
            shape.limb([0.06 * side, 0.28, -0.1], [reach * side, top, -0.3], [0.022, 0.11], swatch);
        }
    }
    shape.plate([0.0, 0.35, -0.115], [0.03, 0.2, 0.02], robot.glow);
}

#[rustfmt::skip]
fn bastion_head(shape: &mut Shape, robot: &Robot) {
    shape.drum([0.0, 0.02, 0.04], [0.0, 0.14, 0.04], [0.125; 2], BLACK);
    shape.along_z(0.0, &[[-0.1, 0.1, 0.19, 0.2], [0.02, 0.125, 0.22, 0.29], [0.19, 0.13, 0.175, 0.24]], robot.paint);
    shape.along_z(0.0, &[[0.02, 0.0, 0.085, 0.28], [0.2, 0.0, 0.07, 0.2]], SHELL);
    for x in [-0.06, 0.0, 0.06] {
        shape.plate([x, 0.1, 0.155], [0.036, 0.03, 0.03], robot.glow);
        shape.plate([x * 0.7, 0.035, 0.205], [0.014, 0.04, 0.012], BLACK);
    }
}

#[rustfmt::skip]
fn bastion_torso(shape: &mut Shape, robot: &Robot) {
    shape.along_y(0.0, &[[0.14, -0.13, 0.13, 0.34], [0.3, -0.17, 0.17, 0.5], [0.55, -0.17, 0.1, 0.48]], GRAPHITE);
    shape.along_y(0.0, &[[0.2, 0.1, 0.17, 0.3], [0.32, 0.05, 0.225, 0.47], [0.5, 0.05, 0.18, 0.45]], robot.paint);
    shape.block([0.0, 0.36, 0.205], [0.22, 0.14, 0.05], BLACK);
    for y in [0.325, 0.36, 0.395] {
        shape.plate([0.0, y, 0.23], [0.16, 0.016, 0.01], robot.glow);
    }
    for side in SIDES {
        let x = (robot.span() + 0.04) * side;
        shape.along_y(x, &[[0.36, -0.13, 0.13, 0.2], [0.52, -0.16, 0.16, 0.24], [0.61, -0.11, 0.11, 0.18]], robot.paint);
        shape.block([x, 0.49, 0.0], [0.05, 0.265, 0.33], BLACK);
        let stack = |y| [0.14 * side, y, -0.21];
        shape.drum(stack(0.18), stack(0.72), [0.07; 2], STEEL).drum(stack(0.66), stack(0.78), [0.08; 2], BLACK);
        shape.drum(stack(0.58), stack(0.61), [0.075; 2], robot.glow);
    }
}

#[rustfmt::skip]
fn scarab_head(shape: &mut Shape, robot: &Robot) {
    shape.ovoid([0.0, 0.11, 0.04], [0.15, 0.1, 0.14], BLACK).ovoid([0.0, 0.155, 0.01], [0.155, 0.085, 0.15], robot.paint);
    shape.drum([0.0, 0.19, 0.1], [0.0, 0.29, 0.2], [0.04, 0.026], SHELL).drum([0.0, 0.28, 0.197], [0.0, 0.4, 0.16], [0.027, 0.004], SHELL);
    for side in SIDES {
        shape.ovoid([0.075 * side, 0.11, 0.135], [0.048, 0.036, 0.04], robot.glow);
        shape.drum([0.1 * side, 0.05, 0.1], [0.035 * side, 0.01, 0.23], [0.028, 0.006], SHELL);
    }
}

#[rustfmt::skip]
fn scarab_torso(shape: &mut Shape, robot: &Robot) {
    shape.ovoid([0.0, 0.35, 0.0], [0.22, 0.21, 0.16], GRAPHITE);
    for (y, width, z) in [(0.42, 0.17, 0.1), (0.32, 0.15, 0.11), (0.23, 0.11, 0.09)] {
        shape.ovoid([0.0, y, z], [width, 0.065, 0.085], robot.paint);
    }
    for side in SIDES {
        shape.ovoid([0.125 * side, 0.33, -0.15], [0.17, 0.35, 0.15], robot.paint);
        shape.ovoid([0.15 * side, 0.42, -0.27], [0.035, 0.05, 0.025], robot.glow);
        let x = (robot.span() + 0.02) * side;
        shape.ovoid([x, 0.46, 0.0], [0.125, 0.1, 0.135], robot.paint);
        shape.drum([x, 0.52, 0.0], [x * 1.4, 0.66, -0.03], [0.04, 0.005], SHELL);
    }
    shape.ovoid([0.0, 0.37, 0.185], [0.03; 3], robot.glow);
}

/// The boss of a duel, made to be known from above: horns, a mantle and a furnace on its back.
#[rustfmt::skip]
pub const SMELTER: Robot =
    Robot { name: "smelter", paint: BLACK, glow: ORANGE_GLOW, bulk: 1.45, knee: 1.0, head: smelter_head, torso: smelter_torso };

#[rustfmt::skip]
fn smelter_head(shape: &mut Shape, robot: &Robot) {
    shape.along_z(0.0, &[[-0.1, 0.04, 0.2, 0.18], [0.04, 0.0, 0.24, 0.25], [0.21, 0.0, 0.13, 0.11]], SHELL);
    shape.block([0.0, 0.135, 0.11], [0.24, 0.035, 0.12], robot.glow);
    for side in SIDES {
        let [root, bend, tip] = [[0.1, 0.18, 0.02], [0.28, 0.3, 0.06], [0.22, 0.48, 0.26]].map(|[x, y, z]| [x * side, y, z]);
        shape.drum(root, bend, [0.055, 0.042], BRICK).drum(bend, tip, [0.044, 0.005], robot.glow);
    }
}

#[rustfmt::skip]
fn smelter_torso(shape: &mut Shape, robot: &Robot) {
    shape.along_y(0.0, &[[0.14, -0.13, 0.13, 0.3], [0.34, -0.19, 0.2, 0.54], [0.55, -0.18, 0.1, 0.52]], robot.paint);
    shape.along_y(0.0, &[[0.18, 0.1, 0.16, 0.16], [0.36, 0.1, 0.25, 0.46], [0.52, 0.05, 0.17, 0.42]], BRICK);
    shape.ovoid([0.0, 0.37, 0.23], [0.09, 0.09, 0.05], robot.glow);
    shape.drum([0.0, 0.2, -0.27], [0.0, 0.62, -0.3], [0.13, 0.18], GRAPHITE).drum([0.0, 0.62, -0.3], [0.0, 0.64, -0.3], [0.14; 2], robot.glow);
    for side in SIDES {
        let x = (robot.span() + 0.06) * side;
        shape.along_y(x, &[[0.36, -0.15, 0.15, 0.24], [0.52, -0.2, 0.2, 0.3], [0.63, -0.12, 0.12, 0.2]], BRICK);
        shape.block([x, 0.47, 0.0], [0.31, 0.03, 0.41], robot.glow);
        for z in [-0.08, 0.08] {
            shape.drum([x, 0.6, z], [x * 1.35, 0.82, z * 1.5], [0.05, 0.005], SHELL);
        }
    }
}
