//! What every command is given: the game's parts, its folders, and a window if there is one.

use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::replay::Screening;
use ringer_game::{Error, Result, StateDir};
use ringer_view::{Launch, Start};
use std::path::PathBuf;
use std::sync::Arc;

static PACKED_DATA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/data.packed"));

/// Only a program that names such a function links the sound and gamepad libraries.
pub type OpenWindow = fn(Content, StateDir, Launch) -> Result<()>;

#[derive(clap::Args, Default)]
pub struct Folders {
    /// The folder of arenas, bots and other content [default: data beside the program, in the checkout, or built in]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Folders")]
    data: Option<PathBuf>,
    /// The folder for settings, the leaderboard and downloads [default: the platform's usual one]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Folders")]
    state_dir: Option<PathBuf>,
    /// A folder of images, or a WAD, with the textures of Quake maps; may be given several times
    #[arg(long, global = true, value_name = "DIR", help_heading = "Folders")]
    textures: Vec<PathBuf>,
}

pub struct Program {
    pub registry: Arc<Registry>,
    pub folders: Folders,
    pub window: Option<OpenWindow>,
}

impl Program {
    pub fn content(&self) -> Result<Content> {
        let data = self.folders.data.as_deref();
        Content::open_or_unpack(data, self.registry.clone(), PACKED_DATA, self.state())?
            .caching_in(self.state().ok())
            .with_textures(&self.folders.textures)
    }

    pub fn state(&self) -> Result<StateDir> {
        StateDir::open_for(&self.registry, self.folders.state_dir.as_deref())
    }

    pub fn open_window(&self, launch: Launch) -> Result<()> {
        let open = self.window.ok_or_else(|| {
            Error::new("the server program opens no window; give this command to the game itself")
        })?;
        open(self.content()?, self.state()?, launch)
    }
}

impl ringer_lab::command::Folders for Program {
    fn content(&self) -> Result<Content> {
        Program::content(self)
    }

    fn state(&self) -> Result<StateDir> {
        Program::state(self)
    }

    fn screen(&self, screening: Screening) -> Result<()> {
        self.open_window(Launch::new(Start::Screening(screening)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::simulation::{MatchSettings, Simulation};

    #[test]
    fn the_built_in_data_plays_the_same_match_as_the_folder() {
        let state = tempfile::tempdir().unwrap();
        let folders = Folders { state_dir: Some(state.path().join("é b")), ..Folders::default() };
        let program = Program { registry: ringer_modes::registry().into(), folders, window: None };
        let built_in = || Content::unpack(PACKED_DATA, &program.state()?, program.registry.clone());
        let settings = MatchSettings { time_limit_s: Some(10.0), ..Default::default() };
        let play = |content: Result<Content>| {
            Simulation::play_out(&content.unwrap(), &settings, 4).unwrap()
        };
        assert_eq!(play(built_in()), play(program.content()));
        assert!(built_in().unwrap().file("data").unwrap().starts_with(state.path()));
    }
}
