//! A server and its clients in one thread, on virtual time.

use crate::yard::{Yard, shipped};
use glam::Vec3;
use ringer_game::content::Content;
use ringer_game::scripts::{Phase, PlayerController, PlayerStats, Tally};
use ringer_game::simulation::{Input, Simulation};
use ringer_game::{Cue, StateDir};
use ringer_net::link::{Conditions, Impaired, Link, MemoryNetwork};
use ringer_online::KeyPair;
use ringer_online::client::{Autopilot, Client, HeadlessClient, MatchView, Profile};
use ringer_online::server::{Server, ServerConfig};
use ringer_rules::{Aim, Buttons, Command, NetId, PlayerName, TICK, TICK_RATE, Tick};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A link with no delay and no loss.
pub const CLEAN: Conditions =
    Conditions { lag: Duration::ZERO, jitter: Duration::ZERO, loss: 0.0, duplicates: 0.0 };
/// A link with a round trip of 200 ms that jitters and loses datagrams.
pub const BAD: Conditions = Conditions {
    lag: Duration::from_millis(200),
    jitter: Duration::from_millis(20),
    loss: 0.1,
    duplicates: 0.02,
};
/// A link with a round trip of 300 ms that jitters and loses a quarter of its datagrams each way.
pub const WORSE: Conditions = Conditions {
    lag: Duration::from_millis(300),
    jitter: Duration::from_millis(30),
    loss: 0.25,
    duplicates: 0.02,
};
/// The server's port in the rig's network.
pub const SERVER_PORT: u16 = 1;

/// One client of a [`Rig`].
pub struct Guest {
    /// The client and its copy of the match.
    pub headless: HeadlessClient,
    /// What gives its command in each tick.
    pub controls: Box<dyn FnMut(&MatchView) -> Command>,
    /// Every cue that it has had.
    pub cues: Vec<Cue>,
    /// Why its session ended.
    pub ended: Option<String>,
    /// It is no longer run, as if it had crashed.
    pub frozen: bool,
}

/// A server and its clients in one thread. Its methods panic where a test should fail.
pub struct Rig {
    /// The virtual time.
    pub now: Instant,
    /// The network in memory that joins them.
    pub network: MemoryNetwork,
    /// The server.
    pub server: Server,
    /// The server's address.
    pub address: SocketAddr,
    /// The clients in the order in which they dialled. Methods take a position in this list.
    pub guests: Vec<Guest>,
    /// What clients load from.
    pub content: Content,
    /// The clients' state folder.
    pub state: StateDir,
    /// A temporary folder that holds the state folders.
    pub folder: TempDir,
}

/// A player with this name and a new key.
pub fn profile(name: &str) -> Profile {
    let mut profile = Profile::default();
    (profile.name, profile.key) = (PlayerName::new(name).unwrap(), KeyPair::generate().ok());
    profile
}

/// A server config with the seed 1 and no time limit, after `change`.
pub fn config(change: impl FnOnce(&mut ServerConfig)) -> ServerConfig {
    let mut config = ServerConfig::default();
    (config.seed, config.time_limit_s) = (Some(1), 0.0);
    change(&mut config);
    config
}

/// A command that holds these buttons and does not move.
pub fn pressing(buttons: Buttons, aim: Aim) -> Command {
    Command { aim, buttons, ..Command::default() }
}

/// Controls that walk straight ahead.
pub fn walk(_: &MatchView) -> Command {
    Command { forward: 127, ..Command::default() }
}

/// Fires at the first other player, exactly as drawn.
pub fn shoot_on_sight(view: &MatchView) -> Command {
    let tuning = &view.rules().movement;
    let target = view.soldier().zip(view.poses().next());
    target.map_or_else(Command::default, |(me, (_, pose))| {
        pressing(Buttons::FIRE, Aim::towards(pose.centre(tuning) - me.body.eye(tuning)))
    })
}

/// The name and the tally of each of these players.
pub fn tallies<'a>(
    standings: impl IntoIterator<Item = (NetId, &'a PlayerStats)>,
) -> Vec<(String, Tally)> {
    standings.into_iter().map(|(_, stats)| (stats.name().to_string(), stats.tally())).collect()
}

