//! The server's end: answers strangers without remembering them, and keeps the sessions.

use super::cipher::{self, Cipher};
use super::cookie::{Cookie, CookieJar, SessionNumber, Token};
use super::datagram::{Handshake, Proof, Refusal, Versions, Welcome};
use super::gate::{Applicant, Caller, Gate, Rejection};
use super::keys::{KeyPair, Ticket};
use super::session::{MAX_PAYLOAD, Session, Traffic};
use crate::MAX_DATAGRAM;
use crate::link::{Link, Path};
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

/// The largest reliable message from a client.
const MAX_CLIENT_MESSAGE: usize = 4096;
/// A client is disconnected once this many reliable bytes are unacknowledged.
const MAX_BACKLOG: usize = 1 << 20;
/// This limit and the next bound the work between two calls of `begin_tick`, whatever floods in.
const DATAGRAMS_PER_TICK: usize = 2048;
const KEY_EXCHANGES_PER_TICK: usize = 8;
/// This many of the sessions that were ended on purpose are remembered.
const MAX_DISMISSED: usize = 256;
/// To the client, a probe that goes to someone else is a lost datagram, so there must be few.
const PROBE_INTERVAL: Duration = Duration::from_millis(80);
/// However choked a link is, a payload may have this many bytes.
const LEAST_ROOM: usize = 500;

/// The reason in [`Event::Left`] for a client that has gone silent.
pub const TIMED_OUT: &str = "timed out";

/// Identifies one client's session. An id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

/// Something that a [`Listener`] has received.
pub enum Event {
    /// A client has proved its address, its key and any password, and asks to join. Answer with
    /// [`Listener::admit`] or [`Listener::refuse`].
    Knock(Box<Applicant>),
    /// An unreliable payload has arrived from this client.
    Payload(PeerId, Vec<u8>),
    /// A reliable message has arrived from this client.
    Message(PeerId, Vec<u8>),
    /// This client's session goes on from another address.
    Moved(PeerId, SocketAddr),
    /// Someone at this address has given a wrong password, and must wait so long before the next.
    WrongPassword(SocketAddr, Duration),
    /// This client's session has ended, for the reason given.
    Left(PeerId, String),
}

struct Peer {
    session: Session,
    number: SessionNumber,
    token: Token,
    cookie: Cookie,
    /// The reply that admitted the client. It is sent again if the client shows that it missed it.
    acceptance: Handshake,
    can_time_out: bool,
    /// Another address that the client's datagrams have come from, and the secret that was sent there.
    candidate: Option<(SocketAddr, [u8; 8])>,
    next_probe: Instant,
    /// How much of a payload the link has earned.
    credit: f32,
}

impl Peer {
    /// Takes note of a true datagram from another address, and tells whether the session has moved
    /// there. Anyone on the way could have sent a copy, so the address must first echo a secret.
    fn follow(
        &mut self,
        from: SocketAddr,
        echo: Option<[u8; 8]>,
        link: &mut dyn Link,
        now: Instant,
    ) -> bool {
        let known =
            self.candidate.filter(|&(address, _)| address == from).map(|(_, secret)| secret);
        if known.is_some() && known == echo {
            self.session.peer = from;
            self.candidate = None;
            return true;
        }
        if now >= self.next_probe
            && let Some(secret) = known.or_else(|| super::secret().ok())
        {
            self.next_probe = now + PROBE_INTERVAL;
            self.candidate = Some((from, secret));
            self.session.probe(from, secret, link, now);
        }
        false
    }
}

/// The server's end of the transport.
///
/// In each tick, call [`Listener::begin_tick`], take every [`Listener::next_event`], and then
/// [`Listener::send`] to each client.
pub struct Listener {
    link: Box<dyn Link>,
    gate: Gate,
    /// The bytes with which the server answers a [`super::Search`].
    pub listing: Vec<u8>,
    cookies: CookieJar,
    peers: BTreeMap<PeerId, Peer>,
    numbers: BTreeMap<SessionNumber, PeerId>,
    /// A client that was sent away is not told that it is forgotten, or it might hear that first, and
    /// come back.
    dismissed: VecDeque<SessionNumber>,
    sessions_begun: u64,
    events: VecDeque<Event>,
    datagrams_left: usize,
    key_exchanges_left: usize,
}

