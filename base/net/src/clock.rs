//! A client's estimate of the server's time, and the slightly earlier time at which it draws
//! everyone else.

use crate::samples::Samples;
use ringer_rules::{Moment, TICK_RATE, Tick};
use std::time::{Duration, Instant};

/// Offsets and waits are remembered for this many frames.
const WINDOW: usize = 240;
/// After a hitch, the snapshots that piled up would all seem late, so only this many count in a
/// frame.
const SAMPLES_PER_FRAME: usize = 4;
/// The share of frames for which the next snapshot should have arrived in time.
const IN_TIME: f64 = 0.98;
/// The drawing delay is at most this many ticks, so that a blackout does not leave it huge.
const MAX_DELAY: f64 = 10.0;
/// Drawing runs faster or slower by at most this share to reach its time.
const MAX_SLEW: f64 = 0.05;
/// If drawing is more than this many ticks off its time, it jumps there instead.
const JUMP: f64 = 12.0;

/// Estimates the server's time from the arrival of snapshots, and chooses the time to draw at.
#[derive(Debug)]
pub struct Clock {
    /// The arrival and the tick of the first snapshot. All other times here are ticks since then.
    origin: (Instant, Tick),
    /// The time of the newest snapshot.
    newest: i64,
    /// The snapshots that have arrived since the last frame.
    arrivals: Vec<i64>,
    /// For each snapshot, its time minus the local time of its arrival.
    offsets: Samples<WINDOW>,
    offset: f64,
    /// For each frame, how far the newest snapshot was behind the usual arrival.
    waits: Samples<WINDOW>,
    delay: f64,
    last_frame: f64,
    view: f64,
}

impl Clock {
    /// Starts the clock when the first snapshot, that of `tick`, arrives.
    pub fn new(tick: Tick, now: Instant) -> Self {
        Self {
            origin: (now, tick),
            newest: 0,
            arrivals: Vec::new(),
            offsets: Samples::default(),
            offset: 0.0,
            waits: Samples::default(),
            delay: 0.0,
            last_frame: 0.0,
            view: -2.0,
        }
    }

    /// Notes that the snapshot of `tick` has arrived. Call it for one that came out of order too,
    /// or the link would seem faster than it is.
    pub fn note_snapshot(&mut self, tick: Tick) {
        let time = self.newest + i64::from(tick.since(self.origin.1.plus(self.newest as i32)));
        self.newest = self.newest.max(time);
        self.arrivals.push(time);
    }

    /// Moves on to the frame at `now`, once its snapshots have been noted.
    pub fn advance(&mut self, now: Instant) {
        let local = self.local(now);
        let newest = self.newest as f64;
        for time in self.arrivals.drain(..).rev().take(SAMPLES_PER_FRAME) {
            self.offsets.push(time as f64 - local);
        }
        self.offset = self.offsets.typical().unwrap_or(self.offset);
        let usual = local + self.offset;
        self.waits.push(usual - newest);
        self.delay = (self.waits.quantile(IN_TIME) + 1.0).min(MAX_DELAY);

        let step = local - std::mem::replace(&mut self.last_frame, local);
        let error = usual - self.delay - (self.view + step);
        let slew = step * MAX_SLEW;
        self.view += step + if error.abs() > JUMP { error } else { error.clamp(-slew, slew) };
    }

    fn local(&self, now: Instant) -> f64 {
        now.saturating_duration_since(self.origin.0).as_secs_f64() * f64::from(TICK_RATE)
    }

    /// The time to draw others at. It never passes the newest snapshot, so what is drawn is always
    /// something that the server can rewind to.
    pub fn view(&self) -> Moment {
        Moment::after(self.origin.1, self.view.min(self.newest as f64))
    }

    /// The server's time as of the last frame.
    pub fn server_time(&self, round_trip: Duration) -> Moment {
        let flight = round_trip.as_secs_f64() / 2.0 * f64::from(TICK_RATE);
        Moment::after(self.origin.1, self.last_frame + self.offset + flight)
    }

    /// How far drawing stays behind the arrival of snapshots.
    pub fn delay(&self) -> Duration {
        Duration::from_secs_f64(self.delay.max(0.0) / f64::from(TICK_RATE))
    }
}
