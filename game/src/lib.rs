//! Ringer on the Fyrox engine: network objects, content, scripts and the simulation.
//!
//! `docs/architecture.md` has the map.

#![warn(missing_docs)]

mod arena_listing;
mod authority;
pub mod background;
mod brushes;
pub mod bytes;
mod cache;
pub mod check;
pub mod content;
pub mod crash;
mod cue;
mod desktop;
pub mod editing;
mod error;
pub mod geometry;
pub mod import;
pub mod json;
pub mod lines;
pub mod manifest;
pub mod memory;
pub mod models;
pub mod objects;
mod output_file;
mod plugin;
pub mod programs;
mod project;
pub mod recording;
pub mod replay;
pub mod scripts;
pub mod simulation;
pub mod skinning;
pub mod stable_ids;
pub mod state_dir;
pub mod team_file;
pub mod tuning;
mod vetting;

pub use arena_listing::ArenaListing;
pub use cue::{Cue, CustomCue, Tone};
#[doc(hidden)]
pub use desktop::run_program;
pub use error::{Context, Error, Result, too_new};
pub use memory::never_draw;
pub use output_file::{Draft, FileKind, OutputFile};
pub use plugin::EditorSupport;
pub use project::Project;
pub use state_dir::StateDir;
#[doc(hidden)]
pub use vetting::vet_anything;

use bytes::hex;

/// Prints a line to standard output. Unlike `println!`, it carries on if that has been closed.
pub fn print_line(line: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}
