//! Builds an arena's solids from the block meshes, as nodes that a designer can move and scale.

use super::SIDES;
use crate::materials::Accent;
use crate::palette::STEEL;
use crate::shape::{Point, Shape};
use crate::stage::Stage;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, vec3};
use ringer_game::Result;
use ringer_game::scripts::Decoration;
use ringer_rules::flat;

/// A place seen from above: x and z.
pub type Spot = [f32; 2];

/// The thickness of an upper floor.
pub const SLAB: f32 = 0.5;
/// How far the land beyond the walls reaches.
const LAND: f32 = 24.0;
const TILES: f32 = 0.125;
/// Higher than a jetpack climbs from any floor.
const FENCE_TOP: f32 = 60.0;

/// Builds below one node, in that node's frame.
pub struct Mason<'a> {
    pub stage: &'a mut Stage,
    pub group: Handle<Node>,
    /// The zone's colour.
    pub accent: Accent,
    /// The material that is walked on.
    pub floor: &'static str,
}

/// The turn that lays +Z along `direction`, and keeps X level.
fn turn_towards(direction: Vec3) -> Quat {
    Quat::from_rotation_y(direction.x.atan2(direction.z))
        * Quat::from_rotation_x(-direction.y.atan2(flat(direction).length()))
}

impl<'a> Mason<'a> {
    pub fn new(stage: &'a mut Stage, floor: &'static str) -> Self {
        Self { group: stage.root, stage, accent: Accent::TERRACOTTA, floor }
    }

