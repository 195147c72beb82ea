//! Finds the polygons near a point without looking at them all.

use super::polygon::Polygon;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

const CELL_M: f32 = 2.0;
/// A point this far beside a polygon still finds it.
pub(super) const REACH_M: f32 = 1.5;

#[derive(Debug, Default)]
pub(super) struct Grid {
    origin: Vec2,
    size: IVec2,
    cells: Vec<Vec<usize>>,
}

impl Grid {
    pub fn over(polygons: &[Polygon]) -> Self {
        if polygons.is_empty() {
            return Self::default();
        }
        let (origin, end) = extent(polygons.iter().flat_map(|polygon| &polygon.corners));
        let size = ((end - origin) / CELL_M).as_ivec2() + 1;
        let cells = vec![Vec::new(); size.element_product() as usize];
        let mut grid = Self { origin, size, cells };
        for (index, polygon) in polygons.iter().enumerate() {
            grid.insert(index, polygon);
        }
        grid
    }

    /// Adds a polygon, and tells whether it lay within the grid. Nobody stays in a teleporter, so
    /// its stone is left out.
    pub fn insert(&mut self, index: usize, polygon: &Polygon) -> bool {
        let (low, high) = extent(polygon.corners.iter());
        let [low, high] = [low, high].map(|at| ((at - self.origin) / CELL_M).floor().as_ivec2());
        let fits = low.cmpge(IVec2::ZERO).all() && high.cmplt(self.size).all();
        if fits && polygon.portal.is_none() {
            for row in low.y..=high.y {
                for x in low.x..=high.x {
                    self.cells[(row * self.size.x + x) as usize].push(index);
                }
            }
        }
        fits
    }

    pub fn near(&self, point: Vec3) -> &[usize] {
        let cell = ((point.xz() - self.origin) / CELL_M).floor().as_ivec2();
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        if inside { &self.cells[(cell.y * self.size.x + cell.x) as usize] } else { &[] }
    }
}

fn extent<'a>(points: impl Iterator<Item = &'a Vec3>) -> (Vec2, Vec2) {
    points.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| {
        (low.min(point.xz() - REACH_M), high.max(point.xz() + REACH_M))
    })
}
