//! Options that several subcommands share.

use clap::Args;
use ringer_bots::Override;
use ringer_game::objects::Registry;
use ringer_game::team_file::MAX_MEMBERS;
use ringer_net::link::Conditions;
use ringer_online::server::ServerConfig;
use ringer_rules::MAX_PLAYERS;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args, Default)]
pub struct Match {
    /// An arena's name, a scene file or a Quake map [default: the mode's own]
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub arena: Option<PathBuf>,
    #[arg(long)]
    pub mode: Option<String>,
    /// How many bots to add [default: one for each --bot, or the rival in a mode for two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=MAX_PLAYERS as i64))]
    pub bots: Option<u32>,
    /// A behaviour or a team, by name or file, or a script such as mine.py; bots take these in turn. `blue=` or `orange=` before one picks its side
    #[arg(long = "bot", value_name = "NAME_OR_FILE")]
    pub bot_files: Vec<PathBuf>,
    #[command(flatten)]
    pub set: Set,
    /// Fixes everything that is left to chance
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Seconds in a match; 0 for no limit [default: 600]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The score that ends a match; 0 for no limit [default: the mode's own, which is 0 in most]
    #[arg(long, value_name = "N")]
    pub score_limit: Option<u32>,
    /// Let shots hurt teammates
    #[arg(long)]
    pub friendly_fire: bool,
    /// Also run the programs of behaviours that you did not give by path, such as an arena's guards
    #[arg(long)]
    pub trust_programs: bool,
}

#[derive(Args, Default)]
pub struct Set {
    /// Give a parameter this value in every bot that declares it; BOT picks one by its name, its file's name or its place from 1
    #[arg(long = "set", value_name = "[BOT:]NAME=VALUE")]
    pub overrides: Vec<Override>,
}

impl Set {
    /// The overrides, with a place for each file's name among `typed`, for when copies will play.
    pub fn by_place(&self, typed: &[PathBuf]) -> Vec<Override> {
        let mut overrides = Vec::new();
        for one in &self.overrides {
            let places = (1..).zip(typed).filter(|(_, file)| one.names_file(file));
            let at =
                |(place, _): (usize, _)| Override { bot: Some(place.to_string()), ..one.clone() };
            let placed: Vec<_> = places.map(at).collect();
            overrides.extend(if placed.is_empty() { vec![one.clone()] } else { placed });
        }
        overrides
    }
}

/// Names the modes of `registry` in the help of `--mode`.
pub fn list_modes(command: clap::Command, registry: &Registry) -> clap::Command {
    let names: Vec<_> = registry.modes().map(|mode| mode.name()).collect();
    let default = ServerConfig::default().mode;
    let help = format!("What to play: {} [default: {default}]", names.join(", "));
    command.mut_args(|option| if option.get_id() == "mode" { option.help(&help) } else { option })
}

impl Match {
    /// The number of bots, if either option asks for any number.
    pub fn bot_count(&self) -> Option<u32> {
        self.bots.or((!self.bot_files.is_empty()).then_some(self.bot_files.len() as u32))
    }

    /// Lays the options that were given over `config`.
    pub fn apply(self, config: &mut ServerConfig, registry: &Registry) {
        let seats = registry
            .mode_named(self.mode.as_ref().unwrap_or(&config.mode))
            .ok()
            .and_then(|it| it.seats());
        let opponents = seats.map(|seats| config.bots.max(seats - 1));
        replace(&mut config.bots, self.bot_count().or(opponents));
        replace(&mut config.arenas, self.arena.map(|arena| vec![arena]));
        replace(&mut config.mode, self.mode);
        if !self.bot_files.is_empty() {
            // The config file's values were for its own bots.
            config.set.clear();
            config.bot_files = self.bot_files;
        }
        config.set.extend(self.set.overrides);
        replace(&mut config.seed, self.seed.map(Some));
        replace(&mut config.time_limit_s, self.time_limit.map(|limit| limit.as_secs_f32()));
        replace(&mut config.score_limit, self.score_limit.map(Some));
        config.friendly_fire |= self.friendly_fire;
        config.trust_programs |= self.trust_programs;
    }
}

pub fn replace<T>(setting: &mut T, option: Option<T>) {
    if let Some(value) = option {
        *setting = value;
    }
}

/// Faults added to this client's own link, to try a bad connection.
#[derive(Args)]
#[command(next_help_heading = "Simulated link")]
pub struct LinkFaults {
    /// Milliseconds added to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(0..=3000))]
    lag: u64,
    /// Milliseconds by which each datagram's delay varies either way
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(0..=1000))]
    jitter: u64,
    /// Percent of datagrams lost in each direction
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    loss: f32,
}

impl LinkFaults {
    pub fn conditions(&self) -> Conditions {
        let (lag, jitter) = (Duration::from_millis(self.lag), Duration::from_millis(self.jitter));
        Conditions { lag, jitter, loss: self.loss / 100.0, duplicates: 0.0 }
    }
}

pub fn team_size() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=MAX_MEMBERS as i64)
}

pub fn seconds(typed: &str) -> Result<Duration, String> {
    number_up_to(typed, 1e7).map(Duration::from_secs_f64)
}

fn percent(typed: &str) -> Result<f32, String> {
    number_up_to(typed.trim_end_matches('%'), 100.0).map(|percent| percent as f32)
}

fn number_up_to(typed: &str, most: f64) -> Result<f64, String> {
    typed
        .parse()
        .ok()
        .filter(|number| (0.0..=most).contains(number))
        .ok_or(format!("expected a number from 0 to {most}"))
}
