//! The round trip, measured again and again for as long as a session lasts.

use super::frame::Control;
use crate::samples::Samples;
use std::time::{Duration, Instant};

const PING_INTERVAL: Duration = Duration::from_millis(100);
const SAMPLES: usize = 30;
/// This round trip is assumed until the first has been measured.
const FIRST_GUESS: Duration = Duration::from_millis(100);

pub(super) struct RoundTrip {
    start: Instant,
    next_ping: Instant,
    pong_owed: Option<(u16, Instant)>,
    samples_ms: Samples<SAMPLES>,
}

impl RoundTrip {
    pub fn new(now: Instant) -> Self {
        Self { start: now, next_ping: now, pong_owed: None, samples_ms: Samples::default() }
    }

    /// The typical round trip over the last three seconds.
    pub fn estimate(&self) -> Duration {
        self.samples_ms.typical().map_or(FIRST_GUESS, |ms| Duration::from_secs_f64(ms / 1000.0))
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
                let elapsed = milliseconds(self.start, now).wrapping_sub(stamp);
                self.samples_ms.push(elapsed.saturating_sub(held_ms).into());
            }
            _ => {}
        }
    }
}

fn milliseconds(from: Instant, to: Instant) -> u16 {
    to.saturating_duration_since(from).as_millis() as u16
}
