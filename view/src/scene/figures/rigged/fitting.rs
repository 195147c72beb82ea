//! Takes a rigged model as its author left it, and stands it on its feet at a player's size.

use super::anatomy::{Anatomy, Chains, heights};
use super::naming::{is_hand, is_weapon};
use super::skeleton::{Local, Posture, Skeleton};
use fyrox::scene::graph::Graph;
use glam::{Affine3A, Quat, Vec3};
use ringer_game::skinning::{drawn_vertices, is_skinned, surfaces};
use std::collections::HashMap;

/// The shape of a model is judged by about this many vertices of each surface.
const VERTICES_JUDGED: usize = 4000;

/// The vertices of the meshes that are shown, as they lie in a posture.
fn flesh_in(graph: &mut Graph, skeleton: &Skeleton, posture: &Posture) -> Vec<(Vec3, usize)> {
    skeleton.show(graph, posture);
    graph.update_hierarchical_data_for_descendants(skeleton.bones[0].node);
    let places: HashMap<_, _> = skeleton.bones.iter().map(|bone| bone.node).zip(0..).collect();
    let mut flesh = Vec::new();
    for (index, bone) in skeleton.bones.iter().enumerate() {
        let is_shown = |above: usize| {
            let node = &graph[skeleton.bones[above].node];
            node.visibility() && node.is_enabled()
        };
        let mesh = &graph[bone.node];
        for surface in surfaces(mesh).iter().filter(|_| skeleton.lineage(index).all(is_shown)) {
            let vertices = drawn_vertices(graph, mesh, surface);
            let judged = vertices.iter().step_by(vertices.len() / VERTICES_JUDGED + 1);
            let judged = judged.filter(|(place, _)| place.is_finite());
            flesh.extend(judged.filter_map(|(place, bone)| Some((*place, *places.get(bone)?))));
        }
    }
    flesh
}

/// Hides the swords, shields and guns that a model comes with, since the game gives it a weapon.
fn empty_hands(graph: &mut Graph, skeleton: &Skeleton, chains: &Chains) {
    let has_skin = skeleton.bones.iter().any(|bone| is_skinned(&graph[bone.node]));
    let meshes = skeleton.bones.iter().filter(|bone| graph[bone.node].is_mesh()).count();
    let in_hands = chains.in_hands(skeleton);
    for (index, bone) in skeleton.bones.iter().enumerate() {
        let node = &mut graph[bone.node];
        let is_held =
            has_skin && !is_skinned(node) && in_hands.contains(&index) && !is_hand(&bone.name);
        // A body may be named for its weapon, so only a mesh that few bones move is taken for one.
        let is_rigid = surfaces(node).iter().all(|surface| surface.bones().len() <= 2);
        let is_spare = is_weapon(&bone.name) && is_rigid && meshes > 1;
        let is_own_gear = in_hands.contains(&index) || is_skinned(node);
        if node.is_mesh() && (is_held || (is_spare && is_own_gear)) {
            node.set_visibility(false);
        }
    }
}

/// Sets the skeleton's `fit`, so that in the pose `idle` the model stands on the origin, faces +Z and
/// is `height` tall. A `height` of 0 keeps its size. Returns its parts and its height, unless it has
/// nothing to show.
pub fn fit(
    graph: &mut Graph,
    skeleton: &mut Skeleton,
    idle: &[Local],
    height: f32,
) -> Option<(Anatomy, f32)> {
    let rest = skeleton.posture(&skeleton.rest);
    let mut chains = Chains::by_name(skeleton, &flesh_in(graph, skeleton, &rest));
    empty_hands(graph, skeleton, &chains);
    let at_rest = chains.uprighting(&rest).unwrap_or(Quat::IDENTITY);
    skeleton.fit = Affine3A::from_quat(at_rest);
    let rest = skeleton.posture(&skeleton.rest);
    let flesh = flesh_in(graph, skeleton, &rest);
    chains.fill_in_by_shape(skeleton, &rest, &flesh);
    empty_hands(graph, skeleton, &chains);
    let flesh = flesh_in(graph, skeleton, &rest);
    let mut anatomy = Anatomy::of(skeleton, &chains, &rest, &flesh);

    // A rig may lie on its back until a clip stands it up. One that only stands side-on is left so.
    let in_clips = chains.uprighting(&skeleton.posture(idle)).filter(|it| (*it * Vec3::Y).y < 0.5);
    skeleton.fit = Affine3A::from_quat(in_clips.unwrap_or(Quat::IDENTITY) * at_rest);
    let standing = skeleton.posture(idle);
    let (low, high) = heights(&flesh_in(graph, skeleton, &standing));
    let scale = if height > 0.0 { height / (high - low) } else { 1.0 };
    if high <= low || !scale.is_normal() {
        return None;
    }
    let feet = anatomy.waist.place(&standing).with_y(low);
    skeleton.fit =
        Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(-feet) * skeleton.fit;
    anatomy.width *= scale;
    anatomy.front *= scale;
    Some((anatomy, (high - low) * scale))
}
