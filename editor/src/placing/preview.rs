//! Shows what a click or a drag would do.

use super::grip::Face;
use super::pieces::{Make, Plan};
use super::walls::{WALL_M, room_measures};
use crate::cuboid::{Cuboid, main_axis, metres};
use crate::fills::{Fills, Tint};
use crate::scenery::Spot;
use fyrox::core::color::Color;
use glam::{Quat, Vec3};
use ringer_game::editing::Pen;

const NEW: Color = Color::opaque(0, 150, 255);
const HOLE: Color = Color::opaque(255, 70, 40);
const GRID: Color = Color::opaque(15, 30, 60);
const AXES: [Color; 3] =
    [Color::opaque(240, 60, 60), Color::opaque(40, 200, 70), Color::opaque(50, 110, 255)];
/// Keeps what is drawn on a surface from flickering through it, in metres.
const LIFT_M: f32 = 0.02;

#[derive(Default)]
pub struct Preview {
    pub pen: Pen,
    pub fills: Fills,
}

impl Preview {
    /// The grid at the height of the ground, which any floor there covers.
    pub fn ground(&mut self, height: f32, is_faint: bool) {
        let tint = Tint { colour: GRID, seen: if is_faint { 0.35 } else { 0.95 }, hidden: 0.0 };
        self.fills.grid([Vec3::Y * (height - LIFT_M), Vec3::Y], 100.0, tint, 0.6);
    }

    /// A patch of the grid on the surface under the pointer.
    pub fn grid_at(&mut self, spot: Spot) {
        if spot.node.is_some() && spot.normal.abs().max_element() > 0.999 {
            let tint = Tint { colour: GRID, seen: 0.6, hidden: 0.0 };
            self.fills.grid([spot.point + spot.normal * LIFT_M, spot.normal], 4.0, tint, 0.1);
        }
    }

    pub fn outline(&mut self, body: Cuboid, colour: Color) {
        self.pen.cube(body.grown(Vec3::splat(LIFT_M)).placement(), colour);
    }

    pub fn ghost(&mut self, body: Cuboid, colour: Color, opacity: f32) {
        let tint = Tint { colour, seen: opacity, hidden: opacity / 4.0 };
        self.fills.cube(body.grown(Vec3::splat(LIFT_M)).placement(), tint);
        self.outline(body, colour);
    }

    /// Writes over a box, clear of the dot on its top face.
    pub fn caption(&mut self, body: Cuboid, text: String, eye: Vec3) {
        let top = body.centre() + Vec3::Y * body.size().y / 2.0;
        self.pen.label(top + Vec3::Y * eye.distance(top) * 0.07, text, Color::WHITE);
    }

    /// A player's worth of room at `place`, with an arrow for the way that it faces.
    pub fn marker(&mut self, place: Vec3, facing: Quat) {
        let tint = Tint { colour: NEW, seen: 0.55, hidden: 0.2 };
        self.fills.disc(place + Vec3::Y * 2.0 * LIFT_M, Vec3::Y, 0.6, tint);
        self.pen.cylinder(place, 0.35, 1.8, NEW);
        self.pen.arrow(place + Vec3::Y * 0.1, place + Vec3::Y * 0.1 + facing * Vec3::Z * 2.0, NEW);
    }

    pub fn line(&mut self, from: Vec3, to: Vec3) {
        self.pen.arrow(from + Vec3::Y * 0.3, to + Vec3::Y * 0.3, NEW);
    }

    /// The dot by which a face is dragged. It has one size on the screen, wherever it is.
    pub fn dot(&mut self, face: Face, eye: Vec3, is_hot: bool) {
        let towards = eye - face.centre();
        let radius = towards.length() * if is_hot { 0.021 } else { 0.014 };
        let opacity = if is_hot || towards.dot(face.normal()) > 0.0 { 1.0 } else { 0.55 };
        for (colour, radius) in [(Color::WHITE, radius * 1.3), (AXES[face.axis], radius)] {
            let tint = Tint { colour, seen: opacity, hidden: opacity };
            self.fills.disc(face.centre(), towards, radius, tint);
        }
    }

    pub fn plan(&mut self, make: Make, plan: &Plan, eye: Vec3) {
        if let Some(hole) = plan.hole.as_ref().filter(|_| matches!(make, Make::Doorway)) {
            self.ghost(hole.body, HOLE, 0.4);
            self.caption(hole.body, hole.body.measures(), eye);
            return;
        }
        let Some(body) = plan.body else { return self.marker(plan.place, plan.facing) };
        for &block in plan.sides.iter().flat_map(|side| &side.blocks) {
            self.ghost(block, NEW, 0.07);
        }
        self.ghost(body, NEW, if plan.sides.is_empty() { 0.25 } else { 0.0 });
        let mut text = body.measures();
        if matches!(make, Make::Ramp | Make::Stairs) {
            let forward = plan.facing * Vec3::Z;
            let rise = (forward * body.size()[main_axis(forward)] + Vec3::Y * body.size().y) / 2.0;
            self.pen.arrow(body.centre() - rise, body.centre() + rise, Color::WHITE);
        } else if matches!(make, Make::Door | Make::Lift) {
            self.ghost(body.shifted(plan.travel), Pen::GEAR, 0.15);
            self.pen.path([body.centre(), body.centre() + plan.travel], Pen::GEAR);
        }
        if matches!(make, Make::Lift) {
            let (size, rise) = (body.size(), plan.travel.y + body.size().y);
            text = format!("{} × {} m, up to {} m", metres(size.x), metres(size.z), metres(rise));
        }
        if matches!(make, Make::Room) {
            text = room_measures(body, body.size().y - WALL_M);
        }
        self.caption(body, text, eye);
    }
}