impl Listener {
    /// Starts to listen on `link`. An empty password lets anyone in.
    pub fn new(
        link: Box<dyn Link>,
        key: KeyPair,
        password: &str,
        now: Instant,
    ) -> std::io::Result<Self> {
        Ok(Self {
            link,
            gate: Gate::new(key, password),
            listing: Vec::new(),
            cookies: CookieJar::new(now)?,
            peers: BTreeMap::new(),
            numbers: BTreeMap::new(),
            dismissed: VecDeque::new(),
            sessions_begun: 0,
            events: VecDeque::new(),
            datagrams_left: DATAGRAMS_PER_TICK,
            key_exchanges_left: KEY_EXCHANGES_PER_TICK,
        })
    }

    /// Lets in the holders of these tickets from now on, and of no others.
    pub fn set_tickets(&mut self, tickets: Vec<Ticket>) {
        self.gate.tickets = tickets;
    }

    /// The address that the server listens on, if its link is a socket.
    pub fn address(&self) -> Option<SocketAddr> {
        self.link.local_address()
    }

    /// Listens on the same port of another address, and keeps its sessions.
    pub fn rebind(&mut self, address: IpAddr) -> std::io::Result<()> {
        self.link.rebind(address)
    }

    /// Renews the allowance of work, and ends sessions that have gone silent or fallen behind.
    pub fn begin_tick(&mut self, now: Instant) {
        self.datagrams_left = DATAGRAMS_PER_TICK;
        self.key_exchanges_left = KEY_EXCHANGES_PER_TICK;
        let fault = |(id, peer): (&PeerId, &mut Peer)| {
            let is_silent = peer.can_time_out && peer.session.laminar.has_timed_out(now);
            let behind =
                (peer.session.channel.backlog() > MAX_BACKLOG).then_some("fell too far behind");
            Some((*id, is_silent.then_some(TIMED_OUT).or(behind)?))
        };
        for (id, reason) in self.peers.iter_mut().filter_map(fault).collect::<Vec<_>>() {
            self.close(id, reason, now);
            self.events.push_back(Event::Left(id, reason.to_owned()));
        }
    }

    /// Reads datagrams until one brings an event. Returns `None` when no more have arrived, or when
    /// this tick's allowance of work is used up.
    pub fn next_event(&mut self, now: Instant) -> Option<Event> {
        while self.events.is_empty() && self.datagrams_left > 0 {
            self.datagrams_left -= 1;
            let (from, datagram) = self.link.receive(now)?;
            if datagram.len() > MAX_DATAGRAM {
                continue;
            }
            match Handshake::decode(&datagram) {
                Some(handshake) => self.answer(handshake, from, datagram.len(), now),
                None => self.deliver(&datagram, from, now),
            }
        }
        self.events.pop_front()
    }

    fn deliver(&mut self, datagram: &[u8], from: SocketAddr, now: Instant) {
        let Some((sealed, number)) = datagram.split_last_chunk() else { return };
        let Some(&id) = self.numbers.get(number) else {
            if !self.dismissed.contains(number) {
                let forgotten = Handshake::Forgotten { farewell: self.cookies.farewell(*number) };
                self.reply(&forgotten, from, datagram.len(), now);
            }
            return;
        };
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some(delivery) = peer.session.receive(sealed, now) else { return };
        if from != peer.session.peer && peer.follow(from, delivery.echo, &mut *self.link, now) {
            self.events.push_back(Event::Moved(id, from));
        }
        self.events
            .extend(delivery.messages.into_iter().map(|message| Event::Message(id, message)));
        if !delivery.payload.is_empty() {
            self.events.push_back(Event::Payload(id, delivery.payload));
        }
        if let Some(reason) = delivery.goodbye {
            self.forget(id);
            self.events.push_back(Event::Left(id, reason));
        }
    }

