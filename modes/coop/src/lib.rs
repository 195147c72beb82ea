//! Co-op against the guards, a mode of Ringer.

#![warn(missing_docs)]

mod bots;
mod editing;
mod objective;
mod rules;
#[cfg(feature = "view")]
mod view;

pub use objective::{Goal, Objective, Progress};
pub use rules::Coop;

use ringer_game::objects::Registry;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry.mode(&Coop).replicated::<Objective>().passive::<Objective>();
    let registry = editing::register(registry);
    let registry = bots::register(registry);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
