//! The datagrams that are sent in the clear, before there is a session.

use super::cookie::{Cookie, SessionNumber, Token};
use super::keys::PublicKey;
use crate::PROTOCOL_VERSION;
use ringer_rules::{RULES_VERSION, printable};
use serde::{Deserialize, Serialize};
use std::fmt;

const MAGIC: &[u8] = b"RNGR";
/// Requests are padded to this size, so that no reply need be larger than what asked for it.
const REQUEST_SIZE: usize = 400;

/// What two programs must share to play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versions {
    /// The program's [`PROTOCOL_VERSION`].
    pub protocol: u16,
    /// The program's [`RULES_VERSION`].
    pub rules: u16,
}

impl Versions {
    /// The versions of this program.
    pub const CURRENT: Self = Self { protocol: PROTOCOL_VERSION, rules: RULES_VERSION };
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "protocol {} and rules {}", self.protocol, self.rules)
    }
}

/// The reason why a server turned a client away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The two programs cannot play together.
    #[error("the server has {server}, but this game has {client}; both need the same release")]
    Version {
        /// The server's versions.
        server: Versions,
        /// The client's versions.
        client: Versions,
    },
    /// The server has a password, and the client gave none.
    #[error("the server needs a password")]
    PasswordNeeded,
    /// The client's password is not the server's.
    #[error("the password is wrong")]
    WrongPassword,
    /// The game refused the client for this reason, such as a ban or a full server.
    #[error("{}", printable(.0))]
    Other(String),
    /// The client's address must wait so many seconds before it tries another password.
    #[error("too many wrong passwords have come from your address; try again in {0} s")]
    TooManyGuesses(u32),
    /// The server knows no such ticket.
    #[error("the invitation has been revoked or has run out; ask the host for a new one")]
    NotInvited,
}

/// Where the key that a client mixes into its handshake comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Proof {
    None,
    /// From the exchange that had the same cookie.
    Password,
    /// From the ticket with this stub.
    Ticket([u8; 8]),
}

/// What the server's encrypted reply tells a client that it admits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    pub number: SessionNumber,
    pub farewell: [u8; 16],
}

/// The first two variants, and the first of [`Refusal`], keep their form in every release, so that
/// any two releases can tell each other their versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Handshake {
    Hello {
        token: Token,
        versions: Versions,
    },
    Refused {
        token: Token,
        refusal: Refusal,
    },
    Challenge {
        token: Token,
        cookie: Cookie,
        locked: bool,
        key: PublicKey,
    },
    Connect {
        token: Token,
        cookie: Cookie,
        proof: Proof,
        noise: Vec<u8>,
    },
    Accepted {
        token: Token,
        noise: Vec<u8>,
    },
    Query {
        token: Token,
    },
    Listing {
        token: Token,
        listing: Vec<u8>,
    },
    /// The client's half of the exchange of the password.
    Guess {
        token: Token,
        cookie: Cookie,
        message: Vec<u8>,
    },
    /// The server's half.
    Counter {
        token: Token,
        message: Vec<u8>,
    },
    /// The server has no session of the number that a datagram named.
    Forgotten {
        farewell: [u8; 16],
    },
}

impl Handshake {
    /// The token of a reply to a client that is connecting.
    pub fn token(&self) -> Option<Token> {
        match *self {
            Self::Refused { token, .. }
            | Self::Challenge { token, .. }
            | Self::Counter { token, .. }
            | Self::Accepted { token, .. } => Some(token),
            _ => None,
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut datagram = postcard::to_extend(self, MAGIC.to_vec()).unwrap_or_default();
        if matches!(
            self,
            Self::Hello { .. } | Self::Guess { .. } | Self::Connect { .. } | Self::Query { .. }
        ) {
            datagram.resize(datagram.len().max(REQUEST_SIZE), 0);
        }
        datagram
    }

    pub fn decode(datagram: &[u8]) -> Option<Self> {
        postcard::from_bytes(datagram.strip_prefix(MAGIC)?).ok()
    }
}
