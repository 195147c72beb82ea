//! Kiln, the tight arena: a walled court round a chimney, with a gallery on two sides and bridges
//! between them.

mod dressing;

use super::mason::SLAB;
use super::{Mason, SIDES};
use crate::materials::Accent;
use crate::shape::Point;
use ringer_game::Result;

/// Half the court's width, and the height of the upper floor.
const EDGE: f32 = 24.0;
const UPPER: f32 = 4.0;
const WALL: f32 = 9.0;

/// For bots that patrol: over both galleries and the ring, and back through the court.
const ROUNDS: [Point; 8] = [
    [22.0, UPPER, 19.0],
    [0.0, UPPER, 19.0],
    [4.0, UPPER, 0.0],
    [0.0, UPPER, -19.0],
    [-22.0, UPPER, -19.0],
    [-18.0, 0.0, 2.0],
    [0.0, 0.0, 8.5],
    [18.0, 0.0, -2.0],
];

/// Of one gallery's half, each with its turn. None is in sight of another.
const SPAWNS: [(Point, f32); 5] = [
    ([-18.5, 0.0, 9.5], 120.0),
    ([-21.5, 0.0, 19.5], 90.0),
    ([7.5, UPPER, 21.5], 255.0),
    ([-2.5, 0.0, 15.5], 150.0),
    ([11.5, 0.0, 11.5], 195.0),
];

/// A side with a gallery, an arcade below it, and a bridge to the chimney. Like every side, it is
/// built with its outer wall ahead at +Z.
fn gallery_side(side: &mut Mason, weapon: &str) -> Result<()> {
    side.deck("Gallery", UPPER, [-EDGE, 17.0], [EDGE, EDGE])?;
    side.deck("Bridge", UPPER, [-1.75, 6.5], [1.75, 17.0])?;
    for x in SIDES {
        side.pillar([15.0 * x, 17.5], UPPER)?;
        side.pillar([2.5 * x, 17.5], UPPER)?;
        side.glazed("Parapet", [3.5 * x, UPPER, 17.0], [8.5 * x, UPPER + 1.0, 17.5])?;
        side.screen([11.0 * x, UPPER, 20.5], [12.0 * x, UPPER + 3.0, EDGE])?;
        side.block(
            "Arcade wall",
            "panel",
            [6.0 * x, 0.0, 17.125],
            [11.0 * x, UPPER - SLAB, 17.875],
        )?;
    }
    side.glazed("Low cover", [-10.0, 0.0, 10.5], [-5.0, 1.0, 11.5])?;
    side.block("Crate", "ribbed_panel", [6.5, 0.0, 10.0], [9.5, 2.5, 13.0])?;
    side.glazed("Crate", [5.0, 0.0, 11.0], [6.5, 1.0, 12.5])?;
    side.spawner([0.0, UPPER, 21.0], &[weapon])?;
    side.health([0.0, 0.0, 21.5])?;
    SPAWNS.into_iter().try_for_each(|(place, degrees)| side.spawn(place, degrees).map(drop))
}

/// An open side, with screens to fight round, a way up to each gallery and a pad to the ring.
fn open_side(side: &mut Mason, weapons: &[&str]) -> Result<()> {
    let mut stairs = side.part("Stairs");
    for step in 0..16_u8 {
        let (near, top) = (9.0 + f32::from(step) * 0.5, f32::from(step + 1) * 0.25);
        let material = if step % 4 == 3 { stairs.accent.name } else { stairs.floor };
        stairs.block("Step", material, [near, 0.0, 20.0], [near + 0.5, top, EDGE - 0.125])?;
    }
    side.ramp([-6.0, 0.0, 22.0], [-17.0, UPPER, 22.0], 4.0)?;
    side.screen([-3.5, 0.0, 14.0], [3.5, 5.0, 15.0])?;
    side.screen([11.0, 0.0, 12.0], [12.0, 3.0, 16.0])?;
    side.glazed("Low cover", [-12.0, 0.0, 13.0], [-8.0, 1.0, 14.0])?;
    side.spawner([0.0, 0.0, 18.0], weapons)?;
    side.jump_pad([-5.0, 0.0, 11.0], [-4.25, UPPER, 4.25])
}

fn chimney(centre: &mut Mason) -> Result<()> {
    let rim = EDGE + 1.0;
    centre.block("Ground", "clay", [-rim, -1.0, -rim], [rim, 0.0, rim])?;
    centre.glazed("Furnace", [-2.5, 0.0, -2.5], [2.5, UPPER - SLAB, 2.5])?;
    centre.block("Chimney", "panel", [-2.0, UPPER, -2.0], [2.0, 16.0, 2.0])?;
    centre.deck("Ring", UPPER, [-6.5, -6.5], [6.5, 6.5])?;
    for x in SIDES {
        centre.pillar([6.0 * x, -6.0], UPPER)?;
        centre.pillar([6.0 * x, 6.0], UPPER)?;
        centre.block("Parapet", "graphite", [6.0 * x, UPPER, -2.5], [6.5 * x, UPPER + 1.0, 2.5])?;
    }
    centre.spawner([4.25, 0.0, 0.0], &["shotgun"])?;
    centre.spawner([-4.25, 0.0, 0.0], &["flamer"])?;
    centre.jetpack([-4.0, UPPER, 0.0])?;
    centre.power([4.0, UPPER, 0.0])?;
    centre.decorate("Fire and crown", dressing::chimney)
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Kiln", &["deathmatch", "teams"]);
    super::zones::kiln(arena);
    chimney(&mut arena.part("Chimney"))?;
    // Where the menu stands the chosen character.
    let showcase = arena.stage.pivot("Showcase", arena.group, [11.5, 0.0, -6.5]);
    arena.stage.turn(showcase, 112.0);
    let accents = [Accent::TERRACOTTA, Accent::TEAL, Accent::OCHRE, Accent::SLATE];
    for (number, accent) in (1..).zip(accents) {
        let side = &mut arena.zone(&format!("Zone {number}"), -90.0 * (number - 1) as f32, accent);
        side.outer_wall([-EDGE, EDGE], [0.0, WALL], EDGE)?;
        match number {
            1 => gallery_side(side, "sniper")?,
            2 => open_side(side, &["rifle", "shotgun"])?,
            3 => gallery_side(side, "launcher")?,
            _ => open_side(side, &["duals", "shotgun"])?,
        }
        // There is one armour only, so that two players must contest it.
        if number == 3 {
            side.armour([20.5, 0.0, 21.0])?;
        }
        side.decorate("Markings", |shape| dressing::markings(shape, number, accent.swatch))?;
        side.decorate("Landmark", dressing::LANDMARKS[number - 1])?;
    }
    arena.surroundings([EDGE; 2])?;
    arena.fence([EDGE; 2], WALL)?;
    arena.route("rounds", &ROUNDS)
}
