//! The client's end: the handshake, then one session.

use super::cipher::{self, Cipher, Side};
use super::cookie::Token;
use super::datagram::{Handshake, Refusal, Versions};
use super::laminar_layer::SILENCE_LIMIT;
use super::session::{Session, Traffic};
use crate::link::Link;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const RETRY_INTERVAL: Duration = Duration::from_millis(200);
const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// The largest reliable message from a server.
const MAX_SERVER_MESSAGE: usize = 1 << 20;
const DATAGRAMS_PER_POLL: usize = 4096;
/// After this long without a poll, [`Connection::keep_alive`] takes over.
const KEEP_ALIVE_AFTER: Duration = Duration::from_millis(500);
/// At most this many bytes are held for the next poll. Beyond that the connection stops reading,
/// and the server holds the rest.
const MAX_UNREAD: usize = 4 << 20;

/// Why a connection ended or never began.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    /// No server answered at this address.
    #[error(
        "nobody answered at {0}; check the address, that a game there lets others join, and that its UDP port is open"
    )]
    NoAnswer(SocketAddr),
    /// The server turned the client away.
    #[error(transparent)]
    Refused(Refusal),
    /// The server went silent during the session.
    #[error("the connection was lost: nothing came from the server for {} seconds", SILENCE_LIMIT.as_secs())]
    TimedOut,
    /// One side ended the session on purpose, for the reason given.
    #[error("{0}")]
    Closed(String),
}

/// Something that has arrived from the server.
#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    /// An unreliable payload. Payloads can be lost, or arrive out of order.
    Payload(Vec<u8>),
    /// A reliable message. Each arrives once, and in order.
    Message(Vec<u8>),
}

enum Stage {
    Connecting(Box<Attempt>),
    Established(Box<Session>),
    Over(Disconnect),
}

struct Attempt {
    token: Token,
    password: String,
    request: Vec<u8>,
    /// The request that is repeated until the server answers it.
    datagram: Vec<u8>,
    noise: Option<snow::HandshakeState>,
    next_try: Instant,
    deadline: Instant,
}

/// The client's end of the transport. Call [`Connection::poll`] and [`Connection::send`] in every
/// frame.
pub struct Connection {
    link: Box<dyn Link>,
    server: SocketAddr,
    stage: Stage,
    can_time_out: bool,
    last_poll: Instant,
    /// What has arrived since the last poll.
    unread: Vec<Incoming>,
}

impl Connection {
    /// Starts to connect. The server reads `request` before it decides to admit the client.
    pub fn new(
        link: Box<dyn Link>,
        server: SocketAddr,
        password: &str,
        request: Vec<u8>,
        now: Instant,
    ) -> std::io::Result<Self> {
        let token = super::secret()?;
        let attempt = Attempt {
            token,
            password: password.to_owned(),
            request,
            datagram: Handshake::Hello { token, versions: Versions::CURRENT }.encode(),
            noise: None,
            next_try: now,
            deadline: now + CONNECT_LIMIT,
        };
        let stage = Stage::Connecting(Box::new(attempt));
        Ok(Self { link, server, stage, can_time_out: true, last_poll: now, unread: Vec::new() })
    }

    /// Makes the session outlast any silence, for a server in the same process.
    pub fn never_time_out(&mut self) {
        self.can_time_out = false;
    }

    /// Drives the handshake, and returns all that has arrived. Once the connection has ended, it
    /// returns the reason.
    pub fn poll(&mut self, now: Instant) -> Result<Vec<Incoming>, Disconnect> {
        self.last_poll = now;
        self.receive(now);
        match &self.stage {
            Stage::Over(why) => Err(why.clone()),
            _ => Ok(std::mem::take(&mut self.unread)),
        }
    }

    /// Answers the server if nobody has polled for half a second. The next poll then returns every
    /// message that came meanwhile, and the newest payload.
    pub fn keep_alive(&mut self, now: Instant) {
        if now < self.last_poll + KEEP_ALIVE_AFTER {
            return;
        }
        let size = |(Incoming::Payload(bytes) | Incoming::Message(bytes)): &Incoming| {
            size_of::<Incoming>() + bytes.len()
        };
        if self.unread.iter().map(size).sum::<usize>() < MAX_UNREAD {
            self.receive(now);
            let payloads = self.unread.extract_if(.., |it| matches!(it, Incoming::Payload(_)));
            let newest = payloads.last();
            self.unread.extend(newest);
        }
        self.send(&[], now);
    }

