//! How much sound a device is asked to hold. Little is heard sooner, and more survives a busy machine.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const LEAST: Duration = Duration::from_millis(40);
const MOST: Duration = Duration::from_millis(160);
/// This many underruns within the window are crackling, where one is only a hitch.
const TOO_MANY: usize = 3;
const WINDOW: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Latency {
    doublings: u32,
    underruns: VecDeque<Instant>,
}

impl Latency {
    pub fn get(&self) -> Duration {
        LEAST * (1 << self.doublings)
    }

    /// Notes that the device ran dry, and tells whether the latency has grown for it.
    pub fn grows_after_underrun(&mut self, now: Instant) -> bool {
        self.underruns.retain(|&then| now - then < WINDOW);
        self.underruns.push_back(now);
        let grows = self.underruns.len() >= TOO_MANY && self.get() < MOST;
        if grows {
            self.doublings += 1;
            self.underruns.clear();
        }
        grows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crackling_doubles_the_latency_up_to_a_limit_and_hitches_leave_it() {
        let after_underruns_every = |seconds: u64| {
            let (mut latency, start) = (Latency::default(), Instant::now());
            let times = (0..20).map(|count| start + Duration::from_secs(count * seconds));
            let growths = times.filter(|&now| latency.grows_after_underrun(now)).count();
            (growths, latency.get().as_millis())
        };
        assert_eq!([1, 3].map(after_underruns_every), [(2, 160), (0, 40)]);
    }
}
