//! Lagoon, the track: a lap of a walled harbour, under a bridge, between stacks, round a lighthouse
//! and over a ramp.

use super::mason::Spot;
use super::skyline::{cooling_tower, flue, shed, silo, truss};
use super::{Mason, SIDES};
use crate::materials::Accent;
use crate::palette::*;
use crate::shape::Shape;
use glam::Vec2;
use ringer_game::Result;

/// How far the water reaches each way.
const BASIN: Spot = [152.0, 112.0];
/// The foot of whatever stands in the water, and the top of a quay.
const BED: f32 = -4.0;
const QUAY: f32 = 3.5;
/// Each gate's place, and its heading in degrees to the left of +Z. The last is the finish.
const GATES: [(Spot, f32); 12] = [
    ([62.0, -82.0], 90.0),
    ([116.0, -52.0], 30.0),
    ([122.0, 24.0], -5.0),
    ([94.0, 76.0], -60.0),
    ([36.0, 66.0], -130.0),
    ([4.0, 20.0], -120.0),
    ([-48.0, 22.0], -55.0),
    ([-84.0, 68.0], -65.0),
    ([-124.0, 44.0], -170.0),
    ([-124.0, -34.0], 165.0),
    ([-94.0, -76.0], 115.0),
    ([-24.0, -82.0], 90.0),
];

fn quay(mason: &mut Mason, name: &str, [x0, z0]: Spot, [x1, z1]: Spot) -> Result<()> {
    mason.block(name, "concrete", [x0, BED, z0], [x1, QUAY - 1.0, z1])?;
    mason.glazed("Coping", [x0 - 0.25, QUAY - 1.0, z0 - 0.25], [x1 + 0.25, QUAY, z1 + 0.25])
}

fn island(mason: &mut Mason, name: &str, spot: Spot, radius: f32) -> Result<()> {
    mason.prism(name, ["octagon", "concrete"], spot, radius, [BED, QUAY - 1.0])?;
    mason.prism("Coping", ["octagon", mason.accent.name], spot, radius + 0.25, [QUAY - 1.0, QUAY])
}

/// A sea wall whose face is `depth` ahead, with its number and what stands behind it.
fn wall(side: &mut Mason, number: usize, [half, depth]: Spot) -> Result<()> {
    side.block(
        "Footing",
        "concrete",
        [-half - 2.0, BED, depth - 1.0],
        [half + 2.0, 2.0, depth + 2.0],
    )?;
    side.outer_wall([-half, half], [2.0, 10.0], depth)?;
    let paint = side.accent.swatch;
    side.decorate("Markings and skyline", |shape| {
        for step in -3..=3_i8 {
            let x = f32::from(step) * half / 3.6;
            shape.on_wall([x, 6.0, depth], 180.0, |wall| match step % 2 {
                0 => wall.sign(number, 3.6, paint),
                _ => wall.windows(8, [20.0, 3.0], SLATE),
            });
        }
        shape.at([-half * 0.45, 0.0, depth + 8.0], 0.0, |it| shed(it, 6, 17.0, paint));
        for (x, height) in [(0.1, 46.0), (0.16, 38.0)] {
            shape.at([half * x, 0.0, depth + 10.0], 0.0, |it| flue(it, height, paint));
        }
        for x in [0.45, 0.58, 0.71] {
            shape.at([half * x, 0.0, depth + 12.0], 0.0, |it| silo(it, 6.5, 24.0, paint));
        }
    })
}

fn crane(shape: &mut Shape) {
    for side in SIDES {
        shape.limb([side * 3.0, 0.0, 0.0], [0.0, 22.0, 0.0], [1.0; 2], OCHRE);
    }
    shape.block([0.0, 20.0, 0.0], [3.6, 3.0, 3.6], SHELL);
    shape.at([0.0, 22.0, -9.0], 90.0, |jib| truss(jib, 36.0, 2.4, OCHRE));
    shape.plate([0.0, 18.0, -24.0], [0.15, 8.0, 0.15], BLACK).block(
        [0.0, 13.0, -24.0],
        [6.0, 2.6, 2.6],
        TEAL,
    );
}

fn mole(mole: &mut Mason) -> Result<()> {
    quay(mole, "Mole", [-72.0, -54.0], [80.0, -14.0])?;
    mole.block("Warehouse", "ribbed_panel", [-60.0, QUAY, -46.0], [-20.0, 13.0, -22.0])?;
    mole.glazed("Roof", [-61.0, 13.0, -47.0], [-19.0, 14.0, -21.0])?;
    for (x, z, stack) in [
        (44.0, -48.0, 2_u8),
        (58.0, -47.0, 1),
        (50.0, -24.0, 3),
        (-6.0, -22.0, 2),
        (66.0, -30.0, 2),
    ] {
        for level in 0..stack {
            let (y, material) = (
                QUAY + 2.5 * f32::from(level),
                ["ribbed_teal", "ribbed_ochre"][usize::from(level + stack) % 2],
            );
            mole.block("Container", material, [x, y, z], [x + 12.0, y + 2.5, z + 3.0])?;
        }
    }
    mole.bridge([22.0, 14.0, -50.0], [22.0, 14.0, -BASIN[1]], 9.0)?;
    for z in [-52.0, -108.0] {
        mole.block("Pier", "panel", [17.0, BED, z - 3.0], [27.0, 13.25, z + 3.0])?;
    }
    mole.decorate("Cranes and girders", |shape| {
        for x in [-8.0, 72.0] {
            shape.at([x, QUAY, -48.0], 0.0, crane);
        }
        for x in [17.5, 26.5] {
            shape.at([x, 14.0, -81.0], 90.0, |girder| truss(girder, 62.0, 4.5, TERRACOTTA));
        }
        for (z, degrees) in [(-46.0, 180.0), (-22.0, 0.0)] {
            shape.on_wall([-40.0, 9.0, z], degrees, |wall| wall.windows(10, [32.0, 3.0], SLATE));
        }
    })
}

