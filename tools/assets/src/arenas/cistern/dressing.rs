//! Cistern's numbers, pipes and landmarks.

use super::{CEILING, HALL_CEILING, LOBBY_CEILING, SOFFIT, UPPER};
use crate::arenas::SIDES;
use crate::palette::*;
use crate::shape::{Point, Shape};
use ringer_rules::Team;

/// A straight pipe with a flange every few metres.
fn pipe(shape: &mut Shape, from: Point, to: Point, radius: f32, swatch: Swatch) {
    shape.drum(from, to, [radius; 2], swatch);
    let (from, to) = (glam::Vec3::from(from), glam::Vec3::from(to));
    let (way, count) = ((to - from).normalize(), (from.distance(to) / 5.0).ceil());
    for flange in 0..count as u8 {
        let middle = from.lerp(to, (f32::from(flange) + 0.5) / count);
        let [near, far] = [middle - way * 0.1, middle + way * 0.1].map(Into::into);
        shape.drum(near, far, [radius * 1.2; 2], GRAPHITE);
    }
}

/// A band round an upright drum whose flats are `radius` from its axis.
fn hoop(shape: &mut Shape, [x, y, z]: Point, radius: f32, height: f32, swatch: Swatch) {
    let (radius, half) = (radius * 1.02 + 0.04, height / 2.0);
    let profile = [[radius - 0.1, -half], [radius, -half], [radius, half], [radius - 0.1, half]];
    shape.at([x, y, z], 0.0, |site| _ = site.lathe(&profile, 16, swatch));
}

/// The hand wheel of a valve, as paint for a wall.
fn valve(wall: &mut Shape, radius: f32, rim: Swatch) {
    wall.lying([0.0; 3], |wheel| {
        let inner = radius * 0.82;
        wheel.lathe(&[[radius, 0.0], [radius, 0.2], [inner, 0.2], [inner, 0.0]], 16, rim);
        wheel.drum([0.0; 3], [0.0, 0.25, 0.0], [radius * 0.2; 2], GRAPHITE);
        wheel.around(6, |wheel| {
            wheel.plate([0.0, 0.06, inner / 2.0], [radius * 0.1, 0.12, inner], STEEL);
        });
    });
}

pub fn pump(shape: &mut Shape) {
    for y in [0.25, 3.5, UPPER + 0.3, 8.0, 10.4] {
        hoop(shape, [0.0, y, 0.0], 1.5, 0.6, GRAPHITE);
    }
    for y in [1.6, 2.1, 6.6, 7.1] {
        hoop(shape, [0.0, y, 0.0], 1.5, 0.14, WHITE_GLOW);
    }
    shape.drum([0.0, 8.6, 0.0], [0.0, 9.0, 0.0], [1.6, 2.3], GRAPHITE);
    shape.drum([0.0, 9.0, 0.0], [0.0, 10.2, 0.0], [2.3; 2], SHELL);
    pipe(shape, [0.0, 9.6, -13.0], [0.0, 9.6, 13.0], 0.55, TEAL);
}

pub fn hall(shape: &mut Shape) {
    shape.on_wall([0.0, 2.4, 13.0], 180.0, |wall| wall.number(3, 2.6, TEAL));
    shape.on_wall([0.0, 5.4, 13.0], 180.0, |wall| wall.patch([0.0; 2], [24.0, 0.5], TEAL));
    for x in SIDES {
        shape.on_wall([5.5 * x, 8.25, 13.0], 180.0, |wall| wall.fan(1.7, TEAL));
        shape.on_wall([12.0 * x, HALL_CEILING - 2.1, 4.75], -90.0 * x, |wall| {
            wall.louvre([3.0, 1.2], STEEL);
        });
        shape.on_floor([5.5 * x, 0.0, 10.5], 0.0, |floor| floor.chevrons(3, 1.4, TEAL));
    }
    shape.on_floor([0.0, 0.0, 6.25], 0.0, |floor| floor.patch([0.0; 2], [13.0, 0.5], TEAL));
    shape.on_floor([6.25, 0.0, 0.0], 0.0, |floor| floor.patch([0.0; 2], [0.5, 12.0], TEAL));
    shape.on_wall([-10.2, 2.9, 13.0], 180.0, |wall| wall.chevrons(3, 1.4, AMBER));
}

