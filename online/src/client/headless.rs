//! The real client without a window, for load and link tests.

use super::autopilot::Map;
use super::{ArenaJob, Autopilot, Client, ClientContext, LoadedArena, MatchView, Progress};
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::scene::Scene;
use ringer_game::background::{Background, collect};
use ringer_game::content::{headless_engine, step_engine};
use ringer_game::{Error, Result};
use ringer_rules::{Command, TICK};
use serde::Serialize;
use std::time::{Duration, Instant};

/// A client, and an engine with no window for its scene.
pub struct HeadlessClient {
    /// The client itself, to send messages and take cues.
    pub client: Client,
    engine: Engine,
    scene: Handle<Scene>,
}

/// What `ringer join --headless --report` writes.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ClientReport {
    /// The name that the server gave the player.
    pub name: String,
    /// How many snapshots were taken in.
    pub snapshots: u64,
    /// How many snapshots moved the predicted body by over a centimetre. Respawns do not count.
    pub corrections: u64,
    /// The round trip in milliseconds.
    pub rtt_ms: f64,
    /// `plain` for an address, and `direct` or `relayed` for an invitation.
    pub path: String,
    /// How far the predicted body has travelled, in metres.
    pub distance_m: f64,
    /// The bytes of UDP payload that have arrived.
    pub bytes_received: u64,
    /// The players as this client knows them, best first.
    pub scoreboard: Vec<ScoreLine>,
}

/// One player in a [`ClientReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScoreLine {
    /// The player's name.
    pub name: String,
    /// The player's score in this match.
    pub score: i32,
    /// The player's kills in this match.
    pub kills: u32,
    /// The player's deaths in this match.
    pub deaths: u32,
}

impl HeadlessClient {
    /// Gives a client an engine with no window.
    pub fn new(client: Client) -> Result<Self> {
        let (mut engine, _) = headless_engine(&client.content, Default::default())?;
        let scene = engine.scenes.add(Scene::default());
        Ok(Self { client, engine, scene })
    }

    /// Runs one frame. It loads an arena at once if one is needed, which suits virtual time.
    pub fn update(
        &mut self,
        now: Instant,
        controls: impl FnMut(&MatchView) -> Command,
    ) -> Result<()> {
        self.client.receive(&mut self.engine.scenes[self.scene], now)?;
        if let Some(job) = self.client.take_job() {
            let arena = job.run().inspect_err(|_| self.client.leave(now))?;
            self.enter(arena);
        }
        self.act(now, controls);
        Ok(())
    }

    /// Runs one frame in real time. It loads on a thread, since a server would take a long load for
    /// silence.
    fn update_live(
        &mut self,
        now: Instant,
        autopilot: &mut Autopilot,
        loading: &mut Background<(LoadedArena, Map)>,
    ) -> Result<()> {
        self.client.receive(&mut self.engine.scenes[self.scene], now)?;
        if loading.is_none() {
            *loading = self.client.take_job().map(|job| std::thread::spawn(|| load_with_map(job)));
        }
        if let Some((arena, map)) = collect(loading).inspect_err(|_| self.client.leave(now))? {
            autopilot.map = Some(map);
            self.enter(arena);
        }
        self.act(now, |view| autopilot.command(view));
        Ok(())
    }

    fn enter(&mut self, arena: LoadedArena) {
        if let Some(scene) = self.client.enter(arena.undrawn()) {
            self.engine.scenes.remove(self.scene);
            self.scene = self.engine.scenes.add(scene);
            self.engine.register_scripted_scene(self.scene);
        }
        ringer_game::memory::give_back();
    }

    fn act(&mut self, now: Instant, controls: impl FnMut(&MatchView) -> Command) {
        self.client.act(&mut self.engine.scenes[self.scene], now, controls);
        step_engine(&mut self.engine, self.scene);
    }

    /// The match, once the client's own player has arrived.
    pub fn view(&self) -> Option<MatchView<'_>> {
        self.client.view(&self.engine.scenes[self.scene])
    }

    /// The match with the means to change it, once this client's player has arrived.
    pub fn context(&mut self) -> Option<ClientContext<'_>> {
        self.client.context(&mut self.engine.scenes[self.scene])
    }

    /// The client's figures, while it is in a match.
    pub fn report(&self) -> Option<ClientReport> {
        let (view, statistics) = (self.view()?, self.client.statistics());
        let line = |(_, stats): (_, &ringer_game::scripts::PlayerStats)| ScoreLine {
            name: stats.name().to_string(),
            score: stats.tally().score,
            kills: stats.tally().kills,
            deaths: stats.tally().deaths,
        };
        Some(ClientReport {
            name: view.name_of(view.me()),
            snapshots: statistics.snapshots,
            corrections: statistics.corrections,
            rtt_ms: (statistics.traffic.delay().as_secs_f64() * 1e4).round() / 10.0,
            path: format!("{:?}", statistics.traffic.path).to_lowercase(),
            distance_m: (statistics.distance_m * 10.0).round() / 10.0,
            bytes_received: statistics.traffic.bytes_received,
            scoreboard: view.standings().into_iter().map(line).collect(),
        })
    }

    /// Plays in real time on the autopilot for `duration` from its arrival, or until `stop` says so.
    /// Gives the last report there was, and the error if the session ended early.
    pub fn run(
        mut self,
        duration: Option<Duration>,
        seed: u64,
        stop: impl Fn() -> bool,
    ) -> (Option<ClientReport>, Option<Error>) {
        let (mut autopilot, mut report, mut arrived) = (Autopilot::new(seed), None, None);
        let (mut due, mut loading) = (Instant::now(), None);
        while !stop()
            && (self.client.is_rejoining()
                || duration.zip(arrived).is_none_or(|(duration, arrived)| due - arrived < duration))
        {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let now = Instant::now();
            if let Err(error) = self.update_live(now, &mut autopilot, &mut loading) {
                return (report, Some(error));
            }
            self.client.take_cues();
            report = self.report().or(report);
            arrived = arrived.or((self.client.progress() == Progress::Playing).then_some(now));
            due = (due + TICK).max(now);
        }
        self.client.leave(Instant::now());
        (report, None)
    }
}

fn load_with_map(job: ArenaJob) -> Result<(LoadedArena, Map)> {
    let arena = job.run()?;
    let map = Map::bake(&arena.replica);
    Ok((arena, map))
}
