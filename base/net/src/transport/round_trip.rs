//! The round trip, measured again and again for as long as a session lasts.

use super::frame::Control;
use crate::samples::Samples;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const PING_INTERVAL: Duration = Duration::from_millis(100);
const SAMPLES: usize = 30;
/// A sample is forgotten at this age, so the few answers that a choked link lets through soon count.
const SAMPLE_LIFE: Duration = Duration::from_secs(3);
/// This round trip is assumed until the first has been measured.
const FIRST_GUESS: Duration = Duration::from_millis(100);

pub(super) struct RoundTrip {
    start: Instant,
    next_ping: Instant,
    pong_owed: Option<(u16, Instant)>,
    samples_ms: Samples<SAMPLES>,
    /// When each of those was taken.
    taken: VecDeque<Instant>,
    last_answer: Instant,
}

impl RoundTrip {
    pub fn new(now: Instant) -> Self {
        let (pong_owed, samples_ms, taken) = Default::default();
        Self { start: now, next_ping: now, pong_owed, samples_ms, taken, last_answer: now }
    }

    /// The typical round trip over the last three seconds in which pings were answered.
    pub fn estimate(&self) -> Duration {
        self.samples_ms.typical().map_or(FIRST_GUESS, |ms| Duration::from_secs_f64(ms / 1000.0))
    }

    /// For how long no ping has been answered.
    pub fn unanswered(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.last_answer)
    }

    /// `counts` is for the [`Control::Pong`].
    pub fn add_controls(&mut self, controls: &mut Vec<Control>, counts: [u16; 2], now: Instant) {
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            controls.push(Control::Ping(milliseconds(self.start, now)));
        }
        if let Some((stamp, heard)) = self.pong_owed.take() {
            controls.push(Control::Pong { stamp, held_ms: milliseconds(heard, now), counts });
        }
    }

    pub fn note_ping(&mut self, stamp: u16, now: Instant) {
        self.pong_owed = Some((stamp, now));
    }

    /// Gives the round trip that this answer took.
    pub fn note_pong(&mut self, stamp: u16, held_ms: u16, now: Instant) -> Duration {
        let ms = milliseconds(self.start, now).wrapping_sub(stamp).saturating_sub(held_ms);
        let is_stale = |then: &mut Instant| now.saturating_duration_since(*then) > SAMPLE_LIFE;
        while self.taken.pop_front_if(is_stale).is_some() {
            self.samples_ms.forget_oldest();
        }
        self.taken.drain(..self.taken.len().saturating_sub(SAMPLES - 1));
        self.taken.push_back(now);
        self.samples_ms.push(ms.into());
        self.last_answer = now;
        Duration::from_millis(ms.into())
    }
}

fn milliseconds(from: Instant, to: Instant) -> u16 {
    to.saturating_duration_since(from).as_millis() as u16
}
