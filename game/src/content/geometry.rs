//! What a scene's meshes mean to the rules.

use crate::scripts::Decoration;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::SurfaceData;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_rules::collision::{Triangle, World, WorldBuilder};

/// Every enabled mesh is solid, except at or below a node with a [`Decoration`] script.
pub(crate) fn solid_world(graph: &Graph) -> World {
    let mut world = WorldBuilder::default();
    let mut pending = vec![graph.get_root()];
    while let Some(handle) = pending.pop() {
        let node = &graph[handle];
        if !node.is_enabled() || node.has_script::<Decoration>() {
            continue;
        }
        pending.extend(node.children());
        let placement = Affine3A::from_mat4(Mat4::from(node.global_transform()));
        for surface in node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces) {
            if let Some(data) = surface.data_ref().data_ref().as_loaded_ref() {
                world.add_mesh(triangles(data), placement);
            }
        }
    }
    world.build()
}

fn triangles(data: &SurfaceData) -> impl Iterator<Item = Triangle> {
    let corner = |index: u32| {
        let vertex = data.vertex_buffer.get(index as usize)?;
        vertex.read_3_f32(VertexAttributeUsage::Position).ok().map(Vec3::from)
    };
    data.geometry_buffer.iter().filter_map(move |corners| {
        Some([corner(corners[0])?, corner(corners[1])?, corner(corners[2])?])
    })
}

/// Removes the branches below `root` that hold meshes and do nothing. A server draws none of them,
/// and the engine would visit each one every tick.
pub(crate) fn drop_scenery(graph: &mut Graph, root: Handle<Node>) {
    let acts = |node: &Node| node.scripts().any(|script| script.cast::<Decoration>().is_none());
    for child in graph[root].children().to_vec() {
        if graph.traverse_iter(child).any(|(_, node)| acts(node)) {
            drop_scenery(graph, child);
        } else if graph.traverse_iter(child).any(|(_, node)| node.is_mesh()) {
            graph.remove_node(child);
        }
    }
}
