//! A small arena to copy: a walled yard with a platform, and one of each common piece.

use super::Mason;
use crate::materials::Accent;
use ringer_game::Result;

const EDGE: f32 = 16.0;
const WALL: f32 = 6.0;
const PLATFORM: f32 = 3.0;

/// A wall, and in the corner a spawn point that no other can see.
fn side(side: &mut Mason) -> Result<()> {
    side.outer_wall([-EDGE, EDGE], [0.0, WALL], EDGE)?;
    side.block("Screen", "panel", [9.0, 0.0, 12.5], [10.0, 3.0, EDGE])?;
    side.block("Crate", "ribbed_panel", [7.5, 0.0, 7.5], [10.0, 2.5, 10.0])?;
    side.spawn([13.5, 0.0, 13.5], 180.0).map(drop)
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("New arena", &["deathmatch", "teams"]);
    super::zones::template(arena);
    let rim = EDGE + 1.0;
    arena.block("Ground", "floor", [-rim, -1.0, -rim], [rim, 0.0, rim])?;
    for (name, degrees) in [("North", 0.0), ("West", 90.0), ("South", 180.0), ("East", 270.0)] {
        side(&mut arena.zone(name, degrees, Accent::TEAL))?;
    }
    arena.fence([EDGE; 2], WALL)?;
    arena.block("Platform", "panel", [-4.0, 0.0, 11.0], [4.0, PLATFORM, EDGE])?;
    arena.ramp([2.0, 0.0, 5.0], [2.0, PLATFORM, 11.0], 4.0)?;
    arena.glazed("Low cover", [-3.0, 0.0, -8.0], [3.0, 1.0, -7.0])?;

    let mut gear = arena.part("Gear");
    gear.spawner([0.0, PLATFORM, 14.0], &["launcher", "sniper"])?;
    gear.spawner([0.0, 0.0, -11.0], &["shotgun", "rifle", "duals", "flamer"])?;
    gear.health([12.5, 0.0, 0.0])?;
    gear.jetpack([-13.5, 0.0, -2.0])?;
    gear.jump_pad([-8.0, 0.0, 3.0], [-2.0, PLATFORM, 13.0])?;
    let stops = [[2.0, PLATFORM, 13.0], [-5.0, 0.0, -4.0], [0.0, 0.0, -13.5], [11.0, 0.0, 0.0]];
    arena.route("rounds", &stops)
}

/// The template with nothing in it but the sun, the sky and the settings.
pub fn build_empty(arena: &mut Mason) -> Result<()> {
    arena.settings("New arena", &["deathmatch", "teams"]);
    Ok(())
}
