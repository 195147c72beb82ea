//! The parts of a building: walls with doorways, lamps, and the things that move.

use super::Mason;
use super::mason::Spot;
use crate::shape::Point;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::light::point::PointLight;
use fyrox::scene::node::Node;
use glam::{Vec3, vec3};
use ringer_game::scripts::{Door, Lift};
use ringer_game::{Context, Result};

/// The width of the frame round an opening, and how far it and the skirting stand out.
const FRAME: f32 = 0.375;
const PROUD: f32 = 0.125;
const SKIRTING: f32 = 0.75;
/// A lamp's stem reaches this far up.
const STEM: f32 = 0.6;

/// A doorway or a window: its middle along the wall, its width, and its sill and top.
#[derive(Clone, Copy)]
pub struct Opening(pub f32, pub f32, pub [f32; 2]);

/// A lamp's colour, intensity and radius.
#[derive(Clone, Copy)]
pub struct Bulb(pub [u8; 3], pub f32, pub f32);

impl Mason<'_> {
    /// One storey of a white wall, from its lowest corner to its highest. Its openings are in order
    /// along it, and have frames in the zone's colour.
    pub fn storey(&mut self, low: Point, high: Point, openings: &[Opening]) -> Result<()> {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let along = if high.x - low.x > high.z - low.z { 0 } else { 2 };
        let accent = self.accent.name;
        let mut wall = self.part("Wall");
        let mut piece = |name,
                         material,
                         [from, to]: [f32; 2],
                         [bottom, top]: [f32; 2],
                         out: f32| {
            let (mut low, mut high) = ((low - out).with_y(bottom), (high + out).with_y(top));
            low[along] = from;
            high[along] = to;
            if top > bottom { wall.block(name, material, low.into(), high.into()) } else { Ok(()) }
        };
        let mut start = low[along];
        for opening in openings.iter().map(Some).chain([None]) {
            let end = opening.map_or(high[along], |it| it.0 - it.1 / 2.0 - FRAME);
            piece("Skirting", "graphite", [start, end], [low.y, low.y + SKIRTING], PROUD / 2.0)?;
            piece("Panels", "panel", [start, end], [low.y + SKIRTING, high.y], 0.0)?;
            let Some(&Opening(_, width, [sill, top])) = opening else { break };
            start = end + width + 2.0 * FRAME;
            piece("Sill", "graphite", [end, start], [low.y, sill], PROUD / 2.0)?;
            piece("Jamb", accent, [end, end + FRAME], [sill, top], PROUD)?;
            piece("Jamb", accent, [start - FRAME, start], [sill, top], PROUD)?;
            piece("Lintel", accent, [end, start], [top, top + FRAME], PROUD)?;
            piece("Panels", "panel", [end, start], [top + FRAME, high.y], 0.0)?;
        }
        Ok(())
    }

    /// A roof whose underside is at `y`.
    pub fn roof(&mut self, y: f32, [x0, z0]: Spot, [x1, z1]: Spot) -> Result<()> {
        self.block("Roof", "concrete", [x0, y, z0], [x1, y + 1.0, z1])
    }

    /// An unseen pane in a gap of a roof, which lets the sun in and no jetpack out.
    pub fn skylight(&mut self, y: f32, [x0, z0]: Spot, [x1, z1]: Spot) -> Result<()> {
        let pane = self.cube("Skylight", "panel", [x0, y, z0], [x1, y + 1.0, z1])?;
        self.stage.scene.graph[pane].set_visibility(false);
        Ok(())
    }

    /// A lamp that hangs from this point.
    pub fn light(&mut self, [x, y, z]: Point, bulb: Bulb) -> Result<()> {
        let node = self.place("light", "Light", [x, y - STEM, z])?;
        let light = self.stage.scene.graph[node].cast_mut::<PointLight>();
        let light =
            light.ok_or("its prefab is no light").context(|| "cannot set a lamp".to_owned())?;
        let Bulb([red, green, blue], intensity, radius) = bulb;
        light.set_radius(radius);
        light.base_light_mut().set_intensity(intensity);
        light.base_light_mut().set_color(Color::opaque(red, green, blue));
        Ok(())
    }

    /// An instance of a prefab that is a unit cube, between two opposite corners.
    fn boxed(&mut self, prefab: &str, kind: &str, from: Vec3, to: Vec3) -> Result<Handle<Node>> {
        let node = self.place(prefab, kind, from.midpoint(to).into())?;
        self.stage.scene.graph[node].local_transform_mut().set_scale((to - from).abs().into());
        Ok(node)
    }

    /// A door that slides up, in an opening of a wall that runs along X through `z`.
    pub fn door(&mut self, Opening(x, width, [sill, top]): Opening, z: f32) -> Result<()> {
        let half = vec3(width / 2.0, 0.0, 0.1875);
        let door = self.boxed("door", "Door", vec3(x, sill, z) - half, vec3(x, top, z) + half)?;
        let travel = Vec3::Y * (top - sill - PROUD);
        let script = self.script::<Door>(door)?;
        script.travel_m.set_value_and_mark_modified(travel.into());
        script.speed.set_value_and_mark_modified(11.0);
        Ok(())
    }

    /// A lift from the ground to height `y`.
    pub fn lift(&mut self, y: f32, [x0, z0]: Spot, [x1, z1]: Spot) -> Result<()> {
        let lift = self.boxed("lift", "Lift", vec3(x0, -0.25, z0), vec3(x1, PROUD, z1))?;
        let travel = Vec3::Y * (y - PROUD);
        let script = self.script::<Lift>(lift)?;
        script.travel_m.set_value_and_mark_modified(travel.into());
        script.speed.set_value_and_mark_modified(6.0);
        Ok(())
    }

    /// A teleporter, and its exit. Each is turned to the left by its degrees.
    pub fn teleporter(&mut self, entrance: (Point, f32), exit: (Point, f32)) -> Result<()> {
        let node = self.place("teleporter", "Teleporter", entrance.0)?;
        self.stage.turn(node, entrance.1);
        let found = self.stage.scene.graph.find_by_name(node, "Exit").ok_or("it has no Exit");
        let (child, _) = found.context(|| "cannot aim a teleporter".to_owned())?;
        let back = glam::Quat::from_rotation_y(-entrance.1.to_radians());
        let offset = back * (Vec3::from(exit.0) - Vec3::from(entrance.0));
        // Rounding keeps the file the same on every platform.
        let offset = (offset * 64.0).round() / 64.0 + 0.0;
        self.stage.scene.graph[child].local_transform_mut().set_position(offset.into());
        self.stage.turn(child, exit.1 - entrance.1);
        Ok(())
    }

    pub fn water(&mut self, from: Point, to: Point) -> Result<()> {
        self.boxed("pool", "Water", from.into(), to.into()).map(drop)
    }
}
