//! The real network.

use super::Link;
use crate::MAX_DATAGRAM;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Instant;

/// Errors skipped in one `receive`, so that a socket that only fails cannot hold up a tick.
const MAX_SKIPPED: usize = 64;

#[derive(Debug)]
pub struct UdpLink(UdpSocket);

impl UdpLink {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    /// A socket on a free port that can reach `server`.
    pub fn towards(server: SocketAddr) -> io::Result<Self> {
        let local: IpAddr = match server.ip() {
            // Staying on loopback keeps a game on one machine clear of its firewall.
            ip if ip.is_loopback() && ip.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind(SocketAddr::new(local, 0))
    }

    /// A socket that may send to a broadcast address.
    pub fn broadcasting() -> io::Result<Self> {
        let link = Self::bind((Ipv4Addr::UNSPECIFIED, 0).into())?;
        link.0.set_broadcast(true)?;
        Ok(link)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Link for UdpLink {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], _: Instant) {
        // A failure is a lost datagram. If they all fail, the session's timeout reports it.
        let _ = self.0.send_to(datagram, to);
    }

    fn receive(&mut self, _: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        // One byte over, so that an oversized datagram is not cut into a valid size.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        for _ in 0..MAX_SKIPPED {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => return Some((from, buffer[..length].to_vec())),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports an earlier send to a vanished peer here.
                Err(_) => {}
            }
        }
        None
    }
}
