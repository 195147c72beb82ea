//! Encrypted sessions between one server and its clients.
//!
//! From the wire up: a [`crate::link::Link`], a cookie handshake, encryption, a laminar
//! connection, and then frames that carry one unreliable payload and a reliable ordered channel.

mod cipher;
mod connection;
mod cookie;
mod datagram;
mod discovery;
mod frame;
mod laminar_layer;
mod listener;
mod reliable;
mod round_trip;
mod session;

pub use connection::{Connection, Disconnect, Incoming};
pub use datagram::{Refusal, Versions};
pub use discovery::Search;
pub use listener::{Applicant, Event, Listener, PeerId, TIMED_OUT};
pub use session::{MAX_PAYLOAD, Traffic};

/// Runs every transport decoder over `bytes`, for fuzzing. None may panic.
#[doc(hidden)]
pub fn decode_anything(bytes: &[u8]) {
    let _ = datagram::Handshake::decode(bytes);
    let mut channel = reliable::Channel::new(2000);
    for piece in bytes.split(|&byte| byte == 0xfe) {
        for control in frame::decode(piece).map(|(controls, _)| controls).unwrap_or_default() {
            let _ = channel.accept(&control);
        }
    }
}

/// Draws unguessable bytes from the operating system.
fn secret<const N: usize>() -> std::io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(bytes)
}
