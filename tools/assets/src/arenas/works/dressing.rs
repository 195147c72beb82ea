//! Works' numbers, road markings, pipes and crane, and the factory round it.

use super::{END, FLANK, PODIUM, TANKS, UPPER, WALL};
use crate::arenas::{SIDES, skyline};
use crate::palette::*;
use crate::shape::Shape;
use ringer_rules::Team;

pub fn crucible(shape: &mut Shape) {
    for y in [0.0, UPPER] {
        shape.lathe(&[[3.62, y], [3.62, y + 0.7]], 16, OCHRE);
    }
    shape.lathe(&[[3.6, 8.6], [4.6, 10.0], [4.6, 10.6], [4.0, 10.6]], 16, SHELL);
    shape.lathe(&[[4.0, 10.6], [0.0, 10.9]], 16, ORANGE_GLOW);
    shape.around(8, |shape| {
        for y in [2.2, UPPER + 2.2] {
            shape.on_wall([0.0, y, 3.5], 0.0, |wall| wall.louvre([1.2, 2.0], ORANGE_GLOW));
        }
    });
    shape.on_floor([0.0, UPPER, 0.0], 0.0, |floor| floor.outline(8, 8.1, 0.3, OCHRE));

    // A ladle hangs from the crane, and pours into the crucible.
    shape.plate([2.5, 22.6, 0.0], [7.0, 1.6, 16.0], GRAPHITE);
    shape.placed([2.6, 16.0, 0.0], glam::Quat::from_rotation_z(0.75), |ladle| {
        ladle.lathe(&[[0.0, -2.2], [1.6, -2.0], [2.3, 0.0], [2.4, 1.2]], 12, GRAPHITE);
        ladle.lathe(&[[2.4, 1.2], [2.65, 1.3], [2.65, 1.8], [2.2, 1.8]], 12, SHELL);
        ladle.lathe(&[[2.2, 1.8], [0.0, 1.7]], 12, ORANGE_GLOW);
    });
    shape.drum([-0.45, 15.7, 0.0], [-0.7, 10.6, 0.0], [0.4, 0.25], ORANGE_GLOW);
    for z in SIDES {
        shape.plate([2.6, 19.0, 2.7 * z], [0.6, 7.0, 0.3], OCHRE);
        shape.at([0.0, 19.0, 7.0 * z], 0.0, |girder| {
            skyline::truss(girder, 2.0 * FLANK, 2.8, OCHRE)
        });
        shape.on_wall([FLANK * z, 5.0, 0.0], -90.0 * z, |wall| wall.sign(3, 4.0, GRAPHITE));
    }
}

pub fn base(shape: &mut Shape, number: usize, team: Team, accent: Swatch) {
    // The same emblem as on the team's flag.
    let corners = if team == Team::Blue { 4 } else { 3 };
    let banner = |wall: &mut Shape, size: f32| {
        wall.patch([0.0; 2], [size, size * 1.25], accent);
        wall.coat(|cloth| cloth.outline(corners, size * 0.4, size * 0.17, SHELL));
    };
    shape.on_wall([0.0, 5.4, END], 180.0, |wall| banner(wall, 5.0));
    shape.on_floor([0.0, PODIUM, 54.5], 0.0, |floor| floor.outline(8, 3.6, 0.5, accent));
    shape.on_floor([0.0, 0.0, 38.0], 0.0, |floor| floor.chevrons(5, 3.2, accent));
    shape.plate([0.0, 10.0, 36.5], [10.0, 1.0, 1.5], GRAPHITE);
    for x in SIDES {
        shape.on_wall([7.0 * x, 7.0, 35.0], 180.0, |wall| banner(wall, 2.8));
        shape.on_wall([7.0 * x, 2.4, 35.0], 180.0, |wall| wall.lamp([0.25, 2.2]));
        shape.on_wall([14.0 * x, 2.4, 38.0], 180.0, |wall| wall.number(number, 2.8, accent));
        shape.on_wall([14.0 * x, 2.6, 39.0], 0.0, |wall| wall.louvre([6.0, 1.6], STEEL));
        shape.on_wall([33.5 * x, 1.6, 46.0], 180.0, |wall| wall.number(number, 1.8, GRAPHITE));
        shape.on_wall([17.5 * x, 5.2, END], 180.0, |wall| wall.number(number, 4.5, accent));
        shape.on_wall([32.5 * x, 6.0, END], 180.0, |wall| wall.windows(7, [11.0, 3.0], HAZE));
        shape.on_floor([33.0 * x, 0.0, 41.0], 0.0, |floor| floor.chevrons(3, 2.6, accent));
        shape.on_floor([33.5 * x, 0.0, 50.0], 0.0, |floor| floor.brackets([3.4; 2], SHELL));
        for across in [10.0, 25.0] {
            shape.on_wall([across * x, 0.0, END], 180.0, |wall| wall.pilaster(WALL));
        }
        shape.plate([5.0 * x, 10.99, 53.5], [0.4, 0.04, 9.0], WHITE_GLOW);
        shape.plate([14.0 * x, UPPER - 0.51, 41.0], [6.0, 0.04, 0.3], WHITE_GLOW);
    }
}

