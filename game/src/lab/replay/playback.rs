//! Feeds a simulation its recorded inputs, and checks that it takes the recorded course.

use super::Replay;
use crate::simulation::replay_format::{Differences, Stretch};
use crate::simulation::{Output, Simulation};
use crate::{Error, Result};
use ringer_rules::TICK_SECONDS;

#[derive(Debug)]
pub(crate) struct Playback {
    replay: Replay,
    next_stretch: usize,
    stretch: Stretch,
    /// Ticks played of that stretch, and of the whole.
    within: usize,
    played: u32,
    differences: Differences,
}

impl Playback {
    pub(super) fn new(replay: Replay) -> Self {
        let (stretch, differences) = Default::default();
        Self { replay, next_stretch: 0, stretch, within: 0, played: 0, differences }
    }

    pub fn ticks_played(&self) -> u32 {
        self.played
    }

    /// Plays one tick; none at the end. Fails if the match has left its recorded course.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<Option<Output>> {
        while self.within >= self.stretch.inputs.len() {
            let Some(stretch) = self.replay.stretch(self.next_stretch) else { return Ok(None) };
            (self.stretch, self.within, self.next_stretch) = (stretch, 0, self.next_stretch + 1);
        }
        for mut input in std::mem::take(&mut self.stretch.inputs[self.within]) {
            self.differences.decode(&mut input);
            simulation.submit(input);
        }
        let output = simulation.step();
        let agrees = self.stretch.digests.get(self.within) == Some(&simulation.digest());
        (self.within, self.played) = (self.within + 1, self.played + 1);
        let is_last = self.within == self.stretch.inputs.len();
        if agrees && (!is_last || simulation.state_hash() == self.stretch.state_hash) {
            return Ok(Some(output));
        }
        let (tick, seconds) = (self.played, self.played as f32 * TICK_SECONDS);
        Err(Error::new(format!(
            "the match differs from its recording at tick {tick} ({seconds:.2} s)"
        )))
    }
}
