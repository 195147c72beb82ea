//! A session's laminar connection, which frames its packets and notices silence.
//!
//! Only laminar's unreliable packets are used. Its reliable ones have no resend timer, so a lost
//! last message is never sent again, and its fragments are joined in order of arrival.

use laminar::{Config, Connection, ConnectionMessenger, Packet, SocketEvent, VirtualConnection};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// A session ends when nothing has been heard for this long.
pub(super) const SILENCE_LIMIT: Duration = Duration::from_secs(10);
/// The bytes of laminar's header, which holds its version, the packet's type and two guarantees.
pub(super) const OVERHEAD: usize = 5;

pub(super) struct LaminarLayer {
    connection: VirtualConnection,
    messenger: Messenger,
}

/// Catches what the connection would hand to a socket or to its user.
struct Messenger {
    config: Config,
    output: Option<Vec<u8>>,
}

impl ConnectionMessenger<SocketEvent> for Messenger {
    fn config(&self) -> &Config {
        &self.config
    }

    fn send_event(&mut self, _: &SocketAddr, event: SocketEvent) {
        if let SocketEvent::Packet(packet) = event {
            self.output = Some(packet.payload().to_vec());
        }
    }

    fn send_packet(&mut self, _: &SocketAddr, packet: &[u8]) {
        self.output = Some(packet.to_vec());
    }
}

impl LaminarLayer {
    pub fn new(peer: SocketAddr, now: Instant) -> Self {
        let config = Config {
            idle_connection_timeout: SILENCE_LIMIT,
            // Fragments are never used, but laminar panics on 0.
            max_fragments: 1,
            fragment_reassembly_buffer_size: 1,
            ..Config::default()
        };
        let mut messenger = Messenger { config, output: None };
        Self {
            connection: VirtualConnection::create_connection(&mut messenger, peer, now),
            messenger,
        }
    }

    pub fn wrap(&mut self, frame: Vec<u8>, now: Instant) -> Option<Vec<u8>> {
        let packet = Packet::unreliable(self.connection.remote_address, frame);
        self.connection.process_event(&mut self.messenger, packet, now);
        self.messenger.output.take()
    }

    pub fn unwrap(&mut self, packet: &[u8], now: Instant) -> Option<Vec<u8>> {
        // Any other kind of packet would have laminar keep state for a peer, without a bound.
        let [_, _, 0, 0, 0, ..] = packet else { return None };
        self.connection.process_packet(&mut self.messenger, packet, now);
        self.messenger.output.take()
    }

    pub fn has_timed_out(&mut self, now: Instant) -> bool {
        self.connection.should_drop(&mut self.messenger, now)
    }
}
