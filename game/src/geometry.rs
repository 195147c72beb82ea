//! What a scene's meshes, terrains and colliders mean to the rules.

use crate::brushes::Brushes;
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{Collider, ColliderShape, GeometrySource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::SurfaceData;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox::scene::terrain::Terrain;
use fyrox::script::{Script, ScriptTrait};
use glam::{Affine3A, Mat4, Vec3};
use parry3d::shape::{Ball, Capsule, Cone, Cuboid, Cylinder};
use ringer_rules::collision::{Triangle, WorldBuilder};

/// Sides of a round collider: few enough that it is still taken as one convex solid.
const SIDES: u32 = 14;
/// A terrain collides on a grid no finer than this, in metres.
const TERRAIN_CELL_M: f32 = 0.5;

/// Meshes at and below this node are drawn, but stop neither players nor shots.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b09")]
pub struct Decoration {}

impl ScriptTrait for Decoration {}

/// Every enabled mesh, terrain and collider of a static body at or below `root` is solid, except at
/// or below a node that has a [`Decoration`] script, or that `is_apart` from the root.
pub(crate) fn solids_below(
    graph: &Graph,
    root: Handle<Node>,
    is_apart: fn(&Node) -> bool,
) -> WorldBuilder {
    let mut world = WorldBuilder::default();
    let mut pending = vec![root];
    while let Some(handle) = pending.pop() {
        let node = &graph[handle];
        if !node.is_enabled()
            || node.has_script::<Decoration>()
            || (handle != root && is_apart(node))
        {
            continue;
        }
        pending.extend(node.children());
        add_surfaces(&mut world, node, graph);
        let body = graph.try_get_node(node.parent()).ok().and_then(|body| body.cast::<RigidBody>());
        if let Some(collider) = node.cast::<Collider>().filter(|collider| !collider.is_sensor())
            && body.is_some_and(|body| body.body_type() == RigidBodyType::Static)
        {
            add_collider(&mut world, collider, graph);
        }
    }
    world
}

fn add_surfaces(world: &mut WorldBuilder, node: &Node, graph: &Graph) {
    if crate::skinning::is_skinned(node) {
        return world.add_mesh(crate::skinning::drawn_triangles(graph, node), Affine3A::IDENTITY);
    }
    let placement = Affine3A::from_mat4(Mat4::from(node.global_transform()));
    if let Some(brushes) = node.try_get_script::<Brushes>() {
        return brushes.add_to(world, placement);
    }
    // An imported model has a surface for each material, and only together are they closed.
    let mut all = Vec::new();
    for surface in node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces) {
        all.extend(surface.data_ref().data_ref().as_loaded_ref().into_iter().flat_map(triangles));
    }
    all.extend(node.cast::<Terrain>().into_iter().flat_map(terrain_triangles));
    world.add_mesh(all, placement);
}

/// The triangles of a mesh surface, in its own frame.
pub fn triangles(data: &SurfaceData) -> impl Iterator<Item = Triangle> {
    let corner = |index: u32| {
        let vertex = data.vertex_buffer.get(index as usize)?;
        vertex.read_3_f32(VertexAttributeUsage::Position).ok().map(Vec3::from)
    };
    data.geometry_buffer.iter().filter_map(move |corners| {
        Some([corner(corners[0])?, corner(corners[1])?, corner(corners[2])?])
    })
}

/// The triangles of a terrain, in its own frame.
pub fn terrain_triangles(terrain: &Terrain) -> Vec<Triangle> {
    // A height map has a margin of one pixel all round.
    let cells = terrain.height_map_size().map(|pixels| pixels as i32 - 3);
    let strides = terrain.height_grid_scale().map(|cell| ((TERRAIN_CELL_M / cell) as i32).max(1));
    let mut all = Vec::new();
    for chunk in terrain.chunks_ref() {
        let (heights, origin) = (chunk.height_data(), Vec3::from(chunk.position()));
        let holes =
            chunk.hole_mask().map(|mask| mask.data_ref().data().to_vec()).unwrap_or_default();
        let corner = |x: i32, z: i32| {
            let pixel = Vector2::new(x.min(cells.x), z.min(cells.y));
            let local = terrain.height_pos_to_local(pixel);
            origin + Vec3::new(local.x, heights.get(pixel).unwrap_or_default(), local.y)
        };
        for z in (0..cells.y).step_by(strides.y as usize) {
            for x in (0..cells.x).step_by(strides.x as usize) {
                if holes.get((z * cells.x + x) as usize).is_none_or(|&opacity| opacity >= 128) {
                    let (far_x, far_z) = (x + strides.x, z + strides.y);
                    let [a, b, c, d] =
                        [corner(x, z), corner(x, far_z), corner(far_x, far_z), corner(far_x, z)];
                    all.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
    }
    all
}

/// As in the engine, and as the editor outlines it, a primitive shape ignores its node's scale.
fn add_collider(world: &mut WorldBuilder, collider: &Collider, graph: &Graph) {
    let (_, turn, place) = Mat4::from(collider.global_transform()).to_scale_rotation_translation();
    let mut add_sources = |sources: &[GeometrySource]| {
        let nodes = sources.iter().filter_map(|source| graph.try_get_node(source.0).ok());
        nodes.for_each(|node| add_surfaces(world, node, graph));
    };
    let (points, faces) = match collider.shape() {
        ColliderShape::Trimesh(shape) => return add_sources(&shape.sources),
        ColliderShape::Polyhedron(shape) => return add_sources(&[shape.geometry_source]),
        ColliderShape::Heightfield(shape) => return add_sources(&[shape.geometry_source]),
        // A line has no surface.
        ColliderShape::Segment(_) => return,
        ColliderShape::Triangle(shape) => {
            (vec![shape.a.into(), shape.b.into(), shape.c.into()], vec![[0, 1, 2]])
        }
        ColliderShape::Cuboid(shape) => Cuboid::new(shape.half_extents.into()).to_trimesh(),
        ColliderShape::Ball(shape) => Ball::new(shape.radius).to_trimesh(SIDES, 8),
        ColliderShape::Cylinder(shape) => {
            Cylinder::new(shape.half_height, shape.radius).to_trimesh(SIDES)
        }
        ColliderShape::Cone(shape) => Cone::new(shape.half_height, shape.radius).to_trimesh(SIDES),
        ColliderShape::Capsule(shape) => {
            Capsule::new(shape.begin.into(), shape.end.into(), shape.radius).to_trimesh(SIDES, 8)
        }
    };
    let triangles = faces.iter().map(|face| face.map(|index| points[index as usize]));
    world.add_mesh(triangles, Affine3A::from_rotation_translation(turn, place));
}

/// Whether a script does nothing but say what is solid.
pub fn only_shapes(script: &Script) -> bool {
    script.cast::<Decoration>().is_some() || script.cast::<Brushes>().is_some()
}

/// Removes the branches below `root` that hold solids and do nothing. A server draws none of them,
/// and the engine would visit each one every tick.
pub fn drop_scenery(graph: &mut Graph, root: Handle<Node>) {
    let acts = |node: &Node| node.scripts().any(|script| !only_shapes(script));
    let is_scenery = |node: &Node| node.is_mesh() || node.is_terrain() || node.is_collider();
    for child in graph[root].children().to_vec() {
        if graph.traverse_iter(child).any(|(_, node)| acts(node)) {
            drop_scenery(graph, child);
        } else if graph.traverse_iter(child).any(|(_, node)| is_scenery(node)) {
            graph.remove_node(child);
        }
    }
}
