//! Where a world's movers are at one moment, and the other fittings that it has.

use super::World;
use super::mover::{Mover, MoverKind};
use crate::collision::{Bounds, Hit, Liquid, Portal, SKIN, Schedule, Sensor};
use crate::{Moment, Tick};
use glam::Vec3;
use std::sync::Arc;

/// The most doors, lifts and buttons in one arena.
pub const MAX_MOVERS: usize = 256;
/// Doors whose boxes are within this many metres of each other touch.
const TOUCHING_M: f32 = 0.05;
/// The share of its range that is left to a noise behind a door.
const THROUGH_A_DOOR: f32 = 0.5;

/// What an arena has besides its fixed solids, jump pads and hazards.
#[derive(Clone, Debug, Default)]
pub struct Fittings {
    /// The doors, lifts and buttons.
    pub movers: Vec<Mover>,
    /// The teleporters.
    pub portals: Vec<Portal>,
    /// The triggers.
    pub sensors: Vec<Sensor>,
    /// The water.
    pub liquids: Vec<Liquid>,
    /// The highest ledge that is walked over in this arena, in place of each body's own.
    pub step_height: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Placing {
    schedule: Schedule,
    share: f32,
    pub offset: Vec3,
    /// The offset at the start of the last [`World::pass`].
    pub before: Vec3,
    is_absent: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Moving {
    fittings: Arc<Fittings>,
    placings: Vec<Placing>,
    now: Moment,
}

impl Moving {
    /// The movers that are there, each with its index.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Mover, &Placing)> {
        let all = self.placings.iter().zip(&self.fittings.movers).enumerate();
        let present = all.filter(|(_, (placing, _))| !placing.is_absent);
        present.map(|(index, (placing, mover))| (index, mover, placing))
    }

    /// The earlier of `first` and the first hit on any mover but `ignored`.
    pub fn sweep(
        &self,
        mut first: Option<Hit>,
        body: Bounds,
        motion: Vec3,
        ignored: Option<usize>,
    ) -> Option<Hit> {
        for (_, mover, at) in self.present().filter(|(index, ..)| Some(*index) != ignored) {
            first = earlier(first, mover.sweep(at.offset, body, motion));
        }
        first
    }

    /// The earlier of `first` and the line's first hit on a mover.
    pub fn cast(&self, mut first: Option<Hit>, from: Vec3, to: Vec3) -> Option<Hit> {
        for (_, mover, at) in self.present() {
            first = earlier(first, cast(mover, at.offset, from, to));
        }
        first
    }

    pub fn overlaps(&self, body: Bounds) -> bool {
        self.present().any(|(_, mover, at)| mover.overlaps(at.offset, body))
    }

    /// Keeps the skin between `body` and the movers. One that it is inside does not push, since the
    /// shortest way out may lead into a wall.
    pub fn push_out(&self, body: &mut Bounds) {
        for (_, mover, at) in self.present() {
            if let Some(shape) = mover.shape_near(at.offset, *body)
                && shape.fits(body.moved(-at.offset).grown(-SKIN))
            {
                body.centre += shape.push_out(body.moved(-at.offset));
            }
        }
    }
}

fn cast(mover: &Mover, offset: Vec3, from: Vec3, to: Vec3) -> Option<Hit> {
    let line = Bounds { centre: from, half: Vec3::ZERO }.swept(to - from);
    mover.shape_near(offset, line)?.cast(from - offset, to - offset)
}

fn earlier(first: Option<Hit>, next: Option<Hit>) -> Option<Hit> {
    next.filter(|next| first.is_none_or(|first| next.fraction < first.fraction)).or(first)
}

/// Doors that touch and listen to the same signal get the same group.
fn group(movers: &mut [Mover]) {
    for next in 0..movers.len() {
        movers[next].group = next;
        for other in 0..next {
            let (a, b) = (&movers[other], &movers[next]);
            if [a.kind, b.kind] == [MoverKind::Door; 2]
                && a.listens_to == b.listens_to
                && a.extent().grown(TOUCHING_M).overlaps(&b.extent())
            {
                let (kept, merged) = (a.group.min(b.group), a.group.max(b.group));
                for mover in movers[..=next].iter_mut().filter(|mover| mover.group == merged) {
                    mover.group = kept;
                }
            }
        }
    }
}

/// Fittings, and where the movers are. A mover is known by its place in [`World::movers`].
impl World {
    /// Sets the fittings, with every mover at rest. Movers beyond [`MAX_MOVERS`] are left out.
    pub fn install(&mut self, mut fittings: Fittings) {
        fittings.movers.truncate(MAX_MOVERS);
        group(&mut fittings.movers);
        let placings = vec![Placing::default(); fittings.movers.len()];
        self.moving = Moving { fittings: Arc::new(fittings), placings, now: Moment::default() };
    }

    /// What was installed.
    pub fn fittings(&self) -> &Arc<Fittings> {
        &self.moving.fittings
    }

    /// All the doors, lifts and buttons.
    pub fn movers(&self) -> &[Mover] {
        &self.moving.fittings.movers
    }

    /// Whether there is any door, lift or button.
    pub fn has_movers(&self) -> bool {
        !self.moving.placings.is_empty()
    }

    /// All the teleporters.
    pub fn portals(&self) -> &[Portal] {
        &self.moving.fittings.portals
    }

