//! Finding and moving nodes. A user's model may lack any part, so a missing node is no error here.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Quat, Vec3};
use ringer_rules::Aim;

/// The node below `root` that has this name. If there is none, the handle is one that [`put`],
/// [`resize`] and [`reveal`] ignore.
pub fn named(graph: &Graph, root: Handle<Node>, name: &str) -> Handle<Node> {
    graph.find_by_name(root, name).map(|(handle, _)| handle).unwrap_or_default()
}

/// Sets the position and rotation of a node, in the space of its parent.
pub fn put(graph: &mut Graph, node: Handle<Node>, place: Vec3, turn: Quat) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_position(place.into()).set_rotation(turn.into());
    }
}

/// Sets the scale of a node.
pub fn resize(graph: &mut Graph, node: Handle<Node>, size: Vec3) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_scale(size.into());
    }
}

/// Shows or hides a node and all below it.
pub fn reveal(graph: &mut Graph, node: Handle<Node>, is_shown: bool) {
    if let Some(node) =
        graph.try_get_node_mut(node).ok().filter(|node| node.visibility() != is_shown)
    {
        node.set_visibility(is_shown);
    }
}

/// Like [`named`], and also gives the position that the node now has in its parent.
pub fn joint_of(graph: &Graph, root: Handle<Node>, name: &str) -> (Handle<Node>, Vec3) {
    let part = graph.find_by_name(root, name);
    part.map(|(node, part)| (node, Vec3::from(**part.local_transform().position())))
        .unwrap_or_default()
}

/// A node's transform in the world, as posed just now. The engine updates its own only at the end
/// of a frame.
pub fn placement_of(graph: &Graph, node: Handle<Node>) -> Affine3A {
    let upwards = std::iter::successors(graph.try_get_node(node).ok(), |node| {
        graph.try_get_node(node.parent()).ok()
    });
    let local = |node: &Node| Affine3A::from_mat4(Mat4::from(node.local_transform().matrix()));
    upwards.fold(Affine3A::IDENTITY, |below, node| local(node) * below)
}

/// A node's position in the world, as posed just now.
pub fn place_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    graph.is_valid_handle(node).then(|| placement_of(graph, node).translation.into())
}

/// The rotation that turns +Z to `aim`.
pub fn rotation_of(aim: Aim) -> Quat {
    Quat::from_rotation_y(aim.yaw_radians()) * Quat::from_rotation_x(-aim.pitch_radians())
}