    /// A mason for a new node below this one, which is turned to the left by `degrees`.
    pub fn zone(&mut self, name: &str, degrees: f32, accent: Accent) -> Mason<'_> {
        let group = self.stage.pivot(name, self.group, [0.0; 3]);
        self.stage.turn(group, degrees);
        Mason { stage: self.stage, group, accent, floor: self.floor }
    }

    pub fn part(&mut self, name: &str) -> Mason<'_> {
        self.zone(name, 0.0, self.accent)
    }

    fn solid(
        &mut self,
        name: &str,
        [mesh, material]: [&str; 2],
        centre: Vec3,
        size: Vec3,
        turn: Quat,
    ) -> Result<Handle<Node>> {
        let data = self.stage.library.load(&format!("data/meshes/{mesh}.surface"))?;
        let node = self.stage.mesh(name, self.group, centre.into(), data, material)?;
        let transform = self.stage.scene.graph[node].local_transform_mut();
        transform.set_scale(size.into()).set_rotation(turn.into());
        Ok(node)
    }

    pub fn cube(
        &mut self,
        name: &str,
        material: &str,
        from: Point,
        to: Point,
    ) -> Result<Handle<Node>> {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.solid(name, ["cube", material], from.midpoint(to), (to - from).abs(), Quat::IDENTITY)
    }

    /// The upright box between two opposite corners.
    pub fn block(&mut self, name: &str, material: &str, from: Point, to: Point) -> Result<()> {
        self.cube(name, material, from, to).map(drop)
    }

    /// A block in the zone's colour.
    pub fn glazed(&mut self, name: &str, from: Point, to: Point) -> Result<()> {
        self.block(name, self.accent.name, from, to)
    }

    /// A white wall from its lowest corner to its highest, under a cap in the zone's colour.
    pub fn screen(&mut self, from: Point, to: Point) -> Result<()> {
        let (low, high) = (Vec3::from(from).min(to.into()), Vec3::from(from).max(to.into()));
        let (neck, lip) = (high.y - 0.5, vec3(0.25, 0.0, 0.25));
        self.block("Screen", "panel", low.into(), high.with_y(neck).into())?;
        self.glazed("Screen cap", (low.with_y(neck) - lip).into(), (high + lip).into())
    }

    /// A wedge whose slope runs from the middle of its foot to the middle of its top.
    pub fn wedge(
        &mut self,
        name: &str,
        material: &str,
        [foot, top]: [Point; 2],
        width: f32,
    ) -> Result<()> {
        let (foot, top) = (Vec3::from(foot), Vec3::from(top));
        let run = flat(top - foot);
        let size = vec3(width, top.y - foot.y, run.length());
        self.solid(name, ["ramp", material], foot.midpoint(top), size, turn_towards(run)).map(drop)
    }

    pub fn ramp(&mut self, foot: Point, top: Point, width: f32) -> Result<()> {
        self.wedge("Ramp", self.floor, [foot, top], width)
    }

    /// A bar at any angle, whose top face has its middle line between the two points.
    pub fn beam(
        &mut self,
        name: &str,
        material: &str,
        [from, to]: [Point; 2],
        [width, depth]: [f32; 2],
    ) -> Result<()> {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let turn = turn_towards(to - from);
        let centre = from.midpoint(to) - turn * Vec3::Y * depth / 2.0;
        self.solid(name, ["cube", material], centre, vec3(width, depth, from.distance(to)), turn)
            .map(drop)
    }

    /// An upright "octagon" or "drum", whose flats are `radius` from its axis.
    pub fn prism(
        &mut self,
        name: &str,
        mesh_and_material: [&str; 2],
        [x, z]: Spot,
        radius: f32,
        [bottom, top]: [f32; 2],
    ) -> Result<()> {
        let size = vec3(radius * 2.0, top - bottom, radius * 2.0);
        self.solid(name, mesh_and_material, vec3(x, bottom.midpoint(top), z), size, Quat::IDENTITY)
            .map(drop)
    }

    /// An upper floor at height `y`: a graphite slab, tiled on top.
    pub fn deck(&mut self, name: &str, y: f32, [x0, z0]: Spot, [x1, z1]: Spot) -> Result<()> {
        self.block(name, "graphite", [x0, y - SLAB, z0], [x1, y - TILES, z1])?;
        self.block(&format!("{name} tiles"), self.floor, [x0, y - TILES, z0], [x1, y, z1])
    }

    /// An eight-sided upper floor round the Y axis, with a rim in the zone's colour.
    pub fn round_deck(&mut self, name: &str, y: f32, radius: f32) -> Result<()> {
        let rim = ["octagon", self.accent.name];
        self.prism(name, rim, [0.0; 2], radius, [y - 2.0 * SLAB, y - TILES])?;
        let tiles = ["octagon", self.floor];
        self.prism(&format!("{name} tiles"), tiles, [0.0; 2], radius, [y - TILES, y])
    }

    /// A walkway at any angle or slope, on a girder in the zone's colour.
    pub fn bridge(&mut self, from: Point, to: Point, width: f32) -> Result<()> {
        // A hair lower, so that its ends can run into a floor without flickering through it.
        let lowered = |by: f32| [from, to].map(|[x, y, z]| [x, y - by, z]);
        self.beam("Bridge", self.floor, lowered(0.02), [width, 0.25])?;
        self.beam("Girder", self.accent.name, lowered(0.25), [width - 0.75, SLAB])
    }

    /// A post from the ground to the underside of a deck at height `y`.
    pub fn pillar(&mut self, [x, z]: Spot, y: f32) -> Result<()> {
        self.block("Pillar", "graphite", [x - 0.5, 0.0, z - 0.5], [x + 0.5, y - SLAB, z + 0.5])
    }

    /// An outer wall along X that stands on `y`, with its face at `z` looking towards -Z.
    pub fn outer_wall(&mut self, [x0, x1]: [f32; 2], [y, top]: [f32; 2], z: f32) -> Result<()> {
        self.block("Wall", "panel", [x0, y, z], [x1 + 1.0, top, z + 1.0])?;
        self.block("Coping", "graphite", [x0, top, z - 0.25], [x1 + 1.25, top + 0.5, z + 1.25])?;
        self.glazed("Band", [x0 + 0.125, top - 1.0, z - 0.125], [x1, top - 0.5, z])?;
        self.glazed("Skirting", [x0 + 0.125, y, z - 0.125], [x1, y + 1.0, z])
    }

    /// Unseen walls round the rectangle that reaches `x` and `z` each way, to keep jetpacks in.
    /// They stand out as far as a coping, so that there is no ledge to perch on.
    pub fn fence(&mut self, [x, z]: Spot, bottom: f32) -> Result<()> {
        let (mut fence, [x, z]) = (self.part("Unseen fence"), [x - 0.25, z - 0.25]);
        for side in SIDES {
            for (from, to) in [
                ([x * side, bottom, -z], [(x + 0.5) * side, FENCE_TOP, z]),
                ([-x, bottom, z * side], [x, FENCE_TOP, (z + 0.5) * side]),
            ] {
                let node = fence.cube("Fence", "panel", from, to)?;
                fence.stage.scene.graph[node].set_visibility(false);
            }
        }
        Ok(())
    }

    /// Land round the rectangle that reaches `x` and `z` each way, for the skyline to stand on.
    pub fn surroundings(&mut self, [x, z]: Spot) -> Result<()> {
        self.decorate("Land", |shape| {
            shape.on_floor([0.0, -0.5, 0.0], 0.0, |land| {
                let (x, z) = (x + LAND / 2.0, z + LAND / 2.0);
                land.stroke(&[[0.0, z], [x, z], [x, -z], [-x, -z], [-x, z], [0.0, z]], LAND, STEEL);
            });
        })
    }

    /// A mesh that is only drawn. It should be flat, or out of reach.
    pub fn decorate(&mut self, name: &str, model: impl FnOnce(&mut Shape)) -> Result<()> {
        let node = self.stage.part(name, self.group, [0.0; 3], model)?;
        self.stage.add_script(node, Decoration::default());
        Ok(())
    }
}
