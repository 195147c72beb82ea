//! A small arena to copy: a walled yard with a platform, and one of each common piece.

use super::{Mason, SIDES};
use crate::materials::Accent;
use ringer_game::Result;
use ringer_game::scripts::Allegiance;

const EDGE: f32 = 16.0;
const WALL: f32 = 6.0;
const PLATFORM: f32 = 3.0;

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("New arena", &["deathmatch", "teams"]);
    let mut walls = arena.zone("Yard", 0.0, Accent::TEAL);
    walls.block(
        "Ground",
        "floor",
        [-EDGE - 1.0, -1.0, -EDGE - 1.0],
        [EDGE + 1.0, 0.0, EDGE + 1.0],
    )?;
    for (name, degrees) in [("North", 0.0), ("West", 90.0), ("South", 180.0), ("East", 270.0)] {
        walls.zone(name, degrees, Accent::TEAL).outer_wall([-EDGE, EDGE], [0.0, WALL], EDGE)?;
    }
    walls.fence([EDGE; 2], WALL)?;

    let mut blocks = arena.part("Blocks");
    blocks.block("Platform", "panel", [-4.0, 0.0, -4.0], [4.0, PLATFORM, 4.0])?;
    for side in SIDES {
        blocks.ramp([0.0, 0.0, 11.0 * side], [0.0, PLATFORM, 4.0 * side], 4.0)?;
        blocks.glazed(
            "Low cover",
            [6.0 * side, 0.0, 7.0 * side],
            [11.0 * side, 1.0, 8.0 * side],
        )?;
        blocks.block(
            "Crate",
            "panel",
            [-10.0 * side, 0.0, 7.0 * side],
            [-7.0 * side, 2.5, 10.0 * side],
        )?;
    }

    let mut gear = arena.part("Gear");
    gear.spawner([0.0, PLATFORM, 0.0], &["launcher", "sniper"])?;
    gear.spawner([-10.0, 0.0, 0.0], &["shotgun", "rifle", "duals", "flamer"])?;
    gear.health([0.0, 0.0, 13.5])?;
    gear.jetpack([0.0, 0.0, -13.5])?;
    gear.jump_pad([11.0, 0.0, 0.0], [1.5, PLATFORM, 0.0])?;

    let mut spawns = arena.part("Spawn points");
    for [x, z] in [[13.0, 13.0], [-13.0, 13.0], [6.0, 13.0], [-13.5, 4.5]] {
        for side in SIDES {
            spawns.spawn_facing([x * side, 0.0, z * side], [0.0; 2], Allegiance::Anyone)?;
        }
    }
    let corners = [[13.5, 12.0], [-13.5, 12.0], [-13.5, -12.0], [13.5, -12.0]];
    arena.route("rounds", &corners.map(|[x, z]| [x, 0.0, z]))
}
