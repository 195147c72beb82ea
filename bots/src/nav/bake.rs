//! Turns the solid world into polygons of floor, with rerecast.

use super::Navmesh;
use super::holes::join_holes;
use super::lifts::{GateAreas, surfaces_of_movers};
use super::pitfalls::close_pitfalls;
use super::polygon::Polygon;
use super::repairs::Demands;
use super::site::Site;
use glam::Vec3;
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh,
};
use ringer_rules::collision::{Bounds, World};
use ringer_rules::movement::MovementTuning;

/// The longest side of an arena, in metres.
const MAX_SIDE_M: f32 = 500.0;
/// A larger arena gets coarser cells, which bounds the time and memory of a bake.
const MAX_COLUMNS: f32 = 1.0e6;
const CELL_HEIGHT_M: f32 = 0.05;
/// Patches smaller than this, such as the top of a post, are no floor. In square metres.
const MIN_ISLAND_AREA: f32 = 0.5;
/// Long edges make long thin polygons, across which routes are judged badly.
const MAX_EDGE_M: f32 = 6.0;
const MAX_CORNERS: u16 = 6;

/// Why an arena has no navmesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BakeError {
    /// Nothing in it can be stood on.
    #[error("it has no floor that a player can stand on")]
    NoFloor,
    /// It is too wide; the number is its width in metres.
    #[error("it is {0:.0} m across, and bots can find their way in {MAX_SIDE_M} m at most")]
    TooLarge(f32),
    /// The navmesh library gave this error.
    #[error("its navmesh could not be baked: {0}")]
    Failed(String),
}

fn failed(cause: impl ToString) -> BakeError {
    BakeError::Failed(cause.to_string())
}

impl Navmesh {
    /// Finds the floor of `world` for a body that moves by `tuning`, and the usual ways about it.
    pub fn bake(world: &World, tuning: &MovementTuning) -> Result<Self, BakeError> {
        Self::bake_for(world, tuning, &Demands::default())
    }

    /// Like [`Self::bake`], and also finds the harder ways that `demands` call for.
    pub fn bake_for(
        world: &World,
        tuning: &MovementTuning,
        demands: &Demands,
    ) -> Result<Self, BakeError> {
        let site = &Site::new(world, tuning);
        let polygons = without_buried(trace_floor(site)?, &site.fixed, tuning);
        if polygons.is_empty() {
            return Err(BakeError::NoFloor);
        }
        let mut navmesh = Self::from_polygons(polygons);
        navmesh.index_islands();
        navmesh.add_links(site);
        let hard_throws = navmesh.add_pad_links(site);
        navmesh.add_rides(site);
        navmesh.add_crawlways(site);
        navmesh.add_teleports(site);
        navmesh.repair(demands, hard_throws, site);
        navmesh.scatter_spots();
        Ok(navmesh)
    }
}

