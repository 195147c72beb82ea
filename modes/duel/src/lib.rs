//! The duel.

#[cfg(feature = "view")]
mod view;

use ringer_game::objects::Registry;
pub use ringer_game::simulation::Duel;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry
        .mode(&Duel)
        .asset::<ringer_game::content::ActionAsset>()
        .field_condition("can kill", |node, _| {
            node.has_script::<ringer_game::scripts::DuelController>()
        });
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
