//! Commands that a mode or a game adds to the program, beside `simulate` and `tournament`.
//!
//! ```
//! use ringer_game::objects::Registry;
//! use ringer_lab::command::{Command, CommandType, Folders};
//!
//! /// Print the path of a file in the state folder.
//! #[derive(clap::Parser)]
//! #[command(name = "where")]
//! struct Where {
//!     file: String,
//! }
//!
//! impl Command for Where {
//!     fn run(self, folders: &dyn Folders) -> ringer_game::Result<()> {
//!         println!("{}", folders.state()?.join(&self.file).display());
//!         Ok(())
//!     }
//! }
//!
//! let registry = Registry::standard().with(CommandType::of::<Where>());
//! ```

use clap::ArgMatches;
use ringer_game::content::Content;
use ringer_game::replay::Screening;
use ringer_game::{Error, Result, StateDir};

/// A command with no window of its own. It appears in both programs, in their help and in their shell
/// completions. Give it a name that no other command has, with `#[command(name = "…")]`.
pub trait Command: clap::Parser {
    /// Does the work. The program prints an error and then exits with status 1.
    fn run(self, folders: &dyn Folders) -> Result<()>;
}

/// The folders that `--data` and `--state-dir` choose, and the program's window.
pub trait Folders {
    /// Opens the game's arenas, bots and other content.
    fn content(&self) -> Result<Content>;

    /// Opens the folder of settings, replays and other files that the game keeps.
    fn state(&self) -> Result<StateDir>;

    /// Shows clips in the window, until the last is answered or the window is closed. It fails in
    /// the server program.
    fn screen(&self, screening: Screening) -> Result<()>;
}

/// Stands for a [`Command`] in the registry. Add it with
/// [`Registry::with`](ringer_game::objects::Registry::with).
#[derive(Clone, Copy, Debug)]
pub struct CommandType {
    definition: fn() -> clap::Command,
    run: fn(&ArgMatches, &dyn Folders) -> Result<()>,
}

impl CommandType {
    /// The entry for the command `C`.
    pub fn of<C: Command>() -> Self {
        Self {
            definition: C::command,
            run: |arguments, folders| {
                C::from_arg_matches(arguments).map_err(Error::new)?.run(folders)
            },
        }
    }

    /// The command's name, options and help.
    pub fn definition(&self) -> clap::Command {
        (self.definition)()
    }

    /// Runs the command with the arguments that were parsed by its [definition](Self::definition).
    pub fn run(&self, arguments: &ArgMatches, folders: &dyn Folders) -> Result<()> {
        (self.run)(arguments, folders)
    }
}