    /// All the triggers.
    pub fn sensors(&self) -> &[Sensor] {
        &self.moving.fittings.sensors
    }

    /// All the water.
    pub fn liquids(&self) -> &[Liquid] {
        &self.moving.fittings.liquids
    }

    /// The water that `point` is in.
    pub fn liquid_at(&self, point: Vec3) -> Option<&Liquid> {
        self.liquids().iter().find(|liquid| liquid.volume.contains(point))
    }

    /// The runs of a mover.
    pub fn schedule_of(&self, mover: usize) -> &Schedule {
        &self.moving.placings[mover].schedule
    }

    /// Replaces the runs of a mover, if there is such a mover. It moves at the next
    /// [`World::seek`].
    pub fn set_schedule(&mut self, mover: usize, schedule: &Schedule) {
        if let Some(placing) = self.moving.placings.get_mut(mover) {
            placing.schedule.0.clone_from(&schedule.0);
        }
    }

    /// Puts the movers where they are at `moment`.
    pub fn seek(&mut self, moment: Moment) {
        self.pass(moment, moment);
    }

    /// Puts the movers where they are at `to`. A body that steps next is carried or pushed by the
    /// way that they have come since `from`.
    pub fn pass(&mut self, from: Moment, to: Moment) {
        let Moving { fittings, placings, now } = &mut self.moving;
        *now = to;
        for (mover, placing) in fittings.movers.iter().zip(placings) {
            let length = mover.travel_ticks();
            let share_at = |moment| placing.schedule.progress(moment, length) / f32::from(length);
            let (start, share) = (share_at(from), share_at(to));
            if share != placing.share {
                placing.share = share;
                placing.offset = mover.offset_at(share);
            }
            placing.before = if start == share { placing.offset } else { mover.offset_at(start) };
        }
    }

    /// The moment for which the movers have been placed.
    pub fn moment(&self) -> Moment {
        self.moving.now
    }

    /// How far along its way a mover is, from 0 at its resting place to 1 at its far end.
    pub fn share_of(&self, mover: usize) -> f32 {
        self.moving.placings[mover].share
    }

    /// The way from a mover's resting place to where it is.
    pub fn offset_of(&self, mover: usize) -> Vec3 {
        self.moving.placings[mover].offset
    }

    /// How far a mover has come in the last [`World::pass`].
    pub fn stride_of(&self, mover: usize) -> Vec3 {
        self.offset_of(mover) - self.moving.placings[mover].before
    }

    /// The box around a mover where it is.
    pub fn extent_of(&self, mover: usize) -> Bounds {
        self.movers()[mover].extent().moved(self.offset_of(mover))
    }

    /// A mover's velocity, in metres a second.
    pub fn velocity_of(&self, mover: usize) -> Vec3 {
        let (schedule, mover) = (self.schedule_of(mover), &self.movers()[mover]);
        mover.travel * schedule.heading(self.moving.now, mover.travel_ticks()) / mover.travel_s()
    }

    /// Whether a mover is at its far end, on its way there, or about to set off for it.
    pub fn is_outbound(&self, mover: usize) -> bool {
        self.schedule_of(mover).is_outbound()
    }

    /// Whether a mover has moved since `tick`, or is due to.
    pub fn has_run_since(&self, mover: usize, tick: Tick) -> bool {
        let arrival = self.schedule_of(mover).arrival(self.movers()[mover].travel_ticks());
        arrival.is_some_and(|arrival| arrival.since(tick) > 0)
    }

    /// A copy in which each mover stands still at the share of its way that `share_of` gives. One
    /// that is given none is not there.
    pub fn with_movers_at(&self, mut share_of: impl FnMut(usize, &Mover) -> Option<f32>) -> Self {
        let mut copy = self.clone();
        for (index, mover) in self.movers().iter().enumerate() {
            let given = share_of(index, mover);
            let share = given.unwrap_or(0.0);
            let (offset, is_absent) = (mover.offset_at(share), given.is_none());
            copy.moving.placings[index] =
                Placing { schedule: Schedule::default(), share, offset, before: offset, is_absent };
        }
        copy
    }

    /// A copy in which no mover is there.
    pub fn without_movers(&self) -> Self {
        self.with_movers_at(|_, _| None)
    }

    /// Whether a noise that is within its `range` of `ears` gets past the doors between. It carries
    /// half as far through a door.
    pub fn carries(&self, place: Vec3, range: f32, ears: Vec3) -> bool {
        let mut doors = self.moving.present().filter(|(_, it, _)| it.kind == MoverKind::Door);
        !self.has_movers()
            || place.distance(ears) <= range * THROUGH_A_DOOR
            || !doors
                .any(|(_, door, at)| cast(door, at.offset, place + Vec3::Y * 0.2, ears).is_some())
    }

    /// The movers that a shot which ends at `place` reaches, with a blast of `radius` metres.
    pub fn movers_struck(&self, place: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        let struck = self.moving.present().filter(move |(index, mover, at)| {
            let extent = self.extent_of(*index).grown(0.05);
            let nearest = place.clamp(extent.centre - extent.half, extent.centre + extent.half);
            mover.overlaps(at.offset, Bounds { centre: place, half: Vec3::splat(0.02) })
                || (nearest.distance(place) < radius && self.is_clear(place, nearest))
        });
        struck.map(|(index, ..)| index)
    }
}
