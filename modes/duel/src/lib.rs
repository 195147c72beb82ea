//! The duel against a boss, a mode of Ringer.

#![warn(missing_docs)]

mod asset;
pub mod bots;
pub mod combat;
mod controller;
mod pawn;
mod rules;
#[cfg(feature = "view")]
mod view;

pub use asset::{ActionAsset, ActionResource};
pub use controller::DuelController;
pub use rules::Duel;

use ringer_game::objects::Registry;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry
        .mode(&Duel)
        .controller::<DuelController>()
        .message::<DuelController, combat::Clash>()
        .tunable::<ActionAsset>()
        .field_condition("can kill", |node, _| node.has_script::<DuelController>());
    let registry = bots::register(registry);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
