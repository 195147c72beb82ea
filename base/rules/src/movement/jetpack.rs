//! A jetpack's fuel.

use super::MovementTuning;
use crate::ticks_in;

/// A full tank has this many units, so that fuel burns and refills in whole numbers.
const TANK: u16 = 18_000;

/// The state of a jetpack. The default has a full tank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Jetpack {
    /// Fuel burnt, in 18,000ths of the tank.
    pub spent: u16,
    /// Ticks until the tank starts to refill.
    pub pause: u16,
}

impl Jetpack {
    /// The fuel that is left, from 0 to 1.
    pub fn fuel(&self) -> f32 {
        f32::from(TANK.saturating_sub(self.spent)) / f32::from(TANK)
    }

    /// Runs one tick, and returns whether the jetpack gives thrust.
    pub(super) fn step(&mut self, wanted: bool, grounded: bool, tuning: &MovementTuning) -> bool {
        let per_tick = |seconds| u32::from(TANK).div_ceil(ticks_in(seconds).max(1)) as u16;
        let burns = wanted && self.spent < TANK;
        if burns {
            self.spent = (self.spent + per_tick(tuning.jet_fuel_s)).min(TANK);
            self.pause = ticks_in(tuning.jet_pause_s) as u16;
        } else if self.pause > 0 {
            self.pause -= 1;
        } else {
            let refill_s = if grounded { tuning.jet_refill_s } else { tuning.jet_air_refill_s };
            self.spent = self.spent.saturating_sub(per_tick(refill_s));
        }
        burns
    }
}
