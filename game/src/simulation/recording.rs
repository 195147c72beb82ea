//! What a simulation does for its replay.

use super::recorder::Recorder;
use super::{MatchReport, Simulation};
use crate::Result;
use blake2::{Blake2s256, Digest};
use std::path::Path;

impl Simulation {
    /// Writes the match to a replay file as it is played. Call it before any input.
    pub fn record_to(&mut self, file: &Path) -> Result<()> {
        self.recorder = Some(Recorder::begin(file, self)?);
        Ok(())
    }

    pub(super) fn record_tick(&mut self) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.end_tick(self);
            self.recorder = Some(recorder);
        }
    }

    /// Runs one more tick if there has been input since the last, since a replay ends on a tick.
    pub(crate) fn settle_recording(&mut self) {
        if self.recorder.as_ref().is_some_and(Recorder::is_between_ticks) {
            self.step();
        }
    }

    /// Ends the replay, if there is one. Fails if any of it could not be written.
    pub(crate) fn end_recording(&mut self, result: &MatchReport) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self, result))
    }

    pub(crate) fn drop_recording(&mut self) {
        self.recorder = None;
    }

    pub(crate) fn bot_behaviour_paths(&self) -> Vec<String> {
        let behaviours = self.behaviours[..self.bot_behaviours].iter();
        behaviours.filter_map(|behaviour| self.library.path_of(behaviour)).collect()
    }

    /// Of the scene file, whatever its line ends, and of the solids that it makes.
    pub(crate) fn arena_hash(&self) -> Result<String> {
        let mut scene = self.library.read_again(&self.arena.path)?.unwrap_or_default();
        scene.retain(|&byte| byte != b'\r');
        let mut hash = Blake2s256::new_with_prefix(scene);
        for corner in self.authority().world().triangles().as_flattened() {
            corner.to_array().iter().for_each(|part| hash.update(part.to_le_bytes()));
        }
        Ok(crate::hex(&hash.finalize()[..8]))
    }

    /// Cheap enough for every tick, and changed by nearly any difference in a match.
    pub(crate) fn digest(&self) -> [u8; 2] {
        let seen = &self.authority().last_tick;
        let bodies = seen.selves.iter().flat_map(|me| {
            let [x, y, z] = me.body.feet.to_array().map(f32::to_bits);
            [x, y, z, me.health.to_bits(), me.loadout.shots.into(), me.loadout.owned.into()]
        });
        let aims = seen
            .figures
            .iter()
            .map(|figure| (figure.pose.aim.yaw as u32) << 16 ^ figure.pose.aim.pitch as u32);
        let mix = |sum: u32, word: u32| (sum ^ word).wrapping_mul(0x9e37_79b1).rotate_left(13);
        let sum = bodies.chain(aims).fold(0, mix);
        ((sum ^ sum >> 16) as u16).to_le_bytes()
    }
}
