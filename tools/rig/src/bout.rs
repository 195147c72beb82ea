//! A match with no network, whose players a test commands by hand.

use crate::yard::{Yard, shipped};
use glam::Vec3;
use ringer_game::content::Content;
use ringer_game::scripts::{HealthSync, Phase, PlayerController, PlayerStats, WeaponSpawner};
use ringer_game::simulation::{Input, MatchReport, MatchSettings, Newcomer, Role, Simulation};
use ringer_rules::movement::Body;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Aim, Buttons, Command, NetId, PlayerName, Tick};

/// The aim along +Z.
pub const AHEAD: Aim = Aim { yaw: 0, pitch: 0 };
/// The aim along -Z.
pub const BEHIND: Aim = Aim { yaw: i16::MIN, pitch: 0 };

/// A place from which a player falls to their death at once.
pub const VOID: Vec3 = Vec3::new(40.0, -49.9, 0.0);

/// The settings for a shipped mode in its default arena, with the seed 1.
pub fn playing(mode: &str) -> MatchSettings {
    let mut settings = MatchSettings::default();
    (settings.mode, settings.seed) = (ringer_modes::registry().mode_named(mode).unwrap(), 1);
    settings.arena = settings.mode.default_arena().into();
    settings
}

/// A match in play. Its methods panic where a test should fail.
pub struct Bout {
    /// The match.
    pub simulation: Simulation,
    /// The players in the order in which they joined. Methods take a position in this list.
    pub players: Vec<NetId>,
}

impl Bout {
    /// Starts a match in `yard`, with this many players.
    pub fn new(
        content: &Content,
        mut yard: Yard,
        players: usize,
        mut settings: MatchSettings,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        settings.arena = yard.save_in(folder.path(), "yard");
        let mut bout = Self {
            simulation: Simulation::new(content, &settings, Tick(0)).unwrap(),
            players: Vec::new(),
        };
        (0..players).for_each(|_| bout.join());
        bout.simulation.submit(Input::Start);
        bout.wait(1);
        bout
    }

    /// Starts a deathmatch in an open yard that `build` has added to.
    pub fn in_yard(players: usize, build: impl FnOnce(&mut Yard)) -> Self {
        Self::of_mode(playing("deathmatch"), players, build)
    }

    /// Like [`Bout::in_yard`], with other settings.
    pub fn of_mode(settings: MatchSettings, players: usize, build: impl FnOnce(&mut Yard)) -> Self {
        let mut yard = Yard::open(&shipped());
        build(&mut yard);
        Self::new(&shipped(), yard, players, settings)
    }

    /// Adds a player.
    pub fn join(&mut self) {
        self.players.extend(
            self.simulation.submit(Input::Join(Newcomer::new(PlayerName::default(), Role::Person))),
        );
    }

    /// Each player repeats their command, as one who sees the latest tick would send it.
    pub fn play(&mut self, commands: &[Command], ticks: u32) {
        for _ in 0..ticks {
            for (number, &player) in self.players.iter().enumerate() {
                let command = Command {
                    view: self.simulation.tick().into(),
                    ..commands.get(number).copied().unwrap_or_default()
                };
                self.simulation.submit(Input::Commands(player, vec![command]));
            }
            self.simulation.step();
        }
    }

    /// Runs some ticks in which nobody presses anything.
    pub fn wait(&mut self, ticks: u32) {
        self.play(&[], ticks);
    }

    /// Moves each player to their place in the list, and runs one tick.
    pub fn place(&mut self, places: &[Vec3]) {
        for (&player, &feet) in self.players.iter().zip(places) {
            self.simulation.submit(Input::Teleport { player, feet, aim: Aim::default() });
        }
        self.wait(1);
    }

    /// Moves players, and gives them time to touch what is there.
    pub fn visit(&mut self, places: &[Vec3]) {
        self.place(places);
        self.wait(2);
    }

    /// Has the first player empty the blaster straight ahead.
    pub fn volley(&mut self) {
        self.play(&[Command { buttons: Buttons::FIRE, aim: AHEAD, ..Command::default() }], 190);
    }

    /// The phase of the match, and who leads or has won it.
    pub fn outcome(&self) -> (Phase, Option<String>) {
        (self.simulation.status().phase, self.simulation.report().winner)
    }

    /// The script `S` of a player.
    pub fn of<S: fyrox::script::ScriptTrait>(&self, player: usize) -> &S {
        self.simulation.script(self.players[player]).unwrap()
    }

    /// Every script `S` of the match.
    pub fn all<S: fyrox::script::ScriptTrait>(&self) -> Vec<&S> {
        let scripts = self.simulation.objects().scripts(self.simulation.graph());
        scripts.map(|(_, script)| script).collect()
    }

    /// Plays `commands(self)` for `ticks`, and gives each tick in which `player` lost health, with
    /// the amount.
    pub fn wounds(
        &mut self,
        player: usize,
        ticks: u32,
        commands: impl Fn(&Self) -> Vec<Command>,
    ) -> Vec<(u32, f32)> {
        let mut wound = |tick| {
            let before = self.health(player);
            self.play(&commands(self), 1);
            Some((tick, before - self.health(player))).filter(|&(_, lost)| lost > 0.0)
        };
        (0..ticks).filter_map(&mut wound).collect()
    }

    /// Runs until `reached` is true, for at most a minute.
    #[track_caller]
    pub fn until(&mut self, reached: impl Fn(&Self) -> bool) {
        let mut step = |_| {
            self.wait(1);
            reached(self)
        };
        assert!((0..60 * 60).any(&mut step), "waited a minute");
    }

    /// A soldier's body, or none while they are dead.
    pub fn body(&self, player: usize) -> Option<Body> {
        self.of::<PlayerController>(player).body()
    }

    /// A player's health.
    pub fn health(&self, player: usize) -> f32 {
        self.of::<HealthSync>(player).health()
    }

    /// Kills, deaths, suicides and score.
    pub fn tally(&self, player: usize) -> (u32, u32, u32, i32) {
        let tally = self.of::<PlayerStats>(player).tally();
        (tally.kills, tally.deaths, tally.suicides, tally.score)
    }

    /// The weapon that the first spawner offers.
    pub fn offer(&self) -> Option<WeaponId> {
        self.all::<WeaponSpawner>()[0].offer()
    }
}

/// The [`Bout::outcome`] of a match that `name` has won.
pub fn won_by(name: &str) -> (Phase, Option<String>) {
    (Phase::Results, Some(name.to_owned()))
}

/// Plays at most five minutes of a mode among bots in its default arena.
pub fn play_out(mode: &str, bots: usize, seed: u64, change: fn(&mut MatchSettings)) -> MatchReport {
    let mut settings = playing(mode);
    settings.seed = seed;
    settings.time_limit_s = Some(300.0);
    change(&mut settings);
    Simulation::play_out(&shipped(), &settings, bots).unwrap()
}

/// The error with which a mode refuses an open yard with what `build` adds.
pub fn refusal(mode: &str, build: fn(&mut Yard)) -> String {
    let (folder, mut yard) = (tempfile::tempdir().unwrap(), Yard::open(&shipped()));
    build(&mut yard);
    let mut settings = playing(mode);
    settings.arena = yard.save_in(folder.path(), "yard");
    Simulation::new(&shipped(), &settings, Tick(0)).err().unwrap().to_string()
}