pub fn field(shape: &mut Shape, number: usize, accent: Swatch) {
    shape.on_wall([0.0, 2.2, 28.0], 180.0, |wall| wall.number(number, 2.6, GRAPHITE));
    shape.on_wall([0.0, 2.2, 29.0], 0.0, |wall| wall.number(number, 2.6, GRAPHITE));
    for x in SIDES {
        let (wall_at, degrees) = (|y: f32, z: f32| [FLANK * x, y, z], -90.0 * x);
        for z in [16.0, 30.0, 44.0] {
            shape.on_wall(wall_at(0.0, z), degrees, |wall| wall.pilaster(WALL));
        }
        shape.on_wall(wall_at(5.8, 37.0), degrees, |wall| wall.number(number, 4.5, accent));
        shape.on_wall(wall_at(6.5, 23.0), degrees, |wall| wall.windows(7, [11.0, 3.0], HAZE));
        shape.on_wall(wall_at(5.5, 52.0), degrees, |wall| wall.fan(2.4, accent));
        shape.on_floor([10.0 * x, 0.0, 23.0], 0.0, |floor| {
            floor.patch([0.0; 2], [0.25, 22.0], AMBER)
        });
        shape.on_floor([21.0 * x, 0.0, 5.5], 0.0, |floor| {
            floor.patch([0.0; 2], [32.0, 0.25], AMBER)
        });
    }
    for ([x, z], radius, height) in TANKS {
        shape.at([x, 0.0, z], 0.0, |tank| {
            let skin = radius * 1.02 + 0.04;
            tank.lathe(&[[skin, 0.0], [skin, 0.8]], 16, GRAPHITE);
            tank.lathe(&[[skin, height - 2.2], [skin, height - 1.0]], 16, accent);
            tank.lathe(&[[skin, height - 0.3], [skin, height], [0.0, height + 0.3]], 16, GRAPHITE);
            tank.around(4, |tank| {
                tank.on_wall([0.0, 2.6, radius], 0.0, |wall| wall.lamp([0.2, 1.8]));
            });
        });
    }
    for z in [13.0, 15.0, 27.0, 29.0] {
        shape.drum([36.0, 6.5, z], [FLANK, 6.5, z], [0.45; 2], STEEL);
    }
    for z in [8.0, 16.0, 25.0, 33.0] {
        shape.on_floor([24.5, UPPER, z], 0.0, |floor| floor.chevrons(2, 2.2, accent));
        shape.plate([24.5, UPPER - 0.51, z], [0.3, 0.04, 3.0], WHITE_GLOW);
    }
    for [x, z] in [[-35.5, 33.0], [-21.0, 11.0], [0.0, 24.5], [33.0, 21.0], [35.0, 0.0]] {
        shape.on_floor([x, 0.0, z], 0.0, |floor| floor.brackets([3.4; 2], SHELL));
    }
}

pub fn beyond(shape: &mut Shape, accent: Swatch) {
    for (x, height) in [(-21.0, 42.0), (19.0, 34.0)] {
        shape.at([x, 0.0, END + 26.0], 0.0, |site| skyline::cooling_tower(site, height, accent));
    }
    shape.at([-FLANK - 4.0, 0.0, 34.0], -90.0, |site| skyline::shed(site, 5, 16.0, TEAL));
    for z in [22.0, 34.0, 46.0] {
        shape.at([FLANK + 9.0, 0.0, z], 0.0, |site| skyline::silo(site, 5.0, 21.0, accent));
    }
    shape.at([FLANK + 12.0, 0.0, 6.0], 0.0, |site| skyline::flue(site, 38.0, BRICK));
}
