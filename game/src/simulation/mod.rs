//! One match, as a headless engine stepped by hand. Servers, `simulate` and tests all use this.
//!
//! A tick: inputs are applied, the scripts run (bots think, controllers move, weapons queue
//! intents), the referee resolves the intents, and the match moves through its phases.

mod armament;
mod authority;
mod balance;
mod flow;
mod gunfire;
mod handover;
mod input;
mod modes;
mod observation;
mod publication;
mod referee;
mod report;
mod setup;
mod spawning;

pub use authority::{Authority, Damage};
pub use gunfire::MAX_REWIND_TICKS;
pub(crate) use gunfire::{Firing, Slug};
pub use input::{Input, Newcomer, Role};
pub use modes::{Field, Marker, Mode, Table, Task, mode_named, modes};
pub(crate) use publication::Publication;
pub use report::{MatchReport, PlayerReport, TeamReport};
pub(crate) use setup::playable_world;
#[allow(unused_imports)]
pub(crate) use setup::script_in;
pub use setup::{MatchSettings, Rules};
pub(crate) use spawning::{Spawn, settled};

use crate::content::{
    BehaviourResource, Content, Found, Kind, Library, headless_engine, step_engine,
};
use crate::objects::{Envelope, Objects, Route};
use crate::scripts::{Ballot, Guard, Status};
use crate::{Context, Cue, Result};
use authority::AuthorityPlugin;
use flow::Flow;
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use ringer_rules::{NetId, Tick};

const LENT: &str = "the authority is lent only while the scripts run";

/// What one tick produced.
#[derive(Debug)]
pub struct Output {
    pub(crate) messages: Vec<(Route, Envelope)>,
    pub cues: Vec<Cue>,
}

pub struct Simulation {
    engine: Engine,
    scene: Handle<Scene>,
    /// Lent to the engine's plugin while the scripts run.
    authority: Option<Box<Authority>>,
    flow: Flow,
    arena: Found,
    /// The behaviours that bots take in turn.
    behaviours: Vec<BehaviourResource>,
    library: Library,
}

impl Simulation {
    /// Loads the arena and everything else that the match needs. It has no players yet.
    pub fn new(content: &Content, settings: &MatchSettings, tick: Tick) -> Result<Self> {
        let mut content = content.clone();
        let arena = content.find(Kind::ARENA, &settings.arena)?;
        let bot_files = settings.behaviours.iter().map(|typed| content.find(Kind::BOT, typed));
        let bot_files = bot_files.collect::<Result<Vec<_>>>()?;
        let (mut engine, library) = headless_engine(&content, Default::default())?;

        let mut scene = library.load_scene(&arena.path)?;
        library
            .check()
            .context(|| format!("cannot load the arena {}", content.describe(&arena.path)))?;
        let authority = setup::prepare(&library, &mut scene, &arena, settings, tick)?;
        let mut behaviours =
            bot_files.iter().map(|file| library.load(&file.path)).collect::<Result<Vec<_>>>()?;
        if behaviours.is_empty() {
            behaviours.push(match settings.mode.default_behaviour() {
                Some(path) => library.load(path)?,
                None => setup::default_behaviour(&library, &authority.bot_prefab)?,
            });
        }

        let scene = engine.scenes.add(scene);
        engine.add_plugin(AuthorityPlugin::default());
        engine.register_scripted_scene(scene);
        let (authority, flow) = (Some(Box::new(authority)), Flow::new(settings));
        Ok(Self { engine, scene, authority, flow, arena, behaviours, library })
    }

    /// Plays a whole match among `bots` bots at full speed, with no lobby.
    pub fn play_out(
        content: &Content,
        settings: &MatchSettings,
        bots: usize,
    ) -> Result<MatchReport> {
        let mut simulation = Self::new(content, settings, Tick::default())?;
        for number in 0..bots {
            simulation.submit(Input::Join(simulation.bot(number)));
        }
        simulation.submit(Input::Start);
        while simulation.status().phase == crate::scripts::Phase::Playing {
            simulation.step();
        }
        Ok(simulation.report())
    }

    /// Changes the match from outside, before the next tick. Gives the id of a player who joins.
    pub fn submit(&mut self, input: Input) -> Option<NetId> {
        let authority = self.authority.as_deref_mut()?;
        input.apply(authority, &mut self.engine.scenes[self.scene], &mut self.flow)
    }

    /// Runs one tick, and gives what it leaves to be sent and logged.
    pub fn step(&mut self) -> Output {
        self.authority_mut().begin_tick();
        self.lend_authority();
        step_engine(&mut self.engine, self.scene);
        self.lend_authority();

        let authority = self.authority.as_deref_mut().expect(LENT);
        let scene = &mut self.engine.scenes[self.scene];
        referee::resolve(authority, scene, self.flow.is_scoring());
        self.flow.advance(authority, &mut scene.graph);
        observation::observe(authority, &mut scene.graph);
        let post = &mut authority.post;
        Output {
            messages: std::mem::take(&mut post.outgoing),
            cues: std::mem::take(&mut post.cues),
        }
    }

    /// Swaps the authority into the engine, or back out.
    fn lend_authority(&mut self) {
        if let Some(plugin) = self
            .engine
            .plugins_mut()
            .iter_mut()
            .find_map(|plugin| plugin.cast_mut::<AuthorityPlugin>())
        {
            std::mem::swap(&mut plugin.authority, &mut self.authority);
        }
    }

    pub fn authority(&self) -> &Authority {
        self.authority.as_deref().expect(LENT)
    }

    fn authority_mut(&mut self) -> &mut Authority {
        self.authority.as_deref_mut().expect(LENT)
    }

    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    pub fn objects(&self) -> &Objects {
        self.authority().objects()
    }

    /// The script `S` of a network object.
    pub fn script<S: fyrox::script::ScriptTrait>(&self, id: NetId) -> Option<&S> {
        self.objects().script(self.graph(), id)
    }

    /// The tick that was run last.
    pub fn tick(&self) -> Tick {
        self.authority().tick()
    }

    pub fn status(&self) -> &Status {
        self.flow.status()
    }

    /// What is to follow, once the results are over.
    pub fn sequel(&self) -> Option<Ballot> {
        self.flow.sequel()
    }

    pub fn arena(&self) -> &Found {
        &self.arena
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// Those of the bots and of the guards, some of them more than once.
    pub(crate) fn behaviours(&self) -> impl Iterator<Item = &BehaviourResource> {
        let guards = self.objects().scripts::<Guard>(self.graph());
        self.behaviours.iter().chain(guards.filter_map(|(_, guard)| guard.behaviour.as_ref()))
    }

    /// The nth bot of this match, ready to join.
    pub fn bot(&self, number: usize) -> Newcomer {
        Newcomer::bot(self.behaviours[number % self.behaviours.len()].clone(), number as u8)
    }
}
