//! When each tick is due in real time, and how well a server has kept to that.

use crate::probe::Probe;
use hdrhistogram::Histogram;
use ringer_rules::TICK;
use serde::Serialize;
use std::time::{Duration, Instant};

/// Ticks that are later than this are skipped rather than run in a rush.
const MAX_LATENESS: Duration = Duration::from_millis(250);
/// An empty server sleeps this much longer and then runs the ticks together. Waking costs it more
/// than a tick does.
const DOZE: Duration = Duration::from_millis(100);
/// The histogram counts a longer tick as an hour.
const LONGEST_MICROS: u64 = 3_600_000_000;
const SIGNIFICANT_DIGITS: u8 = 2;

/// How well a server has kept time. The lengths of ticks are up to 1% too high.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PaceReport {
    /// How many ticks were run.
    pub ticks_run: u64,
    /// How many ticks began when the next was already due.
    pub ticks_late: u64,
    /// How many ticks were left out after a stall.
    pub ticks_skipped: u64,
    /// The median length of a tick.
    pub median_ms: f64,
    /// The length that 99% of ticks stayed within.
    pub p99_ms: f64,
    /// The longest that the server was busy at a stretch, with a tick, an order or a change of match.
    pub longest_ms: f64,
}

pub(super) struct Pace {
    due: Instant,
    /// No tick is late before this.
    dozing_until: Instant,
    late: u64,
    skipped: u64,
    /// The lengths of ticks, in microseconds.
    lengths: Histogram<u64>,
    longest_chore: Duration,
}

impl Pace {
    pub fn new(start: Instant) -> Self {
        let lengths = Histogram::new_with_max(LONGEST_MICROS, SIGNIFICANT_DIGITS)
            .expect("the histogram's bounds are valid");
        Self {
            due: start,
            dozing_until: start,
            late: 0,
            skipped: 0,
            lengths,
            longest_chore: Duration::ZERO,
        }
    }

    /// The time of the next tick.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Sleeps by the clock of `probe`, for a tick at most unless the server is idle.
    pub fn sleep_until_due(&mut self, probe: &Probe, is_idle: bool) {
        let mut wait = probe.wait_for(self.due);
        if is_idle && !wait.is_zero() {
            wait += self.doze();
        }
        std::thread::sleep(wait);
    }

    /// Lets ticks pile up, and gives how much longer to sleep.
    fn doze(&mut self) -> Duration {
        self.dozing_until = self.due + DOZE;
        DOZE
    }

    /// The tick that was due began at `began` and took `length`.
    pub fn note_tick(&mut self, began: Instant, length: Duration) {
        self.lengths.saturating_record(length.as_micros().max(1) as u64);
        let lateness = began.saturating_duration_since(self.due.max(self.dozing_until));
        self.late += u64::from(lateness > TICK);
        if lateness > MAX_LATENESS {
            self.skipped += (began - self.due).div_duration_f64(TICK).round() as u64;
            self.due = began;
        }
        self.due += TICK;
    }

    /// Something other than a tick took `length`.
    pub fn note_chore(&mut self, length: Duration) {
        self.longest_chore = self.longest_chore.max(length);
    }

    pub fn report(&self) -> PaceReport {
        let within_ms = |share| self.lengths.value_at_quantile(share) as f64 / 1000.0;
        PaceReport {
            ticks_run: self.lengths.len(),
            ticks_late: self.late,
            ticks_skipped: self.skipped,
            median_ms: within_ms(0.5),
            p99_ms: within_ms(0.99),
            longest_ms: within_ms(1.0).max(self.longest_chore.as_secs_f64() * 1000.0),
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
        assert_eq!([median_ms, p99_ms, longest_ms], [5.023, 9.919, 10.047]);
        pace.note_chore(Duration::from_millis(500));
        assert_eq!(pace.report().longest_ms, 500.0);
        assert!(pace.lengths.iter_recorded().count() < 1000);
    }
}
