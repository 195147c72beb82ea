//! The server's side of the handshake: who a stranger is, and whether they may come in.

use super::cipher::{self, NO_SHARED_KEY};
use super::cookie::{Cookie, Token};
use super::datagram::{Proof, Refusal};
use super::keys::{KeyPair, PublicKey, Ticket};
use super::password::{Exchange, Guesses};
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

/// At most this many exchanges of the password are remembered. The oldest makes room.
const MAX_EXCHANGES: usize = 256;

/// An exchange of the password with a client who has proved their address.
struct Exchanged {
    cookie: Cookie,
    counter: Vec<u8>,
    /// None once the client has turned out to have another.
    key: Option<[u8; 32]>,
}

/// A client whose handshake is sound.
pub(super) struct Caller {
    pub noise: snow::HandshakeState,
    pub request: Vec<u8>,
    pub key: PublicKey,
    pub ticket: Option<Ticket>,
}

pub(super) enum Rejection {
    /// The client has just given a wrong password.
    WrongGuess,
    Refused(Refusal),
    /// There is nothing to answer.
    Malformed,
}

pub(super) struct Gate {
    pub key: KeyPair,
    password: String,
    pub tickets: Vec<Ticket>,
    exchanges: VecDeque<Exchanged>,
    pub guesses: Guesses,
}

impl Gate {
    pub fn new(key: KeyPair, password: &str) -> Self {
        let (tickets, exchanges, guesses) = Default::default();
        Self { key, password: password.to_owned(), tickets, exchanges, guesses }
    }

    pub fn is_locked(&self) -> bool {
        !self.password.is_empty()
    }

    /// The refusal for an address that has guessed too often.
    pub fn make_wait(&self, from: SocketAddr, now: Instant) -> Option<Refusal> {
        let wait = self.guesses.wait(from.ip(), now);
        (!wait.is_zero()).then(|| Refusal::TooManyGuesses(wait.as_secs() as u32 + 1))
    }

    /// The server's half of an exchange that has been answered before.
    pub fn known_counter(&self, cookie: &Cookie) -> Option<Vec<u8>> {
        self.exchanges.iter().find(|it| it.cookie == *cookie).map(|it| it.counter.clone())
    }

    /// Answers a client's half of the exchange.
    pub fn counter(&mut self, cookie: Cookie, message: &[u8]) -> Option<Vec<u8>> {
        let (exchange, counter) =
            Exchange::start(false, &self.password, &cookie, self.key.public());
        let key = Some(exchange.finish(message)?);
        self.exchanges.truncate(MAX_EXCHANGES - 1);
        self.exchanges.push_front(Exchanged { cookie, counter: counter.clone(), key });
        Some(counter)
    }

    /// Reads a client's first encrypted message. One who came by an invitation `needs_ticket`,
    /// whether or not there is a password.
    pub fn open(
        &mut self,
        (from, needs_ticket): (SocketAddr, bool),
        cookie: &Cookie,
        proof: Proof,
        message: &[u8],
        now: Instant,
    ) -> Result<Caller, Rejection> {
        let refused = |refusal| Err(Rejection::Refused(refusal));
        let read = |shared: &[u8; 32], ticket| {
            let mut noise = cipher::start_handshake(&self.key, None, shared, cookie).ok()?;
            let request = cipher::read_handshake(&mut noise, message).ok()?;
            let key = PublicKey(noise.get_remote_static()?.try_into().ok()?);
            Some(Caller { noise, request, key, ticket })
        };
        match proof {
            Proof::Ticket(stub) => match self.tickets.iter().find(|it| it.stub() == stub) {
                Some(&ticket) => {
                    read(&ticket.shared_key(), Some(ticket)).ok_or(Rejection::Malformed)
                }
                None => refused(Refusal::NotInvited),
            },
            _ if needs_ticket => refused(Refusal::NotInvited),
            Proof::None if self.is_locked() => refused(Refusal::PasswordNeeded),
            Proof::None => read(&NO_SHARED_KEY, None).ok_or(Rejection::Malformed),
            Proof::Password => {
                let place = self.exchanges.iter().position(|it| it.cookie == *cookie);
                let place = place.ok_or(Rejection::Malformed)?;
                let Some(key) = self.exchanges[place].key else {
                    return refused(Refusal::WrongPassword);
                };
                // Many exchanges could be begun while the address still had guesses left.
                if let Some(refusal) = self.make_wait(from, now) {
                    return refused(refusal);
                }
                read(&key, None).ok_or_else(|| {
                    self.exchanges[place].key = None;
                    self.guesses.note_wrong(from.ip(), now);
                    Rejection::WrongGuess
                })
            }
        }
    }
}

/// A client that waits to be admitted or refused.
pub struct Applicant {
    /// The address that the client sends from.
    pub address: SocketAddr,
    /// The key that the client has proved to be theirs.
    pub key: PublicKey,
    /// The ticket that the client holds, if they came with one.
    pub ticket: Option<Ticket>,
    /// What the client passed to [`super::Connection::new`].
    pub request: Vec<u8>,
    pub(super) token: Token,
    pub(super) cookie: Cookie,
    pub(super) noise: snow::HandshakeState,
    pub(super) datagram_size: usize,
}
