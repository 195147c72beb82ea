//! One match, as a headless engine stepped by hand. Servers, `simulate` and tests all use this.
//!
//! A tick: inputs are applied, the scripts run (bots think, controllers move, weapons queue
//! intents), the referee resolves the intents, and the match moves through its phases.

mod answering;
mod armament;
mod balance;
mod capture;
mod chassis;
mod equipping;
mod flow;
mod full_hash;
mod gunfire;
mod handover;
mod input;
mod line_up;
mod loading;
mod machinery;
mod modes;
mod navigation;
mod observing;
mod placing;
mod pruning;
mod publication;
mod recorder;
mod recording;
mod referee;
mod report;
mod reporting;
mod script_runner;
mod seating;
mod setup;
mod sharing;
mod spawning;
mod stand_in;
mod standing;
mod team_talk;
mod terrain;
mod twin;

pub use crate::authority::{
    Authority, Bodies, BulletPath, Damage, Death, Hit, MAX_REWIND_TICKS, Observation, Rules, Spawn,
};
pub(crate) use capture::{Capture, inputs_of};
pub use chassis::{Build, Chassis};
pub use equipping::Equipment;
pub use input::{Assignment, Input, Newcomer, Role};
pub use loading::LoadedMatch;
pub use modes::{Column, Field, Marker, Mode, OpenSurface, Table, Task};
pub use modes::{Contest, Deathmatch, Statistic, Summary, TeamDeathmatch};
pub(crate) use navigation::{Groundwork, travel_of};
pub use placing::{carried_along, settled};
pub use publication::{Publication, Published};
pub use recorder::Showing;
pub use recording::tuning_of;
pub use report::{MatchReport, PlayerReport, TeamReport};
pub use setup::MatchSettings;
pub(crate) use setup::load_weapon_parts;
pub use terrain::playable_world;
pub(crate) use terrain::world_with_surface;

use crate::authority::AuthorityPlugin;
use crate::content::{BehaviourResource, Content, Found, Library, step_engine, step_scripts};
use crate::objects::{Envelope, Objects, Presence, Route};
use crate::scripts::{Ballot, Phase, Status};
use crate::{Cue, Error, Result};
use flow::Flow;
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use line_up::{LineUp, Seat};
use recorder::{PackedFiles, Recorder};
use ringer_rules::{NetId, TICK_RATE, Tick};
use script_runner::ScriptRunner;
use setup::Blueprint;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How long [`Simulation::play_out`] plays a match that has no time limit.
const UNLIMITED_TICKS: u32 = 600 * TICK_RATE;
const LENT: &str = "the authority is lent only while the scripts run";

/// What one tick produced.
#[derive(Debug, Default)]
pub struct Output {
    /// The messages for clients, each with the way that it goes.
    pub messages: Vec<(Route, Envelope)>,
    /// The events for the server's log.
    pub cues: Vec<Cue>,
}

/// One match. Change it with [`Simulation::submit`], and run it with [`Simulation::step`].
pub struct Simulation {
    engine: Engine,
    scene: Handle<Scene>,
    /// It is absent only while the scripts run, when the engine's plugin has it.
    authority: Option<Box<Authority>>,
    scripts: ScriptRunner,
    flow: Flow,
    arena: Found,
    blueprint: Blueprint,
    /// The first `bot_behaviours` of these are those that bots take in turn. The rest are the
    /// guards'.
    behaviours: Vec<BehaviourResource>,
    bot_behaviours: usize,
    line_up: LineUp,
    recorder: Option<Recorder>,
    packed_files: Option<PackedFiles>,
    library: Arc<Library>,
}

impl Simulation {
    /// Loads the arena and everything else that the match needs. It has no players yet.
    pub fn new(content: &Content, settings: &MatchSettings, tick: Tick) -> Result<Self> {
        LoadedMatch::new(content, settings)?.begin(tick)
    }

    /// The behaviours that one of [`MatchSettings::behaviours`] stands for: a team's, or itself.
    pub fn behaviours_in(content: &Content, typed: &Path, mode: &dyn Mode) -> Result<Vec<PathBuf>> {
        Ok(LineUp::read(content, &[typed.to_owned()], mode)?.1)
    }

    /// Like [`Simulation::new`], for files that have already been found. `bot_files` are content
    /// paths.
    pub fn load(
        content: &Content,
        settings: &MatchSettings,
        arena: Found,
        bot_files: &[String],
        tick: Tick,
    ) -> Result<Self> {
        LoadedMatch::of_files(content, settings, arena, bot_files)?.begin(tick)
    }

    /// Begins anew with another seed, exactly as if it had just been loaded, but in far less time.
    pub fn begin_again(&mut self, seed: u64) -> Result<()> {
        let settings = MatchSettings { seed, ..self.flow.settings.clone() };
        let registry = self.library.content().registry();
        let (authority, mut scene) =
            self.blueprint.begin(registry, &settings, Tick::default()).map_err(Error::new)?;
        self.scripts = ScriptRunner::new(&mut scene.graph, settings.mode);
        self.engine.scenes.remove(self.scene);
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
        self.authority = Some(Box::new(authority));
        self.flow = Flow::new(&settings);
        Ok(())
    }

