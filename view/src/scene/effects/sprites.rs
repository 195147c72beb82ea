//! All of a frame's flashes, tracers and smoke, as one mesh that is filled anew each time.
//!
//! The engine's own sprites and particles leak a buffer for each depth that they are seen at.

use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::material::MaterialResource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::StaticVertex;
use fyrox::scene::mesh::{Mesh, MeshBuilder, RenderPath};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// The pictures that the glow shader can draw, in its order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A soft light with a white-hot middle.
    Glow,
    /// A flash with points.
    Star,
    /// The outline of a circle.
    Ring,
    /// A lump of smoke or fire that wears away with age.
    Puff,
    /// A soft disc of one colour.
    Shade,
    /// A bar of light.
    Beam,
    /// A beam that fades towards its end.
    Column,
    /// A slice of a disc that fills with age. The seed is half its angle.
    Sector,
    /// The rim of such a slice.
    Crescent,
}

/// How a sprite is turned.
#[derive(Clone, Copy, Debug)]
pub enum Facing {
    /// Facing the camera.
    Camera,
    /// Stretched from its place by this much.
    Along(Vec3),
    /// Lying on a surface with this normal.
    Flat(Vec3),
    /// Lying level, with its top this way.
    Pointing(Vec3),
}

/// A flat picture in the scene.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The picture.
    pub form: Form,
    /// How it is turned.
    pub facing: Facing,
    /// Its middle, or its start if it is stretched.
    pub place: Vec3,
    /// Half its width, in metres.
    pub radius: f32,
    /// Linear light, and opacity.
    pub colour: Vec4,
    /// How much of its life has passed, from 0 to 1. Some forms change with it.
    pub age: f32,
    /// Varies the picture, or gives the angle of a [`Form::Sector`] or a [`Form::Crescent`].
    pub seed: f32,
}

impl Sprite {
    /// Makes one that faces the camera.
    pub fn new(form: Form, place: Vec3, radius: f32, colour: Vec4) -> Self {
        Self { form, facing: Facing::Camera, place, radius, colour, age: 0.0, seed: 0.0 }
    }

    /// Stretches it from its place by `stretch`.
    pub fn along(self, stretch: Vec3) -> Self {
        Self { facing: Facing::Along(stretch), ..self }
    }

    /// Lays it on a surface, lifted a little so that the surface does not cut through it.
    pub fn flat(self, normal: Vec3) -> Self {
        Self { facing: Facing::Flat(normal), place: self.place + normal * 0.025, ..self }
    }

    /// Lays it level, with its top towards `ahead`.
    pub fn pointing(self, ahead: Vec3) -> Self {
        Self { facing: Facing::Pointing(ahead), ..self.flat(Vec3::Y) }
    }

    /// The middle and the two half edges of its quad.
    pub(super) fn quad(&self, eye: Vec3) -> [Vec3; 3] {
        let square = |normal: Vec3| {
            let across = normal.cross(Vec3::Y).normalize_or(Vec3::X);
            [self.place, across * self.radius, across.cross(normal) * self.radius]
        };
        match self.facing {
            Facing::Camera => square((eye - self.place).normalize_or(Vec3::Z)),
            Facing::Flat(normal) => square(normal),
            Facing::Pointing(ahead) => {
                [self.place, ahead.cross(Vec3::Y) * self.radius, ahead * self.radius]
            }
            Facing::Along(stretch) => {
                let across = stretch.cross(eye - self.place).normalize_or(Vec3::X);
                [self.place + stretch / 2.0, across * self.radius, stretch / 2.0]
            }
        }
    }
}

pub struct Batch {
    node: Handle<Mesh>,
    surface: SurfaceResource,
}

impl Batch {
    pub fn new(graph: &mut Graph, material: &MaterialResource) -> Self {
        // Any mesh of static vertices would do: it only gives the layout.
        let surface = SurfaceResource::new_embedded(SurfaceData::make_quad(&Mat4::IDENTITY.into()));
        let base = BaseBuilder::new().with_cast_shadows(false).with_frustum_culling(false);
        let node = MeshBuilder::new(base.with_visibility(false))
            .with_surfaces(vec![
                SurfaceBuilder::new(surface.clone()).with_material(material.clone()).build(),
            ])
            .with_render_path(RenderPath::Forward)
            .build(graph);
        Self { node, surface }
    }

    pub fn fill(&self, graph: &mut Graph, sprites: &mut [Sprite], eye: Vec3) {
        graph[self.node].set_visibility(!sprites.is_empty());
        // Marks on surfaces first, and then from far to near.
        let depth = |sprite: &Sprite| match sprite.facing {
            Facing::Flat(_) | Facing::Pointing(_) => f32::MAX,
            _ => sprite.place.distance_squared(eye),
        };
        sprites.sort_by(|first, second| depth(second).total_cmp(&depth(first)));
        let mut surface = self.surface.data_ref();
        let SurfaceData { vertex_buffer, geometry_buffer, .. } = &mut *surface;
        let (mut vertices, mut triangles) = (vertex_buffer.modify(), geometry_buffer.modify());
        vertices.clear();
        triangles.clear();
        for (first, sprite) in (0..).step_by(4).zip(sprites) {
            let [middle, across, up] = sprite.quad(eye);
            // One that is about to pass the eye fades, or it would tint the whole picture.
            let clearance = match sprite.facing {
                Facing::Camera => {
                    (middle.distance(eye) / sprite.radius / 1.5 - 0.6).clamp(0.0, 1.0)
                }
                _ => 1.0,
            };
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
            let corners = corners.map(|at| StaticVertex {
                position: (middle + across * at.x + up * at.y).into(),
                tex_coord: at.into(),
                normal: Vec3::new(f32::from(sprite.form as u8), sprite.age, sprite.seed).into(),
                tangent: sprite.colour.with_w(sprite.colour.w * clearance).into(),
            });
            if vertices.push_vertices(&corners).is_ok() {
                triangles.push(TriangleDefinition([first, first + 1, first + 2]));
                triangles.push(TriangleDefinition([first, first + 2, first + 3]));
            }
        }
    }
}
