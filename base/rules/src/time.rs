//! Game time, counted in whole ticks.

use crate::rounding::rounded;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The number of ticks in a second.
pub const TICK_RATE: u32 = 60;
/// The length of a tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;
/// The length of a tick.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);

/// Rounds `seconds` to the nearest whole number of ticks. A negative time or NaN gives zero.
#[inline]
pub fn ticks_in(seconds: f32) -> u32 {
    rounded(seconds * TICK_RATE as f32) as u32
}

/// The number of a step of the simulation. It wraps around, so compare two ticks with
/// [`Tick::since`] or [`Tick::has_reached`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The number of ticks from `earlier` to this tick. It is negative if `earlier` is in fact
    /// later.
    pub fn since(self, earlier: Tick) -> i32 {
        self.0.wrapping_sub(earlier.0) as i32
    }

    /// Like [`Tick::since`], in seconds.
    pub fn seconds_since(self, earlier: Tick) -> f32 {
        self.since(earlier) as f32 * TICK_SECONDS
    }

    /// Whether this tick is `deadline` or a later one.
    pub fn has_reached(self, deadline: Tick) -> bool {
        self.since(deadline) >= 0
    }

    /// The tick that is `ticks` later, or earlier if `ticks` is negative.
    pub fn plus(self, ticks: i32) -> Tick {
        Tick(self.0.wrapping_add_signed(ticks))
    }

    /// The tick nearest to `seconds` later.
    #[inline]
    pub fn plus_seconds(self, seconds: f32) -> Tick {
        self.plus(ticks_in(seconds).min(i32::MAX as u32) as i32)
    }
}

/// A time between two ticks, such as the one at which a client draws the other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// The last whole tick.
    pub tick: Tick,
    /// The time since `tick`, in 256ths of a tick.
    pub fraction: u8,
}

impl Moment {
    /// The moment `ticks` after `origin`.
    pub fn after(origin: Tick, ticks: f64) -> Self {
        let steps = (ticks * 256.0).round() as i64;
        Self { tick: origin.plus((steps >> 8) as i32), fraction: steps as u8 }
    }

    /// The moment that is `ticks` later, or earlier if `ticks` is negative.
    pub fn plus(self, ticks: f64) -> Self {
        Self::after(self.tick, f64::from(self.fraction) / 256.0 + ticks)
    }

    /// The number of ticks from `earlier` to this moment.
    pub fn since(self, earlier: Tick) -> f32 {
        self.tick.since(earlier) as f32 + f32::from(self.fraction) / 256.0
    }
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Self {
        Self { tick, fraction: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_hold_across_the_wrap() {
        let before = Tick(u32::MAX - 1);
        let after = before.plus(5);
        assert_eq!((after, after.since(before), before.since(after)), (Tick(3), 5, -5));
        assert!(after.has_reached(before) && !before.has_reached(after));
        assert_eq!(Moment::after(Tick(1), -2.25).since(Tick(1)), -2.25);
    }
}
