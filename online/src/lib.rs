//! Ringer over a network: the protocol, the server and the client.

pub mod client;
mod fuzzing;
pub mod leaderboard;
pub mod probe;
mod protocol;
pub mod server;

#[doc(hidden)]
pub use fuzzing::decode_anything;
pub use protocol::{Access, Listing, Secret, Summary};
