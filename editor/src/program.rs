//! The editor as a program: its command line and its event loop.

use crate::{Options, assemble};
use clap::{CommandFactory, FromArgMatches, Parser};
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::content::OVERLAY_MARK;
use ringer_game::objects::Registry;
use ringer_game::{Context, Error, Project, Result, StateDir};
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

/// The Fyrox editor with Ringer's panels. It edits data/ in the current folder, or else the one
/// beside this program.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Scenes to open, inside the folder that holds data/
    scenes: Vec<PathBuf>,
    /// The state folder of a playtest's host [default: the platform's usual one]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
}

fn edit(Cli { mut scenes, mut state_dir }: Cli, registry: Registry) -> Result<()> {
    let this = std::env::current_exe().context(|| "cannot find this program".to_owned())?;
    // The engine knows files by their path from the current folder, and a double click may start
    // the editor anywhere.
    let holds_data = |folder: &Path| {
        folder.join("data/prefabs").is_dir() || folder.join("data").join(OVERLAY_MARK).is_file()
    };
    if let Some(home) = this.parent().filter(|home| holds_data(home) && !holds_data(".".as_ref())) {
        for path in scenes.iter_mut().chain(&mut state_dir) {
            *path = std::path::absolute(&*path).context(|| path.display().to_string())?;
        }
        std::env::set_current_dir(home).context(|| format!("cannot enter {}", home.display()))?;
    }
    let name = Project::program_of(&registry);
    let game = this.with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let mut editor = assemble(Options { scenes, game, state_dir }, registry)?;
    let event_loop = ringer_view::event_loop()?;
    let lacks_graphics = Rc::default();
    editor.add_editor_plugin(NeedsGraphics(Rc::clone(&lacks_graphics)));
    editor.run(event_loop);
    if lacks_graphics.get() {
        return Err(Error::new("cannot start OpenGL 3.3; install or update the graphics driver"));
    }
    Ok(())
}

/// Ends an editor that got no window, and notes that. The stock one would run on unseen.
struct NeedsGraphics(Rc<Cell<bool>>);

impl EditorPlugin for NeedsGraphics {
    fn on_update(&mut self, editor: &mut Editor, event_loop: ApplicationLoopController) {
        if let GraphicsContext::Uninitialized(_) = editor.engine.graphics_context {
            self.0.set(true);
            event_loop.exit();
        }
    }
}

/// Reads the command line and opens the editor, with the scripts, modes and pieces of `registry`.
pub fn run(registry: Registry) -> ExitCode {
    // A package starts the editor through a script, and the user never types the file's own name.
    let name = format!("{}-editor", Project::program_of(&registry));
    let matches = Cli::command().display_name(&name).bin_name(name).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    ringer_game::run_program(
        StateDir::open_for(&registry, cli.state_dir.as_deref()).ok(),
        true,
        || edit(cli, registry),
    )
}
