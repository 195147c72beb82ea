//! Co-op against guards.

mod editing;
#[cfg(feature = "view")]
mod view;

use ringer_game::objects::Registry;
pub use ringer_game::simulation::Coop;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = editing::register(registry.mode(&Coop));
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
