//! What one sealed datagram holds: a list of controls, then an unreliable payload.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Control {
    /// The sender's clock, in milliseconds that wrap.
    Ping(u16),
    /// A ping sent back, after being held for so many milliseconds. The counts, which wrap, are of
    /// the datagrams that should have arrived and of those that did.
    Pong { stamp: u16, held_ms: u16, counts: [u16; 2] },
    /// Every segment before `next` has arrived, and so has `next + n` for each set bit n.
    Ack { next: u16, beyond: u64 },
    /// A piece of a reliable message.
    Segment { number: u16, ends_message: bool, bytes: Vec<u8> },
    /// The sender has ended the session, for this reason.
    Goodbye(String),
    /// Asks for proof that the other end receives at the address to which this was sent.
    Probe([u8; 8]),
    /// That proof.
    Echo([u8; 8]),
}

/// The most that the list's length and the controls other than segments take.
pub(super) const FIXED_OVERHEAD: usize = 2 + 4 + 13 + 14 + 9;
/// The most that a segment takes besides its bytes.
pub(super) const SEGMENT_OVERHEAD: usize = 7;

pub(super) fn encode(controls: &[Control], payload: &[u8]) -> Vec<u8> {
    let mut frame = postcard::to_stdvec(controls).unwrap_or_default();
    frame.extend_from_slice(payload);
    frame
}

pub(super) fn decode(frame: &[u8]) -> Option<(Vec<Control>, &[u8])> {
    postcard::take_from_bytes(frame).ok()
}
