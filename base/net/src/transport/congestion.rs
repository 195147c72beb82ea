//! Decides how much of its usual traffic a session may send, from how its link answers.

use std::time::{Duration, Instant};

/// The share is set anew this often.
const PERIOD: Duration = Duration::from_millis(500);
/// A link whose round trip has grown by this much has a queue that is filling.
const QUEUED: Duration = Duration::from_millis(150);
/// One that has answered no ping for this long is choked or down.
const UNANSWERED: Duration = Duration::from_millis(1500);
/// So is one that loses more than this share of so many datagrams. A radio that is merely weak loses
/// fewer, and sending less would not help it.
const HEAVY_LOSS: f32 = 0.4;
const LOSS_SAMPLE: u16 = 60;
/// At 60 snapshots a second, the least share is five of them.
const LEAST_SHARE: f32 = 1.0 / 12.0;
const BACK_OFF: f32 = 0.6;
const RECOVERY: f32 = 0.04;
/// A round trip that has not fallen in this many periods at the least share is that of a longer path.
const PERIODS_TO_SETTLE: u8 = 4;

pub(super) struct Congestion {
    share: f32,
    period_ends: Instant,
    /// The shortest round trip of the path, of this period and of the one before.
    base: Duration,
    shortest: Option<Duration>,
    before: Duration,
    steady_periods: u8,
    /// The other end's counts of datagrams that were due and that arrived, when last judged.
    counts: [u16; 2],
    is_lossy: bool,
}

impl Congestion {
    pub fn new(now: Instant) -> Self {
        Self {
            share: 1.0,
            period_ends: now + PERIOD,
            base: Duration::MAX,
            shortest: None,
            before: Duration::ZERO,
            steady_periods: 0,
            counts: [0; 2],
            is_lossy: false,
        }
    }

    pub fn share(&self) -> f32 {
        self.share
    }

    pub fn note_answer(&mut self, round_trip: Duration, counts: [u16; 2]) {
        self.base = self.base.min(round_trip);
        self.shortest = Some(self.shortest.map_or(round_trip, |it| it.min(round_trip)));
        let [due, arrived] = [0, 1].map(|at| counts[at].wrapping_sub(self.counts[at]));
        // An answer that was overtaken has older counts, which seem to be far ahead.
        if (LOSS_SAMPLE..u16::MAX / 2).contains(&due) {
            self.is_lossy = f32::from(arrived) < f32::from(due) * (1.0 - HEAVY_LOSS);
            self.counts = counts;
        }
    }

    pub fn update(&mut self, unanswered: Duration, now: Instant) {
        if now < self.period_ends {
            return;
        }
        self.period_ends = now + PERIOD;
        let shortest = self.shortest.take();
        let is_queued = shortest.is_some_and(|it| it > self.base.saturating_add(QUEUED));
        let is_choked = is_queued || unanswered > UNANSWERED;
        if is_choked || std::mem::take(&mut self.is_lossy) {
            self.share = (self.share * BACK_OFF).max(LEAST_SHARE);
        } else if shortest.is_some() {
            self.share = (self.share + RECOVERY).min(1.0);
        }
        let Some(shortest) = shortest else { return };
        let is_falling = shortest + QUEUED / 10 < std::mem::replace(&mut self.before, shortest);
        let is_steady = is_queued && self.share == LEAST_SHARE && !is_falling;
        self.steady_periods = if is_steady { self.steady_periods + 1 } else { 0 };
        if self.steady_periods == PERIODS_TO_SETTLE {
            self.base = shortest;
        }
    }
}
