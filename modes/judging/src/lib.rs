//! The blind test of person or bot.

#[cfg(feature = "view")]
mod view;

use ringer_game::objects::Registry;
pub use ringer_game::simulation::Judging;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry.mode(&Judging);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