pub fn wing(shape: &mut Shape, accent: Swatch) {
    for y in [2.0, UPPER + 2.0] {
        shape.on_wall([21.0, y, 0.0], -90.0, |wall| wall.patch([0.0; 2], [44.0, 0.4], accent));
    }
    pipe(shape, [20.5, SOFFIT - 0.45, -22.0], [20.5, SOFFIT - 0.45, 22.0], 0.28, STEEL);
    pipe(shape, [13.5, CEILING - 0.4, -22.0], [13.5, CEILING - 0.4, 22.0], 0.28, accent);
    for side in SIDES {
        for [x, z] in [[19.25, 8.0 * side], [14.75, 12.5 * side]] {
            for y in [0.3, SOFFIT - 0.3] {
                hoop(shape, [x, y, z], 1.625, 0.6, GRAPHITE);
            }
            hoop(shape, [x, 2.4, z], 1.625, 0.5, SHELL);
        }
        shape.on_wall([21.0, 2.4, 17.0 * side], -90.0, |wall| wall.coat(|it| it.fan(1.1, accent)));
        shape
            .on_wall([13.0, UPPER + 2.2, 12.0 * side], 90.0, |wall| wall.louvre([3.0, 1.6], STEEL));
        shape.on_wall([21.0, UPPER + 3.2, 18.0 * side], -90.0, |wall| wall.lamp([3.0, 0.16]));
        shape.plate([19.75, CEILING + 0.3, 7.0 * side], [4.5, 0.5, 0.7], GRAPHITE);
    }
    shape.on_floor([17.0, 0.0, 0.0], 90.0, |floor| floor.chevrons(2, 1.4, accent));
    shape.on_floor([15.0, UPPER, 0.0], -90.0, |floor| floor.chevrons(2, 1.4, accent));
}

pub fn lobby(shape: &mut Shape, number: usize, team: Swatch) {
    for y in [0.3, LOBBY_CEILING - 0.3] {
        hoop(shape, [0.0, y, 16.5], 1.75, 0.6, GRAPHITE);
    }
    hoop(shape, [0.0, 3.4, 16.5], 1.75, 0.5, SHELL);
    shape.on_wall([0.0, 1.8, 18.25], 0.0, |wall| valve(wall, 0.6, BRICK));
    pipe(shape, [-12.0, 5.1, 16.0], [12.0, 5.1, 16.0], 0.4, OCHRE);
    shape.on_wall([-6.5, 2.9, 22.0], 180.0, |wall| wall.number(number, 2.4, OCHRE));
    shape.on_wall([6.5, 3.6, 22.0], 180.0, |wall| wall.louvre([4.0, 1.2], STEEL));
    shape.on_wall([0.0, 4.4, 22.0], 180.0, |wall| wall.lamp([4.0, 0.16]));
    shape.on_floor([0.0, 0.0, 20.5], 0.0, |floor| floor.chevrons(2, 1.6, team));
}

pub fn base(shape: &mut Shape, number: usize, team: Team, accent: Swatch) {
    let glow = match team {
        Team::Blue => BLUE_GLOW,
        Team::Orange => ORANGE_GLOW,
    };
    shape.on_wall([0.0, 5.2, 37.0], 180.0, |wall| {
        wall.outline(16, 3.3, 0.14, glow);
        valve(wall, 2.9, accent);
    });
    for side in SIDES {
        shape.on_wall([7.25 * side, 5.2, 37.0], 180.0, |wall| wall.number(number, 2.8, GRAPHITE));
        shape.on_wall([16.5 * side, 4.5, 37.0], 180.0, |wall| wall.sign(number, 2.4, accent));
        shape.on_wall([11.0 * side, 7.0, 32.5], -90.0 * side, |wall| wall.fan(1.4, accent));
        shape.on_wall([7.25 * side, 1.6, 37.0], 180.0, |wall| {
            wall.patch([0.0; 2], [7.5, 0.4], accent)
        });
        shape.on_wall([6.0 * side, 7.4, 23.0], 0.0, |wall| wall.louvre([4.0, 1.4], STEEL));
    }
    for z in [29.0, 34.0] {
        shape.block([0.0, CEILING - 0.3, z], [42.0, 0.6, 0.6], GRAPHITE);
    }
    shape.on_wall([21.0, 2.9, 28.75], -90.0, |wall| wall.chevrons(3, 1.4, AMBER));
    shape.on_floor([0.0, 0.0, 27.0], 0.0, |floor| floor.chevrons(3, 1.6, accent));
}
