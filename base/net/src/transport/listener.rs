//! The server's end: answers strangers without remembering them, and keeps the sessions.

use super::cipher::{self, Cipher, Side};
use super::cookie::{Cookie, CookieJar, Token};
use super::datagram::{Handshake, Refusal, Versions};
use super::session::{Session, Traffic};
use crate::MAX_DATAGRAM;
use crate::link::Link;
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

/// The largest reliable message from a client.
const MAX_CLIENT_MESSAGE: usize = 4096;
/// A client is disconnected once this many reliable bytes are unacknowledged.
const MAX_BACKLOG: usize = 1 << 20;
/// This limit and the next bound the work between two calls of `begin_tick`, whatever floods in.
const DATAGRAMS_PER_TICK: usize = 2048;
const KEY_EXCHANGES_PER_TICK: usize = 8;

/// The reason in [`Event::Left`] for a client that has gone silent.
pub const TIMED_OUT: &str = "timed out";

/// Identifies one client's session. An id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

/// Something that a [`Listener`] has received.
pub enum Event {
    /// A client has proved its address and the password, and asks to join. Answer with
    /// [`Listener::admit`] or [`Listener::refuse`].
    Knock(Box<Applicant>),
    /// An unreliable payload has arrived from this client.
    Payload(PeerId, Vec<u8>),
    /// A reliable message has arrived from this client.
    Message(PeerId, Vec<u8>),
    /// This client's session has ended, for the reason given.
    Left(PeerId, String),
}

/// A client that waits to be admitted or refused.
pub struct Applicant {
    /// The address that the client sends from.
    pub address: SocketAddr,
    /// What the client passed to [`super::Connection::new`].
    pub request: Vec<u8>,
    token: Token,
    cookie: Cookie,
    noise: snow::HandshakeState,
    datagram_size: usize,
}

struct Peer {
    session: Session,
    token: Token,
    cookie: Cookie,
    /// The reply that admitted the client. It is sent again if the client shows that it missed it.
    acceptance: Handshake,
    can_time_out: bool,
}

/// The server's end of the transport.
///
/// In each tick, call [`Listener::begin_tick`], take every [`Listener::next_event`], and then
/// [`Listener::send`] to each client.
pub struct Listener {
    link: Box<dyn Link>,
    password: String,
    /// The bytes with which the server answers a [`super::Search`].
    pub listing: Vec<u8>,
    cookies: CookieJar,
    peers: BTreeMap<PeerId, Peer>,
    addresses: BTreeMap<SocketAddr, PeerId>,
    sessions_begun: u64,
    events: VecDeque<Event>,
    datagrams_left: usize,
    key_exchanges_left: usize,
}

impl Listener {
    /// Starts to listen on `link`. An empty password lets anyone in.
    pub fn new(link: Box<dyn Link>, password: &str, now: Instant) -> std::io::Result<Self> {
        Ok(Self {
            link,
            password: password.to_owned(),
            listing: Vec::new(),
            cookies: CookieJar::new(now)?,
            peers: BTreeMap::new(),
            addresses: BTreeMap::new(),
            sessions_begun: 0,
            events: VecDeque::new(),
            datagrams_left: DATAGRAMS_PER_TICK,
            key_exchanges_left: KEY_EXCHANGES_PER_TICK,
        })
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
        let Some(&id) = self.addresses.get(&from) else { return };
        let peer = self.peers.get_mut(&id);
        let Some(delivery) = peer.and_then(|peer| peer.session.receive(datagram, now)) else {
            return;
        };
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
                Some(Handshake::Challenge { token, cookie, locked: !self.password.is_empty() })
            }
            Handshake::Connect { token, cookie, noise }
                if self.cookies.accepts(&cookie, from, token, now) =>
            {
                self.connect(from, token, cookie, &noise, size)
            }
            Handshake::Query { token } => {
                Some(Handshake::Listing { token, listing: self.listing.clone() })
            }
            _ => None,
        };
        if let Some(reply) = reply {
            self.reply(&reply, from, size, now);
        }
    }

    fn connect(
        &mut self,
        address: SocketAddr,
        token: Token,
        cookie: Cookie,
        message: &[u8],
        datagram_size: usize,
    ) -> Option<Handshake> {
        let earlier = self.addresses.get(&address).copied();
        match earlier.and_then(|id| self.peers.get(&id)) {
            Some(peer) if peer.token == token => return Some(peer.acceptance.clone()),
            // A late copy from before this session must not end it.
            Some(peer) if peer.cookie.issued_ms >= cookie.issued_ms => return None,
            _ => {}
        }
        self.key_exchanges_left = self.key_exchanges_left.checked_sub(1)?;
        let mut noise =
            cipher::start_handshake(Side::Server, &self.password, &cookie.signature).ok()?;
        let Ok(request) = cipher::read_handshake(&mut noise, message) else {
            return Some(Handshake::Refused { token, refusal: Refusal::WrongPassword });
        };
        if let Some(id) = earlier {
            self.forget(id);
            self.events.push_back(Event::Left(id, "restarted".to_owned()));
        }
        let applicant = Applicant { address, request, token, cookie, noise, datagram_size };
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
        let acceptance =
            Handshake::Accepted { token, noise: cipher::write_handshake(&mut noise, &[]).ok()? };
        let session = Session::new(address, Cipher::new(noise).ok()?, MAX_CLIENT_MESSAGE, now);
        self.reply(&acceptance, address, datagram_size, now);
        self.sessions_begun += 1;
        let id = PeerId(self.sessions_begun);
        self.peers.insert(id, Peer { session, token, cookie, acceptance, can_time_out: true });
        self.addresses.insert(address, id);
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

    /// Ends a session and tells the client why.
    pub fn close(&mut self, id: PeerId, reason: &str, now: Instant) {
        if let Some(peer) = self.forget(id) {
            peer.session.say_goodbye(reason, &mut *self.link, now);
        }
    }

    fn forget(&mut self, id: PeerId) -> Option<Peer> {
        let peer = self.peers.remove(&id)?;
        self.addresses.remove(&peer.session.peer);
        Some(peer)
    }

    /// The totals of a client's session, which are all zero once it has ended.
    pub fn traffic(&self, id: PeerId) -> Traffic {
        self.peers.get(&id).map(|peer| peer.session.traffic()).unwrap_or_default()
    }

    /// Reliable bytes that the peer has yet to acknowledge.
    pub fn backlog(&self, id: PeerId) -> usize {
        self.peers.get(&id).map_or(0, |peer| peer.session.channel.backlog())
    }
}
