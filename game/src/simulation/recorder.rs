//! Writes a match to a replay file as it is played, a second at a time.

use super::replay_format::{Differences, FIRST_LINE, Frame, Header, Stretch, VERSION};
use super::{Input, MatchReport, Simulation};
use crate::bytes::encode;
use crate::content::Content;
use crate::{Context, Result};
use ringer_rules::{RULES_VERSION, TICK_RATE};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) struct Recorder {
    path: PathBuf,
    /// After a failure nothing more is written, and the failure is reported at the end.
    file: std::io::Result<File>,
    /// What has been submitted since the last tick.
    inputs: Vec<Input>,
    stretch: Stretch,
    differences: Differences,
}

/// Whether a file sets how the game plays, and is small: the arena is only named.
fn is_tuning(path: &str, content: &Content) -> bool {
    // Most prefabs in subfolders are only models.
    let has_script = || {
        let bytes = content.file(path).and_then(|file| std::fs::read(file).ok());
        bytes.is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains("ScriptData"))
    };
    let is_scripted_prefab = path
        .strip_prefix("data/prefabs/")
        .is_some_and(|name| name.ends_with(".rgs") && (!name.contains('/') || has_script()));
    is_scripted_prefab || [".ron", ".weapon", ".action"].iter().any(|kind| path.ends_with(kind))
}

pub(crate) fn tuning_of(simulation: &Simulation) -> Result<Vec<(String, Vec<u8>)>> {
    let library = simulation.library();
    library.files_read(|path| is_tuning(path, library.content())).collect()
}

fn header_of(simulation: &Simulation) -> Result<Header> {
    let (settings, arena) = (simulation.settings(), simulation.arena());
    let is_named = arena.path.starts_with("data/arenas/");
    let whole_path = || std::path::absolute(&settings.arena).unwrap_or(settings.arena.clone());
    Ok(Header {
        version: VERSION,
        rules_version: RULES_VERSION,
        arena: arena.name.clone(),
        arena_source: if is_named {
            arena.name.clone()
        } else {
            whole_path().display().to_string()
        }
        .into(),
        arena_hash: simulation.arena_hash()?,
        mode: settings.mode.name().to_owned(),
        seed: settings.seed,
        time_limit_s: settings.time_limit_s,
        score_limit: settings.score_limit,
        friendly_fire: settings.friendly_fire,
        min_players: settings.min_players,
        first_tick: simulation.tick().0,
        behaviours: simulation.bot_behaviour_paths(),
    })
}

impl Recorder {
    /// `simulation` must have had no input yet.
    pub fn begin(path: &Path, simulation: &Simulation) -> Result<Self> {
        let (header, tuning) = (header_of(simulation)?, tuning_of(simulation)?);
        let start = || {
            let mut file = File::create(path)?;
            let header = serde_json::to_vec(&header)?;
            let files = Frame::Files.pack(&encode(&tuning));
            file.write_all(&[FIRST_LINE, &header, b"\n", &files].concat())?;
            std::io::Result::Ok(file)
        };
        let file = Ok(start().context(|| cannot_write(path))?);
        let (inputs, stretch, differences) = Default::default();
        Ok(Self { path: path.to_owned(), file, inputs, stretch, differences })
    }

    pub fn note(&mut self, mut input: Input) {
        self.differences.encode(&mut input);
        self.inputs.push(input);
    }

    pub fn end_tick(&mut self, simulation: &Simulation) {
        self.stretch.inputs.push(std::mem::take(&mut self.inputs));
        self.stretch.digests.push(simulation.digest());
        if self.stretch.inputs.len() == TICK_RATE as usize {
            self.write_stretch(simulation);
        }
    }

    /// Call it straight after a tick.
    pub fn finish(mut self, simulation: &Simulation, result: &MatchReport) -> Result<()> {
        self.write_stretch(simulation);
        self.write(Frame::Result, &serde_json::to_vec(result).unwrap_or_default());
        self.file.and_then(|file| file.sync_all()).context(|| cannot_write(&self.path))
    }

    /// Whether anything has been submitted since the last tick.
    pub fn is_between_ticks(&self) -> bool {
        !self.inputs.is_empty()
    }

    fn write_stretch(&mut self, simulation: &Simulation) {
        let stretch =
            Stretch { state_hash: simulation.state_hash(), ..std::mem::take(&mut self.stretch) };
        self.write(Frame::Ticks, &encode(&stretch));
    }

    fn write(&mut self, frame: Frame, contents: &[u8]) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(&frame.pack(contents))
        {
            self.file = Err(error);
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the replay {}", path.display())
}
