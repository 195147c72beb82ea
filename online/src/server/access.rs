//! The address that a server listens on. A private server listens on loopback alone, so no
//! datagram from another machine reaches it.

use super::config::ServerConfig;
use crate::protocol::Access;
use ringer_game::{Error, Result};
use ringer_net::link::UdpLink;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Opens the socket that `config` names, and gives its address with the port that it got.
pub fn bind(config: &ServerConfig) -> Result<(UdpLink, SocketAddr)> {
    let address = config.address();
    let bound = UdpLink::bind(address).and_then(|link| Ok((link.address()?, link)));
    let (address, link) = bound.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Error::new(format!(
            "port {} is already in use; stop the other server or choose another port{}",
            config.port,
            if address.ip().is_loopback() { ", with --bind 127.0.0.1 to stay private" } else { "" }
        )),
        _ => Error::new(format!("cannot listen on {address}: {error}")),
    })?;
    Ok((link, address))
}

/// The private address and the open one of a server that starts on `address`.
pub(super) fn private_and_open(address: IpAddr) -> [IpAddr; 2] {
    match address {
        IpAddr::V4(_) => [Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()],
        // `::` takes IPv4 too, and a machine with IPv6 turned off has no `::1`.
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => [Ipv4Addr::LOCALHOST.into(), address],
        IpAddr::V6(_) => [Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()],
    }
}

pub(super) fn is_this_machine(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

/// Says who can join, for the log and the console.
pub(super) fn describe(Access { is_open, port, has_password, .. }: Access) -> String {
    let open = format!("open to anyone who can reach port {port} of this machine");
    match (is_open, has_password) {
        (false, _) => {
            "private: nobody can join from another machine without an invitation".to_owned()
        }
        (true, false) => format!("{open}, with no password"),
        (true, true) => format!("{open} and has the password"),
    }
}
