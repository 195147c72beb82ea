//! Where a mover is on its way at any moment. A server sends the schedule and not the place, so
//! that every machine can work out the same place for a moment of the recent past.

use crate::{Moment, Tick};

/// Legs are kept for this many ticks after the next has begun, which is more than anyone lags.
const KEPT_TICKS: i32 = 90;

/// One run of a mover towards either end of its way, where it then rests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    /// When the mover sets off.
    pub start: Tick,
    /// How far it is from its resting place by then, in ticks of travel.
    pub from: u16,
    /// Whether it heads for the far end.
    pub outward: bool,
}

/// The latest runs of a mover, oldest first. A mover that has none is at its resting place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule(pub Vec<Leg>);

impl Schedule {
    fn leg_at(&self, moment: Moment) -> Option<&Leg> {
        self.0.iter().rfind(|leg| moment.since(leg.start) >= 0.0)
    }

    /// The ticks of travel from the resting place at `moment`, on a way of `length` ticks.
    pub fn progress(&self, moment: Moment, length: u16) -> f32 {
        let progress = match self.leg_at(moment) {
            Some(leg) if leg.outward => f32::from(leg.from) + moment.since(leg.start),
            Some(leg) => f32::from(leg.from) - moment.since(leg.start),
            None => self.0.first().map_or(0.0, |leg| leg.from.into()),
        };
        progress.clamp(0.0, length.into())
    }

    /// 1 while the mover runs outward at `moment`, -1 while it runs back, and 0 while it rests.
    pub fn heading(&self, moment: Moment, length: u16) -> f32 {
        match (self.leg_at(moment), self.progress(moment, length)) {
            (Some(leg), progress) if leg.outward && progress < length.into() => 1.0,
            (Some(leg), progress) if !leg.outward && progress > 0.0 => -1.0,
            _ => 0.0,
        }
    }

    /// Whether the last run is towards the far end, even if it has ended or is yet to begin.
    pub fn is_outbound(&self) -> bool {
        self.0.last().is_some_and(|leg| leg.outward)
    }

    /// When the last run ends.
    pub fn arrival(&self, length: u16) -> Option<Tick> {
        let leg = self.0.last()?;
        let left = if leg.outward { length.saturating_sub(leg.from) } else { leg.from };
        Some(leg.start.plus(left.into()))
    }

    /// Sends the mover towards one end from `start` on, in place of any later run. `now` is the
    /// present tick.
    pub fn head(&mut self, outward: bool, start: Tick, now: Tick, length: u16) {
        let from = self.progress(start.into(), length) as u16;
        self.0.retain(|leg| start.since(leg.start) > 0);
        let outdated = self.0.iter().skip(1).filter(|next| now.since(next.start) > KEPT_TICKS);
        self.0.drain(..outdated.count());
        self.0.push(Leg { start, from, outward });
    }
}