    fn answer(&mut self, handshake: Handshake, from: SocketAddr, size: usize, now: Instant) {
        let reply = match handshake {
            Handshake::Hello { token, versions } if versions != Versions::CURRENT => {
                let refusal = Refusal::Version { server: Versions::CURRENT, client: versions };
                Some(Handshake::Refused { token, refusal })
            }
            Handshake::Hello { token, .. } => {
                let cookie = self.cookies.issue(from, token, now);
                let (locked, key) = (self.gate.is_locked(), self.gate.key.public());
                Some(Handshake::Challenge { token, cookie, locked, key })
            }
            Handshake::Guess { token, cookie, message }
                if self.cookies.accepts(&cookie, from, token, now) =>
            {
                self.counter(from, token, cookie, &message, now)
            }
            Handshake::Connect { token, cookie, proof, noise }
                if self.cookies.accepts(&cookie, from, token, now) =>
            {
                self.connect((from, size), token, cookie, proof, &noise, now)
            }
            Handshake::Query { token } if self.link.path_to(from) == Path::Plain => {
                Some(Handshake::Listing { token, listing: self.listing.clone() })
            }
            _ => None,
        };
        if let Some(reply) = reply {
            self.reply(&reply, from, size, now);
        }
    }

    fn counter(
        &mut self,
        from: SocketAddr,
        token: Token,
        cookie: Cookie,
        message: &[u8],
        now: Instant,
    ) -> Option<Handshake> {
        if let Some(message) = self.gate.known_counter(&cookie) {
            return Some(Handshake::Counter { token, message });
        }
        if let Some(refusal) = self.gate.make_wait(from, now) {
            return Some(Handshake::Refused { token, refusal });
        }
        self.key_exchanges_left = self.key_exchanges_left.checked_sub(1)?;
        Some(Handshake::Counter { token, message: self.gate.counter(cookie, message)? })
    }

    fn connect(
        &mut self,
        (address, datagram_size): (SocketAddr, usize),
        token: Token,
        cookie: Cookie,
        proof: Proof,
        message: &[u8],
        now: Instant,
    ) -> Option<Handshake> {
        // A late copy from before this session, or from before it moved, must begin no other.
        if let Some(peer) = self.peers.values().find(|peer| peer.token == token) {
            return (peer.cookie == cookie).then(|| peer.acceptance.clone());
        }
        let earlier = self.peers.iter().find(|(_, peer)| peer.session.peer == address);
        if earlier.is_some_and(|(_, peer)| peer.cookie.issued_ms >= cookie.issued_ms) {
            return None;
        }
        let earlier = earlier.map(|(&id, _)| id);
        self.key_exchanges_left = self.key_exchanges_left.checked_sub(1)?;
        let is_invited = self.link.path_to(address) != Path::Plain;
        let opened = self.gate.open((address, is_invited), &cookie, proof, message, now);
        let Caller { noise, request, key, ticket } = match opened {
            Ok(caller) => caller,
            Err(Rejection::Malformed) => return None,
            Err(Rejection::Refused(refusal)) => return Some(Handshake::Refused { token, refusal }),
            Err(Rejection::WrongGuess) => {
                let wait = self.gate.guesses.wait(address.ip(), now);
                self.events.push_back(Event::WrongPassword(address, wait));
                return Some(Handshake::Refused { token, refusal: Refusal::WrongPassword });
            }
        };
        if let Some(id) = earlier {
            self.forget(id);
            self.events.push_back(Event::Left(id, "restarted".to_owned()));
        }
        let applicant =
            Applicant { address, key, ticket, request, token, cookie, noise, datagram_size };
        self.events.push_back(Event::Knock(Box::new(applicant)));
        None
    }

    /// Sends an answer outside a session, unless it is larger than its request. Every such answer
    /// passes here, so nobody can use the server to amplify their traffic.
    fn reply(&mut self, reply: &Handshake, to: SocketAddr, request_size: usize, now: Instant) {
        let datagram = reply.encode();
        if datagram.len() <= request_size {
            self.link.send(to, &datagram, now);
        }
    }

