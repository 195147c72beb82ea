//! The arena of the sandbox example: a walled yard with a loading dock, and crates to carry.

use super::{Mason, skyline};
use crate::materials::Accent;
use ringer_game::Result;
use sandbox::Crate;

const EDGE: f32 = 12.0;
const WALL: f32 = 5.0;
const DOCK: f32 = 1.0;

fn side(side: &mut Mason, number: usize) -> Result<()> {
    side.outer_wall([-EDGE, EDGE], [0.0, WALL], EDGE)?;
    side.spawn_facing([-4.0, 0.0, -4.0], [0.0, 6.0], Default::default())?;
    let accent = side.accent.swatch;
    side.decorate("Paint", |shape| {
        shape.on_wall([0.0, 3.1, EDGE], 180.0, |wall| wall.number(number, 2.0, accent));
        for x in [-8.0, 8.0] {
            shape.on_wall([x, 0.0, EDGE], 180.0, |wall| wall.pilaster(WALL));
        }
        shape.on_floor([0.0, 0.0, 6.0], 0.0, |floor| floor.brackets([3.2, 2.0], accent));
        let height = 8.0 + 2.0 * number as f32;
        shape.at([7.0, 0.0, 22.0], 0.0, |site| skyline::silo(site, 3.0, height, accent));
    })
}

/// Crates go straight below the root, since their values are places in the arena's own frame.
fn crates(arena: &mut Mason) -> Result<()> {
    let pyramid = [(-1.0, 0), (0.0, 0), (1.0, 0), (-0.5, 1), (0.5, 1), (0.0, 2)];
    let stacked = pyramid.map(|(x, level)| ("crate", 0.85 * x, level, 6.0));
    let loose =
        [("crate", -6.0, 0, 0.5), ("crate", -6.2, 0, -0.6), ("guarded_crate", 0.0, 0, -6.0)];
    for (number, (prefab, x, level, z)) in (1..).zip(stacked.into_iter().chain(loose)) {
        let y = Crate::SIZE_M * (0.5 + level as f32);
        arena.stage.instance(prefab, &format!("Crate {number}"), arena.stage.root, [x, y, z])?;
    }
    Ok(())
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Depot", &["sandbox"]);
    let rim = EDGE + 1.0;
    arena.block("Ground", "floor", [-rim, -1.0, -rim], [rim, 0.0, rim])?;
    let zones = [
        ("North", 0.0, Accent::TEAL),
        ("West", 90.0, Accent::TERRACOTTA),
        ("South", 180.0, Accent::PLUM),
        ("East", 270.0, Accent::MOSS),
    ];
    for (number, (name, degrees, accent)) in (1..).zip(zones) {
        side(&mut arena.zone(name, degrees, accent), number)?;
    }
    arena.fence([EDGE; 2], WALL)?;
    arena.surroundings([rim; 2])?;
    arena.block("Dock", "panel", [-6.0, 0.0, 9.0], [6.0, DOCK, EDGE])?;
    arena.ramp([9.0, 0.0, 10.5], [6.0, DOCK, 10.5], 3.0)?;
    crates(arena)
}
