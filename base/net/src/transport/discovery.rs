//! Asking which servers are there. A server only ever answers; it never announces itself.

use super::cookie::Token;
use super::datagram::Handshake;
use crate::link::Link;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const TRIES: u32 = 3;
const TRY_INTERVAL: Duration = Duration::from_millis(400);
const ANSWERS_PER_POLL: usize = 256;

/// One search, which ends by itself after a little over a second.
pub struct Search {
    link: Box<dyn Link>,
    targets: Vec<SocketAddr>,
    token: Token,
    start: Instant,
    tries: u32,
}

impl Search {
    /// Starts a search. `targets` may be servers or broadcast addresses.
    pub fn new(
        link: Box<dyn Link>,
        targets: Vec<SocketAddr>,
        now: Instant,
    ) -> std::io::Result<Self> {
        Ok(Self { link, targets, token: super::secret()?, start: now, tries: 0 })
    }

    /// The servers that have answered since the last call, each with its listing.
    pub fn poll(&mut self, now: Instant) -> Vec<(SocketAddr, Vec<u8>)> {
        if self.tries < TRIES && now >= self.start + TRY_INTERVAL * self.tries {
            self.tries += 1;
            let query = Handshake::Query { token: self.token }.encode();
            for &target in &self.targets {
                self.link.send(target, &query, now);
            }
        }
        let datagrams = std::iter::from_fn(|| self.link.receive(now)).take(ANSWERS_PER_POLL);
        let answers =
            datagrams.filter_map(|(from, datagram)| match Handshake::decode(&datagram)? {
                Handshake::Listing { token, listing } if token == self.token => {
                    Some((from, listing))
                }
                _ => None,
            });
        answers.collect()
    }

    /// Whether every query has been sent and has had time to be answered.
    pub fn is_over(&self, now: Instant) -> bool {
        self.tries == TRIES && now >= self.start + TRY_INTERVAL * TRIES
    }
}
