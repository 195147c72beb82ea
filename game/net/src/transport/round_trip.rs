//! The round trip, measured again and again for as long as a session lasts.

use super::frame::Control;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const PING_INTERVAL: Duration = Duration::from_millis(100);
const SAMPLES: usize = 31;
/// Assumed until the first sample.
const FIRST_GUESS: Duration = Duration::from_millis(100);

pub(super) struct RoundTrip {
    start: Instant,
    next_ping: Instant,
    pong_owed: Option<(u16, Instant)>,
    samples_ms: VecDeque<u16>,
    median: Duration,
}

impl RoundTrip {
    pub fn new(now: Instant) -> Self {
        Self {
            start: now,
            next_ping: now,
            pong_owed: None,
            samples_ms: VecDeque::new(),
            median: FIRST_GUESS,
        }
    }

    /// The median of the last three seconds, which one stall does not move.
    pub fn estimate(&self) -> Duration {
        self.median
    }

    pub fn add_controls(&mut self, controls: &mut Vec<Control>, now: Instant) {
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            controls.push(Control::Ping(milliseconds(self.start, now)));
        }
        if let Some((stamp, heard)) = self.pong_owed.take() {
            controls.push(Control::Pong { stamp, held_ms: milliseconds(heard, now) });
        }
    }

    pub fn accept(&mut self, control: &Control, now: Instant) {
        match *control {
            Control::Ping(stamp) => self.pong_owed = Some((stamp, now)),
            Control::Pong { stamp, held_ms } => {
                if self.samples_ms.len() == SAMPLES {
                    self.samples_ms.pop_front();
                }
                let elapsed = milliseconds(self.start, now).wrapping_sub(stamp);
                self.samples_ms.push_back(elapsed.saturating_sub(held_ms));
                let mut sorted = Vec::from(self.samples_ms.clone());
                sorted.sort_unstable();
                self.median = Duration::from_millis(sorted[sorted.len() / 2].into());
            }
            _ => {}
        }
    }
}

fn milliseconds(from: Instant, to: Instant) -> u16 {
    to.saturating_duration_since(from).as_millis() as u16
}
