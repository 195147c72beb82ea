//! Who is at each end of a session: their key pairs, and the tickets that a server hands out.

use blake2::{Blake2s256, Digest};
use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};
use std::{fmt, io};

/// A player's or a server's X25519 key, by which others know them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PublicKey(pub(super) [u8; 32]);

impl PublicKey {
    /// The first eight digits, which are enough for people to tell keys apart.
    pub fn fingerprint(&self) -> String {
        HEXLOWER.encode(&self.0[..4])
    }
}

/// Writes all 64 hexadecimal digits.
impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER.encode(&self.0))
    }
}

fn from_digits(text: &str) -> Option<[u8; 32]> {
    HEXLOWER_PERMISSIVE.decode(text.trim().as_bytes()).ok()?.try_into().ok()
}

/// A file has the digits, and a datagram the bytes.
impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { self.0.serialize(to) }
    }
}

impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return Deserialize::deserialize(from).map(Self);
        }
        let key = from_digits(&String::deserialize(from)?).map(Self);
        key.ok_or_else(|| serde::de::Error::custom("a key has 64 hexadecimal digits"))
    }
}

/// A [`PublicKey`], and the secret that proves it.
#[derive(Clone, PartialEq, Eq)]
pub struct KeyPair {
    pub(super) secret: [u8; 32],
    public: PublicKey,
}

impl KeyPair {
    /// Draws a new pair from the operating system's random numbers.
    pub fn generate() -> io::Result<Self> {
        Ok(Self::from_secret(super::secret()?))
    }

    fn from_secret(secret: [u8; 32]) -> Self {
        let mut curve = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("it is built in");
        curve.set(&secret);
        Self { secret, public: PublicKey(std::array::from_fn(|at| curve.pubkey()[at])) }
    }

    /// Reads what [`Self::secret_text`] has written.
    pub fn from_secret_text(text: &str) -> Option<Self> {
        from_digits(text).map(Self::from_secret)
    }

    /// The secret as 64 hexadecimal digits, to keep in a private file.
    pub fn secret_text(&self) -> String {
        HEXLOWER.encode(&self.secret)
    }

    /// The half that others are told.
    pub fn public(&self) -> PublicKey {
        self.public
    }

    /// A secret for another `purpose`, which tells nothing about this one.
    pub fn derive(&self, purpose: &str) -> [u8; 32] {
        Blake2s256::new().chain_update(self.secret).chain_update(purpose).finalize().into()
    }
}

/// Shows no secret.
impl fmt::Debug for KeyPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeyPair({})", self.public.fingerprint())
    }
}

/// A secret that lets its holder in without the password. It is too long to be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub [u8; 16]);

impl Ticket {
    /// Draws a new ticket from the operating system's random numbers.
    pub fn generate() -> io::Result<Self> {
        super::secret().map(Self)
    }

    fn hash(&self, purpose: &str) -> [u8; 32] {
        Blake2s256::new().chain_update(purpose).chain_update(self.0).finalize().into()
    }

    /// What a client says in the clear, so that the server knows which of its tickets is meant.
    pub(super) fn stub(&self) -> [u8; 8] {
        let hash = self.hash("Ringer ticket stub\n");
        std::array::from_fn(|at| hash[at])
    }

    pub(super) fn shared_key(&self) -> [u8; 32] {
        self.hash("Ringer ticket key\n")
    }
}
