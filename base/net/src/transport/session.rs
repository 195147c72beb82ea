//! One end of an established session. The server's and the client's are alike.

use super::cipher::{self, Cipher};
use super::congestion::Congestion;
use super::cookie::SessionNumber;
use super::frame::{self, Control};
use super::laminar_layer::{self, LaminarLayer};
use super::reliable::Channel;
use super::round_trip::RoundTrip;
use crate::MAX_DATAGRAM;
use crate::link::{Link, Path};
use ringer_rules::printable;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// The size of the largest unreliable payload, in bytes.
pub const MAX_PAYLOAD: usize = MAX_DATAGRAM
    - size_of::<SessionNumber>()
    - cipher::OVERHEAD
    - laminar_layer::OVERHEAD
    - frame::FIXED_OVERHEAD;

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
    /// For how long no ping has been answered.
    pub unanswered: Duration,
    /// The way that the datagrams take.
    pub path: Path,
    /// The bytes of UDP payload that this end has sent.
    pub bytes_sent: u64,
    /// The bytes of UDP payload that this end has accepted.
    pub bytes_received: u64,
    /// The number of datagrams that this end has accepted.
    pub datagrams_received: u64,
    /// The number of datagrams that the other end sent and this end did not receive.
    pub datagrams_lost: u64,
}

impl Traffic {
    /// The round trip to show to people. Once answers stop, the wait for the next one counts.
    pub fn delay(&self) -> Duration {
        let is_silent = self.unanswered > self.round_trip.max(Duration::from_secs(1));
        if is_silent { self.unanswered } else { self.round_trip }
    }
}

/// What one datagram brought.
#[derive(Default)]
pub(super) struct Delivery {
    pub payload: Vec<u8>,
    pub messages: Vec<Vec<u8>>,
    /// The reason, if the datagram ended the session.
    pub goodbye: Option<String>,
    /// The answer to a [`Session::probe`].
    pub echo: Option<[u8; 8]>,
}

pub(super) struct Session {
    pub peer: SocketAddr,
    pub channel: Channel,
    pub laminar: LaminarLayer,
    cipher: Cipher,
    round_trip: RoundTrip,
    pub congestion: Congestion,
    /// What ends each datagram. Only a client has one.
    pub number: Option<SessionNumber>,
    echo_owed: Option<[u8; 8]>,
    pub last_sent: Instant,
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
            congestion: Congestion::new(now),
            number: None,
            echo_owed: None,
            last_sent: now,
            bytes_sent: 0,
            bytes_received: 0,
        }
    }

    pub fn traffic(&self, link: &dyn Link) -> Traffic {
        let (expected, arrived) = self.cipher.arrivals();
        Traffic {
            round_trip: self.round_trip.estimate(),
            unanswered: self.round_trip.unanswered(self.last_sent),
            path: link.path_to(self.peer),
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
        controls.extend(self.echo_owed.take().map(Control::Echo));
        let (due, arrived) = self.cipher.arrivals();
        self.round_trip.add_controls(&mut controls, [due as u16, arrived as u16], now);
        self.send_frame(&controls, payload, link, now);
        self.last_sent = now;
        self.congestion.update(self.round_trip.unanswered(now), now);
        for _ in 0..(MAX_EXTRA_DATAGRAMS as f32 * self.congestion.share()).ceil() as usize {
            let segments = self.channel.take_due(MAX_PAYLOAD, resend_after, now);
            if segments.is_empty() {
                break;
            }
            self.send_frame(&segments, &[], link, now);
        }
    }

    /// Asks the other end to prove that it receives at `address`.
    pub fn probe(
        &mut self,
        address: SocketAddr,
        secret: [u8; 8],
        link: &mut dyn Link,
        now: Instant,
    ) {
        let usual = std::mem::replace(&mut self.peer, address);
        self.send_frame(&[Control::Probe(secret)], &[], link, now);
        self.peer = usual;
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
        if let Some(mut datagram) = packet.and_then(|packet| self.cipher.seal(&packet)) {
            datagram.extend(self.number.iter().flatten());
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
            match *control {
                Control::Ping(stamp) => self.round_trip.note_ping(stamp, now),
                Control::Pong { stamp, held_ms, counts } => {
                    let round_trip = self.round_trip.note_pong(stamp, held_ms, now);
                    self.congestion.note_answer(round_trip, counts);
                }
                Control::Probe(secret) => self.echo_owed = Some(secret),
                Control::Echo(secret) => delivery.echo = Some(secret),
                Control::Goodbye(ref reason) => delivery.goodbye = Some(printable(reason)),
                Control::Ack { .. } | Control::Segment { .. } => match self.channel.accept(control)
                {
                    Ok(messages) => delivery.messages.extend(messages),
                    Err(_) => delivery.goodbye = Some("a message was too large".to_owned()),
                },
            }
        }
        Some(delivery)
    }
}
