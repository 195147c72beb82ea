//! The race: hovercraft and gates.

mod craft;
mod gate;
mod look;
mod tuning;

pub use craft::{CRAFT_STEP, Craft, Ride};
pub use gate::{Gate, Passage};
pub use look::{CraftLook, Stance};
pub use tuning::CraftTuning;
