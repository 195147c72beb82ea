//! An arm or a leg of two bones, bent so that its end reaches a point.

use crate::scene::named;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Mat3, Quat, Vec3};

pub struct Limb {
    joints: [Handle<Node>; 3],
    /// Where it hangs from, in its parent's space.
    pub top: Vec3,
    lengths: [f32; 2],
    /// 1 if the middle joint points ahead, as a knee does, and -1 if back, as an elbow does.
    pub sense: f32,
}

impl Limb {
    /// Finds the limb's joints, unless the model lacks one of them.
    pub fn find(graph: &Graph, root: Handle<Node>, parts: [&str; 3], side: &str) -> Option<Self> {
        let joints = parts.map(|part| named(graph, root, &format!("{part}{side}")));
        let [upper, lower, end] =
            joints.map(|joint| graph.try_get_node(joint).ok().map(|node| node.local_transform()));
        let lengths = [lower?, end?].map(|joint| joint.position().norm().max(0.01));
        let sense = lower?.rotation().i.signum();
        Some(Self { joints, top: (**upper?.position()).into(), lengths, sense })
    }

    pub fn length(&self) -> f32 {
        self.lengths[0] + self.lengths[1]
    }

    /// `target`, the way that the middle joint points and the end's turn are in the parent's space.
    pub fn reach(&self, graph: &mut Graph, target: Vec3, bend: Vec3, end_turn: Quat) {
        let ([upper, lower], (axis, distance)) =
            (self.lengths, (target - self.top).normalize_and_length());
        let distance = distance.min(self.length() * 0.999).max((upper - lower).abs() + 0.001);
        let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
        let side = bend.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
        let middle = axis * along + side * (upper * upper - along * along).max(0.0).sqrt();
        let hinge = (side * self.sense).cross(axis);
        let [first, second] = [middle, axis * distance - middle].map(|bone| {
            let up = -bone.normalize_or(axis);
            Quat::from_mat3(&Mat3::from_cols(hinge, up, hinge.cross(up))).normalize()
        });
        let turns = [first, first.inverse() * second, second.inverse() * end_turn];
        for (joint, turn) in self.joints.into_iter().zip(turns) {
            graph[joint].local_transform_mut().set_rotation(turn.into());
        }
    }
}
