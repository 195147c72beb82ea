//! What is read from an arena's scene: its solids, its title and its modes.

mod geometry;
mod listing;

pub(crate) use geometry::{drop_scenery, solids_of};
pub use listing::ArenaListing;
