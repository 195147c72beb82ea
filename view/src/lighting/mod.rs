//! Light for roofed and imported arenas. `docs/lighting.md` is its manual.
//!
//! The light is baked into a [`Volume`] as an arena loads, and one pass over the picture then
//! applies it to all that was drawn. Nothing is added to the scene, so the editor can show it too.

mod passes;
mod reading;

pub use passes::{Light, LightPasses};
pub use reading::Unbaked;
pub use ringer_light::Volume;

pub(crate) use reading::retire_baked_lamps;
