//! The slow part of starting a match, which any thread may do.

use super::flow::Flow;
use super::line_up::LineUp;
use super::recorder::PackedFiles;
use super::script_runner::ScriptRunner;
use super::setup::{self, Blueprint};
use super::{AuthorityPlugin, MatchSettings, Simulation};
use crate::content::{BehaviourResource, Content, Found, Kind, Library};
use crate::scripts::{Guard, enabled};
use crate::{Context, Result};
use ringer_rules::Tick;
use std::sync::Arc;

/// A match whose files have been read and baked. [`LoadedMatch::begin`] then takes only a moment.
pub struct LoadedMatch {
    pub(super) settings: MatchSettings,
    pub(super) arena: Found,
    pub(super) blueprint: Blueprint,
    pub(super) behaviours: Vec<BehaviourResource>,
    pub(super) bot_behaviours: usize,
    pub(super) line_up: LineUp,
    pub(super) library: Arc<Library>,
    pub(super) packed_files: Option<PackedFiles>,
}

impl LoadedMatch {
    /// Loads the arena and everything else that the match needs.
    pub fn new(content: &Content, settings: &MatchSettings) -> Result<Self> {
        let mut content = content.clone();
        let arena = content.find(Kind::ARENA, &settings.arena)?;
        let (line_up, behaviours) = LineUp::read(&content, &settings.behaviours, settings.mode)?;
        let bot_files = behaviours.iter().map(|typed| Ok(content.find(Kind::BOT, typed)?.path));
        let mut bot_files = bot_files.collect::<Result<Vec<_>>>()?;
        content.set_parameters(&mut bot_files, &settings.overrides)?;
        Ok(Self { line_up, ..Self::of_files(&content, settings, arena, &bot_files)? })
    }

    /// `bot_files` are content paths.
    pub(super) fn of_files(
        content: &Content,
        settings: &MatchSettings,
        arena: Found,
        bot_files: &[String],
    ) -> Result<Self> {
        let library = Library::new(content)?;
        let scene = library.load_scene(&arena.path)?;
        let name = content.describe(&arena.path);
        library.check().context(|| format!("cannot load the arena {name}"))?;
        let blueprint = setup::prepare(&library, scene, &arena, settings)?;

        let mut behaviours =
            bot_files.iter().map(|path| library.load(path)).collect::<Result<Vec<_>>>()?;
        for path in settings.mode.default_behaviours().iter().filter(|_| bot_files.is_empty()) {
            behaviours.push(library.load(path)?);
        }
        if behaviours.is_empty() {
            behaviours.push(setup::default_behaviour(&library, &blueprint.bot_prefab)?);
        }
        let bot_behaviours = behaviours.len();
        behaviours.extend(
            enabled::<Guard>(&blueprint.scene.graph)
                .filter_map(|(_, guard)| guard.behaviour.clone_inner()),
        );
        Ok(Self {
            settings: settings.clone(),
            arena,
            blueprint,
            behaviours,
            bot_behaviours,
            line_up: LineUp::default(),
            library: Arc::new(library),
            packed_files: None,
        })
    }

    /// The files that it has loaded.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The arena's name and content path.
    pub fn arena(&self) -> &Found {
        &self.arena
    }

    /// Packs the files that a replay holds, which [`Simulation::record`] would otherwise stop for.
    pub fn pack_for_replay(&mut self) {
        // If this fails, it is tried again when the recording begins, which then gives the cause.
        self.packed_files = PackedFiles::of(&self.library, &self.arena).ok();
    }

    /// Makes the match, with no players yet.
    pub fn begin(self, tick: Tick) -> Result<Simulation> {
        let content = self.library.content();
        let (authority, mut scene) = (self.blueprint)
            .begin(content.registry(), &self.settings, tick)
            .context(|| format!("cannot play the arena {}", content.describe(&self.arena.path)))?;
        let scripts = ScriptRunner::new(&mut scene.graph, self.settings.mode);
        let mut engine = self.library.engine()?;
        let scene = engine.scenes.add(scene);
        engine.add_plugin(AuthorityPlugin::default());
        engine.register_scripted_scene(scene);
        Ok(Simulation {
            engine,
            scene,
            authority: Some(Box::new(authority)),
            scripts,
            flow: Flow::new(&self.settings),
            arena: self.arena,
            blueprint: self.blueprint,
            behaviours: self.behaviours,
            bot_behaviours: self.bot_behaviours,
            line_up: self.line_up,
            recorder: None,
            packed_files: self.packed_files,
            library: self.library,
        })
    }
}
