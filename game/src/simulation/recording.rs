//! What a simulation does for its replay.

use super::recorder::{PackedFiles, Recorder, Showing};
use super::{MatchReport, Output, Simulation};
use crate::Result;
use crate::content::Content;
use crate::output_file::OutputFile;
use crate::recording::REPLAY;
use blake2::{Blake2s256, Digest};
use std::path::Path;

/// Whether a file sets how the game plays, and is not the arena.
fn sets_play(path: &str, content: &Content) -> bool {
    // Most prefabs in subfolders are only models.
    let has_script = || {
        let bytes = content.file(path).and_then(|file| std::fs::read(file).ok());
        bytes.is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains("ScriptData"))
    };
    let is_scripted_prefab = path
        .strip_prefix("data/prefabs/")
        .is_some_and(|name| name.ends_with(".rgs") && (!name.contains('/') || has_script()));
    is_scripted_prefab || content.registry().is_text_asset(path)
}

/// The behaviours, weapons and scripted prefabs that a match has loaded, each with its contents.
/// They set how it plays, whatever the arena.
pub fn tuning_of(simulation: &Simulation) -> Result<Vec<(String, Vec<u8>)>> {
    let library = simulation.library();
    library.files_read(|path| sets_play(path, library.content())).collect()
}

impl Simulation {
    /// Writes the match to a replay file as it is played. Call it before any input.
    pub fn record_to(&mut self, file: &Path) -> Result<()> {
        self.record(file, Showing::All)
    }

    /// Like [`Simulation::record_to`], but the replay may show only some of the ticks.
    pub fn record(&mut self, file: &Path, showing: Showing) -> Result<()> {
        let mut inputs = self.library.real_files_read();
        inputs.extend(self.team_files().map(Path::to_owned));
        let output = OutputFile::claim(file, REPLAY, &inputs)?;
        let pack = || PackedFiles::of(&self.library, &self.arena);
        let files = self.packed_files.take().map_or_else(pack, Ok)?;
        self.recorder = Some(Recorder::begin(output, self, files, showing)?);
        Ok(())
    }

    pub(super) fn record_tick(&mut self, output: &Output) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.end_tick(self, output);
            self.recorder = Some(recorder);
        }
    }

    /// Adds to the replay a line that the server has shown to everyone.
    pub fn record_notice(&mut self, text: &str) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note_notice(text);
        }
    }

    /// Runs one more tick if there has been input since the last, since a replay ends on a tick.
    pub fn settle_recording(&mut self) {
        if self.recorder.as_ref().is_some_and(Recorder::is_between_ticks) {
            self.step();
        }
    }

    /// Ends the replay, and tells whether there is one. Fails if any of it could not be written.
    pub fn end_recording(&mut self, result: &MatchReport) -> Result<bool> {
        self.recorder.take().map_or(Ok(false), |recorder| recorder.finish(self, result))
    }

    /// The content paths of the behaviours that bots take in turn.
    pub fn bot_behaviour_paths(&self) -> Vec<String> {
        let behaviours = self.behaviours[..self.bot_behaviours].iter();
        behaviours.filter_map(|behaviour| self.library.path_of(behaviour)).collect()
    }

    /// A hash of the arena's file, whatever its line ends, and of the solids that it makes.
    pub fn arena_hash(&self) -> Result<String> {
        let mut scene = self.library.read_again(&self.arena.path)?.unwrap_or_default();
        scene.retain(|&byte| byte != b'\r');
        let mut hash = Blake2s256::new_with_prefix(scene);
        for corner in self.authority().world().triangles().as_flattened() {
            corner.to_array().iter().for_each(|part| hash.update(part.to_le_bytes()));
        }
        Ok(crate::hex(&hash.finalize()[..8]))
    }
}
