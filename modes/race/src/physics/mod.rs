//! How hovercraft, waves and gates behave. These are pure functions with no engine, so the server
//! and a predicting client get the same numbers.

mod craft;
mod gate;
mod look;
mod sea;
mod tuning;
mod wire;

use craft::CRAFT_STEP;
pub use craft::{Craft, Ride};
pub use gate::{Gate, Passage};
pub use look::{CraftLook, Stance};
pub use sea::{MAX_WAVES, Sea, Surface, Term, Wave};
pub use tuning::CraftTuning;
