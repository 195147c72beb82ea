//! The time that a host's server and client share. Slowing it slows both alike, so neither sees a
//! late packet or a silent peer.

use ringer_rules::TICK;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// The real time of the last change of speed, and what this clock read then.
    changed: (Instant, Instant),
    /// Game seconds in a real one; 0 is a pause.
    speed: f32,
    /// During a pause, the game time that a step still has to run.
    step: Duration,
}

impl Clock {
    pub fn new(real: Instant) -> Self {
        Self { changed: (real, real), speed: 1.0, step: Duration::ZERO }
    }

    pub fn read(&self, real: Instant) -> Instant {
        let passed = real.saturating_duration_since(self.changed.0);
        self.changed.1
            + if self.speed > 0.0 {
                passed.mul_f64(self.speed.into())
            } else {
                passed.min(self.step)
            }
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32, real: Instant) {
        *self = Self { changed: (real, self.read(real)), speed, step: Duration::ZERO };
    }

    /// Runs for `length` and pauses.
    pub fn step(&mut self, length: Duration, real: Instant) {
        self.set_speed(0.0, real);
        self.step = length;
    }

    /// How long to sleep for this clock to reach `due`: a tick at most, since the speed may change.
    pub fn wait_for(&self, due: Instant, real: Instant) -> Duration {
        let left = due.saturating_duration_since(self.read(real));
        match self.speed {
            0.0 if !left.is_zero() => TICK,
            0.0 => left,
            speed => left.div_f64(speed.into()).min(TICK),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_slows_pauses_steps_and_never_jumps() {
        let start = Instant::now();
        let at = |seconds: u64| start + Duration::from_secs(seconds);
        let mut clock = Clock::new(start);
        clock.set_speed(0.25, at(1));
        assert_eq!(clock.read(at(5)), at(2));
        clock.set_speed(0.0, at(5));
        assert_eq!((clock.read(at(60)), clock.wait_for(at(3), at(60))), (at(2), TICK));
        clock.step(Duration::from_secs(1), at(60));
        assert_eq!(clock.read(at(70)), at(3));
        clock.set_speed(1.0, at(70));
        assert_eq!(clock.read(at(72)), at(5));
    }
}
