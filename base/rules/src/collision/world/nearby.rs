//! The few pieces around a body. One step sweeps the body several times, and searches the tree once.

use super::World;
use crate::collision::Bounds;
use crate::collision::convex::{self, Hit, Plane, SKIN};
use glam::Vec3;

/// Among more pieces than this, the tree is the quicker.
const MOST: usize = 16;

/// It answers every question exactly as its world does, and quickly within its reach.
pub(crate) struct Nearby<'a> {
    world: &'a World,
    /// The corners of the box in which all pieces are known.
    reach: Option<[Vec3; 2]>,
    /// In the tree's order.
    pieces: [u32; MOST],
    count: usize,
}

fn corners_of(bounds: Bounds) -> [Vec3; 2] {
    [bounds.centre - bounds.half, bounds.centre + bounds.half]
}

impl<'a> Nearby<'a> {
    pub fn unknown(world: &'a World) -> Self {
        Self { world, reach: None, pieces: [0; MOST], count: 0 }
    }

    pub fn within(reach: Bounds, world: &'a World) -> Self {
        let ([low, high], mut nearby) = (corners_of(reach), Self::unknown(world));
        world.tree.near_box(low, high, |piece| {
            nearby.pieces[nearby.count % MOST] = piece as u32;
            nearby.count += 1;
        });
        nearby.reach = (nearby.count <= MOST).then_some([low, high]);
        nearby
    }

    fn for_pieces_in(&self, bounds: Bounds, mut visit: impl FnMut(&[Plane])) {
        let [low, high] = corners_of(bounds);
        if !self.reach.is_some_and(|[from, to]| (low.cmpge(from) & high.cmple(to)).all()) {
            return self.world.for_pieces_in(bounds, visit);
        }
        for &piece in &self.pieces[..self.count] {
            let extent = &self.world.extents[piece as usize];
            if (extent.mins.cmple(high) & extent.maxs.cmpge(low)).all() {
                visit(&self.world.pieces[piece as usize]);
            }
        }
    }

    pub fn sweep(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        self.world.moving.sweep(self.sweep_fixed(mover, motion), mover, motion, None)
    }

    pub(super) fn sweep_fixed(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        self.for_pieces_in(mover.swept(motion), |planes| {
            if let Some(hit) = convex::sweep(planes, mover, motion)
                && first.is_none_or(|first| hit.fraction < first.fraction)
            {
                first = Some(hit);
            }
        });
        first
    }

    pub fn push_out(&self, bounds: Bounds) -> Vec3 {
        let mut moved = bounds;
        self.world.moving.push_out(&mut moved);
        self.for_pieces_in(bounds, |planes| {
            let (gap, outwards) = convex::gap(planes, moved);
            if gap < SKIN / 2.0 {
                moved.centre += outwards * (SKIN - gap);
            }
        });
        moved.centre - bounds.centre
    }
}
