//! Capture the flag, a mode of Ringer.

#![warn(missing_docs)]

mod bots;
mod editing;
mod flag;
mod rules;
#[cfg(feature = "view")]
mod view;

pub use flag::{Flag, FlagState};
pub use rules::CaptureTheFlag;

use ringer_game::objects::Registry;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry.mode(&CaptureTheFlag).replicated::<Flag>().passive::<Flag>();
    let registry = editing::register(registry);
    let registry = bots::register(registry);
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
