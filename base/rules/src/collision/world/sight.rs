//! Lines of sight and of fire.

use super::World;
use crate::collision::convex::{self, Hit};
use glam::{Vec3, Vec3A};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The side of the cells between which [`Occluders`] are remembered, in metres.
const CELL_M: f32 = 8.0;
/// The table of occluders has this many entries for each piece, within these bounds.
const ENTRIES_PER_PIECE: usize = 64;
const ENTRIES: [usize; 2] = [16, 1 << 15];

/// Remembers the pieces that last blocked a line, since they are likely to block nearby lines too.
/// See [`World::is_clear_past`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover([u32; 2]);

/// Cell-to-cell visibility, filled in as lines are tested: for a pair of cells, the piece that last
/// stood between them. An entry is only a guess that is then tested, so the table changes no answer,
/// whichever thread has written it.
#[derive(Debug, Default)]
pub(super) struct Occluders(Box<[AtomicU32]>);

impl Occluders {
    pub fn for_pieces(count: usize) -> Self {
        let entries = (count * ENTRIES_PER_PIECE).next_power_of_two().clamp(ENTRIES[0], ENTRIES[1]);
        Self((0..entries).map(|_| AtomicU32::new(u32::MAX)).collect())
    }

    #[inline]
    fn between(&self, from: Vec3, to: Vec3) -> Option<&AtomicU32> {
        // At this size a number has no fraction, so its low bits are those of its cell.
        const WHOLE: f32 = (3 << 22) as f32;
        let key = |point: Vec3| {
            let [x, y, z] = (Vec3A::from(point) / CELL_M + WHOLE).to_array().map(f32::to_bits);
            let cell = x ^ y << 20 ^ z << 10;
            cell.wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_mul(0x85eb_ca6b)
        };
        self.0.get((key(from).wrapping_add(key(to)) >> 16) as usize & self.0.len().wrapping_sub(1))
    }
}

impl World {
    /// Where the line from `from` to `to` first meets a surface. It passes through clips.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (mut first, motion) = (None::<Hit>, to - from);
        _ = self.tree.near_line(from, motion, |piece| {
            let nearest = first.map_or(1.0, |first| first.fraction);
            let hit = convex::cast(&self.pieces[piece], from, motion);
            first = hit.filter(|hit| hit.fraction < nearest && !self.is_clip(piece)).or(first);
            ControlFlow::Continue(())
        });
        self.moving.cast(first, from, to)
    }

    fn is_clip(&self, piece: usize) -> bool {
        self.clips.binary_search(&piece).is_ok()
    }

    #[inline]
    fn blocks(&self, piece: u32, from: Vec3, motion: Vec3) -> bool {
        self.pieces.get(piece as usize).is_some_and(|solid| convex::blocks(solid, from, motion))
            && !self.is_clip(piece as usize)
    }

    /// Some fixed piece that lies on the line.
    #[inline]
    fn occluder(&self, from: Vec3, to: Vec3) -> Option<u32> {
        let (entry, motion) = (self.occluders.between(from, to)?, to - from);
        let guess = entry.load(Relaxed);
        if self.blocks(guess, from, motion) {
            return Some(guess);
        }
        let mut found = None;
        _ = self.tree.near_line(from, motion, |piece| {
            found = Some(piece as u32).filter(|&piece| self.blocks(piece, from, motion));
            found.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        });
        found.inspect(|&piece| entry.store(piece, Relaxed))
    }

    /// Whether no solid lies on the line from `from` to `to`.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.occluder(from, to).is_none() && self.moving.cast(None, from, to).is_none()
    }

    /// Like [`World::is_clear`], but quicker for a line near those that `cover` was last used for.
    pub fn is_clear_past(&self, from: Vec3, to: Vec3, cover: &mut Cover) -> bool {
        if cover.0.into_iter().any(|piece| self.blocks(piece, from, to - from)) {
            return false;
        }
        let found = self.occluder(from, to).inspect(|&piece| cover.0 = [piece, cover.0[0]]);
        found.is_none() && self.moving.cast(None, from, to).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::WorldBuilder;

    #[test]
    fn remembered_cover_changes_no_answer_even_from_another_world() {
        let mut random = crate::Random::new(1, 0);
        let mut point = |size: f32| Vec3::from([(); 3].map(|()| random.between(0.0, size)));
        let (mut cover, mut clear) = (Cover::default(), 0);
        for boxes in [60, 3, 0] {
            let corners: Vec<_> = (0..boxes).map(|_| (point(20.0), point(5.0) + 0.1)).collect();
            let mut builder = WorldBuilder::default();
            corners.iter().for_each(|&(low, size)| builder.add_box(low, low + size));
            let world = builder.build();
            for _ in 0..200 {
                let (from, aim) = (point(20.0), point(20.0));
                for to in [(); 5].map(|()| aim + point(2.0)) {
                    let is_clear = world.is_clear_past(from, to, &mut cover);
                    assert_eq!(is_clear, world.cast(from, to).is_none());
                    assert_eq!(is_clear, world.is_clear(from, to));
                    clear += usize::from(is_clear);
                }
            }
        }
        assert!((2000..2700).contains(&clear), "{clear}");
    }
}
