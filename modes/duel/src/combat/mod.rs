//! How two fighters move and strike, each with five actions that come from data files.
//!
//! [`Duellist::step`] moves one of them, on the server and in prediction. [`judge`] settles what
//! their attacks do to each other, on the server alone.

mod action;
mod bolt;
mod clash;
mod duellist;
mod repertoire;
mod stance;
mod wire;

pub use action::{Action, Slot, Step};
pub use bolt::{Bolt, Bolts, MAX_BOLTS};
pub use clash::{Clash, Contender, Outcome, judge};
pub use duellist::{Chain, Duellist};
pub use repertoire::{ActionId, Repertoire, Side};
pub use stance::{Act, Look, Phase, Stance};

/// Half a duellist's width, in metres.
pub const RADIUS: f32 = 0.5;
/// Metres above the feet at which strokes and bolts travel.
pub const CHEST: f32 = 1.2;
