//! How far a player has come in a race.

use crate::cue::{Crossing, RaceCue};
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::objects::{Handles, Mail, Message, Route};
use ringer_game::scripts::prelude::*;
use ringer_net::wire_struct;
use ringer_rules::{TICK_RATE, Tick};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Milliseconds since the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RaceTime(pub u32);
wire_struct!(RaceTime { 0 });

impl RaceTime {
    /// The time that a number of ticks takes.
    pub fn of_ticks(ticks: f64) -> Self {
        Self((ticks * 1000.0 / f64::from(TICK_RATE)).round() as u32)
    }

    /// The nearest time to a number of seconds.
    pub fn of_seconds(seconds: f64) -> Self {
        Self((seconds * 1000.0).round() as u32)
    }

    /// The time in seconds.
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

/// A time is shown as `1:05.20`.
impl fmt::Display for RaceTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{:02}.{:02}", self.0 / 60_000, self.0 / 1000 % 60, self.0 / 10 % 100))
    }
}

/// Counts the gates that its player has passed. Only the server's view of them counts.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c06")]
pub struct Racer {
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) run: Run,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) watch: Watch,
}

/// What every client is told of a racer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    /// The gates that have counted, over all laps.
    pub passed: u32,
    /// The racer's place, counted from 1. Before the start there is none.
    pub place: Option<u16>,
    pub began: Option<Tick>,
    pub best_lap: Option<RaceTime>,
    pub finish: Option<RaceTime>,
}
wire_struct!(Run { passed, place, began, best_lap, finish });

/// What only the server keeps of a racer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    /// Where the craft was in the last tick, and in which life.
    pub last_seen: Option<(Vec3, u8)>,
    pub lap_began: RaceTime,
    pub next_reset: Option<Tick>,
}

impl Racer {
    /// The gates that have counted, over all laps.
    pub fn gates_passed(&self) -> u32 {
        self.run.passed
    }

    /// The racer's time, once they have finished.
    pub fn finish(&self) -> Option<RaceTime> {
        self.run.finish
    }
}

impl ScriptTrait for Racer {}

impl Replicated for Racer {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.run);
    }

    fn apply(&mut self, record: Record) {
        self.run = record.value().unwrap_or_default();
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Crossed(pub Crossing);

impl Message for Crossed {
    const ROUTE: Route = Route::ToOwner;
}

impl Handles<Crossed> for Racer {
    fn handle(&mut self, Crossed(crossing): Crossed, mail: &mut Mail) {
        mail.post.cue(Cue::custom(RaceCue::Gate(crossing)));
    }
}
