//! `ringer server`

use crate::options::{Match, replace, seconds};
use crate::output::ReportFile;
use crate::program::Program;
use ringer_game::objects::Registry;
use ringer_game::{Result, print_line};
use ringer_online::server::MAX_PEOPLE;
use ringer_online::server::{Console, Server, ServerConfig, bind};
use ringer_rules::MAX_PLAYERS;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(after_help = "\
Anyone who can reach the machine may join, unless there is a --password, or --bind is 127.0.0.1.
With --invite and no --port, --bind or --password, only those with an invitation may.
Options override the config file. Type `help` for the console's orders.

Examples:
  ringer server --bots 4 --password secret
  ringer server --invite
  ringer server --mode teams --bots 4 --min-players 8 --time-limit 300")]
pub struct Arguments {
    #[command(flatten)]
    game: Match,
    #[command(flatten)]
    hosting: Hosting,
    /// Stop after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// On stopping, write the latest match to this file as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

/// What a dedicated server and a host have in common.
#[derive(clap::Args)]
pub struct Hosting {
    /// A RON file with these settings and an arena rotation
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The address to listen on [default: 0.0.0.0, or 127.0.0.1 in a private game]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
    /// The UDP port; 0 picks a free one [default: 7770]
    #[arg(long)]
    port: Option<u16>,
    /// Needed to join
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// The most players, bots included [default: 256, of whom 128 may be people]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    max_players: Option<u32>,
    /// Players, bots included, that the lobby waits for [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    min_players: Option<u32>,
    /// The most spectators; 0 forbids them [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=64))]
    max_spectators: Option<u32>,
    /// The most players from one address or invitation; raise it for a class behind one router [default: half of the slots]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PEOPLE as i64))]
    max_per_address: Option<u32>,
    /// Print an invitation, with which friends join from anywhere. This calls a relay
    #[arg(long)]
    invite: bool,
    /// The relay for invitations [default: the nearest public one]
    #[arg(long, value_name = "URL")]
    relay: Option<String>,
    /// Show spectators the match as it happens, and not 20 s late while people play
    #[arg(long)]
    live_spectators: bool,
    /// Snapshots a second [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(10..=60))]
    snapshot_rate: Option<u32>,
    /// Keep each match as a replay, in `replays` in the state folder
    #[arg(long)]
    record: bool,
    /// Matches in a session, for a mode that is played in sessions [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
}

impl Hosting {
    pub fn config(self, game: Match, registry: &Registry) -> Result<ServerConfig> {
        let mut config =
            self.config.as_deref().map(ServerConfig::read).transpose()?.unwrap_or_default();
        game.apply(&mut config, registry);
        config.bind = self.bind.or(config.bind);
        config.open |= self.port.is_some();
        replace(&mut config.port, self.port);
        replace(&mut config.password, self.password);
        replace(&mut config.max_players, self.max_players);
        replace(&mut config.min_players, self.min_players);
        replace(&mut config.max_spectators, self.max_spectators);
        replace(&mut config.snapshot_rate, self.snapshot_rate);
        replace(&mut config.rounds, self.rounds);
        config.live_spectators |= self.live_spectators;
        config.max_per_address = self.max_per_address.or(config.max_per_address);
        config.invite = self.invite;
        config.relay = self.relay.or(config.relay);
        config.record |= self.record;
        Ok(config)
    }
}

pub fn run(
    program: &Program,
    Arguments { game, hosting, seconds, report }: Arguments,
) -> Result<()> {
    ringer_game::never_draw();
    let report = ReportFile::claim(report, hosting.config.as_slice())?;
    let mut config = hosting.config(game, &program.registry)?;
    config.open |= !config.invite || !config.password.is_empty();
    let (orders, order_queue) = mpsc::channel();
    let on_signal = orders.clone();
    crate::signals::on_stop(move || drop(on_signal.send("quit".to_owned())))?;

    let (link, address) = bind(&config)?;
    let mut server = Server::new(
        &program.content()?,
        &program.state()?,
        config,
        Box::new(link),
        Instant::now(),
    )?;
    print_line(&format!("listening on {address}"));
    std::thread::spawn(move || crate::console::read_orders(&orders));
    server.run(Console { orders: &order_queue, print: &mut print_line }, seconds);

    let latest = server.report();
    server.shut_down("the server was shut down", Instant::now());
    report.write(&latest)?;
    server.fault().cloned().map_or(Ok(()), Err)
}