    /// Plays a whole match among `bots` bots at full speed, with no lobby. One with no time limit is
    /// stopped after ten minutes, since nothing else need ever end it.
    pub fn play_out(
        content: &Content,
        settings: &MatchSettings,
        bots: usize,
    ) -> Result<MatchReport> {
        Self::new(content, settings, Tick::default())?.play_with(bots)
    }

    /// Like [`Simulation::play_out`], for a match that has just been loaded. It ends any recording.
    /// It refuses bots that have programs, which [`Programs`](crate::programs::Programs) can play.
    pub fn play_with(&mut self, bots: usize) -> Result<MatchReport> {
        self.refuse_programs().map_err(Error::new)?;
        self.play_with_by(bots, Self::play_to_the_end)
    }

    pub(crate) fn play_with_by(
        &mut self,
        bots: usize,
        play: impl FnOnce(&mut Self),
    ) -> Result<MatchReport> {
        for number in 0..bots {
            self.submit(Input::Join(self.bot(number)));
        }
        play(self);
        let report = self.report();
        self.end_recording(&report).map(|_| report)
    }

    /// Starts play at once, and runs until the match is over. A match with no time limit is stopped
    /// after ten minutes.
    pub fn play_to_the_end(&mut self) {
        self.play_to_the_end_by(Self::step);
    }

    pub(crate) fn play_to_the_end_by(&mut self, mut step: impl FnMut(&mut Self) -> Output) {
        self.submit(Input::Start);
        let most = if self.settings().time_limit_s.is_some() { u32::MAX } else { UNLIMITED_TICKS };
        while self.status().phase == Phase::Playing && self.ticks_played() < most {
            step(self);
        }
    }

    /// Changes the match from outside, before the next tick. Gives the id of a player who joins.
    pub fn submit(&mut self, input: Input) -> Option<NetId> {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(input.clone());
        }
        let authority = self.authority.as_deref_mut()?;
        input.apply(
            authority,
            &mut self.engine.scenes[self.scene],
            &mut self.flow,
            &self.behaviours,
        )
    }

    /// Runs one tick, and gives what it leaves to be sent and logged.
    pub fn step(&mut self) -> Output {
        let mode = self.flow.settings.mode;
        self.authority_mut().begin_tick(|command| mode.admit(command));
        self.run_scripts();

        let authority = self.authority.as_deref_mut().expect(LENT);
        let scene = &mut self.engine.scenes[self.scene];
        referee::resolve(authority, scene, &mut self.flow.status, mode);
        self.flow.advance(authority, &mut scene.graph);
        observing::observe(authority, &mut scene.graph, mode, &self.flow.status);
        team_talk::deliver(authority, &mut scene.graph);
        let post = &mut authority.post;
        let output = Output {
            messages: std::mem::take(&mut post.outgoing),
            cues: std::mem::take(&mut post.cues),
        };
        self.record_tick(&output);
        output
    }

    fn run_scripts(&mut self) {
        let authority = self.authority.as_deref_mut().expect(LENT);
        if self.scripts.run(&mut self.engine.scenes[self.scene].graph, authority) {
            return;
        }
        self.lend_authority();
        let step = if self.blueprint.is_still { step_scripts } else { step_engine };
        step(&mut self.engine, self.scene);
        self.lend_authority();
        let authority = self.authority.as_deref().expect(LENT);
        self.scripts.look_again(&self.engine.scenes[self.scene].graph, authority);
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

    /// The server's side of the match.
    pub fn authority(&self) -> &Authority {
        self.authority.as_deref().expect(LENT)
    }

    fn authority_mut(&mut self) -> &mut Authority {
        self.authority.as_deref_mut().expect(LENT)
    }

    /// The scene that holds the scripts.
    pub fn graph(&self) -> &Graph {
        &self.engine.scenes[self.scene].graph
    }

    /// The match's network objects.
    pub fn objects(&self) -> &Objects {
        self.authority().objects()
    }

    /// The script `S` of a network object.
    pub fn script<S: fyrox::script::ScriptTrait>(&self, id: NetId) -> Option<&S> {
        self.objects().script(self.graph(), id)
    }

    /// The pawn of a player or a guard, whatever its kind.
    pub fn presence(&self, id: NetId) -> Option<&dyn Presence> {
        self.objects().presence(self.graph(), id)
    }

    /// The tick that was run last.
    pub fn tick(&self) -> Tick {
        self.authority().tick()
    }

    /// The phase, the teams' scores and the winner.
    pub fn status(&self) -> &Status {
        &self.flow.status
    }

    /// Whether a rematch or the next arena follows, once the vote on that is over.
    pub fn sequel(&self) -> Option<Ballot> {
        self.flow.sequel()
    }

    /// The arena's name and content path.
    pub fn arena(&self) -> &Found {
        &self.arena
    }

    /// The files that the match has loaded.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// What the match was started with.
    pub fn settings(&self) -> &MatchSettings {
        &self.flow.settings
    }

    /// How many ticks of play there have been.
    pub fn ticks_played(&self) -> u32 {
        self.flow.ticks_played()
    }

    /// The behaviours of the bots and of the guards. One may be listed more than once.
    pub fn behaviours(&self) -> &[BehaviourResource] {
        &self.behaviours
    }

    /// The nth bot of this match, ready to join.
    pub fn bot(&self, number: usize) -> Newcomer {
        let in_turn = Seat::of(number % self.bot_behaviours);
        self.line_up.seat(number).unwrap_or(&in_turn).newcomer(&self.behaviours, number)
    }
}
