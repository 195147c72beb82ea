//! The `ringer` command. Each subcommand is a thin module over the game's crates.

mod arena;
mod bot;
mod host;
mod join;
mod leaderboard;
mod options;
mod output;
mod server;
mod signals;
mod simulate;

use clap::{Parser, Subcommand};
use options::Folders;
use ringer_game::Result;
use std::process::ExitCode;

/// A multiplayer arena shooter and bot workshop. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "ringer", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    folders: Folders,
    /// The arena that the editor's Play button starts.
    #[arg(long, hide = true)]
    override_scene: Option<std::path::PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a server and play on it.
    Host(host::Arguments),
    /// Play on a server.
    Join(join::Arguments),
    /// Run a dedicated server, which needs no display or sound device.
    Server(server::Arguments),
    /// Play one match among bots at full speed, and report it.
    Simulate(simulate::Arguments),
    /// Check, trace and draw behaviour files.
    #[command(subcommand)]
    Bot(bot::Command),
    /// List arenas.
    #[command(subcommand)]
    Arena(arena::Command),
    /// Show the leaderboard of the servers run with this state folder.
    Leaderboard(leaderboard::Arguments),
}

fn run(Cli { command, folders, override_scene }: Cli) -> Result<()> {
    match command {
        None => host::menu(&folders, override_scene),
        Some(Command::Host(arguments)) => host::run(&folders, arguments),
        Some(Command::Join(arguments)) => join::run(&folders, arguments),
        Some(Command::Server(arguments)) => server::run(&folders, arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&folders, arguments),
        Some(Command::Bot(command)) => bot::run(&folders, command),
        Some(Command::Arena(command)) => arena::run(&folders, command),
        Some(Command::Leaderboard(arguments)) => leaderboard::run(&folders, arguments),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
