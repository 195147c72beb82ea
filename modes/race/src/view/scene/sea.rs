//! The water as it is drawn, and the buoys on it.

use crate::physics::Surface;
use crate::{Buoy, Water};
use fyrox::core::algebra::Vector4;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::material::MaterialResource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
use fyrox::scene::mesh::{Mesh, MeshBuilder};
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, vec3};
use ringer_game::scripts::SpawnPoint;
use ringer_view::scene::{Stage, placement_of, put};

/// Cells of the mesh from the camera outwards, each way.
const CELLS: i32 = 56;
/// Metres across the nearest cell, and to the edge, which is beyond the camera's range.
const NEAREST_CELL: f32 = 1.3;
const REACH: f32 = 420.0;
/// Metres beyond which a buoy is too small for its bobbing to be seen.
const BUOY_RANGE: f32 = 160.0;

pub(super) struct SeaModel {
    /// The mesh that follows the camera. Its shader lays it on the waves.
    sheet: Option<(Handle<Node>, MaterialResource)>,
    /// The buoys, each with its position at rest.
    buoys: Vec<(Handle<Node>, Vec3)>,
}

/// A square whose cells grow towards its edges.
fn sheet() -> SurfaceResource {
    let growth = (REACH - NEAREST_CELL * CELLS as f32) / (CELLS as f32).powi(3);
    let line =
        || (-CELLS..=CELLS).map(|at| at as f32 * NEAREST_CELL + growth * (at as f32).powi(3));
    let vertices: Vec<_> =
        line().flat_map(|z| line().map(move |x| SimpleVertex::new(x, 0.0, z))).collect();
    let side = 2 * CELLS as u32 + 1;
    let corners = (0..side - 1).flat_map(|z| (0..side - 1).map(move |x| z * side + x));
    let triangles =
        corners.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    let vertices =
        VertexBuffer::new(vertices.len(), vertices).expect("the vertex type gives its own layout");
    let triangles = TriangleBuffer::new(triangles.map(TriangleDefinition).collect());
    SurfaceResource::new_embedded(SurfaceData::new(vertices, triangles))
}

/// Hides the flat placeholder that the editor shows, and gives a copy of its material.
fn take_material(graph: &mut Graph) -> Option<MaterialResource> {
    let is_water = |node: &Node| node.has_script::<Water>() && node.is_globally_enabled();
    let (water, _) = graph.find_from_root(&mut |node| is_water(node))?;
    let (placeholder, node) = graph.find(water, &mut |node| node.is_mesh())?;
    let material =
        node.cast::<Mesh>()?.surfaces().first()?.material().data_ref().as_loaded_ref()?.clone();
    graph[placeholder].set_visibility(false);
    Some(MaterialResource::new_embedded(material))
}

impl SeaModel {
    pub fn new(graph: &mut Graph) -> Self {
        let buoys = graph.pair_iter().filter(|(_, node)| node.has_script::<Buoy>());
        let buoys: Vec<_> =
            buoys.map(|(buoy, _)| (buoy, placement_of(graph, buoy).translation.into())).collect();
        let sheet = take_material(graph).map(|material| {
            let surface = SurfaceBuilder::new(sheet()).with_material(material.clone()).build();
            let base = BaseBuilder::new().with_cast_shadows(false).with_frustum_culling(false);
            (MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph).to_base(), material)
        });
        // The waves would wash through the plate that marks a spawn point.
        let marks = graph.linear_iter_mut().filter(|node| node.has_script::<SpawnPoint>());
        marks.filter(|_| sheet.is_some()).for_each(|mark| _ = mark.set_visibility(false));
        // They move in the world's frame, whatever group a designer has put them in.
        for &(buoy, rest) in &buoys {
            graph.link_nodes(buoy, graph.get_root());
            put(graph, buoy, rest, Quat::IDENTITY);
        }
        Self { sheet, buoys }
    }

    pub fn animate(&self, stage: &mut Stage, surface: &Surface) {
        let Some((sheet, material)) = &self.sheet else { return };
        let (graph, eye) = (&mut stage.scene.graph, stage.camera.eye());
        // The mesh moves in whole cells, so that its nearest corners stay on the same water.
        let under_camera = ((eye / NEAREST_CELL).round() * NEAREST_CELL).with_y(surface.level);
        put(graph, *sheet, under_camera, Quat::IDENTITY);
        let mut material = material.data_ref();
        for (number, term) in surface.terms.iter().enumerate() {
            let wave = Vector4::new(term.wave.x, term.wave.y, term.rise, term.phase);
            material.set_property(format!("wave{number}"), wave);
            material.set_property(
                format!("sway{number}"),
                Vector4::new(term.sway.x, term.sway.y, 0.0, 0.0),
            );
        }
        material.set_property("seconds", (stage.seconds % 1000.0) as f32);
        for &(buoy, rest) in self.buoys.iter().filter(|(_, rest)| rest.distance(eye) < BUOY_RANGE) {
            let place = surface.point(rest);
            let [x, z] = [Vec3::X, Vec3::Z].map(|way| surface.slope(place, way));
            put(
                graph,
                buoy,
                place,
                Quat::from_rotation_arc(Vec3::Y, vec3(-x, 0.6, -z).normalize()),
            );
        }
    }
}
