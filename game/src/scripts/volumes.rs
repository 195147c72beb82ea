//! Jump pads and hazards. They are read into the world on loading, so prediction knows them too.

use super::enabled;
use super::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_rules::collision::{Danger, Pad};

/// Throws whoever steps on it to its child node named Target, or straight up if it has none.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b11")]
#[visit(optional)]
pub struct JumpPad {
    /// How near its centre a player must come, in metres.
    #[reflect(min_value = 0.25, max_value = 10.0, step = 0.05)]
    pub radius_m: InheritableVariable<f32>,
    /// How far the arc rises above the higher of its two ends, in metres.
    #[reflect(min_value = 0.5, max_value = 50.0, step = 0.25)]
    pub arc_height_m: InheritableVariable<f32>,
}

impl Default for JumpPad {
    fn default() -> Self {
        Self { radius_m: 1.0.into(), arc_height_m: 2.0.into() }
    }
}

impl JumpPad {
    /// The pad that `node` is, if it has this script.
    pub fn pad_at(graph: &Graph, node: &Node, gravity: f32) -> Option<Pad> {
        let script = node.try_get_script::<Self>()?;
        let mut children =
            node.children().iter().filter_map(|&child| graph.try_get_node(child).ok());
        let target = children.find(|child| child.name() == "Target").unwrap_or(node);
        let [centre, target] = [node, target].map(|node| Vec3::from(node.global_position()));
        Some(Pad::aimed(centre, *script.radius_m, target, *script.arc_height_m, gravity))
    }

    pub(crate) fn pads_in(graph: &Graph, gravity: f32) -> Vec<Pad> {
        enabled::<Self>(graph).filter_map(|(node, _)| Self::pad_at(graph, node, gravity)).collect()
    }
}

impl ScriptTrait for JumpPad {}

/// Hurts whoever touches the cube of one metre around this node. Scale the node to size it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b12")]
#[visit(optional)]
pub struct Hazard {
    /// Health taken each second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 5.0)]
    pub damage_per_s: InheritableVariable<f32>,
}

impl Default for Hazard {
    fn default() -> Self {
        Self { damage_per_s: 60.0.into() }
    }
}

impl Hazard {
    pub(crate) fn dangers_in(graph: &Graph) -> Vec<Danger> {
        let danger = |(node, hazard): (&Node, &Self)| Danger {
            placement: Affine3A::from_mat4(Mat4::from(node.global_transform())),
            damage_per_s: *hazard.damage_per_s,
        };
        enabled(graph).map(danger).collect()
    }
}

impl ScriptTrait for Hazard {}
