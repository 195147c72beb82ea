//! A weapon's picture for the HUD, drawn from its model so that a new weapon needs none.

use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::mesh::Mesh;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

/// Samples along each side of a pixel.
const FINENESS: usize = 2;

/// The model from its side, with the barrel to the right.
pub(crate) struct Icon {
    /// Brightness and opacity, in rows from the top.
    pub pixels: Vec<[u8; 2]>,
}

/// The model's triangles. The axes of each corner are right, down and away from the viewer.
fn triangles_of(model: &ModelResource) -> Vec<[Vec3; 3]> {
    let (model, mut triangles) = (model.data_ref(), Vec::new());
    let graph = &model.get_scene().graph;
    for (node, mesh) in
        graph.pair_iter().filter_map(|(handle, node)| Some((handle, node.cast::<Mesh>()?)))
    {
        let placement: Affine3A = super::placement_of(graph, node);
        for surface in mesh.surfaces() {
            let data = surface.data_ref().data_ref();
            let Some(data) = data.as_loaded_ref() else { continue };
            let corner = |local| {
                let point = placement.transform_point3(local);
                // The view is slightly from above and behind, so that both guns of a pair show.
                Vec3::new(point.z + 0.6 * point.x, -point.y - 0.1 * point.x, point.x)
            };
            triangles
                .extend(ringer_game::geometry::triangles(data).map(|corners| corners.map(corner)));
        }
    }
    triangles
}

impl Icon {
    pub const SIZE: [usize; 2] = [144, 54];

    pub(super) fn of(model: &ModelResource) -> Option<Self> {
        let triangles = triangles_of(model);
        let corners = || triangles.iter().flatten().map(|corner| corner.xy());
        let (low, high) = (corners().reduce(Vec2::min)?, corners().reduce(Vec2::max)?);
        let [width, height] = Self::SIZE.map(|pixels| pixels * FINENESS);
        let size = Vec2::new(width as f32, height as f32);
        let scale = ((size - 4.0) / (high - low).max(Vec2::splat(1e-3))).min_element();

        // The depth and the brightness of the nearest face at each sample.
        let mut samples = vec![None::<(f32, f32)>; width * height];
        for triangle in &triangles {
            let normal =
                (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalize_or_zero();
            let brightness = 0.5 + 0.5 * normal.z * normal.z;
            let [a, b, c] =
                triangle.map(|corner| (corner.xy() - low.midpoint(high)) * scale + size / 2.0);
            let (from, to, area) =
                (a.min(b).min(c), a.max(b).max(c).min(size - 1.0), (b - a).perp_dot(c - a));
            for y in from.y as usize..=to.y as usize {
                for x in from.x as usize..=to.x as usize {
                    let at = Vec2::new(x as f32, y as f32) + 0.5;
                    let shares = Vec3::from(
                        [(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at)),
                    ) / area;
                    let (depth, sample) = (
                        shares.dot(triangle.map(|corner| corner.z).into()),
                        &mut samples[y * width + x],
                    );
                    if shares.cmpge(Vec3::ZERO).all()
                        && sample.is_none_or(|(nearest, _)| depth < nearest)
                    {
                        *sample = Some((depth, brightness));
                    }
                }
            }
        }
        let pixel = |index: usize| {
            let first = (index / Self::SIZE[0] * width + index % Self::SIZE[0]) * FINENESS;
            let within = (0..FINENESS * FINENESS)
                .filter_map(|step| samples[first + step / FINENESS * width + step % FINENESS]);
            let (light, count) = within.fold((0.0, 0.0), |(light, count), (_, brightness)| {
                (light + brightness, count + 1.0_f32)
            });
            [light / count.max(1.0), count / (FINENESS * FINENESS) as f32]
                .map(|share| (share * 255.0) as u8)
        };
        Some(Self { pixels: (0..Self::SIZE[0] * Self::SIZE[1]).map(pixel).collect() })
    }
}
