//! Puts one of the game's pieces at each node of an imported model that is named for one.
//!
//! The piece is an ordinary node of the scene, below its marker. So it follows the marker, and the
//! editor can change it and save it.

use super::character::Character;
use super::names::stem_of;
use super::{is_imported, lineage};
use crate::Result;
use crate::editing::Piece;
use crate::geometry::{Decoration, triangles};
use crate::objects::Registry;
use crate::skinning::surfaces;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::Pivot;
use glam::{Mat4, Quat, Vec3};
use ringer_rules::flat;
use std::path::Path;

/// The tag of a node that was placed for a marker.
const TAG: &str = "piece";
/// The tag of a marker that has had its piece. A piece that the designer deletes thus stays deleted.
const TAKEN: &str = "marker";
/// A larger mesh is taken for a part of the level, such as a room named Spawn, in metres.
const LARGEST_STAND_IN_M: f32 = 3.0;
const TRIANGLES_IN_A_BOX: usize = 12;

/// How a piece takes the place of its marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It stands at a node without a mesh.
    AtEmpty,
    /// It does that, or stands in place of a small mesh.
    AtStandIn,
    /// It fills the box of a cube or of an empty node.
    Volume,
    /// Its scripts move the marker's own meshes, if there are any.
    Moving,
}

/// A piece that a node's name can ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    /// The prefab's file name asks for it too.
    pub name: &'static str,
    /// With none, the piece is a plain node.
    pub prefab: Option<&'static str>,
    pub fit: Fit,
    pub adjust: fn(&mut Node),
}

pub(super) fn is_piece(node: &Node) -> bool {
    node.tag() == TAG
}

fn piece_of(graph: &Graph, marker: Handle<Node>) -> Option<Handle<Node>> {
    graph[marker].children().iter().copied().find(|&child| is_piece(&graph[child]))
}

/// Whether [`place_pieces`] has put a piece at this node.
pub fn has_piece(graph: &Graph, node: Handle<Node>) -> bool {
    graph[node].tag() == TAKEN
}

/// What a name asks for, with the mode's piece if it is one.
fn asked_for(name: &str, graph: &Graph, registry: &Registry) -> Option<(Marker, Option<Piece>)> {
    let stem = Some(stem_of(name)).filter(|stem| !stem.is_empty())?;
    let is_file = |prefab: &str| {
        Path::new(prefab).file_stem().is_some_and(|it| stem_of(&it.to_string_lossy()) == stem)
    };
    let is_named = |it: &Marker| stem_of(it.name) == stem || it.prefab.is_some_and(is_file);
    if let Some(&marker) = registry.all::<Marker>().find(|it| is_named(it)) {
        return Some((marker, None));
    }
    registry.all::<Piece>().find_map(|&piece| {
        let by_name = (stem_of(piece.name) == stem).then(|| piece.prefab_for(graph));
        let prefab = by_name.or_else(|| piece.prefabs().find(|it| is_file(it)))?;
        let marker =
            Marker { name: piece.name, prefab: Some(prefab), fit: Fit::AtEmpty, adjust: |_| {} };
        Some((marker, Some(piece)))
    })
}

