//! Proof that a client can receive at its address, which the server checks without having kept
//! anything.

use blake2::Blake2sMac256;
use blake2::digest::Mac;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use std::time::Instant;

const LIFETIME_MS: u64 = 15_000;

/// A random number that a client chooses and each reply repeats. A forger who cannot see the
/// request cannot repeat it.
pub(super) type Token = [u8; 8];

/// A random number at the end of each of a client's sealed datagrams. The server finds the session by
/// it, whatever address the datagram comes from.
pub(super) type SessionNumber = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cookie {
    /// When the cookie was issued, in milliseconds after the server started.
    pub issued_ms: u64,
    pub signature: [u8; 32],
}

pub(super) struct CookieJar {
    key: [u8; 32],
    start: Instant,
}

impl CookieJar {
    pub fn new(now: Instant) -> std::io::Result<Self> {
        Ok(Self { key: super::secret()?, start: now })
    }

    pub fn issue(&self, address: SocketAddr, token: Token, now: Instant) -> Cookie {
        let issued_ms = self.age_ms(now);
        let signature = self.sign(address, token, issued_ms).finalize().into_bytes().into();
        Cookie { issued_ms, signature }
    }

    pub fn accepts(
        &self,
        cookie: &Cookie,
        address: SocketAddr,
        token: Token,
        now: Instant,
    ) -> bool {
        self.age_ms(now).checked_sub(cookie.issued_ms).is_some_and(|age| age <= LIFETIME_MS)
            && self.sign(address, token, cookie.issued_ms).verify_slice(&cookie.signature).is_ok()
    }

    /// What the server answers once it has forgotten the session of this number. The client is told
    /// it in secret beforehand, so nobody else can end the session with it.
    pub fn farewell(&self, session: SessionNumber) -> [u8; 16] {
        let mac =
            Blake2sMac256::new(&self.key.into()).chain_update(session).finalize().into_bytes();
        std::array::from_fn(|at| mac[at])
    }

    fn age_ms(&self, now: Instant) -> u64 {
        now.saturating_duration_since(self.start).as_millis() as u64
    }

    fn sign(&self, address: SocketAddr, token: Token, issued_ms: u64) -> Blake2sMac256 {
        let mac = Blake2sMac256::new(&self.key.into());
        mac.chain_update(token)
            .chain_update(issued_ms.to_le_bytes())
            .chain_update(address.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::MemoryNetwork;
    use std::time::Duration;

    #[test]
    fn a_cookie_serves_one_address_and_token_for_a_short_time() {
        let (now, here) = (Instant::now(), MemoryNetwork::address(1));
        let jar = CookieJar::new(now).unwrap();
        let cookie = jar.issue(here, [1; 8], now);
        let later = now + Duration::from_secs(16);
        assert!(jar.accepts(&cookie, here, [1; 8], now));
        assert!(!jar.accepts(&cookie, MemoryNetwork::address(2), [1; 8], now));
        assert!(!jar.accepts(&cookie, here, [2; 8], now));
        assert!(!jar.accepts(&cookie, here, [1; 8], later));
        assert!(!jar.accepts(&Cookie { issued_ms: 16_000, ..cookie }, here, [1; 8], later));
    }
}
