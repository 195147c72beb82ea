//! What an arena is built from, and what of it a ray meets.

use crate::cuboid::{self, Cuboid, TOUCH_M};
use fyrox::core::arrayvec::ArrayVec;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use fyrox::scene::terrain::Terrain;
use glam::{Affine3A, Mat4, Quat, Vec3};
use ringer_game::geometry::triangles;
use ringer_game::scripts::{Brushes, Decoration, is_intangible, moves};

/// How far the pointer reaches, in metres.
pub const REACH_M: f32 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point`, if that is ahead and within reach.
    pub fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (0.0..REACH_M).contains(&distance).then(|| self.at(distance))
    }

    /// How far from `point` the line along the unit vector `axis` comes nearest to the ray.
    pub fn along_line(self, point: Vec3, axis: Vec3) -> Option<f32> {
        let facing = self.direction.reject_from_normalized(axis);
        let met = self.on_plane(point, facing).filter(|_| facing.length() > 0.02)?;
        Some((met - point).dot(axis))
    }
}

/// A point on a surface.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
    /// None on the grid and on open water.
    pub node: Handle<Node>,
    /// Which of a mesh's surfaces it is on.
    pub surface: usize,
}

impl Spot {
    pub fn level(point: Vec3) -> Self {
        Self { point, normal: Vec3::Y, node: Handle::NONE, surface: 0 }
    }

    pub fn is_floor(&self) -> bool {
        self.normal.y > 0.6
    }
}

/// A node that the game draws.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub node: &'a Node,
    pub is_solid: bool,
}

/// An arena, as far as the cutaway leaves it in view.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub graph: &'a Graph,
    pub root: Handle<Node>,
    /// What lies wholly above this height is hidden.
    pub cut: f32,
}

pub fn placement_of(node: &Node) -> Affine3A {
    Affine3A::from_mat4(Mat4::from(node.global_transform()))
}

/// The box round a mesh, in its own frame.
pub fn mesh_bounds(node: &Node) -> Option<Cuboid> {
    let bounds = node.is_mesh().then(|| node.local_bounding_box()).filter(|it| it.is_valid())?;
    Some(Cuboid::between(bounds.min.into(), bounds.max.into()))
}

/// The box round a mesh, square to the world.
pub fn world_bounds(node: &Node) -> Option<Cuboid> {
    Some(mesh_bounds(node)?.moved(placement_of(node), Quat::IDENTITY))
}

/// Whether it is a mesh whose scale is its size, as a block's or a ramp's is.
pub fn is_unit_mesh(node: &Node) -> bool {
    mesh_bounds(node).is_some_and(|it| it.size().abs_diff_eq(Vec3::ONE, 0.001))
}

/// Whether it is a plain cube, which smaller ones can replace with nothing lost.
pub fn is_block(node: &Node) -> bool {
    let is_cube = |mesh: &Mesh| match mesh.surfaces() {
        [surface] => {
            let data = surface.data_ref().data_ref();
            data.as_loaded_ref().is_some_and(|data| data.geometry_buffer.len() == 12)
        }
        _ => false,
    };
    is_unit_mesh(node)
        && node.cast::<Mesh>().is_some_and(is_cube)
        && node.children().is_empty()
        && node.resource().is_none()
        && node.scripts().all(|script| script.cast::<Decoration>().is_some())
}

/// Whether it holds all the brushes of an imported map that stand still.
pub fn is_map_world(node: &Node) -> bool {
    node.has_script::<Brushes>() && !moves(node)
}

/// `node` and then each node above it.
pub fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let first = graph.try_get_node(node).ok();
    std::iter::successors(first, |it| graph.try_get_node(it.parent()).ok())
}

impl<'a> Scenery<'a> {
    /// The enabled and visible nodes, with those that the cutaway hides.
    pub fn parts(self) -> Vec<Part<'a>> {
        let (mut parts, mut pending) = (Vec::new(), vec![(self.root, true)]);
        while let Some((handle, is_solid)) = pending.pop() {
            let node = &self.graph[handle];
            if node.is_enabled() && node.visibility() {
                let is_solid = is_solid && !node.has_script::<Decoration>() && !is_intangible(node);
                parts.push(Part { node, is_solid });
                pending.extend(node.children().iter().rev().map(|&child| (child, is_solid)));
            }
        }
        parts
    }

    pub fn hides(self, node: &Node) -> bool {
        let bottom = || world_bounds(node).map_or(node.global_position().y, |it| it.min.y);
        self.cut.is_finite() && bottom() > self.cut - TOUCH_M
    }

    /// The blocks that are square to the frame `turn`, each with its box in that frame.
    pub fn blocks(self, turn: Quat) -> Vec<(Part<'a>, Cuboid)> {
        let square = |part: Part<'a>| {
            let placement = placement_of(part.node);
            (is_block(part.node) && cuboid::is_square_to(placement, turn))
                .then(|| (part, Cuboid::UNIT.moved(placement, turn)))
        };
        self.parts().into_iter().filter_map(square).collect()
    }

    /// The nearest surface in view that faces the ray, on a part that `counts`.
    pub fn pick(self, ray: Ray, counts: impl Fn(Part) -> bool) -> Option<Spot> {
        let parts = self.parts().into_iter().filter(|&part| counts(part));
        let spots = parts.filter_map(|Part { node, .. }| match node.cast::<Terrain>() {
            Some(terrain) => on_terrain(terrain, ray),
            None => on_mesh(node, ray).filter(|_| !self.hides(node)),
        });
        let distance = |spot: &Spot| spot.point.distance(ray.origin);
        spots.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

fn on_terrain(terrain: &Terrain, ray: Ray) -> Option<Spot> {
    let line =
        fyrox::core::math::ray::Ray::new(ray.origin.into(), (ray.direction * REACH_M).into());
    let mut hits = ArrayVec::<_, 16>::new();
    terrain.raycast(line, &mut hits, true);
    Some(Spot { node: terrain.handle(), ..Spot::level(hits.first()?.position.into()) })
}

fn on_mesh(node: &Node, ray: Ray) -> Option<Spot> {
    let bounds = world_bounds(node)?.grown(Vec3::splat(0.01));
    let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - ray.origin) / ray.direction);
    if a.min(b).max_element().max(0.0) > a.max(b).min_element() {
        return None;
    }
    let placement = placement_of(node);
    let (mut nearest, mut spot) = (REACH_M, None);
    for (surface, it) in node.cast::<Mesh>()?.surfaces().iter().enumerate() {
        let data = it.data_ref().data_ref();
        for corners in data.as_loaded_ref().into_iter().flat_map(triangles) {
            let [a, b, c] = corners.map(|corner| placement.transform_point3(corner));
            let normal =
                (b - a).cross(c - a).normalize_or_zero() * placement.matrix3.determinant().signum();
            let distance = (a - ray.origin).dot(normal) / ray.direction.dot(normal);
            if ray.direction.dot(normal) < 0.0 && (0.0..nearest).contains(&distance) {
                let point = ray.at(distance);
                let inward = (b - a).cross(c - a).normalize_or_zero();
                let is_within = |(from, to): (Vec3, Vec3)| {
                    (to - from).normalize_or_zero().cross(point - from).dot(inward) > -1e-4
                };
                if [(a, b), (b, c), (c, a)].into_iter().all(is_within) {
                    nearest = distance;
                    let point = cuboid::tidy(point);
                    spot = Some(Spot { point, normal, node: node.handle(), surface });
                }
            }
        }
    }
    spot
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use fyrox::scene::base::BaseBuilder;
    use fyrox::scene::mesh::MeshBuilder;
    use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};

    pub fn add_block(graph: &mut Graph, body: Cuboid) -> Handle<Node> {
        let cube = SurfaceData::make_cube(fyrox::core::algebra::Matrix4::identity());
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]);
        let block: Handle<Node> = mesh.build(graph).to_base();
        let transform = graph[block].local_transform_mut();
        transform.set_position(body.centre().into()).set_scale(body.size().into());
        graph.update_hierarchical_data();
        block
    }

    /// All of a graph, with nothing hidden.
    pub fn whole(graph: &Graph) -> Scenery<'_> {
        Scenery { graph, root: graph.get_root(), cut: f32::INFINITY }
    }
}
