//! Finds the parts of faces that can be seen: not inside another brush, not under a face that lies
//! in the same plane, and not turned to the void.

use crate::brush::{Block, Role, Side, Stuff, Usage};
use crate::geometry::{self, Extent, Index, Outline, area_of, is_sliver, wrap};
use crate::outside::Outside;
use glam::DVec3;

/// After this many comparisons of a face with a brush, the remaining faces are kept whole. Only a
/// heap of thousands of brushes in one place needs as many.
const MAX_COMPARISONS: usize = 20_000_000;

pub(crate) struct Visibility<'a> {
    blocks: &'a [Block<'a>],
    index: Index,
    outside: Option<Outside>,
    comparisons: usize,
}

/// Whether `cover` hides the faces of `block` that are inside it.
fn hides(cover: &Block, block: &Block) -> bool {
    let is_moving = cover.usage == Usage::Moving || block.usage == Usage::Moving;
    let is_drawn = cover.sides.iter().any(|side| side.role.is_drawn());
    let is_alike = cover.stuff == block.stuff;
    (!is_moving || cover.entity == block.entity)
        && is_drawn
        && match cover.stuff {
            Some(Stuff::Solid) => !cover.is_see_through() || (is_alike && block.is_see_through()),
            Some(Stuff::Air) => is_alike && !cover.is_see_through(),
            Some(Stuff::Liquid(_)) => is_alike,
            Some(Stuff::Clip) | None => false,
        }
}

/// Takes what is inside `cover` out of `pieces`, which lie in or behind the sides that are `skipped`.
fn subtract(pieces: &mut Vec<Outline>, cover: &Block, skipped: Option<usize>) {
    let planes = || (0..).zip(cover.planes()).filter(|(at, _)| Some(*at) != skipped).map(|it| it.1);
    for piece in std::mem::take(pieces) {
        if planes().any(|plane| matches!(plane.side_of(&piece), geometry::Side::Front)) {
            pieces.push(piece);
            continue;
        }
        let (before, mut inside) = (pieces.len(), piece.clone());
        for plane in planes() {
            match plane.side_of(&inside) {
                geometry::Side::Back | geometry::Side::On => {}
                geometry::Side::Both => {
                    let outside;
                    [outside, inside] = plane.split(&inside);
                    pieces.extend(Some(outside).filter(|it| !is_sliver(it)));
                }
                // The brush misses the piece after all, so the cuts are undone.
                geometry::Side::Front => {
                    pieces.truncate(before);
                    pieces.push(piece);
                    break;
                }
            }
        }
    }
}

impl<'a> Visibility<'a> {
    /// `places` are points inside the level.
    pub fn new(blocks: &'a [Block<'a>], places: &[DVec3]) -> Self {
        let seals =
            |it: &&Block| it.stuff == Some(Stuff::Solid) && !it.is_detail && !it.is_see_through();
        let outside = Outside::of(&blocks.iter().filter(seals).collect::<Vec<_>>(), places);
        Self {
            blocks,
            index: Index::of(blocks.iter().map(|it| it.extent)),
            outside,
            comparisons: 0,
        }
    }

    /// Whether the structure parts the level from the void.
    pub fn is_sealed(&self) -> bool {
        self.outside.is_some()
    }

    /// Of two faces in one plane, the greater is drawn. As in the compilers, structure wins over
    /// detail, and a later brush over an earlier one.
    fn rank(&self, block: usize, side: &Side) -> impl Ord + use<> {
        let Block { stuff, is_detail, .. } = self.blocks[block];
        (side.role.is_drawn(), stuff == Some(Stuff::Solid), !is_detail, block)
    }

    /// The outlines to draw for a side of a block. There are none if it cannot be seen.
    pub fn seen_parts(&mut self, block: usize, side: &Side) -> Vec<Outline> {
        let (blocks, normal) = (self.blocks, side.face.plane.normal);
        let mut pieces = vec![side.outline.clone()];
        let extent = Extent::of(side.outline.iter().copied());
        let Some(extent) = extent.filter(|_| self.comparisons < MAX_COMPARISONS) else {
            return pieces;
        };
        let (near, mut winners) = (self.index.near(extent), Vec::new());
        self.comparisons += near.len();
        for other in
            near.into_iter().filter(|&it| it != block && hides(&blocks[it], &blocks[block]))
        {
            let cover = &blocks[other];
            let is_level = |it: &Side| it.face.plane.side_of(&side.outline) == geometry::Side::On;
            let level = cover.sides.iter().position(is_level);
            if let Some(rival) = level.map(|at| &cover.sides[at])
                && rival.face.plane.normal.dot(normal) > 0.0
            {
                if self.rank(other, rival) < self.rank(block, side) {
                    continue;
                }
                winners.push((cover, level));
            }
            self.comparisons += pieces.len();
            subtract(&mut pieces, cover, level);
            if pieces.is_empty() {
                return pieces;
            }
        }
        if let Some(outside) =
            self.outside.as_ref().filter(|_| blocks[block].usage != Usage::Moving)
        {
            pieces.retain(|piece| !outside.holds(piece, normal));
        }
        // What is hidden of an opaque face may stay, and one outline is cheaper than its pieces.
        let is_opaque = matches!(side.role, Role::Plain | Role::Sky);
        if pieces.len() < 2 || !is_opaque {
            return pieces;
        }
        let wrapped = wrap(pieces.iter().flatten().copied(), normal);
        let saves_much = area_of(&wrapped) < 0.75 * area_of(&side.outline) && !is_sliver(&wrapped);
        let mut whole = vec![if saves_much { wrapped } else { side.outline.clone() }];
        for (cover, level) in winners {
            subtract(&mut whole, cover, level);
        }
        if whole.len() < pieces.len() { whole } else { pieces }
    }
}