/// The box round a node's mesh in its model's file, as its middle and its size, and its triangles.
fn shape_of(node: &Node) -> Option<(Vec3, Vec3, usize)> {
    let model = node.resource()?;
    let model = model.data_ref();
    let original = model.get_scene().graph.try_get_node(node.original_handle_in_resource()).ok()?;
    let (mut low, mut high, mut count) = (Vec3::INFINITY, Vec3::NEG_INFINITY, 0);
    for surface in surfaces(original) {
        for [a, b, c] in triangles(&surface.data_ref().data_ref()) {
            (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            count += 1;
        }
    }
    (count > 0).then(|| (low.midpoint(high), high - low, count))
}

/// Gives each marker in an arena its piece, unless it has one. `load` loads a prefab by its content
/// path. Returns whether a piece was added.
pub fn place_pieces(
    scene: &mut Scene,
    registry: &Registry,
    load: &dyn Fn(&str) -> Result<ModelResource>,
) -> Result<bool> {
    let is_candidate = |node: &Node| {
        !node.is_resource_instance_root() && node.resource().is_some_and(|it| is_imported(&it))
    };
    let graph = &scene.graph;
    let nodes = graph.pair_iter().filter(|(_, node)| is_candidate(node));
    let mut nodes: Vec<_> = nodes.map(|(handle, _)| handle).collect();
    nodes.sort_by_cached_key(|&node| (lineage(graph, node).count(), graph[node].name()));
    let mut has_added = false;
    for node in nodes {
        let graph = &scene.graph;
        let Some((marker, of_mode)) = asked_for(graph[node].name(), graph, registry) else {
            continue;
        };
        let is_a_part = |it: &Node| {
            !it.is_enabled() || it.has_script::<Decoration>() || it.has_script::<Character>()
        };
        // The parts of a door are often named after it.
        let is_in_piece = graph.try_get_node(graph[node].parent()).is_ok_and(|parent| {
            parent.has_scripts_assigned() && stem_of(parent.name()) == stem_of(graph[node].name())
        });
        if lineage(graph, node).any(is_a_part) || graph[node].has_scripts_assigned() || is_in_piece
        {
            continue;
        }
        if has_piece(graph, node) {
            if let Some(piece) = piece_of(graph, node).filter(|_| marker.fit == Fit::Volume) {
                fill(&mut scene.graph, piece, node);
            }
        } else if let Some(piece) = place(scene, node, marker, load)? {
            if let Some(of_mode) = of_mode {
                of_mode.adjust(&mut scene.graph, piece);
            }
            scene.graph[node].set_tag(TAKEN.to_owned());
            has_added = true;
        }
    }
    if has_added {
        scene.graph.update_hierarchical_data();
    }
    Ok(has_added)
}

/// Gives the node that has the piece's scripts, unless the marker is only scenery of that name.
fn place(
    scene: &mut Scene,
    node: Handle<Node>,
    marker: Marker,
    load: &dyn Fn(&str) -> Result<ModelResource>,
) -> Result<Option<Handle<Node>>> {
    let graph = &mut scene.graph;
    let placement = Mat4::from(graph[node].global_transform());
    let shape = shape_of(&graph[node]);
    let has_meshes_below = graph.traverse_iter(node).skip(1).any(|(_, it)| it.is_mesh());
    if let (Fit::Moving, Some(prefab)) = (marker.fit, marker.prefab)
        && (shape.is_some() || has_meshes_below)
    {
        lend_scripts(&load(prefab)?, graph, node);
        return Ok(Some(node));
    }
    let mut feet = placement.transform_point3(Vec3::ZERO);
    let mut is_a_marker = !has_meshes_below && placement.determinant() != 0.0;
    if let Some((middle, size, count)) = shape {
        let sides =
            [placement.x_axis * size.x, placement.y_axis * size.y, placement.z_axis * size.z];
        let extent: Vec3 = sides.iter().map(|side| side.truncate().abs()).sum();
        feet = placement.transform_point3(middle) - Vec3::Y * extent.y / 2.0;
        is_a_marker &= match marker.fit {
            Fit::AtStandIn => extent.max_element() <= LARGEST_STAND_IN_M,
            Fit::Volume => count == TRIANGLES_IN_A_BOX && size.min_element() > 0.0,
            Fit::AtEmpty | Fit::Moving => false,
        };
    }
    if !is_a_marker {
        return Ok(None);
    }

    let piece = match marker.prefab {
        Some(prefab) => load(prefab)?.instantiate(scene),
        None => scene.graph.add_node(Node::new(Pivot::default())),
    };
    let graph = &mut scene.graph;
    let name = graph[node].name_owned();
    graph[piece].set_name(name);
    graph[piece].set_tag(TAG.to_owned());
    (marker.adjust)(&mut graph[piece]);
    graph.link_nodes(piece, node);
    if let Some(mesh) = graph[node].cast_mut::<Mesh>() {
        mesh.clear_surfaces();
    }
    if marker.fit == Fit::Volume {
        fill(graph, piece, node);
    } else {
        let size = Vec3::from(**graph[piece].local_transform().scale());
        // The origin of a door, a lift or a button is its middle.
        let lift = if marker.fit == Fit::Moving { size.y / 2.0 } else { 0.0 };
        let wanted =
            Mat4::from_scale_rotation_translation(size, upright(placement), feet + Vec3::Y * lift);
        set_placement(graph, piece, wanted);
        place_parts(graph, piece, node);
    }
    Ok(Some(piece))
}

/// The turn about the vertical that comes nearest to that of `placement`.
fn upright(placement: Mat4) -> Quat {
    let ahead = flat(placement.z_axis.truncate().normalize_or_zero());
    // A tool whose Z axis is up leaves its Y axis pointing backwards.
    let ahead = if ahead.length() > 0.1 { ahead } else { flat(-placement.y_axis.truncate()) };
    let ahead = ahead.normalize_or(Vec3::Z);
    let halfway = (Vec3::Z + ahead).normalize_or(Vec3::X);
    Quat::from_xyzw(0.0, halfway.x, 0.0, halfway.z)
}

/// Puts a node at `wanted` in the world.
fn set_placement(graph: &mut Graph, node: Handle<Node>, wanted: Mat4) {
    let parent = graph[node].parent();
    let local = Mat4::from(graph[parent].global_transform()).inverse() * wanted;
    let (size, turn, place) = local.to_scale_rotation_translation();
    let transform = graph[node].local_transform_mut();
    transform
        .set_position(place.into())
        .set_rotation(turn.normalize().into())
        .set_scale(size.into());
    graph.update_hierarchical_data_for_descendants(node);
}

/// Moves each part of a piece, such as a jump pad's target, to the marker's child of that name.
fn place_parts(graph: &mut Graph, piece: Handle<Node>, marker: Handle<Node>) {
    for part in graph[piece].children().to_vec() {
        let stem = stem_of(graph[part].name());
        let mut guides = graph[marker].children().iter().map(|&child| &graph[child]);
        if let Some(guide) = guides.find(|it| !is_piece(it) && stem_of(it.name()) == stem) {
            let guide = Mat4::from(guide.global_transform());
            let wanted = Mat4::from_rotation_translation(upright(guide), guide.w_axis.truncate());
            set_placement(graph, part, wanted);
        }
    }
}

/// An empty node is taken to reach one unit each way, as Blender draws it.
fn fill(graph: &mut Graph, piece: Handle<Node>, marker: Handle<Node>) {
    let (middle, size, _) = shape_of(&graph[marker]).unwrap_or((Vec3::ZERO, Vec3::splat(2.0), 0));
    graph[piece].local_transform_mut().set_position(middle.into()).set_scale(size.into());
    graph.update_hierarchical_data_for_descendants(piece);
}

fn lend_scripts(prefab: &ModelResource, graph: &mut Graph, node: Handle<Node>) {
    let prefab = prefab.data_ref();
    let theirs = &prefab.get_scene().graph;
    for script in theirs[theirs.get_root()].scripts() {
        let place = graph[node].script_count();
        // The engine adds a script only by its type, so one holds the place for it.
        graph[node].add_script(Decoration::default());
        if let Some(held) = graph[node].script_mut(place) {
            held.clone_from(script);
        }
    }
}
