//! Ringer over a network: the protocol, the server and the client.
//!
//! A [`server::Server`] runs a match and sends snapshots of it. A [`client::Client`] keeps a copy of
//! that match, predicts its own player and sends commands. Neither reads a clock, so tests run both
//! on virtual time.
//!
//! A mode mostly needs three things from here: [`client::MatchView`] to read the match on a client,
//! [`client::ClientLogic`] to run code there, and [`server::Series`] to keep something on the server
//! from one match to the next.

#![warn(missing_docs)]

pub mod client;
mod fuzzing;
mod identity;
pub mod leaderboard;
pub mod probe;
mod protocol;
pub mod server;

#[doc(hidden)]
pub use fuzzing::decode_anything;
pub use identity::{Identity, bot_id, key_of};
pub use protocol::{Access, Inviting, Listing, Secret, Summary};
pub use ringer_net::transport::{KeyPair, PublicKey};
