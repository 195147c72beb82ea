//! The commands of the `ringer` program, for any game that is built on Ringer.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     executor::run(ringer_modes::registry())
//! }
//! ```

#![warn(missing_docs)]

mod arena;
mod bot;
mod console;
mod cues;
mod drill;
mod grade;
mod host;
mod join;
mod leaderboard;
mod log;
mod options;
mod output;
mod program;
mod replay;
mod server;
mod signals;
mod simulate;
mod tells;
mod tournament;
mod tune;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use program::{Folders, OpenWindow, Program};
use ringer_game::objects::Registry;
use ringer_game::{Project, Result};
use ringer_lab::command::CommandType;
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
  ringer server --mode teams --bots 6           run a dedicated server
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
    /// Test a bot on small tasks, each of which it passes or fails.
    Drill(drill::Arguments),
    /// Turn a class's bots into a gradebook, and a page of feedback for each student.
    Grade(grade::Arguments),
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

fn dispatch(
    command: Option<Command>,
    program: &Program,
    mut definition: clap::Command,
) -> Result<()> {
    match command {
        None => host::menu(program),
        Some(Command::Host(arguments)) => host::run(program, arguments),
        Some(Command::Join(arguments)) => join::run(program, arguments),
        Some(Command::Server(arguments)) => server::run(program, arguments),
        Some(Command::Simulate(arguments)) => simulate::run(program, arguments),
        Some(Command::Replay(arguments)) => replay::run(program, arguments),
        Some(Command::Tournament(arguments)) => tournament::run(program, arguments),
        Some(Command::Drill(arguments)) => drill::run(program, arguments),
        Some(Command::Grade(arguments)) => grade::run(program, arguments),
        Some(Command::Bot(command)) => bot::run(program, command),
        Some(Command::Arena(command)) => arena::run(program, command),
        Some(Command::Leaderboard(arguments)) => leaderboard::run(program, arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            let name = definition.get_name().to_owned();
            clap_complete::generate(shell, &mut definition, name, &mut script);
            ringer_game::print_line(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
    }
}

/// Reads the command line and runs the game that `registry` describes.
pub fn run(registry: Registry) -> ExitCode {
    let mut definition = Cli::command();
    if let Some(project) = Project::of(&registry) {
        definition = definition.about(format!(
            "{}. With no command, opens the menu.",
            project.description.trim_end_matches('.')
        ));
    }
    let name = Project::program_of(&registry);
    start(registry, named(definition, name).name(name), Some(ringer_view::run))
}

/// Like [`run`], with only the commands that open no window. A program that calls only this needs
/// no sound, gamepad or OpenGL library on its machine.
pub fn run_server(registry: Registry) -> ExitCode {
    let name: &str = format!("{}-server", Project::program_of(&registry)).leak();
    let definition = Cli::command()
        .name(name)
        .about("The dedicated server, and the game's other commands that need no window.")
        .after_help(SERVER_EXAMPLES)
        .arg_required_else_help(true)
        .mut_subcommand("host", |host| host.hide(true));
    start(registry, named(definition, name), None)
}

const SERVER_EXAMPLES: &str = "\
Examples:
  ringer server --bots 6                        run a dedicated server
  ringer simulate --bot mine.ron --bot veteran  try a bot at full speed
  ringer help COMMAND                           all of a command's options";

/// Has the examples in the help of `command` and its subcommands show the program `name`.
fn named(command: clap::Command, name: &str) -> clap::Command {
    let examples = command
        .get_after_help()
        .map(|it| it.to_string().replace("  ringer ", &format!("  {name} ")));
    let command = command.mut_subcommands(|subcommand| named(subcommand, name));
    match examples {
        Some(examples) => command.after_help(examples),
        None => command,
    }
}

fn start(
    registry: Registry,
    mut definition: clap::Command,
    window: Option<OpenWindow>,
) -> ExitCode {
    for name in ["host", "server", "simulate", "tournament", "grade"] {
        definition = definition.mut_subcommand(name, |it| options::list_modes(it, &registry));
    }
    definition = definition.subcommands(registry.all().map(CommandType::definition));
    // A package starts the program through a script, and the user never types the file's own name.
    let typed = definition.get_name().to_owned();
    let matches = definition.clone().bin_name(typed).get_matches();
    let Cli { command, folders } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let registered = registry.all::<CommandType>().find_map(|command| {
        Some((*command, matches.subcommand_matches(command.definition().get_name())?))
    });
    let wants_window = match &command {
        None => registered.is_none(),
        Some(Command::Host(_)) => true,
        Some(Command::Join(arguments)) => !arguments.headless,
        Some(Command::Replay(arguments)) => arguments.has_window(),
        Some(_) => false,
    };
    let has_window = wants_window && window.is_some();
    let program = Program { registry: registry.into(), folders, window };
    ringer_game::run_program(program.state().ok(), has_window, || {
        if has_window {
            // A signal closes the window in good order, so that a server and its guests are told.
            signals::on_stop(ringer_view::close)?;
        }
        log::start();
        match registered {
            Some((command, arguments)) => command.run(arguments, &program),
            None => dispatch(command, &program, definition),
        }
    })
}
