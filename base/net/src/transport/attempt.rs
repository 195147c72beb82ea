//! The client's side of the handshake.

use super::cipher::{self, Cipher, NO_SHARED_KEY};
use super::cookie::{Cookie, Token};
use super::datagram::{Handshake, Proof, Refusal, Versions, Welcome};
use super::keys::{KeyPair, PublicKey, Ticket};
use super::password::Exchange;
use std::time::{Duration, Instant};

const RETRY_INTERVAL: Duration = Duration::from_millis(200);

/// What a client shows a server, and what it expects of it.
#[derive(Clone, Debug)]
pub struct Credentials {
    /// Who the client is.
    pub key: KeyPair,
    /// It is used only if the server asks for one, and there is no ticket.
    pub password: String,
    /// Lets the client in without the password.
    pub ticket: Option<Ticket>,
    /// The client tells a server with any other key nothing. With none, it takes any.
    pub server_key: Option<PublicKey>,
}

impl Credentials {
    /// The credentials of someone who has only their key.
    pub fn new(key: KeyPair) -> Self {
        Self { key, password: String::new(), ticket: None, server_key: None }
    }
}

/// The answer that the client waits for.
enum Awaited {
    Challenge,
    Counter(Exchange, Cookie, PublicKey),
    Acceptance(Box<snow::HandshakeState>, PublicKey),
}

pub(super) enum Outcome {
    Accepted(Box<Cipher>, Welcome, PublicKey),
    Refused(Refusal),
    /// The server has this key, and not the one that was expected.
    OtherKey(PublicKey),
}

pub(super) struct Attempt {
    token: Token,
    request: Vec<u8>,
    /// What is repeated until the server answers it.
    datagram: Vec<u8>,
    awaited: Awaited,
    next_try: Instant,
    /// How long each answer may take, and when the one that is awaited is given up.
    patience: Duration,
    pub deadline: Instant,
}

impl Attempt {
    pub fn new(request: Vec<u8>, patience: Duration, now: Instant) -> std::io::Result<Self> {
        let token = super::secret()?;
        Ok(Self {
            token,
            request,
            datagram: Handshake::Hello { token, versions: Versions::CURRENT }.encode(),
            awaited: Awaited::Challenge,
            next_try: now,
            patience,
            deadline: now + patience,
        })
    }

    /// The datagram to send now, if one is due.
    pub fn due(&mut self, now: Instant) -> Option<&[u8]> {
        (now >= self.next_try).then(|| {
            self.next_try = now + RETRY_INTERVAL;
            &*self.datagram
        })
    }

    fn ask(&mut self, question: &Handshake, awaited: Awaited, now: Instant) {
        self.datagram = question.encode();
        self.awaited = awaited;
        self.next_try = now;
        self.deadline = now + self.patience;
    }

    /// Takes in a reply, and gives the outcome if it ends the handshake.
    pub fn accept(&mut self, reply: Handshake, own: &Credentials, now: Instant) -> Option<Outcome> {
        if reply.token() != Some(self.token) {
            return None;
        }
        match (reply, &mut self.awaited) {
            (Handshake::Refused { refusal, .. }, _) => return Some(Outcome::Refused(refusal)),
            (Handshake::Challenge { cookie, locked, key, .. }, Awaited::Challenge) => {
                return self.answer_challenge(cookie, locked, key, own, now);
            }
            (Handshake::Counter { message, .. }, Awaited::Counter(..)) => {
                let awaited = std::mem::replace(&mut self.awaited, Awaited::Challenge);
                let Awaited::Counter(exchange, cookie, key) = awaited else { return None };
                let Some(shared) = exchange.finish(&message) else {
                    let fault = "the server's answer to the password is malformed".to_owned();
                    return Some(Outcome::Refused(Refusal::Other(fault)));
                };
                self.connect(cookie, key, (Proof::Password, shared), own, now);
            }
            (Handshake::Accepted { noise, .. }, Awaited::Acceptance(state, _)) => {
                let welcome = postcard::from_bytes(&cipher::read_handshake(state, &noise).ok()?);
                let awaited = std::mem::replace(&mut self.awaited, Awaited::Challenge);
                let Awaited::Acceptance(state, key) = awaited else { return None };
                return Some(Outcome::Accepted(
                    Box::new(Cipher::new(*state).ok()?),
                    welcome.ok()?,
                    key,
                ));
            }
            _ => {}
        }
        None
    }

    fn answer_challenge(
        &mut self,
        cookie: Cookie,
        locked: bool,
        key: PublicKey,
        own: &Credentials,
        now: Instant,
    ) -> Option<Outcome> {
        if own.server_key.is_some_and(|expected| expected != key) {
            return Some(Outcome::OtherKey(key));
        }
        match own.ticket {
            Some(it) => {
                self.connect(cookie, key, (Proof::Ticket(it.stub()), it.shared_key()), own, now)
            }
            None if !locked => self.connect(cookie, key, (Proof::None, NO_SHARED_KEY), own, now),
            None if own.password.is_empty() => {
                return Some(Outcome::Refused(Refusal::PasswordNeeded));
            }
            None => {
                let (exchange, message) = Exchange::start(true, &own.password, &cookie, key);
                let guess = Handshake::Guess { token: self.token, cookie, message };
                self.ask(&guess, Awaited::Counter(exchange, cookie, key), now);
            }
        }
        None
    }

    fn connect(
        &mut self,
        cookie: Cookie,
        server: PublicKey,
        (proof, shared): (Proof, [u8; 32]),
        own: &Credentials,
        now: Instant,
    ) {
        if let Ok(mut state) = cipher::start_handshake(&own.key, Some(server), &shared, &cookie)
            && let Ok(noise) = cipher::write_handshake(&mut state, &self.request)
        {
            let connect = Handshake::Connect { token: self.token, cookie, proof, noise };
            self.ask(&connect, Awaited::Acceptance(Box::new(state), server), now);
        }
    }
}
