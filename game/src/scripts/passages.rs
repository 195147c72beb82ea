//! Teleporters, triggers and pools. Meshes at or below such a node are drawn, but are not solid.

use super::prelude::*;
use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_rules::collision::Volume;
use ringer_rules::machinery::SensorState;

/// Takes whoever enters it to its child node named Exit, and turns them along that node's Z axis.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b63")]
#[visit(optional)]
pub struct Teleporter {
    /// The width, height and depth of its entrance, in metres. The box stands on this node.
    pub size_m: InheritableVariable<Vector3<f32>>,
    /// The speed with which players leave the exit, in metres a second.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub exit_speed: InheritableVariable<f32>,
    /// Whether an enemy who stands at the exit is destroyed by whoever arrives.
    pub telefrags: InheritableVariable<bool>,
}

impl Default for Teleporter {
    fn default() -> Self {
        Self {
            size_m: Vector3::new(1.0, 2.2, 1.0).into(),
            exit_speed: 6.0.into(),
            telefrags: true.into(),
        }
    }
}

impl Teleporter {
    /// The entrance of this teleporter, which is on `node`.
    pub fn entrance(&self, node: &Node) -> Volume {
        let (_, turn, foot) = Mat4::from(node.global_transform()).to_scale_rotation_translation();
        let size = Vec3::from(*self.size_m).abs();
        let centre = foot + turn * Vec3::Y * size.y / 2.0;
        Volume { placement: Affine3A::from_scale_rotation_translation(size, turn, centre) }
    }

    /// The exit of the teleporter at `node`.
    pub fn exit_of<'a>(graph: &'a Graph, node: &Node) -> Option<&'a Node> {
        let mut children =
            node.children().iter().filter_map(|&child| graph.try_get_node(child).ok());
        children.find(|child| child.name() == "Exit")
    }
}

impl ScriptTrait for Teleporter {}

/// Sends a signal when someone is in the cube of one metre around this node. Scale the node to
/// size it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b64")]
#[visit(optional)]
pub struct Trigger {
    /// The signal that it sends. Give a door or a lift the same name to listen to.
    pub sends: InheritableVariable<String>,
    /// Seconds from firing until the signal is sent.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay_s: InheritableVariable<f32>,
    /// Seconds until someone who is in it fires it again.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub wait_s: InheritableVariable<f32>,
    /// Whether it fires only once in a match.
    pub once: InheritableVariable<bool>,
    /// Makes it a relay, which fires on this signal and feels nobody.
    pub listens_to: InheritableVariable<String>,
    /// Its place among the world's triggers.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) index: Option<usize>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) state: SensorState,
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            sends: String::new().into(),
            delay_s: 0.0.into(),
            wait_s: 0.5.into(),
            once: false.into(),
            listens_to: String::new().into(),
            index: None,
            state: SensorState::default(),
        }
    }
}

impl ScriptTrait for Trigger {}

/// Fills the cube of one metre around this node with water to swim in. Scale the node to size it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b65")]
#[visit(optional)]
pub struct Pool {
    /// The top speed of a swimmer, in metres a second.
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.5)]
    pub swim_speed: InheritableVariable<f32>,
    /// The colour of the view under water.
    pub tint: InheritableVariable<Color>,
}

impl Default for Pool {
    fn default() -> Self {
        Self { swim_speed: 5.5.into(), tint: Color::opaque(24, 112, 140).into() }
    }
}

impl ScriptTrait for Pool {}
