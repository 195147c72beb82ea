//! The client's end: the handshake, then one session.

use super::attempt::{Attempt, Credentials, Outcome};
use super::datagram::{Handshake, Refusal};
use super::keys::PublicKey;
use super::laminar_layer::SILENCE_LIMIT;
use super::listener::TIMED_OUT;
use super::session::{Session, Traffic};
use crate::link::Link;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// A laptop that has just woken may take this long to find its network.
const REJOIN_LIMIT: Duration = Duration::from_secs(30);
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
    /// The server has this key, and not the one in the client's [`Credentials`].
    #[error("the server's key has changed to {}", .0.fingerprint())]
    OtherKey(PublicKey),
    /// One side was silent for too long, as when its machine slept. Try [`Connection::rejoin`].
    #[error("the connection was lost: nothing passed for {} seconds", SILENCE_LIMIT.as_secs())]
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
    /// The session, and the farewell by which the server says that it has forgotten it.
    Established(Box<Session>, [u8; 16]),
    Over(Disconnect),
}

/// The client's end of the transport. Call [`Connection::poll`] and [`Connection::send`] in every
/// frame.
pub struct Connection {
    link: Box<dyn Link>,
    server: SocketAddr,
    credentials: Credentials,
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
        credentials: Credentials,
        request: Vec<u8>,
        now: Instant,
    ) -> std::io::Result<Self> {
        let stage = Stage::Connecting(Box::new(Attempt::new(request, CONNECT_LIMIT, now)?));
        let (can_time_out, unread) = (true, Vec::new());
        Ok(Self { link, server, credentials, stage, can_time_out, last_poll: now, unread })
    }

    /// Starts to connect again, to the same server and with more patience.
    pub fn rejoin(&mut self, request: Vec<u8>, now: Instant) -> std::io::Result<()> {
        self.stage = Stage::Connecting(Box::new(Attempt::new(request, REJOIN_LIMIT, now)?));
        self.unread.clear();
        Ok(())
    }

    /// The key that the server has proved to be its own, while there is a session.
    pub fn server_key(&self) -> Option<PublicKey> {
        self.credentials.server_key.filter(|_| matches!(self.stage, Stage::Established(..)))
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
        // What waits in the socket after a sleep is old, and would pass for a sign of life.
        if let Stage::Established(session, _) = &self.stage
            && self.can_time_out
            && now.saturating_duration_since(session.last_sent) > SILENCE_LIMIT
        {
            self.stage = Stage::Over(Disconnect::TimedOut);
        }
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
            Stage::Connecting(attempt) => {
                if let Some(datagram) = attempt.due(now) {
                    self.link.send(self.server, datagram, now);
                }
            }
            _ => {}
        }
        if let Stage::Established(session, _) = &mut self.stage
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
                let outcome =
                    attempt.accept(Handshake::decode(datagram)?, &self.credentials, now)?;
                Some(self.stage_after(outcome, now))
            }
            Stage::Established(session, own) => {
                if let Some(Handshake::Forgotten { farewell }) = Handshake::decode(datagram) {
                    return (farewell == *own).then_some(Stage::Over(Disconnect::TimedOut));
                }
                let delivery = session.receive(datagram, now)?;
                self.unread.extend(delivery.messages.into_iter().map(Incoming::Message));
                if !delivery.payload.is_empty() {
                    self.unread.push(Incoming::Payload(delivery.payload));
                }
                Some(Stage::Over(match delivery.goodbye? {
                    reason if reason == TIMED_OUT => Disconnect::TimedOut,
                    reason => Disconnect::Closed(reason),
                }))
            }
            Stage::Over(_) => None,
        }
    }

    fn stage_after(&mut self, outcome: Outcome, now: Instant) -> Stage {
        match outcome {
            Outcome::Refused(refusal) => Stage::Over(Disconnect::Refused(refusal)),
            Outcome::OtherKey(key) => Stage::Over(Disconnect::OtherKey(key)),
            Outcome::Accepted(cipher, welcome, key) => {
                self.credentials.server_key = Some(key);
                let mut session = Session::new(self.server, *cipher, MAX_SERVER_MESSAGE, now);
                session.number = Some(welcome.number);
                Stage::Established(Box::new(session), welcome.farewell)
            }
        }
    }

    /// The address that the client connects to.
    pub fn server(&self) -> SocketAddr {
        self.server
    }

    /// Queues a reliable message; it leaves with the next [`Connection::send`].
    pub fn queue(&mut self, message: &[u8]) {
        if let Stage::Established(session, _) = &mut self.stage {
            session.channel.queue(message);
        }
    }

    /// How many pieces of reliable messages are still on their way. A message has one piece for
    /// each 1,024 bytes.
    pub fn unacknowledged(&self) -> usize {
        match &self.stage {
            Stage::Established(session, _) => session.channel.unacknowledged(),
            _ => 0,
        }
    }

    /// Sends an unreliable payload of at most [`super::MAX_PAYLOAD`] bytes, which may be empty.
    pub fn send(&mut self, payload: &[u8], now: Instant) {
        if let Stage::Established(session, _) = &mut self.stage {
            session.send(payload, &mut *self.link, now);
        }
    }

    /// Ends the session, and tells the server why.
    pub fn close(&mut self, reason: &str, now: Instant) {
        let over = Stage::Over(Disconnect::Closed(reason.to_owned()));
        if let Stage::Established(session, _) = std::mem::replace(&mut self.stage, over) {
            session.say_goodbye(reason, &mut *self.link, now);
        }
    }

    /// The totals of the session, which are all zero before it begins and after it ends.
    pub fn traffic(&self) -> Traffic {
        match &self.stage {
            Stage::Established(session, _) => session.traffic(&*self.link),
            _ => Traffic::default(),
        }
    }
}
