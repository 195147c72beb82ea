//! Servers as people name them: by an address, or by an invitation.

use ringer_game::{Context, Error, Result};
use ringer_invite::{Dialler, Invitation};
use ringer_net::DEFAULT_PORT;
use ringer_net::link::{Conditions, Impaired, Link, UdpLink};
use ringer_net::transport::Ticket;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

/// The way to one server, for [`Client::join`](super::Client::join).
pub struct Approach {
    pub(super) link: Box<dyn Link>,
    pub(super) address: SocketAddr,
    pub(super) ticket: Option<Ticket>,
    /// The name under which the server's key is remembered. An invitation has the key in it.
    pub(super) name: Option<String>,
}

impl Approach {
    /// Reaches the server that was `typed`, over a link with `faults` added. This may take seconds,
    /// to look a name up or to call a relay.
    pub fn dial(typed: &str, faults: Conditions) -> Result<Self> {
        if !is_invitation(typed) {
            let (address, (host, _)) = (resolve(typed)?, split(typed)?);
            // The key goes with the name, or whoever took the name over would pass for a new server.
            let name = host
                .parse::<IpAddr>()
                .is_err()
                .then(|| format!("{}:{}", host.to_lowercase(), address.port()));
            let plain = Self::over(open_link(address, faults)?, address);
            return Ok(Self { name: name.or(plain.name), ..plain });
        }
        let invitation: Invitation = typed.parse().map_err(Error::new)?;
        let (link, address) = Dialler::dial(&invitation).map_err(Error::new)?;
        let link = Box::new(Impaired::new(link, faults, std::process::id().into()));
        Ok(Self { link, address, ticket: Some(invitation.ticket), name: None })
    }

    /// The way over `link` to the server at `address`.
    pub fn over(link: Box<dyn Link>, address: SocketAddr) -> Self {
        Self { link, address, ticket: None, name: Some(address.to_string()) }
    }
}

/// Whether `typed` is meant as an invitation. One holds a secret, so it must not be shown or stored.
pub fn is_invitation(typed: &str) -> bool {
    Invitation::is_meant(typed)
}

/// Finds the mistakes in an address or an invitation, without calling a relay.
pub fn check_address(typed: &str) -> Result<()> {
    match is_invitation(typed) {
        true => typed.parse::<Invitation>().map(drop).map_err(Error::new),
        false => resolve(typed).map(drop),
    }
}

/// Reads `HOST` or `HOST:PORT`, where the host is a name or an IPv4 or IPv6 address. A name may
/// take a while to look up.
pub fn resolve(typed: &str) -> Result<SocketAddr> {
    let (host, port) = split(typed)?;
    // Servers listen on IPv4 unless told otherwise.
    let found =
        (host, port).to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| Error::new(format!("cannot find a host named {host:?}")))
}

fn split(typed: &str) -> Result<(&str, u16)> {
    let typed = typed.trim();
    let bare = typed.trim_matches(['[', ']']);
    if bare.parse::<IpAddr>().is_ok() {
        return Ok((bare, DEFAULT_PORT));
    }
    let (host, port) = match typed.rsplit_once(':') {
        Some((host, port)) => {
            (host.trim_matches(['[', ']']), port.parse().ok().filter(|&port| port != 0))
        }
        None => (typed, Some(DEFAULT_PORT)),
    };
    let port: u16 = port.ok_or_else(|| {
        Error::new(format!("the port in {typed:?} is not a number from 1 to 65535"))
    })?;
    if host.is_empty() {
        return Err(Error::new("the address is empty; type a host, such as localhost"));
    }
    Ok((host, port))
}

/// A UDP socket that can reach `server`, with `faults` added.
pub fn open_link(server: SocketAddr, faults: Conditions) -> Result<Box<dyn Link>> {
    let link =
        UdpLink::towards(server).context(|| format!("cannot open a socket to reach {server}"))?;
    Ok(Box::new(Impaired::new(link, faults, std::process::id().into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_with_and_without_a_port() {
        let read = |typed| {
            resolve(typed)
                .map(|address| address.to_string())
                .unwrap_or_else(|error| error.to_string())
        };
        assert_eq!(read(" 127.0.0.1 "), "127.0.0.1:7770");
        assert_eq!(read("localhost:99"), "127.0.0.1:99");
        assert_eq!(
            [read("::1"), read("[::1]"), read("[::1]:5")],
            ["[::1]:7770", "[::1]:7770", "[::1]:5"]
        );
        assert!(read("localhost:70000").contains("from 1 to 65535") && read("").contains("empty"));
    }
}