fn trace_floor(site: &Site) -> Result<Vec<Polygon>, BakeError> {
    let (world, tuning, of_movers) = (site.whole, &site.tuning, surfaces_of_movers(site));
    let triangles = world.triangles().iter().chain(&of_movers);
    let points = triangles.clone().flatten().copied();
    let low = points.clone().reduce(Vec3::min).ok_or(BakeError::NoFloor)? - 1.0;
    let high = points.fold(low, Vec3::max) + 1.0 + Vec3::Y * tuning.height;
    let size = high - low;
    if !size.is_finite() || size.max_element() > MAX_SIDE_M {
        return Err(BakeError::TooLarge(size.max_element()));
    }
    let cell = (tuning.radius / 2.0).max((size.x * size.z / MAX_COLUMNS).sqrt());
    let headroom = (tuning.height / CELL_HEIGHT_M).ceil() as u16;
    let slope = (tuning.max_slope + 0.1).to_radians();
    let rise = tuning.step_height.max(cell * libm::tanf(slope));
    let climb = (rise / CELL_HEIGHT_M + 0.01) as u16;

    // rerecast has its own version of glam, so vectors cross as arrays.
    let aabb = Aabb3d { min: low.to_array().into(), max: high.to_array().into() };
    let builder = HeightfieldBuilder { aabb, cell_size: cell, cell_height: CELL_HEIGHT_M };
    let mut solid = builder.build().map_err(failed)?;
    for &[a, b, c] in triangles {
        let level = (b - a).cross(c - a).normalize_or_zero().y >= libm::cosf(slope);
        let area = if level { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        let corners = [a, b, c].map(|corner| corner.to_array().into());
        solid.rasterize_triangle(corners, area, climb).map_err(failed)?;
    }
    solid.filter_low_hanging_walkable_obstacles(climb);
    // This filter compares the cells on both sides, which on a steep ramp are two climbs apart.
    solid.filter_ledge_spans(headroom, 2 * climb);
    solid.filter_walkable_low_height_spans(headroom);

    let mut open = solid.into_compact(headroom, climb).map_err(failed)?;
    close_pitfalls(&mut open, world, tuning);
    open.erode_walkable_area((tuning.radius / cell - 0.01).ceil() as u16);
    let gates = GateAreas::mark(&mut open, site);
    open.build_distance_field();
    let cells_in = |area: f32| (area / (cell * cell)) as u16;
    open.build_regions(0, cells_in(MIN_ISLAND_AREA), cells_in(12.0)).map_err(failed)?;
    let mut contours =
        open.build_contours(1.1, (MAX_EDGE_M / cell) as u16, BuildContoursFlags::default());
    join_holes(&mut contours);
    let outlines = contours.into_polygon_mesh(MAX_CORNERS).map_err(failed)?;
    let detail = DetailNavmesh::new(&outlines, &open, cell * 6.0, 0.15).map_err(failed)?;
    let mut polygons = read_polygons(&outlines, &detail);
    for (polygon, &area) in polygons.iter_mut().zip(&outlines.areas) {
        polygon.gate = gates.gate_of(area, polygon.centre(), site);
        polygon.is_wet = site.is_wet(polygon.centre());
    }
    Ok(polygons)
}

fn read_polygons(outlines: &PolygonNavmesh, detail: &DetailNavmesh) -> Vec<Polygon> {
    let origin = Vec3::from(outlines.aabb.min.to_array());
    let scale = Vec3::new(outlines.cell_size, outlines.cell_height, outlines.cell_size);
    let corner = |index: u16| {
        origin + Vec3::from(outlines.vertices[usize::from(index)].to_array().map(f32::from)) * scale
    };
    let neighbours = outlines.polygon_neighbors.chunks(MAX_CORNERS.into());
    let parts = outlines.polygons().zip(neighbours).zip(&detail.meshes);
    let polygons = parts.map(|((indices, neighbours), patch)| {
        let corners: Vec<Vec3> = indices.map(corner).collect();
        let neighbours = neighbours[..corners.len()].iter().map(|&index| usize::from(index));
        let vertices = &detail.vertices[patch.base_vertex_index as usize..];
        let triangles = detail.triangles.iter().skip(patch.base_triangle_index as usize);
        Polygon {
            neighbours: neighbours.map(|n| (n < detail.meshes.len()).then_some(n)).collect(),
            surface: triangles
                .take(patch.triangle_count as usize)
                .map(|triangle| triangle.map(|at| vertices[usize::from(at)].to_array().into()))
                .collect(),
            corners,
            ..Polygon::default()
        }
    });
    polygons.collect()
}

/// rerecast sees only surfaces, so it finds floor inside every large solid.
fn without_buried(polygons: Vec<Polygon>, world: &World, tuning: &MovementTuning) -> Vec<Polygon> {
    let mut kept = 0..;
    let new_indices: Vec<Option<usize>> = polygons
        .iter()
        .map(|polygon| {
            let centre = polygon.centre() + Vec3::Y * tuning.height / 2.0;
            world.fits(Bounds { centre, half: Vec3::splat(0.01) }).then(|| kept.next()).flatten()
        })
        .collect();
    let open = polygons.into_iter().zip(&new_indices).filter(|(_, index)| index.is_some());
    open.map(|(mut polygon, _)| {
        polygon.neighbours.iter_mut().for_each(|next| *next = next.and_then(|n| new_indices[n]));
        polygon
    })
    .collect()
}
