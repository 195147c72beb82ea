//! The few pieces around a body. One step sweeps the body several times, and searches the tree once.

use super::World;
use crate::collision::Bounds;
use crate::collision::convex::{self, Hit, Planes, SKIN};
use glam::{Vec3, Vec3A};

/// Among more pieces than this, the tree is the quicker.
const MOST: usize = 16;

/// It answers every question exactly as its world does, and quickly within its reach.
pub(crate) struct Nearby<'a> {
    world: &'a World,
    /// The corners of the box in which all pieces are known.
    reach: Option<[Vec3A; 2]>,
    /// In the tree's order.
    pieces: [u32; MOST + 1],
    count: usize,
}

#[inline]
fn corners_of(Bounds { centre, half }: Bounds) -> [Vec3A; 2] {
    let [centre, half] = [centre, half].map(Vec3A::from);
    [centre - half, centre + half]
}

impl<'a> Nearby<'a> {
    pub fn unknown(world: &'a World) -> Self {
        Self { world, reach: None, pieces: [0; MOST + 1], count: 0 }
    }

    pub fn within(reach: Bounds, world: &'a World) -> Self {
        let ([low, high], mut nearby) = (corners_of(reach), Self::unknown(world));
        if let Some(listed) = world.columns.around(low, high) {
            for &piece in listed {
                // The place after the last is overwritten, since a branch would often be missed.
                nearby.pieces[nearby.count.min(MOST)] = piece;
                nearby.count += usize::from(nearby.touches(piece, [low, high]));
            }
        } else {
            world.tree.near_box(low.into(), high.into(), |piece| {
                nearby.pieces[nearby.count.min(MOST)] = piece as u32;
                nearby.count += 1;
            });
        }
        nearby.reach = (nearby.count <= MOST).then_some([low, high]);
        nearby
    }

    #[inline]
    fn touches(&self, piece: u32, [low, high]: [Vec3A; 2]) -> bool {
        let [mins, maxs] = self.world.extents[piece as usize];
        (mins.cmple(high) & maxs.cmpge(low)).all()
    }

    #[inline]
    fn for_pieces_in(&self, bounds: Bounds, mut visit: impl FnMut(&[Planes])) {
        let [low, high] = corners_of(bounds);
        if !self.reach.is_some_and(|[from, to]| (low.cmpge(from) & high.cmple(to)).all()) {
            return self.world.for_pieces_in(bounds, visit);
        }
        for &piece in &self.pieces[..self.count] {
            if self.touches(piece, [low, high]) {
                visit(&self.world.pieces[piece as usize]);
            }
        }
    }

    #[inline]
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
            let gap = convex::gap(planes, moved);
            if gap < SKIN / 2.0 {
                moved.centre += convex::outwards(planes, moved) * (SKIN - gap);
            }
        });
        moved.centre - bounds.centre
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::collision::WorldBuilder;

    #[test]
    fn it_answers_as_the_whole_world_does_among_few_pieces_and_among_many() {
        let mut random = Random::new(1, 0);
        let mut point = |size: f32| Vec3::from([(); 3].map(|()| random.between(-size, size)));
        let (mut hits, mut listed) = (0, 0);
        for boxes in [0, 40, 1500] {
            let mut builder = WorldBuilder::default();
            for (low, size) in
                Vec::from_iter((0..boxes).map(|_| (point(8.0), point(3.0).abs() + 0.1)))
            {
                builder.add_box(low, low + size);
            }
            let world = builder.build();
            for _ in 0..2000 {
                let (body, motion) = (Bounds::standing_at(point(12.0), 0.35, 1.8), point(0.5));
                let [low, high] = corners_of(body.grown(0.2));
                let nearby = Nearby::within(body.grown(0.2), &world);
                assert_eq!(nearby.sweep(body, motion), world.sweep(body, motion));
                assert_eq!(nearby.push_out(body), world.push_out(body));
                hits += usize::from(world.sweep(body, motion).is_some());
                listed += usize::from(world.columns.around(low, high).is_some());
            }
        }
        assert!(hits > 500 && (1000..4000).contains(&listed), "{hits} {listed}");
    }
}
