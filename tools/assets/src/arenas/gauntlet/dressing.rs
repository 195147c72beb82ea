//! Gauntlet's numbers, arrows and lights, and the ring that it all leads to.

use super::{COURT_Z, DAIS, END, FLANK, GATE, GATE_Z, ROOF, SLUICE, SLUICE_Z, WALL};
use crate::arenas::{SIDES, skyline};
use crate::palette::*;
use crate::shape::Shape;

pub const MARKINGS: [fn(&mut Shape, Swatch); 4] = [landing, court, sluice, gate];

/// Puts `paint` on both side walls.
fn on_flanks(shape: &mut Shape, [y, z]: [f32; 2], paint: impl Fn(&mut Shape)) {
    SIDES.into_iter().for_each(|x| shape.on_wall([FLANK * x, y, z], -90.0 * x, &paint));
}

fn landing(shape: &mut Shape, accent: Swatch) {
    shape.on_wall([0.0, 4.2, -END], 0.0, |wall| wall.number(1, 4.0, accent));
    shape.on_wall([0.0, 1.4, COURT_Z - 1.0], 180.0, |wall| wall.number(1, 1.6, GRAPHITE));
    shape.on_floor([0.0, 0.0, -47.0], 0.0, |floor| floor.brackets([16.0, 7.5], accent));
    on_flanks(shape, [4.2, -39.5], |wall| wall.fan(1.8, accent));
    for x in SIDES {
        shape.on_wall([7.0 * x, 0.0, -END], 0.0, |wall| wall.pilaster(WALL));
        shape.on_wall([15.0 * x, 4.5, -END], 0.0, |wall| wall.windows(6, [10.0, 2.4], HAZE));
        shape.on_wall([18.5 * x, 3.8, COURT_Z - 2.0], 180.0, |wall| wall.sign(2, 2.6, MOSS));
        shape.on_wall([18.5 * x, 3.8, COURT_Z], 0.0, |wall| wall.sign(1, 2.6, accent));
        shape.on_wall([5.0 * x, 1.5, COURT_Z - 1.0], 180.0, |wall| wall.lamp([2.4, 0.15]));
        shape.on_floor([10.25 * x, 0.0, -36.0], 0.0, |floor| floor.chevrons(4, 2.4, accent));
    }
}

fn court(shape: &mut Shape, accent: Swatch) {
    on_flanks(shape, [4.2, -24.0], |wall| wall.number(2, 3.6, accent));
    on_flanks(shape, [5.4, -12.0], |wall| wall.windows(6, [10.0, 1.8], HAZE));
    shape.on_floor([0.0, 0.0, -20.0], 0.0, |floor| floor.outline(8, 5.5, 0.4, accent));
    shape.on_floor([0.0, 0.0, -10.0], 0.0, |floor| floor.brackets([3.4; 2], GRAPHITE));
    shape.on_wall([0.0, 1.9, SLUICE_Z], 180.0, |wall| wall.number(2, 2.4, accent));
    shape.at([0.0, 0.0, -20.0], 0.0, |obelisk| {
        obelisk.lathe(&[[1.0, 6.0], [1.0, 6.5]], 8, WHITE_GLOW);
        obelisk.lathe(&[[0.0, 6.5], [1.2, 6.5], [0.0, 8.5]], 8, accent);
    });
    for x in SIDES {
        shape.on_wall([9.0 * x, 1.9, SLUICE_Z], 180.0, |wall| wall.louvre([7.0, 1.8], STEEL));
        shape.on_floor([20.0 * x, 0.0, -17.5], 0.0, |floor| floor.chevrons(2, 2.4, accent));
        shape.plate([7.0 * x, 6.99, -20.0], [0.3, 0.04, 18.0], WHITE_GLOW);
        for z in [-28.0, -20.0, -12.0] {
            shape.at([7.0 * x, 0.0, z], 0.0, |column| {
                column.lathe(&[[1.16, 0.0], [1.16, 0.9], [1.05, 1.0]], 8, GRAPHITE);
                column.lathe(&[[1.05, 6.2], [1.5, 6.8], [1.5, 7.0]], 8, GRAPHITE);
            });
        }
    }
}

