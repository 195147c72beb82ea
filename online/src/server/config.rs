//! A server's settings, from the command line or a RON file.

use fyrox::core::reflect::prelude::*;
use glam::Vec3;
use ringer_bots::Override;
use ringer_game::content::{Content, Kind, read_source};
use ringer_game::simulation::{MatchSettings, Mode};
use ringer_game::team_file::{on_side, split_side};
use ringer_game::{Error, Result};
use ringer_net::DEFAULT_PORT;
use ringer_rules::files::out_of_range;
use ringer_rules::{Aim, MAX_PLAYERS, TICK_RATE};
use serde::Deserialize;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

/// The most people who play on one server. Each costs it far more than a bot does.
pub const MAX_PEOPLE: u32 = 128;
/// A blind match holds one player for each alias.
pub(super) const MAX_BLIND_PLAYERS: u32 = 64;

const FORMAT_VERSION: u32 = 1;

/// A server's settings. Start from the default and change fields, or [read](ServerConfig::read) a
/// file, which may leave out any field.
#[derive(Clone, Debug, Deserialize, Reflect)]
#[serde(rename = "Server", default, deny_unknown_fields)]
pub struct ServerConfig {
    /// The version of the file's format.
    pub version: u32,
    /// The name that is shown to those who search for games.
    pub name: String,
    /// The address to listen on. Without one, an `open` server takes every IPv4 address, and any
    /// other takes loopback.
    #[reflect(hidden)]
    pub bind: Option<IpAddr>,
    /// Whether other machines can reach the server, unless `bind` decides that. A file sets this by
    /// naming a port.
    #[serde(skip)]
    pub open: bool,
    /// The UDP port. With 0, the system picks a free one.
    pub port: u16,
    /// An empty password lets anyone in.
    pub password: String,
    /// The arenas to play in turn, by name or path. An empty list means the mode's own arena and
    /// then all the others. An arena that is not made for the mode is skipped.
    pub arenas: Vec<PathBuf>,
    /// The name of the mode.
    pub mode: String,
    /// How many bots play. They give up their slots when people need them. A file without this field
    /// has one bot for each behaviour.
    #[reflect(min_value = 0.0, max_value = 256.0)]
    pub bots: u32,
    /// The behaviours that bots take in turn, by name or path.
    pub bot_files: Vec<PathBuf>,
    /// Values for the parameters of those behaviours, each as `NAME=VALUE` or `BOT:NAME=VALUE`.
    #[reflect(hidden)]
    pub set: Vec<Override>,
    /// Whether to run the programs of behaviours that were not given by path, such as those of guards.
    /// A file cannot set this, since it may have come with the arena.
    #[serde(skip)]
    pub trust_programs: bool,
    /// The first match's seed, to which each later match adds one. Without it, the server picks one
    /// at random.
    pub seed: Option<u64>,
    /// The length of a match in seconds, or 0 for no limit.
    #[reflect(min_value = 0.0, max_value = 10000000.0)]
    pub time_limit_s: f32,
    /// The score that ends a match, or 0 for no limit. Without it, the mode decides.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub score_limit: Option<u32>,
    /// Whether shots hurt teammates.
    pub friendly_fire: bool,
    /// How many players the lobby waits for, bots included.
    #[reflect(min_value = 1.0, max_value = 256.0)]
    pub min_players: u32,
    /// The most players, bots included. At most 128 of them are people, and a blind mode holds 64.
    #[reflect(min_value = 1.0, max_value = 256.0)]
    pub max_players: u32,
    /// The most spectators. With 0, nobody may spectate.
    #[reflect(min_value = 0.0, max_value = 64.0)]
    pub max_spectators: u32,
    /// The most players, and again the most spectators, from one address or one invitation. Without
    /// it, that is half of the slots, and any number from this machine.
    #[reflect(min_value = 1.0, max_value = 128.0)]
    pub max_per_address: Option<u32>,
    /// Whether to make an invitation at the start. A file cannot set this, since it calls a relay.
    #[serde(skip)]
    pub invite: bool,
    /// The relay for invitations, such as `https://relay.school.example`. Without it, the nearest of
    /// the public ones is used.
    pub relay: Option<String>,
    /// Whether spectators see the match live while people play. They see where everyone is, so by
    /// default they see it late.
    pub live_spectators: bool,
    /// How many snapshots a client is sent in a second.
    #[reflect(min_value = 10.0, max_value = 60.0)]
    pub snapshot_rate: u32,
    /// Whether each match that a person plays or watches is kept as a replay.
    pub record: bool,
    /// Whether the server runs beside its host's window, which then shares its state folder.
    #[serde(skip)]
    pub is_hosted: bool,
    /// Where the host's eyes are at first, and how they aim. The host stands on the floor below.
    #[serde(skip)]
    #[reflect(hidden)]
    pub start_at: Option<(Vec3, Aim)>,
    /// How many matches make a [`Series`](super::Series), in a mode that has one.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    pub rounds: u32,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: "Ringer".to_owned(),
            bind: None,
            open: false,
            port: DEFAULT_PORT,
            password: String::new(),
            arenas: Vec::new(),
            mode: MatchSettings::default().mode.name().to_owned(),
            bots: 0,
            bot_files: Vec::new(),
            set: Vec::new(),
            trust_programs: false,
            seed: None,
            time_limit_s: 600.0,
            score_limit: None,
            friendly_fire: false,
            min_players: 1,
            max_players: MAX_PLAYERS as u32,
            max_spectators: 8,
            max_per_address: None,
            invite: false,
            relay: None,
            live_spectators: false,
            snapshot_rate: TICK_RATE,
            record: false,
            is_hosted: false,
            start_at: None,
            rounds: 3,
        }
    }
}

