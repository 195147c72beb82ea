//! A gate of a track.

use crate::physics::Gate;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::scripts::prelude::*;
use ringer_rules::flat;

/// A gate, 22 m wide and 9 m high, that is crossed along its Z axis. Scale the node to size it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c01")]
#[visit(optional)]
pub struct Checkpoint {
    /// Its place in the lap: lower numbers come first, and the highest is the finish line.
    pub order: InheritableVariable<u32>,
}

impl ScriptTrait for Checkpoint {}

impl Checkpoint {
    /// The width of the opening of a gate that is not scaled, in metres.
    pub const WIDTH: f32 = 22.0;
    /// The height of the opening of a gate that is not scaled, in metres.
    pub const HEIGHT: f32 = 9.0;

    /// The gates of a scene in their order, each with its node.
    pub fn course_in(graph: &Graph) -> Vec<(Handle<Node>, Gate)> {
        let nodes = graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
        let mut gates: Vec<_> = nodes
            .filter_map(|(handle, node)| {
                Some((*node.try_get_script::<Self>()?.order, handle, node))
            })
            .collect();
        gates.sort_by_key(|(order, ..)| *order);
        let gate = |node: &Node| Gate {
            foot: node.global_position().into(),
            way: flat(node.look_vector().into()).normalize_or(Vec3::Z),
            half_width: node.side_vector().norm() * Self::WIDTH / 2.0,
            height: node.up_vector().norm() * Self::HEIGHT,
        };
        gates.into_iter().map(|(_, handle, node)| (handle, gate(node))).collect()
    }
}
