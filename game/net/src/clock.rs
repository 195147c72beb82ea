//! A client's estimate of the server's time, and the slightly earlier time at which it draws
//! everyone else.

use ringer_rules::{Moment, TICK_RATE, Tick};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Frames over which offsets and waits are remembered.
const WINDOW: usize = 240;
/// The share of frames for which the next snapshot should have arrived in time.
const IN_TIME: f64 = 0.98;
/// Ticks; a bound on the drawing delay, so that a blackout does not leave it huge.
const MAX_DELAY: f64 = 10.0;
/// The most that drawing runs fast or slow to reach its time.
const MAX_SLEW: f64 = 0.05;
/// Ticks of error beyond which drawing jumps instead.
const JUMP: f64 = 12.0;

/// All times inside are ticks since the first snapshot.
#[derive(Debug)]
pub struct Clock {
    origin: (Instant, Tick),
    /// The newest snapshot.
    newest: i64,
    has_news: bool,
    /// Of snapshots as they arrived: their time less the local time.
    offsets: VecDeque<f64>,
    offset: f64,
    /// Of frames: how far the newest snapshot was behind the usual arrival.
    waits: VecDeque<f64>,
    delay: f64,
    last_frame: f64,
    view: f64,
}

impl Clock {
    /// Starts from the first snapshot.
    pub fn new(tick: Tick, now: Instant) -> Self {
        Self {
            origin: (now, tick),
            newest: 0,
            has_news: true,
            offsets: VecDeque::new(),
            offset: 0.0,
            waits: VecDeque::new(),
            delay: 0.0,
            last_frame: 0.0,
            view: -2.0,
        }
    }

    pub fn note_snapshot(&mut self, tick: Tick) {
        let ahead = tick.since(self.origin.1.plus(self.newest as i32));
        self.newest += i64::from(ahead.max(0));
        self.has_news |= ahead > 0;
    }

    /// Moves on to the frame at `now`, once its snapshots have been noted.
    pub fn advance(&mut self, now: Instant) {
        let local = self.local(now);
        let newest = self.newest as f64;
        if std::mem::take(&mut self.has_news) {
            self.offset = quantile(&mut self.offsets, newest - local, 0.5);
        }
        let usual = local + self.offset;
        self.delay =
            (quantile(&mut self.waits, usual - newest, IN_TIME) + 0.5).clamp(1.0, MAX_DELAY);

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
        Duration::from_secs_f64(self.delay / f64::from(TICK_RATE))
    }
}

/// Adds `sample` to `window` and gives the value that `share` of the window is below.
fn quantile(window: &mut VecDeque<f64>, sample: f64, share: f64) -> f64 {
    if window.len() == WINDOW {
        window.pop_front();
    }
    window.push_back(sample);
    let mut samples = Vec::from(window.clone());
    let index = ((samples.len() - 1) as f64 * share).round() as usize;
    *samples.select_nth_unstable_by(index, f64::total_cmp).1
}
