//! One way in to every decoder of the transport, for fuzzing.

use super::cookie::Cookie;
use super::datagram::{Handshake, Proof};
use super::{Connection, Credentials, Event, KeyPair, Listener, Ticket, frame, reliable};
use crate::link::{Link, MemoryNetwork};
use std::time::Instant;

/// Runs the decoders over `bytes`, and puts its pieces into a handshake at each step. None may panic.
pub fn decode_anything(bytes: &[u8]) {
    let mut channel = reliable::Channel::new(2000);
    let pieces = || bytes.split(|&byte| byte == 0xfe);
    for piece in pieces() {
        for control in frame::decode(piece).map(|(controls, _)| controls).unwrap_or_default() {
            let _ = channel.accept(&control);
        }
    }
    let _ = Handshake::decode(bytes);
    // Key exchanges take far longer than all else, so only some inputs ask for them.
    if let [0xff, rest @ ..] = bytes {
        meddle(rest.split(|&byte| byte == 0xfe).take(8));
    }
}

/// What a meddler in the middle makes of a datagram. The first byte of `piece` says which part the
/// rest replaces, so that forged parts come with a true token and cookie.
fn altered(datagram: &[u8], piece: &[u8]) -> Vec<u8> {
    let [how, rest @ ..] = piece else { return datagram.to_vec() };
    let forged = rest.to_vec();
    let proof = [Proof::None, Proof::Password, Proof::Ticket([*how; 8])][usize::from(how / 4) % 3];
    let connect =
        |token, cookie: Cookie| Handshake::Connect { token, cookie, proof, noise: rest.to_vec() };
    match (how % 4, Handshake::decode(datagram)) {
        (0, _) => forged,
        (1, Some(Handshake::Guess { token, cookie, .. })) => {
            Handshake::Guess { token, cookie, message: forged }.encode()
        }
        (
            _,
            Some(Handshake::Guess { token, cookie, .. } | Handshake::Connect { token, cookie, .. }),
        ) => connect(token, cookie).encode(),
        (_, Some(Handshake::Counter { token, .. })) => {
            Handshake::Counter { token, message: forged }.encode()
        }
        (_, Some(Handshake::Accepted { token, .. })) => {
            Handshake::Accepted { token, noise: forged }.encode()
        }
        _ => datagram
            .iter()
            .zip(rest.iter().chain(std::iter::repeat(&0)))
            .map(|(a, b)| a ^ b)
            .collect(),
    }
}

fn meddle<'a>(mut pieces: impl Iterator<Item = &'a [u8]>) -> Option<()> {
    let (network, now) = (MemoryNetwork::default(), Instant::now());
    let [server_end, middle, client_end] = [1, 2, 3].map(MemoryNetwork::address);
    let key = KeyPair::generate().ok()?;
    let mut server = Listener::new(Box::new(network.link(1)), key.clone(), "secret", now).ok()?;
    let mut own = Credentials::new(key);
    match pieces.next()? {
        [] => own.password = "secret".to_owned(),
        _ => own.ticket = Some(Ticket([7; 16])),
    }
    server.set_tickets(own.ticket.into_iter().collect());
    let mut meddler = network.link(2);
    let mut client =
        Connection::new(Box::new(network.link(3)), middle, own, Vec::new(), now).ok()?;
    for _ in 0..5 {
        client.poll(now).ok()?;
        client.send(b"payload", now);
        for to in [server_end, client_end] {
            if let Some((_, datagram)) = meddler.receive(now) {
                meddler.send(to, &altered(&datagram, pieces.next()?), now);
            }
            while let Some(event) = server.next_event(now) {
                if let Event::Knock(applicant) = event {
                    server.admit(*applicant, now);
                }
            }
        }
    }
    Some(())
}
