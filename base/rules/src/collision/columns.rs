//! The pieces near each square of the ground plan, which spare a moving body the search of the tree.

use super::tree::Tree;
use glam::{UVec2, Vec2, Vec3A, Vec3Swizzles};

/// The side of a square in metres, unless the arena would then have more than so many along a side.
const SIDE_M: f32 = 2.0;
const MOST_ALONG: f32 = 256.0;
/// A square lists the pieces within this many metres of it, which is more than a step reaches.
const MARGIN_M: f32 = 0.7;
/// A square that has more pieces lists none, since the tree is then the quicker.
const MOST_PIECES: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Columns {
    origin: Vec2,
    side: f32,
    size: UVec2,
    /// For each square, where its pieces lie in `pieces`.
    squares: Vec<Option<std::ops::Range<u32>>>,
    pieces: Vec<u32>,
}

impl Columns {
    pub fn over(extents: &[[Vec3A; 2]], tree: &Tree) -> Self {
        let corners = extents.as_flattened().iter().map(|corner| corner.xz());
        let origin = corners.clone().fold(Vec2::MAX, Vec2::min);
        let plan = corners.fold(Vec2::MIN, Vec2::max) - origin;
        let side = SIDE_M.max(plan.max_element() / MOST_ALONG);
        let size = (plan / side).ceil().as_uvec2().min(UVec2::splat(MOST_ALONG as u32));
        let mut columns = Self { origin, side, size, ..Self::default() };
        for square in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let ([low, high], start) = (columns.reach_of(square), columns.pieces.len());
            let [low, high] = [low.extend(f32::MIN).xzy(), high.extend(f32::MAX).xzy()];
            tree.near_box(low, high, |piece| columns.pieces.push(piece as u32));
            let end = Some(columns.pieces.len()).filter(|end| end - start <= MOST_PIECES);
            columns.pieces.truncate(end.unwrap_or(start));
            columns.squares.push(end.map(|end| start as u32..end as u32));
        }
        columns
    }

    #[inline]
    fn reach_of(&self, square: UVec2) -> [Vec2; 2] {
        let low = self.origin + square.as_vec2() * self.side;
        [low - MARGIN_M, low + (self.side + MARGIN_M)]
    }

    /// A short list with all the pieces that touch the box from `low` to `high`, in the tree's order.
    #[inline]
    pub fn around(&self, low: Vec3A, high: Vec3A) -> Option<&[u32]> {
        let (low, high) = (low.xz(), high.xz());
        let square = ((low.midpoint(high) - self.origin) / self.side).as_uvec2();
        let [from, to] = self.reach_of(square);
        (square.cmplt(self.size) & low.cmpge(from) & high.cmple(to)).all().then_some(())?;
        let listed = self.squares[(square.y * self.size.x + square.x) as usize].as_ref()?;
        Some(&self.pieces[listed.start as usize..listed.end as usize])
    }
}