impl Rig {
    /// Starts a server with no clients.
    pub fn new(content: &Content, config: ServerConfig) -> Self {
        Self::starting_at(Tick(0), content, config, tempfile::tempdir().unwrap())
    }

    /// A server in an open yard, with anything that `build` adds.
    pub fn in_yard(
        content: &Content,
        build: impl FnOnce(&mut Yard),
        change: impl FnOnce(&mut ServerConfig),
    ) -> Self {
        let (folder, mut yard) = (tempfile::tempdir().unwrap(), Yard::open(content));
        build(&mut yard);
        let mut config = config(|config| config.arenas = vec![yard.save_in(folder.path(), "yard")]);
        change(&mut config);
        Self::starting_at(Tick(0), content, config, folder)
    }

    /// Starts a server in an open yard.
    pub fn plain(change: impl FnOnce(&mut ServerConfig)) -> Self {
        Self::in_yard(&shipped(), |_| {}, change)
    }

    /// Like [`Rig::new`], with another first tick and a given folder.
    pub fn starting_at(
        tick: Tick,
        content: &Content,
        config: ServerConfig,
        folder: TempDir,
    ) -> Self {
        crate::log::start();
        let (network, now) = (MemoryNetwork::default(), Instant::now());
        let state = StateDir::open(Some(&folder.path().join("state"))).unwrap();
        let server = Server::starting_at(
            tick,
            content,
            &state,
            config,
            Box::new(network.link(SERVER_PORT)),
            now,
        )
        .unwrap();
        let address = MemoryNetwork::address(SERVER_PORT);
        Self {
            now,
            network,
            server,
            address,
            guests: Vec::new(),
            content: content.clone(),
            state,
            folder,
        }
    }

    /// The port on which the nth guest joins.
    pub fn port(guest: usize) -> u16 {
        100 + guest as u16
    }

    /// Starts to connect a client over `link`, and gives its number.
    pub fn dial_over(&mut self, profile: &Profile, link: Box<dyn Link>) -> usize {
        let client =
            Client::connect(&self.content, &self.state, link, self.address, profile, self.now)
                .unwrap();
        let headless = HeadlessClient::new(client).unwrap();
        self.guests.push(Guest {
            headless,
            controls: Box::new(|_| Command::default()),
            cues: Vec::new(),
            ended: None,
            frozen: false,
        });
        self.guests.len() - 1
    }

    /// Starts to connect a client over a link with these faults, and gives its number.
    pub fn dial(&mut self, profile: &Profile, conditions: Conditions) -> usize {
        let number = self.guests.len();
        self.dial_over(
            profile,
            Box::new(Impaired::new(
                self.network.link(Self::port(number)),
                conditions,
                number as u64,
            )),
        )
    }

    /// Joins, and runs until the guest is in the match.
    pub fn join_as(&mut self, profile: &Profile, conditions: Conditions) -> usize {
        let guest = self.dial(profile, conditions);
        self.until("the guest is in", |rig| {
            rig.is_in(guest) && (profile.spectate || rig.view(guest).own_body().is_some())
        });
        guest
    }

    /// Connects a player and waits until they are in the match. Gives their number.
    pub fn join(&mut self, name: &str, conditions: Conditions) -> usize {
        self.join_as(&profile(name), conditions)
    }

    /// Dials, and gives the reason for the refusal.
    pub fn refusal(&mut self, profile: &Profile) -> String {
        let guest = self.dial(profile, CLEAN);
        self.ending(guest)
    }

    /// Waits until a client's session ends, and gives the reason.
    pub fn ending(&mut self, guest: usize) -> String {
        self.until("the session ends", |rig| rig.guests[guest].ended.is_some());
        self.guests[guest].ended.clone().unwrap()
    }

    /// One tick of the server and, half a tick later, one frame of each client.
    pub fn step(&mut self) {
        self.now += TICK / 2;
        self.server.tick(self.now);
        self.server.wait_for_disk();
        self.now += TICK - TICK / 2;
        for guest in self.guests.iter_mut().filter(|guest| guest.ended.is_none() && !guest.frozen) {
            guest.ended = guest
                .headless
                .update(self.now, &mut guest.controls)
                .err()
                .map(|error| error.to_string());
            guest.cues.extend(guest.headless.client.take_cues());
        }
    }

