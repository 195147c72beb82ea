//! Ringer's network protocol with no engine: sessions, channels, snapshots, commands and clocks.
//!
//! Nothing here opens a socket or reads a clock on its own. Both are passed in, so a test runs
//! hours of bad network in seconds.

#![warn(missing_docs)]

mod clock;
mod command_queue;
pub mod link;
mod payload;
mod prediction;
pub mod replication;
mod samples;
mod track;
pub mod transport;

pub use clock::Clock;
pub use command_queue::CommandQueue;
pub use payload::{CommandBatch, Round, SnapshotHeader};
pub use prediction::Prediction;
pub use track::{Blend, Track};

/// The version of the protocol. Raise it whenever a packet or a message would be read differently.
pub const PROTOCOL_VERSION: u16 = 2;

/// The UDP port on which a server listens by default.
pub const DEFAULT_PORT: u16 = 7770;

/// The size of the largest datagram, in bytes. It is small enough that none is fragmented on its
/// way, even inside the QUIC packet of an invitation's link.
pub const MAX_DATAGRAM: usize = 1150;
