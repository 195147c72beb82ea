//! How big the things in an arena are, and which of them the pointer means.

use super::walls::{CUT, ROOM, STAIRS, WALL_M};
use crate::cuboid::{Cuboid, TOUCH_M, frame_of, is_square_to};
use crate::scenery::{
    Ray, Scenery, is_unit_mesh, lineage, mesh_bounds, placement_of, world_bounds,
};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_game::scripts::{ArenaSettings, Hazard, Pool, Trigger, Zone, moves};

/// How near the pointer must come to a thing that has no mesh, in metres.
const MARKER_M: f32 = 0.6;

/// Whether it is a box whose scale is its size, with or without a mesh.
fn is_volume(node: &Node) -> bool {
    node.has_script::<Hazard>()
        || node.has_script::<Zone>()
        || node.has_script::<Trigger>()
        || node.has_script::<Pool>()
 // An imported door is a mesh of its own size.
 || moves(node) && node.is_resource_instance_root() && !node.is_mesh()
}

fn is_group(node: &Node) -> bool {
    [ROOM, CUT, STAIRS].contains(&node.tag())
}

/// The box of a thing whose faces can be dragged.
pub fn box_of(graph: &Graph, handle: Handle<Node>) -> Option<Cuboid> {
    let node = graph.try_get_node(handle).ok()?;
    let turn = frame_of(placement_of(node));
    let whole = if is_group(node) {
        let meshes = graph.traverse_iter(handle).filter_map(|(_, it)| mesh_box(it, turn));
        meshes.reduce(Cuboid::union)
    } else if is_unit_mesh(node) {
        mesh_box(node, turn)
    } else {
        is_volume(node).then(|| Cuboid::UNIT.moved(placement_of(node), turn))
    };
    whole.filter(|it| it.size().min_element() > 0.01 && is_square_to(placement_of(node), turn))
}

pub fn mesh_box(node: &Node, turn: Quat) -> Option<Cuboid> {
    Some(mesh_bounds(node)?.moved(placement_of(node), turn))
}

/// A box round any thing, square to the world.
pub fn outline_of(graph: &Graph, node: Handle<Node>) -> Cuboid {
    let own = box_of(graph, node).map(|it| it.moved(Default::default(), Quat::IDENTITY));
    let meshes = graph.traverse_iter(node).filter_map(|(_, it)| world_bounds(it));
    let origin = Vec3::from(graph[node].global_position());
    let marker = Cuboid::between(origin, origin).grown(Vec3::splat(MARKER_M / 2.0));
    own.or_else(|| meshes.reduce(Cuboid::union)).unwrap_or(marker)
}

/// The point on which a thing stands: a block's underside, a room's floor, or else its origin.
pub fn base_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    let origin = Vec3::from(graph[node].global_position());
    if graph[node].tag() == ROOM {
        outline_of(graph, node).base().with_y(origin.y)
    } else if box_of(graph, node).is_some() {
        outline_of(graph, node).base()
    } else {
        world_bounds(&graph[node]).map_or(origin, |it| origin.with_y(it.min.y))
    }
}

/// From the floor to the ceiling of a room with the box `whole`. It may lack a ceiling or walls of
/// its own, where others were there before it.
pub fn height_inside(graph: &Graph, room: Handle<Node>, whole: Cuboid) -> f32 {
    let floor = graph[room].global_position().y;
    let blocks = graph.traverse_iter(room).filter_map(|(_, it)| world_bounds(it));
    let tops = blocks.filter(|it| it.min.y < floor + TOUCH_M).map(|it| it.max.y);
    tops.fold(whole.max.y - WALL_M, f32::max) - floor
}

/// The room that a node is part of.
pub fn room_of(graph: &Graph, node: Handle<Node>) -> Option<&Node> {
    lineage(graph, node).find(|it| it.tag() == ROOM)
}

/// What a click along the ray may mean, from the whole to the part.
pub fn things_at(scenery: Scenery, ray: Ray) -> Vec<Handle<Node>> {
    let Scenery { graph, root, .. } = scenery;
    let spot = scenery.pick(ray, |_| true);
    let depth = spot.map_or(f32::INFINITY, |it| it.point.distance(ray.origin));
    let is_marker = |node: &&Node| {
        let has_use = node.scripts().next().is_some() && !node.has_script::<ArenaSettings>();
        (has_use || node.is_point_light() || is_destination(node))
            && !scenery.hides(node)
            && graph.traverse_iter(node.handle()).all(|(_, it)| !it.is_mesh() || !it.visibility())
    };
    let markers = scenery.parts().into_iter().map(|part| part.node).filter(is_marker);
    let near = markers.filter_map(|node| {
        let place = Vec3::from(node.global_position());
        let distance = (place - ray.origin).dot(ray.direction);
        let is_met = ray.at(distance).distance(place) < MARKER_M;
        (is_met && (0.0..depth + MARKER_M * 2.0).contains(&distance)).then_some((distance, node))
    });
    if let Some((_, marker)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
        return vec![marker.handle()];
    }
    let Some(mesh) = spot.map(|it| it.node) else { return Vec::new() };
    let mut things = Vec::new();
    for node in lineage(graph, mesh).take_while(|it| it.handle() != root) {
        // The parts of a piece belong to its prefab, but its target is the arena's to move.
        if is_destination(node) {
            return vec![node.handle()];
        } else if node.is_resource_instance_root() && node.scripts().next().is_some() {
            things.clear();
        }
        if node.handle() == mesh || is_group(node) || node.is_resource_instance_root() {
            things.insert(0, node.handle());
        }
    }
    things
}

/// Whether it is where a jump pad or a teleporter leads.
pub fn is_destination(node: &Node) -> bool {
    ["Target", "Exit"].contains(&node.name())
}
