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
            ip if ip.is_loopback() => ip,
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

    fn local_address(&self) -> Option<SocketAddr> {
        self.address().ok()
    }

    fn rebind(&mut self, address: IpAddr) -> io::Result<()> {
        let before = self.address()?;
        // The port must be let go first, since one address and all addresses cannot share it.
        *self = Self::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        match Self::bind((address, before.port()).into()) {
            Ok(link) => *self = link,
            Err(error) => {
                *self = Self::bind(before)?;
                return Err(error);
            }
        }
        Ok(())
    }
}

/// Only Linux has more than one loopback address without being asked.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_link_keeps_its_port_on_another_address_and_stays_if_that_is_taken() {
        let [first, second] = [1, 2].map(|last| IpAddr::from([127, 0, 0, last]));
        let mut link = UdpLink::bind((first, 0).into()).unwrap();
        let (port, now) = (link.address().unwrap().port(), Instant::now());
        let mut sender = UdpLink::bind((first, 0).into()).unwrap();
        link.rebind(second).unwrap();
        let _squatter = UdpSocket::bind((first, port)).unwrap();
        assert_eq!(link.rebind(first).unwrap_err().kind(), ErrorKind::AddrInUse);
        sender.send((second, port).into(), b"here", now);
        assert_eq!(link.receive(now).unwrap().1, b"here");
    }
}