impl ServerConfig {
    /// Reads a file. Paths in it are relative to its folder.
    pub fn read(path: &Path) -> Result<Self> {
        let source = read_source(path)?;
        let mut config: Self = source.parse(FORMAT_VERSION).map_err(Error::new)?;
        source.check_backslashes(&["password", "arenas", "bot_files"]).map_err(Error::new)?;
        if let Some(fault) = out_of_range(&config).first() {
            return Err(Error::new(source.error_at(source.find_field(&fault.field), fault)));
        }
        if source.find_field("bots").is_none() {
            config.bots = config.bot_files.len().min(MAX_PLAYERS) as u32;
        }
        config.open = source.find_field("port").is_some();
        for entry in config.arenas.iter_mut().chain(&mut config.bot_files) {
            let (side, file) = split_side(entry);
            let beside = path.with_file_name("").join(file);
            if beside.is_file() {
                *entry = on_side(side, &beside);
            }
        }
        Ok(config)
    }

    /// The address and port to listen on.
    pub fn address(&self) -> SocketAddr {
        let usual = if self.open { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        SocketAddr::new(self.bind.unwrap_or(usual.into()), self.port)
    }

    /// The most players in a match of `mode`.
    pub(super) fn players_held(&self, mode: &dyn Mode) -> u32 {
        self.max_players.min(if mode.is_blind() { MAX_BLIND_PLAYERS } else { u32::MAX })
    }

    /// The settings of the first match, and the rotation.
    pub(super) fn plan(&self, content: &Content) -> Result<(MatchSettings, Vec<PathBuf>)> {
        if let Some(fault) = out_of_range(self).first() {
            return Err(Error::new(fault));
        }
        let mode = content.registry().mode_named(&self.mode)?;
        let (min_players, max_players) = (self.min_players, self.players_held(mode));
        if min_players > max_players {
            return Err(Error::new(format!(
                "no match could start: it needs {min_players} players, and the server holds {max_players}"
            )));
        } else if min_players > MAX_PEOPLE + self.bots {
            let bots = self.bots;
            return Err(Error::new(format!(
                "no match could start: it needs {min_players} players, and the server holds {MAX_PEOPLE} people and has {bots} bots"
            )));
        }
        check_bots(self.bots, mode)?;
        let mut rotation = if self.arenas.is_empty() {
            Self::rotation_from(mode.default_arena(), content)
        } else {
            self.arenas.clone()
        };
        for arena in &rotation {
            content.clone().find(Kind::ARENA, arena)?;
        }
        let first = rotation.iter().position(|arena| suits(content, arena, mode));
        // If no arena suits the mode, loading the first one says what it lacks.
        rotation.rotate_left(first.unwrap_or(0));
        let score_limit = self.score_limit.or(mode.implied_score_limit());
        let settings = MatchSettings {
            arena: rotation[0].clone(),
            mode,
            behaviours: self.bot_files.clone(),
            overrides: self.set.clone(),
            seed: self.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default().into()),
            time_limit_s: Some(self.time_limit_s).filter(|&limit| limit > 0.0),
            score_limit: score_limit.filter(|&limit| limit > 0).map(|limit| limit as i32),
            friendly_fire: self.friendly_fire,
            min_players: self.min_players,
        };
        Ok((settings, rotation))
    }

    /// A list of arenas that starts with `first` and goes on with the others of the data folder.
    pub fn rotation_from(first: &str, content: &Content) -> Vec<PathBuf> {
        let others = content.names(Kind::ARENA).into_iter().filter(|name| name != first);
        std::iter::once(first.to_owned()).chain(others).map(PathBuf::from).collect()
    }
}

pub(super) fn check_bots(bots: u32, mode: &dyn Mode) -> Result<()> {
    if mode.is_blind() && bots > MAX_BLIND_PLAYERS {
        let name = mode.name();
        return Err(Error::new(format!(
            "that is {bots} bots, and the mode {name} holds {MAX_BLIND_PLAYERS} players"
        )));
    }
    Ok(())
}

/// A damaged arena counts as suited, so that the try to load it says what is wrong.
pub(super) fn suits(content: &Content, arena: &Path, mode: &dyn Mode) -> bool {
    match content.arena(arena) {
        Ok(listing) => listing.is_for(mode.name()),
        Err(_) => !content.lacks_scripts_of(arena),
    }
}