fn sluice(shape: &mut Shape, accent: Swatch) {
    shape.on_wall([0.0, SLUICE + 1.9, GATE_Z], 180.0, |wall| wall.number(3, 2.4, accent));
    on_flanks(shape, [SLUICE + 4.0, 0.0], |wall| wall.number(3, 3.2, accent));
    for z in [6.5, 16.0] {
        shape.on_floor([0.0, SLUICE, z], 0.0, |floor| floor.chevrons(3, 2.0, GRAPHITE));
    }
    for x in SIDES {
        shape.on_wall([5.0 * x, SLUICE + 1.9, GATE_Z], 180.0, |wall| wall.fan(1.2, accent));
        shape.on_wall([16.75 * x, SLUICE + 2.4, 4.0], 180.0, |wall| wall.sign(3, 2.0, GRAPHITE));
        for z in [6.5, 15.5] {
            shape.on_wall([14.0 * x, SLUICE + 2.6, z], -90.0 * x, |wall| {
                wall.louvre([3.4, 1.8], STEEL)
            });
            // A pipe from the roof pours into the pool.
            shape.drum([13.5 * x, ROOF - 0.3, z], [8.5 * x, ROOF - 0.3, z], [0.45; 2], STEEL);
            shape.drum([8.5 * x, ROOF + 0.3, z], [8.5 * x, ROOF - 1.3, z], [0.6; 2], GRAPHITE);
            shape.drum([8.5 * x, ROOF - 1.3, z], [8.5 * x, SLUICE, z], [0.25, 0.15], ORANGE_GLOW);
        }
        shape.plate([18.5 * x, ROOF - 0.51, 11.0], [0.4, 0.04, 9.0], WHITE_GLOW);
        shape.on_floor([18.5 * x, SLUICE, 11.0], 0.0, |floor| floor.brackets([3.4; 2], GRAPHITE));
        shape.on_wall([21.0 * x, SLUICE + 2.4, 11.0], -90.0 * x, |wall| wall.lamp([0.2, 2.4]));
        shape.on_floor([5.5 * x, SLUICE, 23.75], 90.0 * x, |floor| floor.chevrons(2, 2.4, BRICK));
    }
}

fn gate(shape: &mut Shape, accent: Swatch) {
    on_flanks(shape, [GATE + 4.0, 38.5], |wall| wall.number(4, 3.8, accent));
    shape.on_floor([0.0, GATE, 35.0], 0.0, |floor| floor.chevrons(3, 2.6, accent));
    shape.on_floor([0.0, DAIS, 48.0], 0.0, |floor| floor.outline(8, 3.6, 0.4, SHELL));
    shape.on_wall([0.0, DAIS + 2.6, END], 180.0, |wall| wall.louvre([9.0, 4.4], YELLOW_GLOW));
    for x in SIDES {
        shape.on_wall([8.0 * x, GATE, END], 180.0, |wall| wall.pilaster(WALL));
        shape.on_wall([16.0 * x, GATE + 4.4, END], 180.0, |wall| wall.number(4, 3.8, GRAPHITE));
        shape.on_wall([15.5 * x, GATE + 1.4, 31.5], 180.0, |wall| wall.number(4, 1.5, GRAPHITE));
    }
}

pub fn beyond(shape: &mut Shape) {
    // Its face is towards -Y before it is laid along Z.
    shape.lying([0.0, 31.0, END + 5.0], |ring| {
        ring.lathe(&[[13.0, 1.5], [13.0, -1.0], [14.0, -2.0]], 24, GRAPHITE);
        ring.lathe(&[[14.0, -2.0], [14.6, -2.0]], 24, YELLOW_GLOW);
        ring.lathe(
            &[[14.6, -2.0], [17.5, -2.0], [18.5, -1.0], [18.5, 1.5], [13.0, 1.5]],
            24,
            SHELL,
        );
        ring.around(8, |ring| {
            ring.block([0.0, -0.3, 17.2], [3.4, 4.6, 4.6], BRICK);
            ring.plate([0.0, 0.0, 11.6], [0.5, 0.5, 3.0], GRAPHITE);
        });
        ring.lathe(&[[9.8, 0.4], [10.0, -0.5], [10.6, 0.4]], 24, YELLOW_GLOW);
    });
    for x in SIDES {
        shape.tapered([19.0 * x, 13.0, END + 6.0], [11.0, 26.0, 9.0], 0.5, GRAPHITE);
        for (z, height, accent) in [(-40.0, 17.0, TEAL), (-18.0, 22.0, MOSS), (34.0, 30.0, BRICK)] {
            shape.at([(FLANK + 6.0) * x, 0.0, z], 0.0, |tower| {
                tower.lathe(&[[5.0, 0.0], [3.2, height - 4.0]], 4, SHELL);
                tower.lathe(
                    &[[3.2, height - 4.0], [4.6, height - 2.5], [4.6, height - 1.5]],
                    4,
                    accent,
                );
                tower.lathe(
                    &[[4.6, height - 1.5], [3.6, height - 1.5], [3.6, height - 0.6]],
                    4,
                    WHITE_GLOW,
                );
                tower.lathe(
                    &[[0.0, height - 0.6], [5.0, height - 0.6], [0.0, height + 1.5]],
                    4,
                    GRAPHITE,
                );
            });
        }
        for z in [5.5, 16.5] {
            shape
                .at([(FLANK + 6.5) * x, 0.0, z], 0.0, |site| skyline::silo(site, 4.5, 20.0, OCHRE));
        }
    }
}
