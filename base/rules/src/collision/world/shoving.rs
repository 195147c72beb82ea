//! What movers do to a body: they carry it, push it, or squeeze it against something.

use super::World;
use super::mover::ENGULFED_M;
use crate::collision::{Bounds, Hit, SKIN};
use crate::flat;
use glam::Vec3;

/// A body that is caught by no more than this many tenths of a metre slips aside.
const SLIP_STEPS: u8 = 3;
/// A body that is inside a mover is set free if there is room within this many tenths of a metre.
const ESCAPE_STEPS: u8 = 8;
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

/// What the movers have done to a body in the last [`World::pass`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shove {
    /// How far they have moved it.
    pub motion: Vec3,
    /// The mover that has carried it.
    pub carrier: Option<usize>,
    /// The mover from which it had no room to give way.
    pub squeezed_by: Option<usize>,
}

fn is_floor(hit: Option<Hit>) -> bool {
    hit.is_some_and(|hit| hit.normal.y > 0.5)
}

impl World {
    /// The mover that `body` stands on, or is within a few centimetres of standing on.
    pub fn carrier_of(&self, body: Bounds) -> Option<usize> {
        let (raised, down) = (body.moved(Vec3::Y * 0.05), Vec3::NEG_Y * 0.15);
        let mut movers = self.moving.present();
        let under = movers.find(|(_, mover, at)| is_floor(mover.sweep(at.offset, raised, down)));
        under.map(|(index, ..)| index)
    }

    /// Works out what the movers do to `body` in the last [`World::pass`]. Only a `grounded` body
    /// rides.
    pub fn shove(&self, body: Bounds, grounded: bool) -> Shove {
        let running = || self.moving.present().filter(|(.., at)| at.offset != at.before);
        let down = Vec3::NEG_Y * 3.0 * SKIN;
        let under = running()
            .find(|(_, mover, at)| grounded && is_floor(mover.sweep(at.before, body, down)));
        let (carrier, mut squeezed_by, mut moved) = (under.map(|(index, ..)| index), None, body);
        if let Some(index) = carrier {
            let stride = self.stride_of(index);
            let rise = Vec3::Y * stride.y;
            let has_room = |body| self.sweep_past(index, body, rise).is_none();
            if rise.y > 0.0 && !has_room(moved) {
                match self.aside(moved, &SIDES, SLIP_STEPS, has_room) {
                    Some(aside) => moved.centre += aside,
                    None => squeezed_by = carrier,
                }
            }
            moved.centre += self.free_part(index, moved, rise);
            moved.centre += self.free_part(index, moved, flat(stride));
        }
        for (index, mover, at) in running().filter(|(index, ..)| Some(*index) != carrier) {
            // The body's motion as the mover sees it.
            let relative = moved.centre - body.centre - self.stride_of(index);
            let Some(hit) = mover.sweep(at.before, body, relative) else { continue };
            let push = hit.normal * -hit.normal.dot(relative) * (1.0 - hit.fraction);
            let free = self.free_part(index, moved, push);
            let is_missed = |aside: Bounds| {
                let start = body.moved(aside.centre - moved.centre);
                mover.sweep(at.before, start, relative).is_none() && self.fits(aside)
            };
            if free.distance(push) < SKIN {
                moved.centre += free;
            } else if let Some(aside) = self.aside(moved, &SIDES, SLIP_STEPS, is_missed) {
                moved.centre += aside;
            } else {
                moved.centre += free;
                squeezed_by = Some(index);
            }
        }
        let inner = moved.grown(-ENGULFED_M);
        let around = || running().find(|(_, mover, at)| mover.overlaps(at.offset, inner));
        let squeezed_by = squeezed_by.or_else(|| around().map(|(index, ..)| index));
        Shove { motion: moved.centre - body.centre, carrier, squeezed_by }
    }

    /// The short move that frees `body` from a mover that it is inside, if there is one.
    pub fn way_out(&self, body: Bounds) -> Option<Vec3> {
        let ways = [Vec3::Y, SIDES[0], SIDES[1], SIDES[2], SIDES[3]];
        self.moving.overlaps(body.grown(-ENGULFED_M)).then_some(())?;
        self.aside(body, &ways, ESCAPE_STEPS, |body| self.fits(body))
    }

    fn sweep_past(&self, mover: usize, body: Bounds, motion: Vec3) -> Option<Hit> {
        self.moving.sweep(self.sweep_fixed(body, motion), body, motion, Some(mover))
    }

    /// The part of `motion` for which there is room, if `mover` is left out.
    fn free_part(&self, mover: usize, body: Bounds, motion: Vec3) -> Vec3 {
        motion * self.sweep_past(mover, body, motion).map_or(1.0, |hit| hit.fraction)
    }

    /// The shortest move along one of `ways` that crosses no wall and ends where `suits` holds.
    fn aside(
        &self,
        body: Bounds,
        ways: &[Vec3],
        steps: u8,
        suits: impl Fn(Bounds) -> bool,
    ) -> Option<Vec3> {
        let lengths = (1..=steps).map(|step| f32::from(step) * 0.1);
        let mut moves = lengths.flat_map(|length| ways.iter().map(move |&way| way * length));
        moves.find(|&aside| suits(body.moved(aside)) && self.sweep_fixed(body, aside).is_none())
    }
}
