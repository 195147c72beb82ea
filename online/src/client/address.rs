//! Server addresses as people type them.

use ringer_game::{Context, Error, Result};
use ringer_net::DEFAULT_PORT;
use ringer_net::link::{Conditions, Impaired, Link, UdpLink};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

/// Reads `HOST` or `HOST:PORT`, where the host is a name or an IPv4 or IPv6 address. A name may
/// take a while to look up.
pub fn resolve(typed: &str) -> Result<SocketAddr> {
    let typed = typed.trim();
    if let Ok(ip) = typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, DEFAULT_PORT));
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
    // Servers listen on IPv4 unless told otherwise.
    let found =
        (host, port).to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| Error::new(format!("cannot find a host named {host:?}")))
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