    /// Runs the server and every client for some virtual seconds.
    pub fn run(&mut self, seconds: f32) {
        (0..ringer_rules::ticks_in(seconds)).for_each(|_| self.step());
    }

    /// Runs until `condition` holds, and gives the seconds that took.
    #[track_caller]
    pub fn until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) -> f32 {
        for tick in 0..60 * TICK_RATE {
            if condition(self) {
                return tick as f32 / TICK_RATE as f32;
            }
            self.step();
        }
        panic!(
            "waited a minute until {what}; sessions ended: {:?}",
            self.guests.iter().map(|guest| &guest.ended).collect::<Vec<_>>()
        );
    }

    /// Runs until the match reaches a phase, and gives the seconds that took.
    #[track_caller]
    pub fn until_phase(&mut self, phase: Phase) -> f32 {
        self.until(&format!("the phase is {phase:?}"), |rig| rig.phase() == phase)
    }

    /// Runs until play has begun and every client knows it.
    pub fn begin(&mut self) {
        self.until_phase(Phase::Playing);
        self.run(1.0);
    }

    /// The server's match.
    pub fn simulation(&self) -> &Simulation {
        self.server.simulation()
    }

    /// The phase of the server's match.
    pub fn phase(&self) -> Phase {
        self.simulation().status().phase
    }

    /// Whether a client has loaded the match and knows its own player.
    pub fn is_in(&self, guest: usize) -> bool {
        self.guests[guest].headless.view().is_some_and(|view| !view.name_of(view.me()).is_empty())
    }

    /// A client's copy of the match.
    pub fn view(&self, guest: usize) -> MatchView<'_> {
        self.guests[guest].headless.view().expect("the guest is in a match")
    }

    /// A client, to send requests with.
    pub fn client(&mut self, guest: usize) -> &mut Client {
        &mut self.guests[guest].headless.client
    }

    /// The id of a client's player.
    pub fn id(&self, guest: usize) -> NetId {
        self.view(guest).me()
    }

    /// Has `controls` give a client's commands from now on.
    pub fn steer(&mut self, guest: usize, controls: impl FnMut(&MatchView) -> Command + 'static) {
        self.guests[guest].controls = Box::new(controls);
    }

    /// Lets a client roam and fire by itself.
    pub fn engage_autopilot(&mut self, guest: usize) {
        let mut autopilot = Autopilot::new(guest as u64);
        self.steer(guest, move |view| autopilot.command(view));
    }

    /// Has a guest fire at the first other player until the match has its first kill.
    #[track_caller]
    pub fn shoot_until_a_kill(&mut self, guest: usize) {
        self.steer(guest, shoot_on_sight);
        self.until("there is a kill", |rig| rig.standings()[0].1.kills == 1);
    }

    /// How many of a client's cues were `wanted`.
    pub fn count_cues(&self, guest: usize, wanted: impl Fn(&Cue) -> bool) -> usize {
        self.guests[guest].cues.iter().filter(|cue| wanted(cue)).count()
    }

    /// Where the server has a guest's feet.
    pub fn feet(&self, guest: usize) -> Vec3 {
        self.simulation()
            .script::<PlayerController>(self.id(guest))
            .unwrap()
            .body()
            .expect("the player lives")
            .feet
    }

    /// Moves a client's player on the server.
    pub fn teleport(&mut self, guest: usize, feet: Vec3) {
        let player = self.id(guest);
        self.server.simulation_mut().submit(Input::Teleport { player, feet, aim: Aim::default() });
    }

    /// The names and tallies on the server, best first.
    pub fn standings(&self) -> Vec<(String, Tally)> {
        tallies(PlayerStats::standings(self.simulation().objects(), self.simulation().graph()))
    }

    /// The names on the server, best first.
    pub fn names(&self) -> Vec<String> {
        self.standings().into_iter().map(|(name, _)| name).collect()
    }

    /// What has been logged on this test's thread since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        crate::log::take()
    }

    /// Types a line at the server's console, and gives the answer.
    pub fn order(&mut self, line: &str) -> Result<String, String> {
        self.server.order(line, self.now).map_err(|error| error.to_string())
    }
}
