//! Ringer on the Fyrox engine: scripts, the simulation, the server, the client and the window.
//!
//! `docs/architecture.md` has the map.

mod arena_listing;
mod authority;
mod background;
mod bytes;
mod cache;
pub mod check;
pub mod client;
pub mod content;
mod crash;
mod cue;
pub mod debugger;
mod desktop;
mod error;
mod fuzzing;
mod geometry;
mod json;
pub mod lab;
pub mod leaderboard;
mod manifest;
mod memory;
pub mod objects;
mod output_file;
mod plugin;
mod protocol;
mod recording;
pub mod scripts;
pub mod server;
mod settings;
pub mod simulation;
mod state_dir;
pub mod tuning;
pub mod window;

pub use arena_listing::ArenaListing;
pub use cue::{Cue, Tone};
#[doc(hidden)]
pub use desktop::run_program;
pub use error::{Context, Error, Result};
#[doc(hidden)]
pub use fuzzing::decode_anything;
pub use memory::never_draw;
pub use output_file::{FileKind, OutputFile};
pub use plugin::EditorSupport;
pub use protocol::{Access, Listing, Secret};
pub use state_dir::StateDir;

use bytes::hex;

/// Prints a line to standard output. Unlike `println!`, it carries on if that has been closed.
pub fn print_line(line: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}
