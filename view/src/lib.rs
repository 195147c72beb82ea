//! The game in a window: the menus, the picture and sound of a match, the HUD and the bot debugger.
//!
//! This crate knows no mode. A mode adds its own parts with a [`ModeView`]:
//!
//! | To add | Write | With |
//! |---|---|---|
//! | Gauges, panels and screens | A function of a [`hud::Canvas`], or a [`hud::HudPart`] | [`theme`] and [`egui`] |
//! | Models, effects, sounds and a camera | A function of a [`scene::Stage`], or a [`scene::ScenePart`] | [`audio`] |
//! | More about a bot's mind | A [`debugger::DebuggerPart`] | [`egui`] |

#![warn(missing_docs)]

mod app;
pub mod audio;
mod backdrop;
pub mod debugger;
mod frame_rate;
mod gui;
mod input;
pub mod lighting;
mod mode_view;
mod quality;
pub mod scene;
mod session;
mod settings;
mod shaders;
mod shared;

pub use egui;
pub use gui::{hud, theme};
pub use mode_view::ModeView;
pub use ringer_online::client::MatchView;
pub use settings::{Action, remembered_profile};

use app::App;
use fyrox::event_loop::EventLoop;
use ringer_game::content::Content;
use ringer_game::replay::{Replay, Screening};
use ringer_game::{Error, Result, StateDir};
use ringer_net::link::Conditions;
use ringer_online::client::Profile;
use ringer_online::server::{HostedServer, ServerConfig};
use ringer_rules::PlayerName;
use session::{Destination, PlaySession};
use std::sync::atomic::{AtomicBool, Ordering};

static IS_CLOSING: AtomicBool = AtomicBool::new(false);

/// What the window opens on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Start {
    /// The main menu.
    Menu,
    /// A match on a server that this process runs.
    Host(ServerConfig),
    /// A match on another server.
    Join {
        /// An invitation, or a host name or an IP address with or without a port.
        address: String,
        /// The server's password, or an empty string if it has none.
        password: String,
        /// Whether to watch the match without playing in it.
        spectate: bool,
    },
    /// A recorded match.
    Replay(Box<Replay>),
    /// Clips of recorded matches. The window closes after the last.
    Screening(Screening),
}

/// The options with which [`run`] opens the window.
#[derive(Debug)]
#[non_exhaustive]
pub struct Launch {
    /// What the window opens on.
    pub start: Start,
    /// The player's name, or none for the name used last.
    pub name: Option<PlayerName>,
    /// Faults added to this client's link.
    pub conditions: Conditions,
    /// With [`Start::Host`]: watch the match without playing in it.
    pub host_spectates: bool,
    /// With [`Start::Join`]: join even if the server's key has changed.
    pub trusts_new_key: bool,
}

impl Launch {
    /// Plays under the name used last, on a link without added faults.
    pub fn new(start: Start) -> Self {
        Self {
            start,
            name: None,
            conditions: Conditions::default(),
            host_spectates: false,
            trusts_new_key: false,
        }
    }
}

/// Runs until the window is closed. Fails if it cannot open, or if the game that `launch` names
/// cannot be entered; later failures lead back to the menu.
pub fn run(content: Content, state: StateDir, launch: Launch) -> Result<()> {
    ringer_game::memory::return_large_blocks();
    let mut screening = None;
    let destination = match launch.start {
        Start::Menu => None,
        Start::Screening(clips) => {
            screening = Some(clips);
            None
        }
        Start::Join { address, password, spectate } => {
            let trusts_new_key = launch.trusts_new_key;
            let profile = Profile { password, spectate, trusts_new_key, ..Profile::default() };
            Some(Destination::remote(address, profile, launch.conditions))
        }
        Start::Replay(replay) => Some(Destination::replay(&replay, &content, &state)?),
        Start::Host(mut config) => {
            config.relay =
                config.relay.or(state.read::<settings::Settings>().unwrap_or_default().relay);
            // A bad arena or bot is reported before any window flashes up.
            let password = config.password.clone();
            let mut server = HostedServer::start(&content, &state, config)?;
            server.wait()?;
            Some(Destination::Hosted { server, password, spectate: launch.host_spectates })
        }
    };
    let session = match &screening {
        Some(screening) => PlaySession::of_clip(screening, 0, &content, &state)?,
        None => destination.map(PlaySession::new),
    };
    let mut event_loop = event_loop()?;
    App::new(content, state, launch.name, launch.conditions, session, screening)?
        .run(&mut event_loop)
}

/// Ends [`run`] as the window's own button would, from any thread.
pub fn close() {
    IS_CLOSING.store(true, Ordering::Relaxed);
}

/// The renderer's settings in the low preset, for the scene that the benchmark compares with.
#[doc(hidden)]
pub fn low_quality() -> fyrox::renderer::QualitySettings {
    quality::settings_for(crate::settings::Graphics::Low, true)
}

/// The connection to the display, or what to install for it.
#[doc(hidden)]
pub fn event_loop() -> Result<EventLoop<()>> {
    // The game and the editor both come this way before they look for a sound device.
    audio::alsa::keep_quiet();
    // A missing keyboard library is a panic there, and any other an error.
    let opened = ringer_game::crash::caught(|| EventLoop::new().ok());
    opened.ok().flatten().ok_or_else(|| {
        Error::new(
            "cannot open a window: there is no display, or one of its libraries is missing. On Debian and \
             Ubuntu those are libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2. `ringer server`, \
             `ringer simulate` and `ringer join --headless` need no display",
        )
    })
}