fn lighthouse(shape: &mut Shape) {
    let ring = |y: f32| [5.0 - y * 0.07, y];
    for (band, swatch) in (0..).zip([SHELL, RED, SHELL, RED, SHELL]) {
        shape.lathe(&[ring(band as f32 * 6.0), ring(band as f32 * 6.0 + 6.0)], 16, swatch);
    }
    shape.lathe(&[ring(30.0), [4.2, 30.6], [4.2, 31.2], [2.2, 31.2]], 16, GRAPHITE);
    shape.lathe(&[[2.2, 31.2], [2.2, 34.0]], 16, WHITE_GLOW).lathe(
        &[[2.2, 34.0], [3.0, 34.0], [0.0, 37.0]],
        16,
        RED,
    );
}

fn islands(arena: &mut Mason) -> Result<()> {
    let east = &mut arena.zone("Power island", 0.0, Accent::TEAL);
    island(east, "Island", [70.0, 24.0], 26.0)?;
    east.decorate("Cooling tower", |shape| {
        _ = shape.at([70.0, QUAY, 24.0], 0.0, |it| cooling_tower(it, 44.0, TEAL))
    })?;
    for spot in [[110.0, -20.0], [131.0, -8.0], [112.0, 4.0]] {
        east.prism("Stack", ["drum", "panel"], spot, 2.5, [BED, 9.0])?;
        east.prism("Fender", ["drum", "warning"], spot, 2.75, [BED, 2.5])?;
        east.prism("Cap", ["drum", "teal"], spot, 2.9, [9.0, 10.0])?;
    }
    let north = &mut arena.zone("Lighthouse point", 0.0, Accent::BRICK);
    quay(north, "Causeway", [-28.0, 60.0], [-14.0, BASIN[1]])?;
    island(north, "Point", [-21.0, 54.0], 14.0)?;
    north.decorate("Lighthouse", |shape| _ = shape.at([-21.0, QUAY, 54.0], 0.0, lighthouse))?;
    let west = &mut arena.zone("Silo island", 0.0, Accent::OCHRE);
    island(west, "Island", [-88.0, 18.0], 19.0)?;
    west.wedge("Ramp", "warning", [[-131.0, -2.0, 22.0], [-131.0, 3.0, 0.0]], 11.0)?;
    west.decorate("Silos", |shape| {
        shape.at([-88.0, QUAY, 18.0], 0.0, |group| {
            group
                .around(3, |one| _ = one.at([0.0, 0.0, 8.0], 0.0, |it| silo(it, 6.0, 20.0, OCHRE)));
        });
    })
}

fn course(course: &mut Mason) -> Result<()> {
    for (order, ([x, z], degrees)) in (10..).step_by(10).zip(GATES) {
        course.gate([x, 0.0, z], degrees, order)?;
    }
    let ([x, z], degrees) = GATES[GATES.len() - 1];
    course.decorate("Chequers", |shape| {
        shape.at([x, 12.2, z], degrees, |banner| {
            for (column, row) in (0..20_u8).flat_map(|column| [(column, 0_u8), (column, 1)]) {
                let place = [(f32::from(column) - 9.5) * 1.2, (f32::from(row) - 0.5) * 1.2, 0.0];
                banner.plate(place, [1.2, 1.2, 0.4], [SHELL, BLACK][usize::from(column + row) % 2]);
            }
        });
    })?;
    for slot in 0..8_u8 {
        let (back, lane) = (f32::from(slot) * 2.5, f32::from(slot % 4) - 1.5);
        course.spawn([x - 8.0 - back, 0.0, z + lane * 4.5], degrees)?;
    }
    // On both sides of the curve from each gate to the next.
    let mut buoys = course.part("Buoys");
    for (at, &(from, out)) in GATES.iter().enumerate() {
        let (to, into) = GATES[(at + 1) % GATES.len()];
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        let way = |degrees: f32| Vec2::from(degrees.to_radians().sin_cos()) * from.distance(to);
        let count = (from.distance(to) / 22.0).round();
        for share in (1..count as u8).map(|step| f32::from(step) / count) {
            let bow = (way(out) - (to - from)).lerp((to - from) - way(into), share)
                * share
                * (1.0 - share);
            for side in SIDES {
                let spot =
                    from.lerp(to, share) + bow + (to - from).normalize().perp() * side * 17.0;
                buoys.buoy([spot.x, 0.0, spot.y])?;
            }
        }
    }
    Ok(())
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Lagoon", &["race"]);
    arena.stage.instance("race/water", "Water", arena.group, [0.0; 3])?;
    for (number, accent) in (1..).zip([Accent::BRICK, Accent::TEAL, Accent::SLATE, Accent::OCHRE]) {
        let extent = if number % 2 == 1 { BASIN } else { [BASIN[1], BASIN[0]] };
        wall(
            &mut arena.zone(&format!("Wall {number}"), 90.0 * (number - 1) as f32, accent),
            number,
            extent,
        )?;
    }
    mole(&mut arena.zone("Mole", 0.0, Accent::TERRACOTTA))?;
    islands(arena)?;
    course(&mut arena.part("Course"))
}
