//! A listener and one connection, run side by side.

use ringer_net::link::{Conditions, Impaired, Link, MemoryNetwork};
use ringer_net::transport::{
    Connection, Credentials, Disconnect, Event, Incoming, KeyPair, Listener, PeerId, PublicKey,
};
use ringer_rules::TICK;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub const SERVER: u16 = 1;
pub const CLIENT: u16 = 2;
pub const BAD: Conditions = Conditions {
    lag: Duration::from_millis(200),
    jitter: Duration::from_millis(20),
    loss: 0.1,
    duplicates: 0.02,
};
/// The client is polled this often in a tick, so that waiting for a poll adds little to the delay.
const POLLS: u32 = 8;

pub struct Pair {
    pub network: MemoryNetwork,
    pub now: Instant,
    pub server: Listener,
    pub server_key: PublicKey,
    pub client: Connection,
    pub peer: Option<PeerId>,
    pub payload: Vec<u8>,
    pub to_server: Vec<Vec<u8>>,
    pub to_client: Vec<(Instant, Vec<u8>)>,
    /// The keys that clients have proved.
    pub knocks: Vec<PublicKey>,
    pub moves: Vec<SocketAddr>,
    pub wrong_guesses: usize,
    pub departures: Vec<String>,
    pub ended: Option<Disconnect>,
}

pub fn someone() -> Credentials {
    Credentials::new(KeyPair::generate().unwrap())
}

pub fn dial(link: impl Link + 'static, port: u16, own: Credentials, now: Instant) -> Connection {
    Connection::new(Box::new(link), MemoryNetwork::address(port), own, b"me".to_vec(), now).unwrap()
}

impl Pair {
    pub fn new(conditions: Conditions, server_password: &str, client_password: &str) -> Self {
        let (network, now) = (MemoryNetwork::default(), Instant::now());
        let key = someone().key;
        let server_key = key.public();
        let server =
            Listener::new(Box::new(network.link(SERVER)), key, server_password, now).unwrap();
        let own = Credentials { password: client_password.to_owned(), ..someone() };
        let client = dial(Impaired::new(network.link(CLIENT), conditions, 1), SERVER, own, now);
        let (payload, to_server, to_client, knocks, moves, departures) = Default::default();
        let mut pair = Self {
            network,
            now,
            server,
            server_key,
            client,
            peer: None,
            payload,
            to_server,
            to_client,
            knocks,
            moves,
            wrong_guesses: 0,
            departures,
            ended: None,
        };
        pair.run(120);
        pair
    }

    /// Puts another client in the place of the present one, and gives why it did not get in.
    pub fn redial(&mut self, link: impl Link + 'static, own: Credentials) -> Option<Disconnect> {
        self.client = dial(link, SERVER, own, self.now);
        self.ended = None;
        self.run(12);
        self.ended.clone()
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.run_server();
            self.client.send(&[], self.now);
            for _ in 0..POLLS {
                let arrived = self.client.poll(self.now).map_err(|why| self.ended = Some(why));
                for incoming in arrived.unwrap_or_default() {
                    if let Incoming::Message(message) = incoming {
                        self.to_client.push((self.now, message));
                    }
                }
                self.now += TICK / POLLS;
            }
        }
    }

    pub fn run_server(&mut self) {
        self.server.begin_tick(self.now);
        while let Some(event) = self.server.next_event(self.now) {
            match event {
                Event::Knock(applicant) => {
                    assert_eq!(applicant.request, b"me");
                    self.knocks.push(applicant.key);
                    self.peer = self.server.admit(*applicant, self.now);
                }
                Event::Message(_, message) => self.to_server.push(message),
                Event::Moved(_, address) => self.moves.push(address),
                Event::WrongPassword(..) => self.wrong_guesses += 1,
                Event::Left(_, reason) => self.departures.push(reason),
                Event::Payload(..) => {}
            }
        }
        if let Some(peer) = self.peer
            && let Some(room) = self.server.room_for(peer)
        {
            self.server.send(peer, &self.payload[..room.min(self.payload.len())], self.now);
        }
    }

    pub fn tell_client(&mut self, message: &[u8]) {
        self.server.queue(self.peer.unwrap(), message);
    }
}
