//! The hovercraft race.

mod check;
mod editing;
#[cfg(feature = "view")]
mod view;

use ringer_game::objects::Registry;
pub use ringer_game::simulation::Race;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = editing::register(registry.mode(&Race)).arena_check(check::check_track);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
