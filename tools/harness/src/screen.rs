//! A virtual screen with a window manager.

use crate::{Process, output_of};
use ringer_game::{Context, Result};
use std::process::{Command, Stdio};

/// The environment variable that turns anisotropic filtering off. The game uses none, but the editor
/// and the engine's template do, and it is ruinous on a software renderer.
pub const NO_ANISOTROPY: [(&str, &str); 1] = [(
    "MESA_EXTENSION_OVERRIDE",
    "-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic",
)];

/// An X display with a window manager. Dropping it ends both.
pub struct Screen {
    name: String,
    _window_manager: Process,
    server: Process,
}

impl Screen {
    /// Starts a display of this size in pixels.
    pub fn open([width, height]: [u32; 2]) -> Result<Self> {
        let start = |command: &mut Command| {
            Process::start(command.stderr(Stdio::null()))
                .context(|| "no virtual screen; `cargo xtask test` installs one".to_owned())
        };
        let options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"];
        let server = start(Command::new("Xvfb").args(options).arg(format!("{width}x{height}x24")))?;
        let name = format!(":{}", server.line_after("")?);
        let window_manager = start(
            Command::new("openbox").args(["--startup", "echo managing"]).env("DISPLAY", &name),
        )?;
        window_manager.line_after("managing")?;
        Ok(Self { name, _window_manager: window_manager, server })
    }

    /// Makes `command` use this screen and no other.
    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY")
    }

    /// Runs `xdotool`, and gives what it prints.
    pub fn input(&self, arguments: &[&str]) -> Result<String> {
        output_of(self.host(Command::new("xdotool").args(arguments)))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Asked and not killed, it removes its socket. Any window that is left ends with it.
        let _ = self.server.stop();
    }
}
