//! The game as it is shipped. This crate's `Cargo.toml` has one line for each mode.

#![warn(missing_docs)]

use ringer_game::objects::Registry;

include!(concat!(env!("OUT_DIR"), "/modes.rs"));

/// The shooter of [`Registry::standard`] with every mode that Ringer ships. Add your own to it.
pub fn registry() -> Registry {
    MODES.iter().fold(Registry::standard(), |registry, register| register(registry))
}
