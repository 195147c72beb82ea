//! Turns a password into a key with SPAKE2, and slows those who guess.
//!
//! Someone who records the exchange learns nothing to test guesses against. Someone who takes part
//! in it, at either end, tests one guess.

use super::cookie::Cookie;
use super::keys::PublicKey;
use spake2::{Ed25519Group, Identity, Password, Spake2};
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

/// An address may be wrong this many times in a row, which allows for a classroom's slips.
const FREE_GUESSES: u32 = 10;
/// After that it gets one more guess each time that this has passed.
const GUESS_INTERVAL: Duration = Duration::from_secs(10);
const MAX_ADDRESSES: usize = 4096;

/// One side's half of the exchange.
pub(super) struct Exchange(Spake2<Ed25519Group>);

impl Exchange {
    /// Gives the message for the other side too. The cookie ties the exchange to one address and
    /// time, and the key to one server.
    pub fn start(
        is_client: bool,
        password: &str,
        cookie: &Cookie,
        server: PublicKey,
    ) -> (Self, Vec<u8>) {
        let password = Password::new(ringer_rules::composed(password));
        let start = if is_client { Spake2::start_a } else { Spake2::start_b };
        let (state, message) =
            start(&password, &Identity::new(&cookie.signature), &Identity::new(&server.0));
        (Self(state), message)
    }

    /// The key, which is the other side's only if the passwords are the same.
    pub fn finish(self, message: &[u8]) -> Option<[u8; 32]> {
        self.0.finish(message).ok()?.try_into().ok()
    }
}

/// The part of an address that stands for one household. Each has a whole /64 of IPv6.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) if !long.is_loopback() => {
            Ipv6Addr::from(long.to_bits() >> 64 << 64).into()
        }
        whole => whole,
    }
}

/// For each household that has guessed wrong, the time by which all its guesses are forgiven.
#[derive(Default)]
pub(super) struct Guesses(BTreeMap<IpAddr, Instant>);

impl Guesses {
    /// How long `address` must wait before its next guess.
    pub fn wait(&self, address: IpAddr, now: Instant) -> Duration {
        let owed =
            self.0.get(&household(address)).map(|until| until.saturating_duration_since(now));
        owed.unwrap_or_default().saturating_sub(GUESS_INTERVAL * (FREE_GUESSES - 1))
    }

    pub fn note_wrong(&mut self, address: IpAddr, now: Instant) {
        let until = self.0.entry(household(address)).or_insert(now);
        *until = (*until).max(now) + GUESS_INTERVAL;
        if self.0.len() > MAX_ADDRESSES
            && let Some((&mildest, _)) = self.0.iter().min_by_key(|(_, until)| **until)
        {
            self.0.remove(&mildest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_password_cookie_and_server_give_the_same_key() {
        let cookie = |byte| Cookie { issued_ms: 0, signature: [byte; 32] };
        let agrees = |typed, byte, server| {
            let (client, asked) =
                Exchange::start(true, typed, &cookie(byte), PublicKey([server; 32]));
            let (server, answer) =
                Exchange::start(false, "cafe\u{301}", &cookie(1), PublicKey([1; 32]));
            client.finish(&answer).unwrap() == server.finish(&asked).unwrap()
        };
        assert!(agrees("caf\u{e9}", 1, 1) && agrees("cafe\u{301}", 1, 1));
        assert!(!agrees("cafe", 1, 1) && !agrees("caf\u{e9}", 2, 1) && !agrees("caf\u{e9}", 1, 2));
    }

    #[test]
    fn a_household_gets_ten_guesses_and_then_one_in_ten_seconds() {
        let (mut guesses, start) = (Guesses::default(), Instant::now());
        let mut allowed = 0;
        for tenth in 0..600_u16 {
            let now = start + Duration::from_millis(100) * tenth.into();
            let address = IpAddr::from([0x2001, 0xdb8, 0, 7, 0, 0, 0, tenth]);
            if guesses.wait(address, now).is_zero() {
                guesses.note_wrong(address, now);
                allowed += 1;
            }
        }
        assert_eq!(allowed, 15);
        assert!(guesses.wait([0x2001, 0xdb8, 0, 8, 0, 0, 0, 1].into(), start).is_zero());
    }
}
