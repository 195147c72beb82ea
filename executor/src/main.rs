//! The `ringer` command. Each subcommand is a thin module over the game's crates.

mod arena;
mod bot;
mod console;
mod host;
mod join;
mod leaderboard;
mod options;
mod output;
mod replay;
mod server;
mod signals;
mod simulate;
mod tournament;
mod votes;

use clap::{CommandFactory, Parser, Subcommand};
use options::Folders;
use ringer_game::Result;
use std::process::ExitCode;

/// A multiplayer arena shooter and bot workshop. With no command, opens the menu.
#[derive(Parser)]
#[command(
    name = "ringer",
    version,
    after_help = "\
Examples:
  ringer host --bots 5                          play against bots
  ringer join 192.168.1.20 --name Ada           play on a friend's server
  ringer server --mode ctf --bots 6             run a dedicated server
  ringer simulate --bot mine.ron --bot veteran  try a bot at full speed
  ringer help COMMAND                           all of a command's options"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    folders: Folders,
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
    /// Watch or verify a recorded match.
    Replay(replay::Arguments),
    /// Rank bots by playing each against each.
    Tournament(tournament::Arguments),
    /// Report on the votes of judging sessions.
    #[command(subcommand)]
    Votes(votes::Command),
    /// Check, trace and draw behaviour files.
    #[command(subcommand)]
    Bot(bot::Command),
    /// List and check arenas.
    #[command(subcommand)]
    Arena(arena::Command),
    /// Show the leaderboard of the servers run with this state folder.
    Leaderboard(leaderboard::Arguments),
    /// Print the script that makes a shell complete these commands.
    #[command(after_help = "Example, for ~/.bashrc:\n  eval \"$(ringer completions bash)\"")]
    Completions { shell: clap_complete::Shell },
}

fn run(Cli { command, folders }: Cli) -> Result<()> {
    match command {
        None => host::menu(&folders),
        Some(Command::Host(arguments)) => host::run(&folders, arguments),
        Some(Command::Join(arguments)) => join::run(&folders, arguments),
        Some(Command::Server(arguments)) => server::run(&folders, arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&folders, arguments),
        Some(Command::Replay(arguments)) => replay::run(&folders, arguments),
        Some(Command::Tournament(arguments)) => tournament::run(&folders, arguments),
        Some(Command::Votes(command)) => votes::run(&folders, command),
        Some(Command::Bot(command)) => bot::run(&folders, command),
        Some(Command::Arena(command)) => arena::run(&folders, command),
        Some(Command::Leaderboard(arguments)) => leaderboard::run(&folders, arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ringer", &mut script);
            ringer_game::print_line(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let has_window = match &cli.command {
        None | Some(Command::Host(_)) => true,
        Some(Command::Join(arguments)) => !arguments.headless,
        Some(Command::Replay(arguments)) => arguments.has_window(),
        Some(_) => false,
    };
    ringer_game::run_program(cli.folders.state().ok(), has_window, || {
        if has_window {
            // A signal closes it in good order, so that a server and its guests are told.
            signals::on_stop(ringer_game::window::close)?;
        }
        run(cli)
    })
}
