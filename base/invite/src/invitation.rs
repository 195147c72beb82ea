//! The line that a host sends to a friend.

use blake2::{Blake2s256, Digest};
use data_encoding::BASE32_NOPAD;
use iroh::{EndpointAddr, EndpointId, RelayUrl};
use ringer_net::transport::Ticket;
use std::fmt;
use std::str::FromStr;

/// An invitation has only letters and digits, so that no chat program takes a part of it for markup.
const PREFIX: &str = "ringer1";
/// A host's name could begin the same way, and is shorter than this.
const SHORTEST: usize = 20;
/// No part of a host's name is longer than this.
const LONGEST_LABEL: usize = 63;
const CHECK_BYTES: usize = 4;
const MAX_RELAY_BYTES: usize = 200;

/// Why a text is no invitation, or no relay's address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// Its check sum does not match.
    #[error("the invitation is cut short or mistyped; copy the whole line again")]
    Damaged,
    /// The relay's address is no URL that a relay could have.
    #[error(
        "a relay is given as https://NAME or https://NAME:PORT, in at most {MAX_RELAY_BYTES} bytes"
    )]
    Relay,
}

/// The address of a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay(pub(crate) RelayUrl);

impl FromStr for Relay {
    type Err = Unreadable;

    fn from_str(typed: &str) -> Result<Self, Unreadable> {
        let url: RelayUrl = typed.trim().parse().map_err(|_| Unreadable::Relay)?;
        let is_fit =
            ["https", "http"].contains(&url.scheme()) && url.as_str().len() <= MAX_RELAY_BYTES;
        is_fit.then_some(Self(url)).ok_or(Unreadable::Relay)
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All that a friend needs: the key by which the server is found and proves itself, the relay at
/// which it waits, and a secret that lets them in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub(crate) server: EndpointId,
    /// Where the server waits.
    pub relay: Relay,
    /// The secret.
    pub ticket: Ticket,
}

/// The letters of a pasted line, without the label that a console puts before it, or the quotes and
/// line breaks that mail puts round and in it.
fn letters_of(typed: &str) -> String {
    let unlabelled = typed.rsplit_once(": ").map_or(typed, |(_, rest)| rest);
    let word = unlabelled.trim_matches(|it: char| !it.is_ascii_alphanumeric());
    let letters = word.chars().filter(|&it| !it.is_whitespace() && it != '>');
    letters.collect::<String>().to_ascii_lowercase()
}

fn check_sum(bytes: &[u8]) -> [u8; CHECK_BYTES] {
    let hash = Blake2s256::digest(bytes);
    std::array::from_fn(|at| hash[at])
}

impl Invitation {
    /// Whether `typed` is meant as an invitation, and not as an address.
    pub fn is_meant(typed: &str) -> bool {
        let letters = letters_of(typed);
        let begins_so = letters.starts_with(PREFIX) && letters.len() >= SHORTEST;
        // One that has lost its start still holds the secret, which a name server must not be sent.
        let is_long = letters.split(['.', ':']).any(|part| part.len() > LONGEST_LABEL);
        is_long || (begins_so && !letters.contains(['.', ':', '-']))
    }

    pub(crate) fn address(&self) -> EndpointAddr {
        EndpointAddr::new(self.server).with_relay_url(self.relay.0.clone())
    }

    fn read(typed: &str) -> Option<Self> {
        let code = letters_of(typed).strip_prefix(PREFIX)?.to_ascii_uppercase();
        let bytes = BASE32_NOPAD.decode(code.as_bytes()).ok()?;
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| check_sum(body) == **sum)?;
        let (server, rest) = body.split_first_chunk()?;
        let (ticket, relay) = rest.split_first_chunk()?;
        let relay = str::from_utf8(relay).ok()?.parse().ok()?;
        Some(Self { server: EndpointId::from_bytes(server).ok()?, relay, ticket: Ticket(*ticket) })
    }
}

impl FromStr for Invitation {
    type Err = Unreadable;

    fn from_str(typed: &str) -> Result<Self, Unreadable> {
        Self::read(typed).ok_or(Unreadable::Damaged)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body =
            [self.server.as_bytes(), &self.ticket.0[..], self.relay.0.as_str().as_bytes()].concat();
        f.write_str(&line_of(&body))
    }
}

fn line_of(body: &[u8]) -> String {
    let code = BASE32_NOPAD.encode(&[body, &check_sum(body)].concat());
    format!("{PREFIX}{}", code.to_ascii_lowercase())
}

/// For fuzzing: reads `bytes` as a pasted line, and as the contents of one whose check sum is right.
/// Nothing may panic, and whatever is read must be written as a line that reads the same.
pub fn decode_anything(bytes: &[u8]) {
    for typed in [String::from_utf8_lossy(bytes).into_owned(), line_of(bytes)] {
        let is_meant = Invitation::is_meant(&typed);
        if let Ok(invitation) = typed.parse::<Invitation>() {
            assert!(is_meant, "{typed:?} would be taken for an address");
            assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Invitation {
        let server = iroh::SecretKey::from_bytes(&[1; 32]).public();
        Invitation {
            server,
            relay: "https://relay.example".parse().unwrap(),
            ticket: Ticket([2; 16]),
        }
    }

    #[test]
    fn an_invitation_survives_what_mail_and_chat_do_to_it() {
        let line = sample().to_string();
        assert!(line.chars().all(|it| it.is_ascii_alphanumeric()), "{line}");
        let (start, end) = line.split_at(60);
        let pasted = [
            format!(" “{line}”.\r\n"),
            format!("19:00:00Z  INFO invitation for J01: {line}"),
            format!("> {start}\n> {end}"),
            format!("`{}`", line.to_uppercase()),
        ];
        for typed in pasted {
            assert!(Invitation::is_meant(&typed));
            assert_eq!(typed.parse(), Ok(sample()), "{typed}");
        }
    }

    #[test]
    fn one_that_is_cut_or_mistyped_is_refused_and_no_address_passes_for_one() {
        let line = sample().to_string();
        for at in SHORTEST..line.len() {
            let other = if &line[at..=at] == "a" { "b" } else { "a" };
            for typed in [line[..at].to_owned(), [&line[..at], other, &line[at + 1..]].concat()] {
                assert!(Invitation::is_meant(&typed));
                assert_eq!(typed.parse::<Invitation>(), Err(Unreadable::Damaged));
            }
        }
        assert!(Invitation::is_meant(&line[1..]));
        for address in ["ringer1", "ringer1:7770", "ringer1.games.school.example", "192.0.2.1"] {
            assert!(!Invitation::is_meant(address), "{address}");
        }
        assert_eq!("ftp://relay.example".parse::<Relay>(), Err(Unreadable::Relay));
    }
}
