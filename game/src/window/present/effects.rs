//! Flashes, tracers, sparks, blasts and wreckage: short-lived meshes that shrink away.
//!
//! They are meshes because the engine's sprites and particles leak a buffer for each depth.

use super::kit::WeaponLook;
use fyrox::core::algebra::Matrix4;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::{Mesh, MeshBuilder, RenderPath};
use fyrox::scene::node::Node;
use glam::{Mat4, Quat, Vec3};
use ringer_rules::Random;
use ringer_rules::collision::World;
use std::collections::VecDeque;

/// When there are more, the oldest go.
const MAX_PIECES: usize = 400;
const GRAVITY: f32 = 16.0;

#[derive(Clone, Copy)]
struct Piece {
    place: Vec3,
    turn: Quat,
    size: Vec3,
    velocity: Vec3,
    /// Wreckage tumbles by this, falls and bounces.
    spin: Option<Vec3>,
    seconds: f32,
    /// Scales `size` by the share of `seconds` that has passed.
    shape: fn(f32) -> Vec3,
}

impl Piece {
    /// A streak that thins away.
    fn along(direction: Vec3, place: Vec3, size: Vec3, seconds: f32) -> Self {
        let turn = Quat::from_rotation_arc(Vec3::Z, direction.normalize_or(Vec3::Z));
        Self {
            place,
            turn,
            size,
            velocity: Vec3::ZERO,
            spin: None,
            seconds,
            shape: |age| Vec3::splat(1.0 - age).with_z(1.0),
        }
    }
}

pub(super) struct Effects {
    sphere: SurfaceResource,
    /// Each with its node and its age.
    pieces: VecDeque<(Handle<Node>, Piece, f32)>,
    random: Random,
}

impl Default for Effects {
    fn default() -> Self {
        let sphere = SurfaceResource::new_embedded(SurfaceData::make_sphere(
            10,
            10,
            0.5,
            &Matrix4::identity(),
        ));
        Self { sphere, pieces: VecDeque::new(), random: Random::default() }
    }
}

impl Effects {
    fn add(&mut self, graph: &mut Graph, mesh: MeshBuilder, piece: Piece) {
        let node = mesh.build(graph).to_base();
        pose(graph, node, &piece, 0.0);
        self.pieces.push_back((node, piece, 0.0));
        if self.pieces.len() > MAX_PIECES {
            self.pieces.pop_front().inspect(|(oldest, ..)| graph.remove_node(*oldest));
        }
    }

    fn glow(&mut self, graph: &mut Graph, look: &WeaponLook, piece: Piece) {
        let surface =
            SurfaceBuilder::new(self.sphere.clone()).with_material(look.glow.clone()).build();
        let mesh = MeshBuilder::new(BaseBuilder::new().with_cast_shadows(false))
            .with_surfaces(vec![surface]);
        self.add(graph, mesh.with_render_path(RenderPath::Forward), piece);
    }

    fn scatter(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.between(-1.0, 1.0)))
    }

    pub fn flash(
        &mut self,
        graph: &mut Graph,
        look: &WeaponLook,
        muzzle: Vec3,
        direction: Vec3,
        scale: f32,
    ) {
        let size = Vec3::new(0.16, 0.16, 0.34) * scale;
        self.glow(
            graph,
            look,
            Piece::along(direction, muzzle + direction * size.z * 0.4, size, 0.06),
        );
    }

    pub fn tracer(
        &mut self,
        graph: &mut Graph,
        look: &WeaponLook,
        from: Vec3,
        to: Vec3,
        weight: f32,
    ) {
        let size = Vec3::new(0.05 * weight, 0.05 * weight, from.distance(to));
        self.glow(
            graph,
            look,
            Piece::along(to - from, (from + to) / 2.0, size, 0.09 * weight * weight),
        );
    }

    pub fn sparks(
        &mut self,
        graph: &mut Graph,
        look: &WeaponLook,
        place: Vec3,
        normal: Vec3,
        count: usize,
    ) {
        self.glow(graph, look, Piece::along(normal, place, Vec3::new(0.3, 0.3, 0.08), 0.22));
        for _ in 0..count {
            let velocity = (normal + self.scatter()) * 3.5;
            self.glow(
                graph,
                look,
                Piece {
                    velocity,
                    ..Piece::along(velocity, place, Vec3::new(0.03, 0.03, 0.2), 0.2)
                },
            );
        }
    }

    pub fn blast(&mut self, graph: &mut Graph, look: &WeaponLook, place: Vec3, radius: f32) {
        let swell = |age: f32| Vec3::splat((0.4 + 3.0 * age).min(1.0) * (1.0 - age.powi(3)));
        self.glow(
            graph,
            look,
            Piece { shape: swell, ..Piece::along(Vec3::Y, place, Vec3::splat(radius * 1.3), 0.3) },
        );
        for _ in 0..14 {
            let velocity = self.scatter().normalize_or(Vec3::Y) * radius * 4.0;
            self.glow(
                graph,
                look,
                Piece {
                    velocity,
                    ..Piece::along(velocity, place, Vec3::new(0.09, 0.09, 0.9), 0.35)
                },
            );
        }
    }

    /// Throws a copy of each mesh below `root` away from the body's middle.
    pub fn shatter(&mut self, graph: &mut Graph, root: Handle<Node>, feet: Vec3) {
        let meshes = graph.traverse_iter(root).filter_map(|(_, node)| node.cast::<Mesh>());
        for (surfaces, placement) in meshes
            .map(|mesh| (mesh.surfaces().to_vec(), Mat4::from(mesh.global_transform())))
            .collect::<Vec<_>>()
        {
            let (size, turn, place) = placement.to_scale_rotation_translation();
            let velocity = (place - feet) * 2.5 + self.scatter() * 2.5;
            let shape = |age: f32| Vec3::splat((5.0 - 5.0 * age).min(1.0));
            let piece = Piece {
                place,
                turn,
                size,
                velocity,
                spin: Some(self.scatter() * 8.0),
                seconds: 2.5,
                shape,
            };
            self.add(graph, MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces), piece);
        }
    }

    pub fn advance(&mut self, graph: &mut Graph, world: &World, dt: f32) {
        self.pieces.retain_mut(|(node, piece, age)| {
            *age += dt / piece.seconds;
            if *age >= 1.0 {
                graph.remove_node(*node);
                return false;
            }
            if let Some(spin) = &mut piece.spin {
                piece.velocity.y -= GRAVITY * dt;
                let reach = piece.velocity * dt + Vec3::NEG_Y * 0.1;
                if let Some(hit) = world
                    .cast(piece.place, piece.place + reach)
                    .filter(|hit| hit.normal.dot(piece.velocity) < 0.0)
                {
                    piece.velocity = piece.velocity.reflect(hit.normal) * 0.35;
                    *spin *= 0.5;
                }
                piece.turn = Quat::from_scaled_axis(*spin * dt) * piece.turn;
            }
            piece.place += piece.velocity * dt;
            pose(graph, *node, piece, *age);
            true
        });
    }
}

fn pose(graph: &mut Graph, node: Handle<Node>, piece: &Piece, age: f32) {
    super::put(graph, node, piece.place, piece.turn.normalize());
    graph[node]
        .local_transform_mut()
        .set_scale((piece.size * (piece.shape)(age)).max(Vec3::splat(1e-4)).into());
}
