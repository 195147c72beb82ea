//! Encrypted sessions between one server and its clients.
//!
//! From the wire up: a [`crate::link::Link`], a handshake that proves address, keys and
//! password, encryption, a laminar
//! connection, and then frames that carry one unreliable payload and a reliable ordered channel.

mod attempt;
mod cipher;
mod congestion;
mod connection;
mod cookie;
mod datagram;
mod discovery;
mod frame;
mod fuzzing;
mod gate;
mod keys;
mod laminar_layer;
mod listener;
mod password;
mod reliable;
mod round_trip;
mod session;

pub use attempt::Credentials;
pub use connection::{Connection, Disconnect, Incoming};
pub use datagram::{Refusal, Versions};
pub use discovery::Search;
#[doc(hidden)]
pub use fuzzing::decode_anything;
pub use gate::Applicant;
pub use keys::{KeyPair, PublicKey, Ticket};
pub use listener::{Event, Listener, PeerId, TIMED_OUT};
pub use password::household;
pub use session::{MAX_PAYLOAD, Traffic};

/// Draws unguessable bytes from the operating system.
fn secret<const N: usize>() -> std::io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(bytes)
}
