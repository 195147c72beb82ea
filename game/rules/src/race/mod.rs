//! The race: a sea that is a function of the tick, the hovercraft on it, and gates.

mod craft;
mod gate;
mod look;
mod sea;
mod tuning;

pub use craft::{CRAFT_STEP, Craft, Ride};
pub use gate::{Gate, Passage};
pub use look::{CraftLook, Stance};
pub use sea::{MAX_WAVES, Sea, Surface, Term, Wave};
pub use tuning::CraftTuning;
