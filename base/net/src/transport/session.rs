//! One end of an established session. The server's and the client's are alike.

use super::cipher::{self, Cipher};
use super::frame::{self, Control};
use super::laminar_layer::{self, LaminarLayer};
use super::reliable::Channel;
use super::round_trip::RoundTrip;
use crate::MAX_DATAGRAM;
use crate::link::Link;
use ringer_rules::printable;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// The size of the largest unreliable payload, in bytes.
pub const MAX_PAYLOAD: usize =
    MAX_DATAGRAM - cipher::OVERHEAD - laminar_layer::OVERHEAD - frame::FIXED_OVERHEAD;

/// One `send` adds at most this many datagrams of reliable data, which limits a download to 500 kB
/// a second.
const MAX_EXTRA_DATAGRAMS: usize = 8;
/// Nothing answers a goodbye, so it is said several times.
const GOODBYES: usize = 5;
const MAX_REASON_CHARACTERS: usize = 250;

/// Totals since a session began, as one end sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The typical round trip over the last three seconds.
    pub round_trip: Duration,
    /// The bytes of UDP payload that this end has sent.
    pub bytes_sent: u64,
    /// The bytes of UDP payload that this end has accepted.
    pub bytes_received: u64,
    /// The number of datagrams that this end has accepted.
    pub datagrams_received: u64,
    /// The number of datagrams that the other end sent and this end did not receive.
    pub datagrams_lost: u64,
}

/// What one datagram brought.
#[derive(Default)]
pub(super) struct Delivery {
    pub payload: Vec<u8>,
    pub messages: Vec<Vec<u8>>,
    /// The reason, if the datagram ended the session.
    pub goodbye: Option<String>,
}

pub(super) struct Session {
    pub peer: SocketAddr,
    pub channel: Channel,
    pub laminar: LaminarLayer,
    cipher: Cipher,
    round_trip: RoundTrip,
    bytes_sent: u64,
    bytes_received: u64,
}

impl Session {
    pub fn new(peer: SocketAddr, cipher: Cipher, max_message: usize, now: Instant) -> Self {
        Self {
            peer,
            channel: Channel::new(max_message),
            laminar: LaminarLayer::new(peer, now),
            cipher,
            round_trip: RoundTrip::new(now),
            bytes_sent: 0,
            bytes_received: 0,
        }
    }

    pub fn traffic(&self) -> Traffic {
        let (expected, arrived) = self.cipher.arrivals();
        Traffic {
            round_trip: self.round_trip.estimate(),
            bytes_sent: self.bytes_sent,
            bytes_received: self.bytes_received,
            datagrams_received: arrived,
            datagrams_lost: expected.saturating_sub(arrived),
        }
    }

    /// Sends `payload`, which may be empty, along with whatever reliable data is due.
    pub fn send(&mut self, payload: &[u8], link: &mut dyn Link, now: Instant) {
        debug_assert!(payload.len() <= MAX_PAYLOAD);
        let resend_after = self.round_trip.estimate().mul_f32(1.25) + Duration::from_millis(35);
        let mut controls =
            self.channel.take_due(MAX_PAYLOAD.saturating_sub(payload.len()), resend_after, now);
        controls.extend(self.channel.take_ack());
        self.round_trip.add_controls(&mut controls, now);
        self.send_frame(&controls, payload, link, now);
        for _ in 0..MAX_EXTRA_DATAGRAMS {
            let segments = self.channel.take_due(MAX_PAYLOAD, resend_after, now);
            if segments.is_empty() {
                break;
            }
            self.send_frame(&segments, &[], link, now);
        }
    }

    pub fn say_goodbye(mut self, reason: &str, link: &mut dyn Link, now: Instant) {
        let goodbye = [Control::Goodbye(reason.chars().take(MAX_REASON_CHARACTERS).collect())];
        for _ in 0..GOODBYES {
            self.send_frame(&goodbye, &[], link, now);
        }
    }

    fn send_frame(
        &mut self,
        controls: &[Control],
        payload: &[u8],
        link: &mut dyn Link,
        now: Instant,
    ) {
        let packet = self.laminar.wrap(frame::encode(controls, payload), now);
        if let Some(datagram) = packet.and_then(|packet| self.cipher.seal(&packet)) {
            self.bytes_sent += datagram.len() as u64;
            link.send(self.peer, &datagram, now);
        }
    }

    /// Opens a datagram. Returns `None` for one that is forged, repeated or malformed.
    pub fn receive(&mut self, datagram: &[u8], now: Instant) -> Option<Delivery> {
        let frame = self.laminar.unwrap(&self.cipher.open(datagram)?, now)?;
        let (controls, payload) = frame::decode(&frame)?;
        self.bytes_received += datagram.len() as u64;
        let mut delivery = Delivery { payload: payload.to_vec(), ..Delivery::default() };
        for control in &controls {
            self.round_trip.accept(control, now);
            match (self.channel.accept(control), control) {
                (_, Control::Goodbye(reason)) => delivery.goodbye = Some(printable(reason)),
                (Ok(messages), _) => delivery.messages.extend(messages),
                (Err(_), _) => delivery.goodbye = Some("a message was too large".to_owned()),
            }
        }
        Some(delivery)
    }
}
