//! The parts of a destroyed robot, which tumble, bounce and shrink away.

use super::Effects;
use crate::scene::put;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::{Mesh, MeshBuilder};
use fyrox::scene::node::Node;
use glam::{Mat4, Quat, Vec3};
use ringer_rules::collision::World;
use std::collections::VecDeque;

/// When there are more, the oldest go.
const MAX_PARTS: usize = 160;
const SECONDS: f32 = 3.5;
const GRAVITY: f32 = 16.0;

struct Part {
    node: Handle<Node>,
    place: Vec3,
    turn: Quat,
    size: Vec3,
    velocity: Vec3,
    spin: Vec3,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Wreckage {
    parts: VecDeque<Part>,
}

impl Wreckage {
    /// Throws a copy of each mesh below `root` away from `feet`.
    pub fn shatter(
        &mut self,
        graph: &mut Graph,
        effects: &mut Effects,
        root: Handle<Node>,
        feet: Vec3,
    ) {
        let meshes = graph.traverse_iter(root).filter_map(|(_, node)| node.cast::<Mesh>());
        let meshes: Vec<_> = meshes
            .map(|mesh| (mesh.surfaces().to_vec(), Mat4::from(mesh.global_transform())))
            .collect();
        for (surfaces, placement) in meshes {
            let (size, turn, place) = placement.to_scale_rotation_translation();
            let node =
                MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(graph).to_base();
            let (velocity, spin) =
                ((place - feet) * 3.0 + effects.scatter() * 3.0, effects.scatter() * 9.0);
            let part = Part { node, place, turn, size, velocity, spin, seconds_left: SECONDS };
            part.pose(graph);
            self.parts.push_back(part);
        }
        let surplus = self.parts.len().saturating_sub(MAX_PARTS);
        self.parts.drain(..surplus).for_each(|part| graph.remove_node(part.node));
    }

    pub fn advance(&mut self, graph: &mut Graph, effects: &mut Effects, world: &World, dt: f32) {
        self.parts.retain_mut(|part| {
            part.seconds_left -= dt;
            if part.seconds_left <= 0.0 {
                graph.remove_node(part.node);
                return false;
            }
            part.fall(world, dt.min(0.1));
            part.pose(graph);
            if part.velocity.length() > 2.0 && effects.times(2.0, dt) > 0 {
                effects.smoulder(part.place);
            }
            true
        });
    }
}

impl Part {
    fn fall(&mut self, world: &World, dt: f32) {
        self.velocity.y -= GRAVITY * dt;
        let reach = self.place + self.velocity * dt + Vec3::NEG_Y * 0.1;
        match world.cast(self.place, reach).filter(|hit| hit.normal.dot(self.velocity) < 0.0) {
            Some(hit) => {
                self.velocity = self.velocity.reflect(hit.normal) * 0.4;
                self.spin *= 0.5;
            }
            None => self.place += self.velocity * dt,
        }
        self.turn = (Quat::from_scaled_axis(self.spin * dt) * self.turn).normalize();
    }

    fn pose(&self, graph: &mut Graph) {
        put(graph, self.node, self.place, self.turn);
        let size = self.size * (self.seconds_left * 2.0).clamp(1e-3, 1.0);
        graph[self.node].local_transform_mut().set_scale(size.into());
    }
}
