//! A Wayland compositor that fills a virtual screen, whose input and pictures are then its own.

use crate::{Process, Screen};
use ringer_game::{Context, Result};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SOCKET: &str = "wayland";
const CONFIG: &str = "\
[core]
idle-time=0
[shell]
panel-position=none
startup-animation=none
[input-method]
path=
";

/// A Wayland compositor in a window of an X display. Dropping it ends it.
pub struct Compositor {
    _weston: Process,
    folder: TempDir,
}

impl Compositor {
    /// Starts a compositor of this size in pixels.
    pub fn open(screen: &Screen, [width, height]: [u32; 2]) -> Result<Self> {
        let failure = || "no Wayland compositor; `cargo xtask test` installs one".to_owned();
        let folder = tempfile::tempdir().context(failure)?;
        let config = folder.path().join("weston.ini");
        std::fs::write(&config, CONFIG).context(failure)?;
        // It draws with OpenGL. Weston 10 can crash in its pixman renderer as a window opens.
        let mut command = Command::new("weston");
        command
            .args(["--backend=x11-backend.so", "--fullscreen"])
            .args([format!("--width={width}"), format!("--height={height}")])
            .args([format!("--socket={SOCKET}"), format!("--config={}", config.display())])
            .env("XDG_RUNTIME_DIR", folder.path())
            .stderr(Stdio::piped());
        let weston = Process::start(screen.host(&mut command)).context(failure)?;
        // It starts its shell once it listens.
        weston.line_after("launching ")?;
        Ok(Self { _weston: weston, folder })
    }

    /// Makes `command` use this compositor and no X server.
    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("WAYLAND_DISPLAY", self.folder.path().join(SOCKET)).env_remove("DISPLAY")
    }
}
