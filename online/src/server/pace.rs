//! When each tick is due in real time, and how well a server has kept to that.

use ringer_rules::TICK;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Ticks that are later than this are skipped rather than run in a rush.
const MAX_LATENESS: Duration = Duration::from_millis(250);
/// An empty server sleeps this much longer and then runs the ticks together. Waking costs it more
/// than a tick does.
const DOZE: Duration = Duration::from_millis(100);
/// The lengths of ticks are rounded up to this many binary digits, which bounds their tally.
const DIGITS: u32 = 6;

/// All of a server's ticks so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PaceReport {
    pub ticks_run: u64,
    /// Begun when the next was already due.
    pub ticks_late: u64,
    pub ticks_skipped: u64,
    /// From the start of a tick to its end, up to 3% too high.
    pub median_ms: f64,
    pub p99_ms: f64,
    pub longest_ms: f64,
}

pub(super) struct Pace {
    due: Instant,
    /// No tick is late before this.
    dozing_until: Instant,
    late: u64,
    skipped: u64,
    /// How many ticks took each number of microseconds.
    lengths: BTreeMap<u64, u64>,
}

impl Pace {
    pub fn new(start: Instant) -> Self {
        Self { due: start, dozing_until: start, late: 0, skipped: 0, lengths: BTreeMap::new() }
    }

    /// The time of the next tick.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Lets ticks pile up, and gives how much longer to sleep.
    pub fn doze(&mut self) -> Duration {
        self.dozing_until = self.due + DOZE;
        DOZE
    }

    /// The tick that was due began at `began` and took `length`.
    pub fn note_tick(&mut self, began: Instant, length: Duration) {
        let micros = length.as_micros().max(1) as u64;
        let unit = 1 << (micros.ilog2() + 1).saturating_sub(DIGITS);
        *self.lengths.entry(micros.next_multiple_of(unit)).or_default() += 1;

        let lateness = began.saturating_duration_since(self.due.max(self.dozing_until));
        self.late += u64::from(lateness > TICK);
        if lateness > MAX_LATENESS {
            self.skipped += (began - self.due).div_duration_f64(TICK).round() as u64;
            self.due = began;
        }
        self.due += TICK;
    }

    pub fn report(&self) -> PaceReport {
        let ticks_run: u64 = self.lengths.values().sum();
        let within_ms = |percent: u64| {
            let mut counted = 0;
            let length = self.lengths.iter().find(|&(_, count)| {
                counted += count;
                counted * 100 >= ticks_run * percent
            });
            length.map_or(0.0, |(&micros, _)| micros as f64 / 1000.0)
        };
        PaceReport {
            ticks_run,
            ticks_late: self.late,
            ticks_skipped: self.skipped,
            median_ms: within_ms(50),
            p99_ms: within_ms(99),
            longest_ms: within_ms(100),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_skipped() {
        for (stall, late, skipped) in [(TICK / 2, 0, 0), (TICK * 9 / 2, 4, 0), (TICK * 60, 1, 60)] {
            let start = Instant::now();
            let mut pace = Pace::new(start);
            (0..100).for_each(|_| pace.note_tick(pace.due().max(start + stall), Duration::ZERO));
            let report = pace.report();
            assert_eq!((report.ticks_late, report.ticks_skipped), (late, skipped));
            assert_eq!(pace.due(), start + TICK * (100 + skipped as u32));
        }
    }

    #[test]
    fn a_doze_makes_no_tick_late_and_loses_none() {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        let woken = start + pace.doze();
        while pace.due() <= woken {
            pace.note_tick(woken, Duration::ZERO);
        }
        let PaceReport { ticks_run, ticks_late, ticks_skipped, .. } = pace.report();
        assert_eq!((ticks_late, ticks_skipped), (0, 0));
        assert!(ticks_run >= 6 && pace.due() == start + TICK * ticks_run as u32);
    }

    #[test]
    fn percentiles_are_rounded_up_by_little_and_take_little_room() {
        let mut pace = Pace::new(Instant::now());
        (1..=10_000).for_each(|micros| pace.note_tick(pace.due(), Duration::from_micros(micros)));
        let PaceReport { median_ms, p99_ms, longest_ms, .. } = pace.report();
        assert_eq!([median_ms, p99_ms, longest_ms], [5.12, 9.984, 10.24]);
        assert!(pace.lengths.len() < 320);
    }
}