    /// Begins a session. Returns `None` if the applicant's key was unusable.
    pub fn admit(&mut self, applicant: Applicant, now: Instant) -> Option<PeerId> {
        let Applicant { address, token, cookie, mut noise, datagram_size, .. } = applicant;
        let mut numbers = std::iter::from_fn(|| super::secret().ok());
        let number = numbers.find(|number| !self.numbers.contains_key(number))?;
        let welcome =
            postcard::to_stdvec(&Welcome { number, farewell: self.cookies.farewell(number) });
        let reply = cipher::write_handshake(&mut noise, &welcome.ok()?).ok()?;
        let acceptance = Handshake::Accepted { token, noise: reply };
        let session = Session::new(address, Cipher::new(noise).ok()?, MAX_CLIENT_MESSAGE, now);
        self.reply(&acceptance, address, datagram_size, now);
        self.sessions_begun += 1;
        let id = PeerId(self.sessions_begun);
        self.peers.insert(
            id,
            Peer {
                session,
                number,
                token,
                cookie,
                acceptance,
                can_time_out: true,
                candidate: None,
                next_probe: now,
                credit: 0.0,
            },
        );
        self.numbers.insert(number, id);
        Some(id)
    }

    /// Makes a session outlast any silence, for a client in the same process.
    pub fn never_time_out(&mut self, id: PeerId) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.can_time_out = false;
        }
    }

    /// Turns an applicant away, and tells them why.
    pub fn refuse(&mut self, applicant: &Applicant, reason: &str, now: Instant) {
        let refused = Handshake::Refused {
            token: applicant.token,
            refusal: Refusal::Other(reason.to_owned()),
        };
        self.reply(&refused, applicant.address, applicant.datagram_size, now);
    }

    /// Queues a reliable message; it leaves with the next [`Listener::send`].
    pub fn queue(&mut self, id: PeerId, message: &[u8]) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.session.channel.queue(message);
        }
    }

    /// Sends an unreliable payload of at most [`super::MAX_PAYLOAD`] bytes, which may be empty.
    pub fn send(&mut self, id: PeerId, payload: &[u8], now: Instant) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.session.send(payload, &mut *self.link, now);
        }
    }

    /// Call it whenever a payload is due for a client. Gives the bytes that this one may have, or none
    /// if it is to be left out because the link cannot take so many.
    pub fn room_for(&mut self, id: PeerId) -> Option<usize> {
        let peer = self.peers.get_mut(&id)?;
        let share = peer.session.congestion.share();
        peer.credit += share;
        (peer.credit >= 1.0).then(|| {
            peer.credit -= 1.0;
            ((MAX_PAYLOAD as f32 * 2.0 * share) as usize).clamp(LEAST_ROOM, MAX_PAYLOAD)
        })
    }

    /// Ends a session and tells the client why.
    pub fn close(&mut self, id: PeerId, reason: &str, now: Instant) {
        if let Some(peer) = self.forget(id) {
            if reason != TIMED_OUT {
                self.dismissed.truncate(MAX_DISMISSED - 1);
                self.dismissed.push_front(peer.number);
            }
            peer.session.say_goodbye(reason, &mut *self.link, now);
        }
    }

    fn forget(&mut self, id: PeerId) -> Option<Peer> {
        let peer = self.peers.remove(&id)?;
        self.numbers.remove(&peer.number);
        Some(peer)
    }

    /// The totals of a client's session, which are all zero once it has ended.
    pub fn traffic(&self, id: PeerId) -> Traffic {
        self.peers.get(&id).map(|peer| peer.session.traffic(&*self.link)).unwrap_or_default()
    }

    /// Reliable bytes that the peer has yet to acknowledge.
    pub fn backlog(&self, id: PeerId) -> usize {
        self.peers.get(&id).map_or(0, |peer| peer.session.channel.backlog())
    }
}
