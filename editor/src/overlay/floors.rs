//! What is painted on the floors: the navmesh, the heat map and the pits that the checker found.

use super::gizmos::PAD;
use crate::cuboid::Cuboid;
use crate::fills::{Fills, Tint};
use fyrox::core::color::Color;
use glam::{Vec3, vec3};
use ringer_bots::{Gait, Navmesh};
use ringer_game::check::{Floor, HeatMap};
use ringer_game::editing::Pen;

/// What is drawn on a floor is raised by this much, in metres.
pub const LIFT: Vec3 = vec3(0.0, 0.12, 0.0);
const WALKABLE: Color = Color::opaque(0, 110, 255);

/// The part of an arena that is painted.
#[derive(Clone, Copy, PartialEq)]
pub struct Slice {
    /// The height above which the arena is hidden.
    pub cut: f32,
    /// One floor of the heat map, which then shows through whatever covers it.
    pub floor: Option<Floor>,
}

impl Slice {
    fn holds(self, point: Vec3) -> bool {
        point.y < self.cut && self.floor.is_none_or(|floor| floor.holds(point.y))
    }

    fn tint(self, colour: Color, seen: f32) -> Tint {
        Tint { colour, seen, hidden: if self.floor.is_some() { seen * 0.7 } else { 0.0 } }
    }
}

fn raised(outline: &[Vec3]) -> Vec<Vec3> {
    outline.iter().map(|&corner| corner + LIFT).collect()
}

pub fn draw_navmesh(navmesh: &Navmesh, slice: Slice, pen: &mut Pen, fills: &mut Fills) {
    for (outline, ..) in navmesh.patches().filter(|&(_, centre, _)| slice.holds(centre)) {
        let outline = raised(outline);
        fills.polygon(&outline, slice.tint(WALKABLE, 0.4));
        pen.path(outline.iter().chain(outline.first()).copied(), WALKABLE);
    }
    for (from, to, gait) in navmesh.links().filter(|&(from, ..)| slice.holds(from)) {
        let (colour, rise) = match gait {
            Gait::Jump => (Color::opaque(250, 210, 0), 1.0),
            Gait::Drop => (Color::opaque(255, 110, 0), 0.0),
            Gait::Launch => (PAD, 2.0),
            _ => (Color::opaque(0, 220, 150), 0.0),
        };
        // A curve that clears the higher end.
        let bend = from.midpoint(to).with_y(from.y.max(to.y) + rise * 2.0 + 0.3);
        let along = |share: f32| from.lerp(bend, share).lerp(bend.lerp(to, share), share) + LIFT;
        pen.path((0..8).map(|step| along(step as f32 / 8.0)), colour);
        pen.arrow(along(7.0 / 8.0), along(1.0), colour);
    }
}

pub fn draw_heat(heat: &HeatMap, slice: Slice, pen: &mut Pen, fills: &mut Fills) {
    let is_shown = |floor: usize, place: Vec3| match slice.floor {
        Some(chosen) => heat.floors.get(floor) == Some(&chosen),
        None => slice.holds(place),
    };
    for (cell, [red, green, blue]) in heat.coloured().filter(|(it, _)| is_shown(it.floor, it.place))
    {
        let centre = cell.place + LIFT * 1.5;
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        let corners = corners.map(|[x, z]| centre + vec3(x, 0.0, z) * HeatMap::CELL_M);
        fills.polygon(&corners, slice.tint(Color::opaque(red, green, blue), 0.8));
        if cell.deaths > 0 {
            let size = vec3(0.3, cell.deaths as f32 * 0.5, 0.3);
            let pillar = Cuboid::between(
                centre - size.with_y(0.0) / 2.0,
                centre + size * vec3(0.5, 1.0, 0.5),
            );
            fills.cube(pillar.placement(), slice.tint(Color::RED, 0.7));
        }
        for ring in (1..=4).filter(|_| cell.stuck_s > 0) {
            let radius = 0.5 * (cell.stuck_s as f32).sqrt() + ring as f32 * 0.04;
            pen.circle(centre + LIFT * 3.0, radius, Color::opaque(255, 64, 255));
        }
    }
}

/// A pit is red, and shows faintly through whatever covers it.
pub fn draw_pit(patch: &[Vec3], cut: f32, fills: &mut Fills) {
    if patch.iter().any(|corner| corner.y < cut) {
        fills.polygon(&raised(patch), Tint { colour: Color::RED, seen: 0.45, hidden: 0.15 });
    }
}
