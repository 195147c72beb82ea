//! Lag, jitter, loss and duplicates added to any link, for tests and for trying a bad connection.

use super::{Link, Path};
use ringer_rules::Random;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// At most this many datagrams are held in each direction. More are dropped, as a full router would
/// drop them.
const MAX_HELD: usize = 8192;

/// The faults that an [`Impaired`] link adds. The default adds none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The time that is added to the round trip, half in each direction.
    pub lag: Duration,
    /// Each datagram's delay varies evenly by up to this much either way, which reorders some.
    pub jitter: Duration,
    /// The share of datagrams lost in each direction.
    pub loss: f32,
    /// The share of datagrams that arrive twice.
    pub duplicates: f32,
}

/// Applies [`Conditions`] to both directions of a link.
pub struct Impaired<L: Link> {
    link: L,
    conditions: Conditions,
    random: Random,
    outgoing: Held,
    incoming: Held,
}

/// A datagram on its way. The order of the fields sorts these by due time, and then by arrival.
type Delayed = (Instant, u64, SocketAddr, Vec<u8>);

#[derive(Default)]
struct Held {
    datagrams: BinaryHeap<Reverse<Delayed>>,
    count: u64,
}

impl Held {
    fn add(
        &mut self,
        datagram: (SocketAddr, &[u8]),
        now: Instant,
        faults: &Conditions,
        random: &mut Random,
    ) {
        for _ in 0..1 + usize::from(random.chance(faults.duplicates)) {
            let delay = faults.lag.as_secs_f32() / 2.0
                + faults.jitter.as_secs_f32() * random.between(-1.0, 1.0);
            if !random.chance(faults.loss) && self.datagrams.len() < MAX_HELD {
                self.count += 1;
                let due = now + Duration::from_secs_f32(delay.max(0.0));
                self.datagrams.push(Reverse((due, self.count, datagram.0, datagram.1.to_vec())));
            }
        }
    }

    fn next_due(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.datagrams.peek().filter(|Reverse((due, ..))| *due <= now)?;
        self.datagrams.pop().map(|Reverse((_, _, address, datagram))| (address, datagram))
    }
}

impl<L: Link> Impaired<L> {
    /// Wraps `link`. The same `seed` delays and loses the same datagrams.
    pub fn new(link: L, conditions: Conditions, seed: u64) -> Self {
        let (outgoing, incoming) = Default::default();
        Self { link, conditions, random: Random::new(seed, 0), outgoing, incoming }
    }

    fn send_due(&mut self, now: Instant) {
        while let Some((to, datagram)) = self.outgoing.next_due(now) {
            self.link.send(to, &datagram, now);
        }
    }
}

impl<L: Link> Link for Impaired<L> {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        self.outgoing.add((to, datagram), now, &self.conditions, &mut self.random);
        self.send_due(now);
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.send_due(now);
        for _ in 0..MAX_HELD {
            let Some((from, datagram)) = self.link.receive(now) else { break };
            self.incoming.add((from, &datagram), now, &self.conditions, &mut self.random);
        }
        self.incoming.next_due(now)
    }

    fn path_to(&self, peer: SocketAddr) -> Path {
        self.link.path_to(peer)
    }
}

/// Sends the datagrams that are still held, so that a goodbye arrives after its sender has gone.
impl<L: Link> Drop for Impaired<L> {
    fn drop(&mut self) {
        while let Some(Reverse((due, _, to, datagram))) = self.outgoing.datagrams.pop() {
            self.link.send(to, &datagram, due);
        }
    }
}
