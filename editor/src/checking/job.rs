//! One run of the checker on a copy of the open arena, on a thread of its own.

use crate::open_scene;
use fyrox::core::visitor::Visitor;
use fyrox::scene::Scene;
use ringer_game::check::{HeatMap, Survey};
use ringer_game::content::Content;
use ringer_game::{Context, Error, Result};
use std::thread::JoinHandle;

pub struct Outcome {
    pub survey: Survey,
    pub heat: Option<Result<HeatMap>>,
}

pub struct Job(JoinHandle<Result<Outcome>>);

impl Job {
    pub fn start(mut scene: Scene, content: &Content, wants_heat: bool) -> Result<Self> {
        let (text, content) = (open_scene::encode(&mut scene).map(as_text)?, content.clone());
        Ok(Self(std::thread::spawn(move || run(&text, &content, wants_heat))))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    pub fn outcome(self) -> Result<Outcome> {
        self.0.join().unwrap_or_else(|_| Err(Error::new("the checker failed on this arena")))
    }
}

fn as_text(visitor: Visitor) -> String {
    visitor.save_ascii_to_string()
}

/// Through a file, so that it is checked just as the game and the command line would load it.
fn run(scene: &str, content: &Content, wants_heat: bool) -> Result<Outcome> {
    let failure = || "cannot write a copy of the arena".to_owned();
    let folder = tempfile::tempdir().context(failure)?;
    let file = folder.path().join("arena.rgs");
    std::fs::write(&file, scene).context(failure)?;
    let survey = Survey::of(content, &file)?;
    let mode = survey.modes.first().filter(|_| wants_heat);
    let heat =
        mode.map(|mode| HeatMap::record(content, &file, content.registry().mode_named(mode)?));
    Ok(Outcome { survey, heat })
}
