//! Shots on their way, and how far in the past they are judged.

use ringer_rules::weapons::{Bullet, Shot};
use ringer_rules::{Faction, Moment, NetId, Tick};

/// How far back a shot is judged: 450 ms, which covers a round trip of 200 ms with the drawing
/// delay and the command buffer that a bad link needs. A slower shooter must lead their target.
pub const MAX_REWIND_TICKS: i32 = 27;

/// A bullet in flight, and whose it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slug {
    pub shooter: NetId,
    pub shot: Shot,
    pub bullet: Bullet,
    pub faction: Faction,
    /// The bodies that a jet has gone through. It ends in the next.
    pub passed: [Option<NetId>; 3],
}

/// A shot that has reached someone other than its shooter.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub shooter: NetId,
    pub victim: NetId,
    pub shot: Shot,
}

/// The ticks by which an attack of a player who saw `view` is judged in the past.
pub(crate) fn lag_of(view: Moment, present: Tick) -> f32 {
    (-view.since(present)).clamp(0.0, MAX_REWIND_TICKS as f32)
}
