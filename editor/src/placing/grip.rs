//! Dragging things about, and dragging their faces.

use super::edit::{Before, selecting};
use super::extent::{base_of, box_of, is_destination, mesh_box};
use super::planning::Site;
use super::walls::{CUT, ROOM, WALL_M};
use crate::cuboid::{Cuboid, GRID, TOUCH_M, is_square_to, metres, snapped};
use crate::scenery::{Ray, lineage, placement_of};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::transform::Transform;
use fyroxed_base::command::CommandGroup;
use glam::Vec3;
use ringer_rules::flat;

/// One of the six faces of a thing.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    pub node: Handle<Node>,
    pub whole: Cuboid,
    pub axis: usize,
    /// 1 for the face at the top of the axis, and -1 for the other.
    sign: f32,
}

impl Face {
    pub fn all_of(graph: &Graph, node: Handle<Node>) -> Vec<Self> {
        let Some(whole) = box_of(graph, node) else { return Vec::new() };
        let faces =
            (0..3).flat_map(|axis| [1.0, -1.0].map(|sign| Self { node, whole, axis, sign }));
        // A room's floor stays at its origin.
        faces.filter(|it| graph[node].tag() != ROOM || (it.axis, it.sign) != (1, -1.0)).collect()
    }

    pub fn normal(self) -> Vec3 {
        self.whole.turn * Vec3::AXES[self.axis] * self.sign
    }

    pub fn centre(self) -> Vec3 {
        self.whole.centre() + self.normal() * self.whole.size()[self.axis] / 2.0
    }

    /// How far out along the normal this face of `body` lies.
    fn reach_of(self, body: Cuboid) -> f32 {
        (body.min[self.axis] * self.sign).max(body.max[self.axis] * self.sign)
    }

    /// Moves the ends of `body` that lie within `margin` of this face outwards by `by`.
    fn pull(self, body: Cuboid, margin: f32, by: f32) -> Cuboid {
        let limit = self.reach_of(self.whole) - margin - TOUCH_M;
        let end = |at: f32| if at * self.sign > limit { at + by * self.sign } else { at };
        body.with_range(self.axis, end(body.min[self.axis]), end(body.max[self.axis]))
    }
}

enum Hold {
    /// With the box of each held node, and the depth of what moves along with the face.
    Face {
        face: Face,
        boxes: Vec<Cuboid>,
        margin: f32,
        grabbed: f32,
    },
    /// It slides over the level plane through this point.
    Level(Vec3),
    Upright(Vec3),
    /// A single piece, which stood on this point, and lands on whatever is under the pointer.
    Landing(Vec3),
}

/// What the pointer holds.
pub struct Grip {
    hold: Hold,
    held: Vec<Before>,
    now: Vec<Transform>,
    selected: Vec<Handle<Node>>,
    /// How far it has been moved, in words.
    pub caption: Option<String>,
}

impl Grip {
    pub fn on_face(graph: &Graph, face: Face, ray: Ray) -> Self {
        let (tag, turn) = (graph[face.node].tag(), face.whole.turn);
        // Walls keep their thickness and doorways their place, since only the nearest ends move.
        let (nodes, boxes) = if [ROOM, CUT].contains(&tag) {
            let parts = graph.traverse_iter(face.node);
            let square = parts.filter(|(_, it)| is_square_to(placement_of(it), turn));
            square.filter_map(|(node, it)| Some((node, mesh_box(it, turn)?))).unzip()
        } else {
            (vec![face.node], vec![face.whole])
        };
        let margin = if tag == ROOM { WALL_M } else { 0.0 };
        let grabbed = ray.along_line(face.centre(), face.normal()).unwrap_or_default();
        Self::new(graph, Hold::Face { face, boxes, margin, grabbed }, &nodes, vec![face.node])
    }

