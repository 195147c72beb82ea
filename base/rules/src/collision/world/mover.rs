//! A solid that runs to and fro on a straight way: a door, a lift or a button.

use super::{World, WorldBuilder};
use crate::collision::{Bounds, Hit, SKIN, Triangle};
use crate::{TICK_SECONDS, ticks_in};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use glam::Vec3;

/// The longest way of a mover, in metres.
const MAX_TRAVEL_M: f32 = 1000.0;
/// The grid of offsets, which is that of bodies, so that a rider is carried without rounding.
const OFFSET_STEP: f32 = 1.0 / 1024.0;
/// A box that is more than this many metres inside a mover is not held by it.
pub(super) const ENGULFED_M: f32 = 0.05;

/// What sets a mover going, besides shots and signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    /// It opens for those who come near, and stays open for them.
    Door,
    /// It starts when someone stands on it.
    Lift,
    /// It sinks in when it is touched.
    Button,
}

/// When a door that has opened shuts again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit)]
pub enum Closing {
    /// When its wait is over.
    #[default]
    AfterWait,
    /// It stays open for the rest of the match.
    Never,
    /// At the next signal or shot.
    OnSignal,
}

/// The shape and the settings of a door, a lift or a button. [`World`] tells where it is now.
#[derive(Clone, Debug)]
pub struct Mover {
    /// What sets it going.
    pub kind: MoverKind,
    /// Where its node is while it rests.
    pub origin: Vec3,
    /// The way from its resting place to its far end.
    pub travel: Vec3,
    /// Seconds from being called until it sets off. A button sets off at once, and delays its signal.
    pub delay_s: f32,
    /// Seconds for which it stays at its far end.
    pub wait_s: f32,
    /// When it comes back.
    pub closing: Closing,
    /// The metres within which a body calls it. With 0, nearness does not.
    pub reach_m: f32,
    /// Whether a shot calls it.
    pub shootable: bool,
    /// Whether it goes to and fro by itself.
    pub shuttles: bool,
    /// The signal that calls it, if this is not empty.
    pub listens_to: String,
    /// The signal that it sends as it sets off, if this is not empty.
    pub sends: String,
    /// The health that it takes from someone who makes it turn back.
    pub crush_damage: f32,
    /// The first of the movers that work as one with it.
    pub(super) group: usize,
    shape: World,
    extent: Bounds,
    ticks: u16,
}

impl Mover {
    /// A mover that rests where `solids` are, and goes along `travel` at `speed` metres a second.
    pub fn new(kind: MoverKind, solids: WorldBuilder, travel: Vec3, speed: f32) -> Self {
        let travel = if travel.is_finite() { travel } else { Vec3::ZERO };
        let travel = travel.clamp_length_max(MAX_TRAVEL_M);
        let corners = solids.extents.iter().map(|extent| (extent.mins, extent.maxs));
        let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let half = ((high - low) / 2.0 - SKIN).max(Vec3::ZERO);
        let extent = Bounds { centre: low.midpoint(high), half };
        Self {
            kind,
            origin: extent.centre,
            travel,
            delay_s: 0.0,
            wait_s: 1.5,
            closing: Closing::AfterWait,
            reach_m: match kind {
                MoverKind::Door => 3.5,
                MoverKind::Lift => 0.0,
                MoverKind::Button => 0.3,
            },
            shootable: false,
            shuttles: false,
            listens_to: String::new(),
            sends: String::new(),
            crush_damage: 0.0,
            group: 0,
            shape: solids.build(),
            extent,
            ticks: ticks_in(travel.length() / speed).clamp(1, u16::MAX.into()) as u16,
        }
    }

    /// The box around it at its resting place.
    pub fn extent(&self) -> Bounds {
        self.extent
    }

    /// Its surfaces at its resting place.
    pub fn triangles(&self) -> &[Triangle] {
        self.shape.triangles()
    }

    /// The ticks that it takes from one end to the other.
    pub fn travel_ticks(&self) -> u16 {
        self.ticks
    }

    /// The seconds that it takes from one end to the other.
    pub fn travel_s(&self) -> f32 {
        f32::from(self.ticks) * TICK_SECONDS
    }

    /// A number that is the same for movers that work as one, such as the leaves of a double door.
    pub fn group(&self) -> usize {
        self.group
    }

    pub(super) fn offset_at(&self, share: f32) -> Vec3 {
        (self.travel * share / OFFSET_STEP).round() * OFFSET_STEP
    }

    /// The solids, if any may lie within `reach` while the mover is at `offset`.
    pub(super) fn shape_near(&self, offset: Vec3, reach: Bounds) -> Option<&World> {
        self.extent.moved(offset).grown(2.0 * SKIN).overlaps(&reach).then_some(&self.shape)
    }

    pub(super) fn overlaps(&self, offset: Vec3, body: Bounds) -> bool {
        self.shape_near(offset, body).is_some_and(|shape| !shape.fits(body.moved(-offset)))
    }

    /// A body that the mover has closed on is let out in any direction.
    pub(super) fn sweep(&self, offset: Vec3, body: Bounds, motion: Vec3) -> Option<Hit> {
        let shape = self.shape_near(offset, body.swept(motion))?;
        let hit = shape.sweep(body.moved(-offset), motion);
        hit.filter(|_| !self.overlaps(offset, body.grown(-ENGULFED_M)))
    }
}
