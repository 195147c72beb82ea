//! Ringer's network protocol with no engine: sessions, channels, snapshots, commands and clocks.
//!
//! Nothing here opens a socket or reads a clock on its own. Both are passed in, so a test runs
//! hours of bad network in seconds.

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

/// Changes whenever a packet or a message would be read differently.
pub const PROTOCOL_VERSION: u16 = 2;

/// The UDP port of a server unless told otherwise.
pub const DEFAULT_PORT: u16 = 7770;

/// No datagram is larger, so that none is fragmented on its way.
pub const MAX_DATAGRAM: usize = 1200;
