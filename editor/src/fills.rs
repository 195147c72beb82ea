//! See-through faces over the scene view, which the engine's debug lines cannot draw.

use crate::open_scene;
use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::core::sstorage::ImmutableString;
use fyrox::engine::GraphicsContext;
use fyrox::graphics::buffer::BufferUsage;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer,
    GpuGeometryBufferDescriptor, VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{CompareFunc, DrawParameters};
use fyrox::renderer::cache::shader::{
    PropertyGroup, RenderMaterial, RenderPassContainer, binding, property,
};
use fyrox::renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext};
use fyrox::scene::Scene;
use fyroxed_base::Editor;
use glam::{Affine3A, Vec3, vec3};
use std::any::TypeId;
use std::cell::RefCell;
use std::f32::consts::TAU;
use std::rc::Rc;

/// A position, a colour, the two opacities, and how much clearer it is between the lines of a grid.
type Vertex = [[f32; 3]; 3];

#[derive(Clone, Copy)]
pub struct Tint {
    pub colour: Color,
    /// Its opacity in the open.
    pub seen: f32,
    /// Its opacity behind a solid.
    pub hidden: f32,
}

/// Collects coloured triangles.
#[derive(Clone, Default)]
pub struct Fills(Vec<Vertex>);

impl Fills {
    /// Fills a convex outline.
    pub fn polygon(&mut self, corners: &[Vec3], Tint { colour, seen, hidden }: Tint) {
        let vertex = |at: Vec3| [at.into(), colour.as_frgb().into(), [seen, hidden, 0.0]];
        for pair in corners.windows(2).skip(1) {
            self.0.extend([corners[0], pair[0], pair[1]].map(vertex));
        }
    }

    /// Fills the faces of the cube from -0.5 to 0.5, moved, turned and scaled by `placement`.
    pub fn cube(&mut self, placement: Affine3A, tint: Tint) {
        for axis in Vec3::AXES {
            let (u, v) = (vec3(axis.y, axis.z, axis.x), vec3(axis.z, axis.x, axis.y));
            for side in [axis, -axis] {
                let corners = [u + v, u - v, -u - v, v - u];
                self.polygon(
                    &corners.map(|it| placement.transform_point3((side + it) / 2.0)),
                    tint,
                );
            }
        }
    }

    pub fn disc(&mut self, centre: Vec3, normal: Vec3, radius: f32, tint: Tint) {
        self.polygon(&rim(centre, normal, radius), tint);
    }

    /// Draws a line for each metre on a disc that fades towards its rim. The disc has the share
    /// `shade` of the lines' opacity.
    pub fn grid(&mut self, [centre, normal]: [Vec3; 2], radius: f32, tint: Tint, shade: f32) {
        let colour = tint.colour.as_frgb().into();
        let vertex =
            |at: Vec3, share: f32| [at.into(), colour, [tint.seen * share, 0.0, 1.0 - shade]];
        let rim = rim(centre, normal, radius);
        for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            self.0.extend([vertex(centre, 1.0), vertex(from, 0.0), vertex(to, 0.0)]);
        }
    }
}

fn rim(centre: Vec3, normal: Vec3, radius: f32) -> [Vec3; 24] {
    let (u, v) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
    std::array::from_fn(|corner| {
        let (sin, cos) = (corner as f32 / 24.0 * TAU).sin_cos();
        centre + (u * cos + v * sin) * radius
    })
}

/// Has the renderer draw one set of fills.
#[derive(Default)]
pub struct FillLayer(Rc<RefCell<Pass>>);

impl FillLayer {
    /// Draws these over the current scene from now on.
    pub fn show(&self, fills: &Fills, editor: &mut Editor) {
        let mut pass = self.0.borrow_mut();
        pass.scene = open_scene::current(editor).map_or(Handle::NONE, |(it, _)| it.scene);
        pass.vertices.clone_from(&fills.0);
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
            && Rc::strong_count(&self.0) == 1
        {
            graphics.renderer.add_render_pass(self.0.clone());
        }
    }
}

#[derive(Default)]
struct Pass {
    scene: Handle<Scene>,
    vertices: Vec<Vertex>,
    on_gpu: Option<(RenderPassContainer, GpuGeometryBuffer)>,
}

fn upload(
    server: &dyn GraphicsServer,
) -> Result<(RenderPassContainer, GpuGeometryBuffer), FrameworkError> {
    let attributes = [0, 1, 2].map(|location| AttributeDefinition {
        location,
        kind: AttributeKind::Float,
        component_count: 3,
        normalized: false,
        divisor: 0,
    });
    let (usage, data) = (BufferUsage::DynamicDraw, VertexBufferData::new::<Vertex>(None));
    let geometry = server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Fills",
        elements: ElementsDescriptor::Triangles(&[]),
        buffers: &[VertexBufferDescriptor { usage, attributes: &attributes, data }],
        usage,
    })?;
    Ok((RenderPassContainer::from_str(server, include_str!("fills.shader"))?, geometry))
}

impl SceneRenderPass for Pass {
    fn on_ldr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let mut statistics = RenderPassStatistics::default();
        if ctx.scene_handle != self.scene || self.vertices.is_empty() {
            return Ok(statistics);
        }
        let (shader, geometry) = match &mut self.on_gpu {
            Some(on_gpu) => on_gpu,
            none => none.insert(upload(ctx.server)?),
        };
        let firsts = (0..self.vertices.len() as u32).step_by(3);
        let triangles: Vec<_> = firsts.map(|it| TriangleDefinition([it, it + 1, it + 2])).collect();
        geometry.set_buffer_data_of_type(0, &self.vertices);
        geometry.set_triangles(&triangles);
        let name = ImmutableString::new("Primary");
        for (is_hidden, test) in [(true, CompareFunc::Greater), (false, CompareFunc::LessOrEqual)] {
            let properties = PropertyGroup::from([
                property("viewProjection", &ctx.observer.position.view_projection_matrix),
                property("isHidden", &is_hidden),
            ]);
            let usual = shader.get(&name)?.draw_params.clone();
            statistics += shader.run_pass(
                1,
                &name,
                ctx.framebuffer,
                geometry,
                ctx.observer.viewport,
                &RenderMaterial::from([binding("properties", &properties)]),
                ctx.uniform_buffer_cache,
                Default::default(),
                Some(&DrawParameters { depth_test: Some(test), ..usual }),
            )?;
        }
        Ok(statistics)
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