    /// Takes hold of things at `point`, to move them over the ground or up and down.
    pub fn on_things(
        graph: &Graph,
        nodes: Vec<Handle<Node>>,
        point: Vec3,
        is_upright: bool,
    ) -> Self {
        let stands = |node| box_of(graph, node).is_none() && !graph[node].is_point_light();
        let hold = match nodes[..] {
            _ if is_upright => Hold::Upright(point),
            [node] if stands(node) && is_piece(&graph[node]) => Hold::Landing(base_of(graph, node)),
            _ => Hold::Level(point),
        };
        Self::new(graph, hold, &nodes, nodes.clone())
    }

    fn new(graph: &Graph, hold: Hold, nodes: &[Handle<Node>], selected: Vec<Handle<Node>>) -> Self {
        let held: Vec<_> = nodes.iter().map(|&node| Before::of(graph, node)).collect();
        let now = held.iter().map(|it| it.transform.clone()).collect();
        Self { hold, held, now, selected, caption: None }
    }

    /// The things that it moves or resizes.
    pub fn things(&self) -> &[Handle<Node>] {
        &self.selected
    }

    /// Follows the pointer. The scene changes only with [`Self::show`].
    pub fn follow(&mut self, ray: Ray, site: Site) -> Option<()> {
        let offset = match self.hold {
            Hold::Face { face, ref boxes, margin, grabbed } => {
                let (step, reach) = (GRID[face.axis], face.reach_of(face.whole));
                let wanted = reach + ray.along_line(face.centre(), face.normal())? - grabbed;
                let shrinks =
                    |it: &&Cuboid| face.pull(**it, margin, 1.0).size().distance(it.size()) > 0.5;
                let spare = boxes.iter().filter(shrinks).map(|it| it.size()[face.axis] - step);
                let spare = spare.fold(f32::INFINITY, f32::min).max(0.0);
                let by = ((wanted / step).round() * step - reach).max(-spare);
                let pulled =
                    |(it, &body): (&Before, _)| it.stretched(body, face.pull(body, margin, by));
                self.now = self.held.iter().zip(boxes).map(pulled).collect();
                return Some(());
            }
            Hold::Level(point) => snapped(flat(ray.on_plane(point, Vec3::Y)? - point)),
            Hold::Upright(point) => snapped(Vec3::Y * ray.along_line(point, Vec3::Y)?),
            Hold::Landing(base) => {
                let is_held = |node| {
                    lineage(site.scenery.graph, node).any(|it| self.selected.contains(&it.handle()))
                };
                site.landing(site.spot(ray, is_held)?) - base
            }
        };
        self.now = self.held.iter().map(|it| it.shifted(offset)).collect();
        let [x, y, z] = offset.to_array().map(metres);
        self.caption = Some(format!("moved {x}, {y}, {z} m"));
        Some(())
    }

    pub fn show(&self, graph: &mut Graph) {
        for (before, now) in self.held.iter().zip(&self.now) {
            *graph[before.node].local_transform_mut() = now.clone();
        }
        graph.update_hierarchical_data();
    }

    /// Puts everything back.
    pub fn cancel(self, graph: &mut Graph) {
        for before in self.held {
            *graph[before.node].local_transform_mut() = before.transform;
        }
    }

    /// The command for the whole drag. If all is back where it was, it only selects.
    pub fn finish(self, graph: &mut Graph) -> CommandGroup {
        let name = if matches!(self.hold, Hold::Face { .. }) { "Resize" } else { "Move" };
        let mut commands = CommandGroup::default().with_custom_name(name);
        for (before, now) in self.held.into_iter().zip(self.now) {
            if now.matrix() != before.transform.matrix() {
                commands.push(before.becomes(now));
            }
            *graph[before.node].local_transform_mut() = before.transform;
        }
        commands.push(selecting(self.selected));
        commands
    }
}

/// Whether it is gear or a marker, and not a part of the building.
pub fn is_piece(node: &Node) -> bool {
    !node.is_mesh() && node.scripts().next().is_some() || is_destination(node)
}
