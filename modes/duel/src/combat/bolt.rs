//! A duellist's shots. They are part of its state, so its owner sees them leave at once.

use super::{ActionId, Repertoire, Step};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{POSITION_STEP, VELOCITY_STEP, on_grid};
use ringer_rules::{Aim, TICK_SECONDS};

/// How many bolts one duellist can have in the air. Another takes the place of the oldest.
pub const MAX_BOLTS: usize = 12;
/// The bolts of one duellist. An empty place has none in the air.
pub type Bolts = [Option<Bolt>; MAX_BOLTS];

/// One shot in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bolt {
    /// The action that threw it.
    pub action: ActionId,
    /// The step of that action, counted from 0.
    pub step: u8,
    /// Where it is.
    pub place: Vec3,
    /// Its velocity in metres a second.
    pub velocity: Vec3,
    /// The ticks since it was thrown.
    pub age: u16,
}

impl Bolt {
    /// The metres that it has flown.
    pub fn flown_m(&self) -> f32 {
        self.velocity.length() * f32::from(self.age) * TICK_SECONDS
    }

    /// The bolt a tick later, unless it is spent or has met a wall.
    pub(super) fn flown(self, repertoire: &Repertoire, world: &World) -> Option<Self> {
        let place = on_grid(self.place + self.velocity * TICK_SECONDS, POSITION_STEP);
        let next = Self { place, age: self.age.saturating_add(1), ..self };
        let reach_m = repertoire.step(self.action, self.step)?.reach_m;
        (next.flown_m() <= reach_m && world.is_clear(self.place, place)).then_some(next)
    }
}

/// Throws the fan of the nth step of `action` from `chest`.
pub(super) fn throw(
    bolts: &mut Bolts,
    (action, number): (ActionId, u8),
    step: &Step,
    chest: Vec3,
    facing: Aim,
) {
    let count = step.bolts as f32;
    // In a full circle the first and the last would coincide.
    let gaps = if step.arc_deg >= 360.0 { count } else { (count - 1.0).max(1.0) };
    for index in 0..step.bolts {
        let turn = (index as f32 - (count - 1.0) / 2.0) * step.arc_deg.to_radians() / gaps;
        let velocity = on_grid(facing.turned(turn, 0.0).forward() * step.bolt_speed, VELOCITY_STEP);
        let place = on_grid(chest, POSITION_STEP);
        if let Some(room) = bolts.iter_mut().max_by_key(|bolt| bolt.map_or(u16::MAX, |b| b.age)) {
            *room = Some(Bolt { action, step: number, place, velocity, age: 0 });
        }
    }
}