    fn receive(&mut self, now: Instant) {
        for _ in 0..DATAGRAMS_PER_POLL {
            let Some((_, datagram)) = self.link.receive(now) else { break };
            if let Some(next) = self.accept(&datagram, now) {
                self.stage = next;
            }
        }
        match &mut self.stage {
            Stage::Connecting(attempt) if now >= attempt.deadline => {
                self.stage = Stage::Over(Disconnect::NoAnswer(self.server))
            }
            Stage::Connecting(attempt) if now >= attempt.next_try => {
                attempt.next_try = now + RETRY_INTERVAL;
                self.link.send(self.server, &attempt.datagram, now);
            }
            _ => {}
        }
        if let Stage::Established(session) = &mut self.stage
            && self.can_time_out
            && session.laminar.has_timed_out(now)
        {
            self.stage = Stage::Over(Disconnect::TimedOut);
        }
    }

    /// Takes in one datagram, and returns the next stage if it leads to one.
    ///
    /// The sender's address is not checked. A server with several addresses may answer from
    /// another, and the token or the keys prove more than an address could.
    fn accept(&mut self, datagram: &[u8], now: Instant) -> Option<Stage> {
        match &mut self.stage {
            Stage::Connecting(attempt) => {
                attempt.accept(Handshake::decode(datagram)?, self.server, now)
            }
            Stage::Established(session) => {
                let delivery = session.receive(datagram, now)?;
                self.unread.extend(delivery.messages.into_iter().map(Incoming::Message));
                if !delivery.payload.is_empty() {
                    self.unread.push(Incoming::Payload(delivery.payload));
                }
                delivery.goodbye.map(|reason| Stage::Over(Disconnect::Closed(reason)))
            }
            Stage::Over(_) => None,
        }
    }

    /// The address that the client connects to.
    pub fn server(&self) -> SocketAddr {
        self.server
    }

    /// Queues a reliable message; it leaves with the next [`Connection::send`].
    pub fn queue(&mut self, message: &[u8]) {
        if let Stage::Established(session) = &mut self.stage {
            session.channel.queue(message);
        }
    }

    /// How many pieces of reliable messages are still on their way. A message has one piece for
    /// each 1,024 bytes.
    pub fn unacknowledged(&self) -> usize {
        match &self.stage {
            Stage::Established(session) => session.channel.unacknowledged(),
            _ => 0,
        }
    }

    /// Sends an unreliable payload of at most [`super::MAX_PAYLOAD`] bytes, which may be empty.
    pub fn send(&mut self, payload: &[u8], now: Instant) {
        if let Stage::Established(session) = &mut self.stage {
            session.send(payload, &mut *self.link, now);
        }
    }

    /// Ends the session, and tells the server why.
    pub fn close(&mut self, reason: &str, now: Instant) {
        let over = Stage::Over(Disconnect::Closed(reason.to_owned()));
        if let Stage::Established(session) = std::mem::replace(&mut self.stage, over) {
            session.say_goodbye(reason, &mut *self.link, now);
        }
    }

    /// The totals of the session, which are all zero before it begins and after it ends.
    pub fn traffic(&self) -> Traffic {
        match &self.stage {
            Stage::Established(session) => session.traffic(),
            _ => Traffic::default(),
        }
    }
}

impl Attempt {
    fn accept(&mut self, reply: Handshake, server: SocketAddr, now: Instant) -> Option<Stage> {
        let refused = |refusal| Some(Stage::Over(Disconnect::Refused(refusal)));
        match reply {
            Handshake::Refused { token, refusal } if token == self.token => refused(refusal),
            Handshake::Challenge { token, cookie, locked }
                if token == self.token && self.noise.is_none() =>
            {
                if locked && self.password.is_empty() {
                    return refused(Refusal::PasswordNeeded);
                }
                let password = if locked { &self.password } else { "" };
                let mut state =
                    cipher::start_handshake(Side::Client, password, &cookie.signature).ok()?;
                let noise = cipher::write_handshake(&mut state, &self.request).ok()?;
                self.datagram = Handshake::Connect { token, cookie, noise }.encode();
                self.noise = Some(state);
                self.next_try = now;
                self.deadline = now + CONNECT_LIMIT;
                None
            }
            Handshake::Accepted { token, noise } if token == self.token => {
                cipher::read_handshake(self.noise.as_mut()?, &noise).ok()?;
                let cipher = Cipher::new(self.noise.take()?).ok()?;
                Some(Stage::Established(Box::new(Session::new(
                    server,
                    cipher,
                    MAX_SERVER_MESSAGE,
                    now,
                ))))
            }
            _ => None,
        }
    }
}
