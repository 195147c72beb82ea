//! The hovercraft race, a mode of Ringer.

#![warn(missing_docs)]

mod bots;
mod check;
mod course;
mod cue;
mod editing;
mod pawn;
pub mod physics;
mod rules;
mod scripts;
#[cfg(feature = "view")]
mod view;

pub use cue::{Crossing, RaceCue};
pub use rules::Race;
pub use scripts::{Buoy, Checkpoint, Hovercraft, RaceSettings, RaceTime, Racer, Water};

use ringer_game::objects::Registry;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry.mode(&Race).arena_check(check::check_track);
    let registry = scripts::register(registry);
    let registry = editing::register(registry);
    let registry = bots::register(registry);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
