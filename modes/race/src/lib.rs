//! The hovercraft race.

#[cfg(feature = "view")]
mod view;

use ringer_game::objects::Registry;
pub use ringer_game::simulation::Race;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry.mode(&Race);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
