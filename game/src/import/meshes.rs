//! The nodes that draw brushes and carry their solids.

use super::frame::Frame;
use super::materials::{Finish, Layer, Materials};
use super::reading::Thing;
use super::site::Site;
use crate::scripts::{Brushes, Decoration};
use crate::{Error, Result};
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData};
use fyrox::scene::mesh::vertex::StaticVertex;
use fyrox::scene::mesh::{MeshBuilder, RenderPath};
use fyrox::scene::node::Node;
use glam::{DVec2, DVec3, Vec2, Vec3};
use ringer_quake::{Corner, Look, Polygon, Role};
use std::collections::BTreeMap;

/// The game's own materials draw a chamfer where a face's coordinates near 0 or 1, over a distance
/// that its tangent gives. These values keep it away.
const MIDDLE: Vec2 = Vec2::splat(0.5);
const TANGENT_M: f32 = 4.0;

#[derive(Default)]
struct Batch {
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Batch {
    /// `span` is what the texture's coordinates are divided by, if it has a texture.
    fn add(&mut self, polygon: &Polygon, span: Option<DVec2>, place: impl Fn(DVec3) -> Vec3) {
        let first = self.vertices.len() as u32;
        // Small coordinates keep their precision.
        let start =
            span.map_or(DVec2::ZERO, |span| (polygon.corners[0].coordinates / span).floor());
        self.vertices.extend(polygon.corners.iter().map(|corner| {
            let normal = Frame::direction(corner.normal);
            let coordinates = span.map(|span| (corner.coordinates / span - start).as_vec2());
            StaticVertex {
                position: place(corner.place).into(),
                tex_coord: coordinates.unwrap_or(MIDDLE).into(),
                normal: normal.into(),
                tangent: (normal.any_orthonormal_vector() * TANGENT_M).extend(1.0).into(),
            }
        }));
        let fan = (first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]);
        self.triangles.extend(fan.map(TriangleDefinition));
    }
}

/// A node at `origin` that draws `polygons`, with a surface for each material. What is not opaque
/// is drawn by its children.
pub(super) fn build<'p>(
    site: &mut Site,
    materials: &mut Materials,
    polygons: impl Iterator<Item = &'p Polygon>,
    (name, parent, origin): (&str, Handle<Node>, Vec3),
) -> Result<Handle<Node>> {
    let frame = site.reading.frame;
    let mut layers: BTreeMap<Layer, BTreeMap<Finish, Batch>> = BTreeMap::new();
    for polygon in polygons {
        let finish = materials.finish_of(polygon);
        let span = matches!(finish, Finish::Textured(..)).then(|| materials.span_of(polygon));
        let batch = layers.entry(finish.layer()).or_default().entry(finish).or_default();
        batch.add(polygon, span, |place| frame.place(place) - origin);
    }
    let mut node = (!layers.contains_key(&Layer::Opaque)).then(|| site.pivot(name, parent, origin));
    for (layer, batches) in layers {
        let mut surfaces = Vec::new();
        for (finish, Batch { vertices, triangles }) in batches {
            let vertices = VertexBuffer::new(vertices.len(), vertices).map_err(Error::new)?;
            let data = materials.embed(SurfaceData::new(vertices, TriangleBuffer::new(triangles)));
            surfaces.push(
                SurfaceBuilder::new(data).with_material(materials.material(&finish)?).build(),
            );
        }
        let (base, path) = match layer {
            Layer::Opaque | Layer::Fence => (BaseBuilder::new(), RenderPath::Deferred),
            Layer::Clear => (BaseBuilder::new(), RenderPath::Forward),
            Layer::Sky => (BaseBuilder::new().with_tag("sky".to_owned()), RenderPath::Forward),
        };
        let mesh = MeshBuilder::new(base.with_cast_shadows(layer == Layer::Opaque));
        let mesh = mesh.with_surfaces(surfaces).with_render_path(path);
        let mesh = mesh.build(&mut site.scene.graph).to_base();
        match node {
            None => site.attach(mesh, name, parent, origin),
            Some(node) => {
                site.attach(mesh, &format!("{layer:?} faces"), node, Vec3::ZERO);
                site.scene.graph[mesh].add_script(Decoration::default());
            }
        }
        node.get_or_insert(mesh);
    }
    Ok(node.unwrap_or_default())
}

/// The solids of `things`, for a node at `origin`.
pub(super) fn brushes_of<'t>(
    things: impl Iterator<Item = &'t Thing<'t>>,
    frame: Frame,
    origin: Vec3,
) -> Brushes {
    Brushes::new(
        things.flat_map(|it| &it.shape.hulls).map(|hull| frame.hull(hull, origin)).collect(),
    )
}

/// Quake draws a torch's flame with a model of its own. A glowing spindle stands in for that.
fn flame(base: DVec3, height: f64) -> impl Iterator<Item = Polygon> {
    let sides = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::X];
    let waist = sides.map(|side| base + (side * 0.22 + DVec3::Z * 0.3) * height);
    let faces = (0..4).flat_map(move |side| {
        let (from, to) = (waist[side], waist[side + 1]);
        [[from, to, base + DVec3::Z * height], [to, from, base]]
    });
    faces.map(|[a, b, c]| {
        let normal = (b - a).cross(c - a).normalize();
        let corners = [a, b, c].map(|place| Corner { place, normal, coordinates: DVec2::ZERO });
        let look = Look { texture: usize::MAX, role: Role::Lava };
        Polygon { look, corners: corners.into(), is_in_texels: false, light: 0.0 }
    })
}

/// Adds all that never moves as one node.
pub(super) fn add_fixed(site: &mut Site, materials: &mut Materials) -> Result<()> {
    let reading = site.reading;
    let fixed = || reading.things.iter().filter(|thing| !thing.row.is.moves());
    let torches = fixed().filter(|thing| thing.number("_flame") >= 1.0);
    let flames: Vec<_> = torches.flat_map(|it| flame(it.base(), it.number("_flame"))).collect();
    let polygons = fixed().flat_map(|thing| &thing.shape.polygons).chain(&flames);
    let root = site.scene.graph.get_root();
    let node = build(site, materials, polygons, ("World", root, Vec3::ZERO))?;
    site.scene.graph[node].add_script(brushes_of(fixed(), reading.frame, Vec3::ZERO));
    Ok(())
}
