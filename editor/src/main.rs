//! The `ringer-editor` program. From a checkout, start it with `cargo xtask edit`.

use clap::Parser;
use editor::Options;
use fyrox::event_loop::EventLoop;
use ringer_game::{Context, Error, Result};
use std::path::PathBuf;
use std::process::ExitCode;

/// The Fyrox editor with Ringer's panels. Start it in the folder that holds data/.
#[derive(Parser)]
#[command(name = "ringer-editor", version)]
struct Cli {
    /// Scenes to open, inside that folder
    scenes: Vec<PathBuf>,
    /// The state folder of a playtest's host [default: the platform's usual one]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
}

fn run(Cli { scenes, state_dir }: Cli) -> Result<()> {
    let this = std::env::current_exe().context(|| "cannot find this program".to_owned())?;
    let game = this.with_file_name(format!("ringer{}", std::env::consts::EXE_SUFFIX));
    let editor = editor::assemble(Options { scenes, game, state_dir })?;
    let event_loop =
        EventLoop::new().map_err(|_| Error::new("cannot open a window: there is no display"))?;
    editor.run(event_loop);
    Ok(())
}

fn main() -> ExitCode {
    run(Cli::parse())
        .map_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
