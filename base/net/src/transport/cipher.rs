//! Encryption of a session's datagrams, and refusal of any that was seen before.

use super::cookie::Cookie;
use super::keys::{KeyPair, PublicKey};
use snow::{Builder, HandshakeState, StatelessTransportState};

/// In this pattern both sides prove their own keys and make fresh ones. The key from a password or a
/// ticket is mixed into the first message, so the server learns at once whether the client has it.
const NOISE_PATTERN: &str = "Noise_IKpsk1_25519_ChaChaPoly_BLAKE2s";
/// What is mixed in where there is neither.
pub(super) const NO_SHARED_KEY: [u8; 32] = [0; 32];

/// This first byte tells an encrypted datagram from one of the handshake.
const MARK: u8 = 0;
const HEADER: usize = 3;
const TAG: usize = 16;
pub(super) const OVERHEAD: usize = HEADER + TAG;

/// A client knows the `server`'s key, and the server passes none. The cookie ties the handshake to
/// one address and time, so that a recorded one proves nothing.
pub(super) fn start_handshake(
    own: &KeyPair,
    server: Option<PublicKey>,
    shared: &[u8; 32],
    cookie: &Cookie,
) -> Result<HandshakeState, snow::Error> {
    let builder = Builder::new(NOISE_PATTERN.parse()?).local_private_key(&own.secret)?;
    let builder = builder.psk(1, shared)?.prologue(&cookie.signature)?;
    match &server {
        Some(server) => builder.remote_public_key(&server.0)?.build_initiator(),
        None => builder.build_responder(),
    }
}

pub(super) fn write_handshake(
    state: &mut HandshakeState,
    payload: &[u8],
) -> Result<Vec<u8>, snow::Error> {
    let mut message = vec![0; crate::MAX_DATAGRAM];
    let length = state.write_message(payload, &mut message)?;
    message.truncate(length);
    Ok(message)
}

pub(super) fn read_handshake(
    state: &mut HandshakeState,
    message: &[u8],
) -> Result<Vec<u8>, snow::Error> {
    let mut payload = vec![0; message.len()];
    let length = state.read_message(message, &mut payload)?;
    payload.truncate(length);
    Ok(payload)
}

pub(super) struct Cipher {
    keys: StatelessTransportState,
    sent: u64,
    window: ReplayWindow,
}

impl Cipher {
    pub fn new(finished: HandshakeState) -> Result<Self, snow::Error> {
        Ok(Self {
            keys: finished.into_stateless_transport_mode()?,
            sent: 0,
            window: ReplayWindow::default(),
        })
    }

    /// Encrypts a datagram. Only the low 16 bits of the nonce are sent, since a session times out
    /// long before those could be ambiguous.
    pub fn seal(&mut self, plain: &[u8]) -> Option<Vec<u8>> {
        self.sent += 1;
        let mut datagram = vec![MARK; plain.len() + OVERHEAD];
        datagram[1..HEADER].copy_from_slice(&(self.sent as u16).to_le_bytes());
        self.keys.write_message(self.sent, plain, &mut datagram[HEADER..]).ok()?;
        Some(datagram)
    }

    pub fn open(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let [MARK, low, high, sealed @ ..] = datagram else { return None };
        let nonce = self.window.fresh_nonce(u16::from_le_bytes([*low, *high]))?;
        let mut plain = vec![0; sealed.len().checked_sub(TAG)?];
        self.keys.read_message(nonce, sealed, &mut plain).ok()?;
        self.window.mark(nonce);
        Some(plain)
    }

    /// How many datagrams the other side has sent, by its newest one, and how many arrived.
    pub fn arrivals(&self) -> (u64, u64) {
        (self.window.newest, self.window.count)
    }
}

#[derive(Default)]
struct ReplayWindow {
    newest: u64,
    /// Bit n is set if `newest - n` has arrived.
    seen: u128,
    count: u64,
}

impl ReplayWindow {
    fn fresh_nonce(&self, low_bits: u16) -> Option<u64> {
        let ahead = low_bits.wrapping_sub(self.newest as u16) as i16;
        let unseen = |age: u32| self.seen.checked_shr(age).is_some_and(|bits| bits & 1 == 0);
        let fresh = ahead > 0 || unseen(ahead.unsigned_abs().into());
        self.newest.checked_add_signed(ahead.into()).filter(|_| fresh)
    }

    fn mark(&mut self, nonce: u64) {
        if nonce > self.newest {
            self.seen = self.seen.checked_shl((nonce - self.newest) as u32).unwrap_or(0);
            self.newest = nonce;
        }
        self.seen |= 1 << (self.newest - nonce);
        self.count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A client's handshake, and that of a server which differs from what the client expects as told.
    fn ends(has_other_key: bool, shared: u8, cookie: u8) -> [HandshakeState; 2] {
        let [client, server, other] = [(); 3].map(|()| KeyPair::generate().unwrap());
        let cookie_of = |byte| Cookie { issued_ms: 0, signature: [byte; 32] };
        let own = if has_other_key { &other } else { &server };
        [
            start_handshake(&client, Some(server.public()), &[1; 32], &cookie_of(1)).unwrap(),
            start_handshake(own, None, &[shared; 32], &cookie_of(cookie)).unwrap(),
        ]
    }

    fn pair() -> (Cipher, Cipher) {
        let [mut client, mut server] = ends(false, 1, 1);
        read_handshake(&mut server, &write_handshake(&mut client, b"").unwrap()).unwrap();
        read_handshake(&mut client, &write_handshake(&mut server, b"").unwrap()).unwrap();
        (Cipher::new(client).unwrap(), Cipher::new(server).unwrap())
    }

    #[test]
    fn a_handshake_is_of_no_use_to_another_server_or_with_another_key_or_cookie() {
        for [mut client, mut server] in [ends(true, 1, 1), ends(false, 2, 1), ends(false, 1, 2)] {
            let recorded = write_handshake(&mut client, b"").unwrap();
            assert!(read_handshake(&mut server, &recorded).is_err());
        }
    }

    #[test]
    fn a_datagram_opens_once_in_any_order_and_never_if_altered() {
        let (mut client, mut server) = pair();
        let [first, second] = [b"first!", b"second"].map(|text| client.seal(text).unwrap());
        assert!(!first.windows(6).any(|window| window == b"first!"));
        for index in 0..second.len() {
            let mut altered = second.clone();
            altered[index] ^= 1;
            assert_eq!(server.open(&altered), None);
        }
        assert_eq!(server.open(&second).unwrap(), b"second");
        assert_eq!(server.open(&first).unwrap(), b"first!");
        assert_eq!((server.open(&first), server.open(&second)), (None, None));
    }

    #[test]
    fn a_replay_is_refused_when_its_short_nonce_comes_round_again() {
        let (mut client, mut server) = pair();
        let recorded = client.seal(b"again").unwrap();
        for _ in 0..65_530 {
            assert!(server.open(&client.seal(b"").unwrap()).is_some());
        }
        assert_eq!(server.open(&recorded), None);
        for _ in 0..20 {
            assert!(server.open(&client.seal(b"").unwrap()).is_some());
        }
    }
}
