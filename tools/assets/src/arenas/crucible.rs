//! Crucible, the duel's arena: one floor with four pillars, raised over molten glaze. It is watched
//! from high over -Z, so only the far wall is tall.

use super::{Mason, SIDES};
use crate::materials::Accent;
use crate::palette::*;
use crate::shape::Shape;
use ringer_game::Result;

/// Half the floor, along X and Z.
const EDGE: [f32; 2] = [14.0, 10.0];
const PILLAR: f32 = 2.25;
const WALL: f32 = 9.0;
/// Between the floor and the hall round it.
const MOAT: f32 = 3.0;
/// How far the hall's own floor reaches beyond the moat.
const HALL: f32 = 26.0;

fn floor(floor: &mut Mason) -> Result<()> {
    let [x, z] = EDGE;
    floor.block("Floor", floor.floor, [-x, -0.25, -z], [x, 0.0, z])?;
    floor.block("Plinth", "graphite", [-x - 0.75, -2.0, -z - 0.75], [x + 0.75, -0.25, z + 0.75])?;
    for side in SIDES {
        floor.glazed("Kerb", [x * side, -0.25, -z - 0.5], [(x + 0.5) * side, 0.5, z + 0.5])?;
        floor.glazed("Kerb", [-x, -0.25, z * side], [x, 0.5, (z + 0.5) * side])?;
        for spot in [[6.0, 4.5 * side], [-6.0, 4.5 * side]] {
            floor.prism("Pillar foot", ["octagon", "graphite"], spot, 1.0, [0.0, 0.5])?;
            floor.prism("Pillar", ["octagon", "panel"], spot, 0.9375, [0.5, PILLAR - 0.5])?;
            floor.prism(
                "Pillar cap",
                ["octagon", floor.accent.name],
                spot,
                1.0,
                [PILLAR - 0.5, PILLAR],
            )?;
        }
    }
    floor.decorate("Markings", markings)
}

fn markings(shape: &mut Shape) {
    shape.on_floor([0.0; 3], 0.0, |floor| {
        floor.outline(8, 3.6, 0.22, SHELL);
        floor.outline(8, 3.1, 0.08, SHELL);
        floor.number(5, 2.2, SHELL);
        floor.brackets(EDGE.map(|half| half * 2.0 - 1.5), SHELL);
    });
    for (side, swatch) in [(1.0, COBALT), (-1.0, BRICK)] {
        shape.on_floor([6.0 * side, 0.0, 0.0], 0.0, |mark| mark.brackets([2.6; 2], swatch));
        shape.on_floor([10.5 * side, 0.0, 0.0], -90.0 * side, |way| way.chevrons(3, 1.8, swatch));
        for z in SIDES {
            shape.on_floor([6.0 * side, PILLAR, 4.5 * z], 0.0, |cap| {
                cap.outline(8, 0.7, 0.12, SHELL)
            });
            shape
                .on_floor([0.0, 0.0, 7.0 * z], 0.0, |line| line.patch([0.0; 2], [0.2, 4.5], SHELL));
        }
    }
}

/// All of it is out of reach, so none of it is solid.
fn hall(hall: &mut Mason) -> Result<()> {
    let [x, z] = EDGE.map(|half| half + MOAT);
    let far = z + 2.0;
    for side in SIDES {
        hall.block("Bank", "concrete", [x * side, -2.0, -z], [(x + HALL) * side, -0.5, z])?;
        let beyond = if side > 0.0 { far } else { -z - HALL };
        hall.block("Bank", "concrete", [-x - HALL, -2.0, z * side], [x + HALL, -0.5, beyond])?;
        hall.block("Rim", "warning", [x * side, -0.5, -z], [(x + 0.5) * side, -0.375, z])?;
        hall.block(
            "Rim",
            "warning",
            [-x - 0.5, -0.5, z * side],
            [x + 0.5, -0.375, (z + 0.5) * side],
        )?;
        for (reach, depth, size) in [(3.0, 7.0, 2.5), (6.0, 8.0, 2.0), (3.5, -6.0, 2.0)] {
            let near = (x + reach) * side;
            let material = if size > 2.0 { "ribbed_ochre" } else { "ribbed_panel" };
            hall.block(
                "Crate",
                material,
                [near, -0.5, depth * side],
                [near + size * side, size - 0.5, depth * side + size],
            )?;
        }
    }
    let glaze = hall.stage.instance("props/hazard", "Glaze", hall.group, [0.0, -1.25, 0.0])?;
    hall.stage.scene.graph[glaze].local_transform_mut().set_scale([2.0 * x, 0.5, 2.0 * z].into());
    hall.outer_wall([-x - HALL, x + HALL], [-0.5, WALL], far)?;
    hall.decorate("Furnaces", |shape| {
        for step in -4..=4_i8 {
            let x = f32::from(step) * 8.0;
            shape.on_wall([x + 4.0, -0.5, far], 180.0, |wall| wall.pilaster(WALL));
            match step {
                0 => shape.on_wall([x, 2.6, far], 180.0, |wall| wall.sign(5, 2.4, TERRACOTTA)),
                _ if step % 2 == 0 => {
                    shape.on_wall([x, 2.6, far], 180.0, |wall| wall.fan(1.4, TERRACOTTA))
                }
                _ => {
                    shape.on_wall([x, 2.0, far], 180.0, |wall| wall.louvre([5.0, 2.0], ORANGE_GLOW))
                }
            }
        }
    })
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Crucible", &["duel"]);
    super::zones::crucible(arena);
    floor(&mut arena.zone("Floor", 0.0, Accent::TERRACOTTA))?;
    let mut scenery = arena.part("Hall");
    scenery.stage.add_script(scenery.group, ringer_game::scripts::Decoration::default());
    hall(&mut scenery)?;
    // The challenger's is on the left of the picture.
    arena.spawn([6.0, 0.0, 0.0], -90.0)?;
    arena.spawn([-6.0, 0.0, 0.0], 90.0)?;
    arena.fence(EDGE.map(|half| half + 0.25), 0.0)
}
