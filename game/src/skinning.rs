//! Where the vertices of a mesh are drawn, whether its node or its bones place them.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::Surface;
use fyrox::scene::node::Node;
use glam::{Mat4, Vec3};
use ringer_rules::collision::Triangle;

/// Whether the node is a mesh that bones move.
pub fn is_skinned(node: &Node) -> bool {
    surfaces(node).iter().any(|surface| !surface.bones().is_empty())
}

/// The surfaces of a mesh. Any other node has none.
pub fn surfaces(node: &Node) -> &[Surface] {
    node.cast::<Mesh>().map_or(&[], Mesh::surfaces)
}

/// Each vertex of one of the surfaces of `mesh`, in the world, with the node that moves it most.
pub fn drawn_vertices(graph: &Graph, mesh: &Node, surface: &Surface) -> Vec<(Vec3, Handle<Node>)> {
    let bone = |&handle: &Handle<Node>| match graph.try_get_node(handle) {
        Ok(bone) => Mat4::from(bone.global_transform() * bone.inv_bind_pose_transform()),
        Err(_) => Mat4::IDENTITY,
    };
    let bones: Vec<_> = surface.bones().iter().map(bone).collect();
    let own = Mat4::from(mesh.global_transform());
    let data = surface.data_ref().data_ref();
    let vertices = data.as_loaded_ref().into_iter().flat_map(|data| data.vertex_buffer.iter());
    let drawn = vertices.map(|vertex| {
        let place =
            Vec3::from(vertex.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default());
        let indices = vertex.read_4_u8(VertexAttributeUsage::BoneIndices).unwrap_or_default();
        let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight).unwrap_or_default();
        let pulls = indices.iter().map(|&index| usize::from(index)).zip(weights.iter().copied());
        let pulls = pulls.filter(|&(index, _)| index < bones.len());
        match pulls.clone().max_by(|a, b| a.1.total_cmp(&b.1)) {
            None => (own.transform_point3(place), mesh.handle()),
            Some((strongest, _)) => {
                let pulled =
                    |(index, weight): (usize, f32)| bones[index].transform_point3(place) * weight;
                (pulls.map(pulled).sum(), surface.bones()[strongest])
            }
        }
    });
    drawn.collect()
}

/// The triangles of a mesh as they are drawn, in the world.
pub fn drawn_triangles(graph: &Graph, mesh: &Node) -> Vec<Triangle> {
    let mut all = Vec::new();
    for surface in surfaces(mesh) {
        let vertices = drawn_vertices(graph, mesh, surface);
        let corner = |index: u32| Some(vertices.get(index as usize)?.0);
        let data = surface.data_ref().data_ref();
        let faces = data.as_loaded_ref().into_iter().flat_map(|data| data.geometry_buffer.iter());
        all.extend(faces.filter_map(|it| Some([corner(it[0])?, corner(it[1])?, corner(it[2])?])));
    }
    all
}
