//! The flags' models: on their stands, on the floor, or on a carrier's back.

use crate::{Flag, FlagState};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_rules::Team;
use ringer_view::scene::effects::glow_of;
use ringer_view::scene::{
    ScenePart, Stage, beacon, joint_of, place_of, placement_of, put, resize, reveal, team_colour,
};
use std::collections::HashMap;

/// For the node of each stand, the flag itself and its position at home.
#[derive(Default)]
pub(super) struct FlagModels(HashMap<Handle<Node>, (Handle<Node>, Vec3)>);

impl ScenePart for FlagModels {
    fn animate(&mut self, stage: &mut Stage) {
        let view = stage.view();
        let flags = view.scripts::<Flag>().filter_map(|(id, flag)| {
            Some((view.objects().node_of(id)?, *flag.team, flag.is_in_play().then(|| flag.state())))
        });
        for (stand, team, state) in Vec::from_iter(flags) {
            let graph = &mut stage.scene.graph;
            reveal(graph, stand, state.is_some());
            let (item, rest) =
                *self.0.entry(stand).or_insert_with(|| joint_of(graph, stand, "Item"));
            if let Some((state, floor)) = state.zip(place_of(graph, stand)) {
                show_flag(stage, item, team, state, floor + rest);
            }
        }
    }
}

fn show_flag(stage: &mut Stage, item: Handle<Node>, team: Team, state: FlagState, home: Vec3) {
    let placement = placement(stage, state, home);
    let flutter = Quat::from_rotation_y(0.35 * stage.wave(0.3) + 0.08 * stage.wave(1.7));
    let graph = &mut stage.scene.graph;
    reveal(graph, item, placement.is_some());
    let (Some((foot, turn, size)), Ok(node)) = (placement, graph.try_get_node(item)) else {
        return;
    };
    let to_parent = placement_of(graph, node.parent()).inverse();
    let (_, parents_turn, _) = to_parent.to_scale_rotation_translation();
    put(graph, item, to_parent.transform_point3(foot), parents_turn * turn * flutter);
    resize(graph, item, Vec3::splat(size));
    beacon(stage, foot, glow_of(team_colour(team)));
}

/// The foot of the pole, its rotation and its scale, or none if the flag is not to be drawn.
fn placement(stage: &Stage, state: FlagState, home: Vec3) -> Option<(Vec3, Quat, f32)> {
    match state {
        FlagState::Home => Some((home, Quat::IDENTITY, 1.0)),
        FlagState::Dropped(place) => Some((place, Quat::from_rotation_z(0.35), 0.8)),
        FlagState::Carried(carrier) if stage.frame.is_seen_through(carrier) => None,
        FlagState::Carried(carrier) => {
            let pose = stage.frame.pose_of(carrier)?;
            let back = pose.centre(&stage.view().rules().movement) - pose.aim.forward() * 0.3;
            let turn = Quat::from_rotation_y(pose.aim.yaw_radians()) * Quat::from_rotation_x(-0.25);
            Some((back, turn, 0.7))
        }
    }
}
