//! The real network.

use super::Link;
use crate::MAX_DATAGRAM;
use socket2::{Domain, Socket, Type};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Instant;

/// One `receive` skips at most this many errors, so that a socket that only fails cannot hold up a
/// tick.
const MAX_SKIPPED: usize = 64;

/// A non-blocking UDP socket.
#[derive(Debug)]
pub struct UdpLink {
    socket: UdpSocket,
    /// Whether IPv4 addresses must be translated. An IPv6 socket knows IPv4 peers by mapped
    /// addresses, and the link's user knows them by their plain ones.
    maps_ipv4: bool,
}

impl UdpLink {
    /// Opens a socket on `address`. On `::` it takes both IPv4 and IPv6.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.is_ipv6() {
            // Windows and some Linux systems have this on unless told otherwise.
            socket.set_only_v6(false)?;
        }
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        Ok(Self { socket: socket.into(), maps_ipv4: address.is_ipv6() })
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
        // Answers must come from the address as the caller spelled it.
        Ok(Self { maps_ipv4: false, ..Self::bind(SocketAddr::new(local, 0))? })
    }

    /// A socket on one of this machine's addresses that may send to a broadcast address.
    pub(super) fn broadcasting(from: Ipv4Addr) -> io::Result<Self> {
        let link = Self::bind((from, 0).into())?;
        link.socket.set_broadcast(true)?;
        Ok(link)
    }

    /// The address and port that the socket is bound to.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl Link for UdpLink {
    fn send(&mut self, mut to: SocketAddr, datagram: &[u8], _: Instant) {
        if self.maps_ipv4
            && let IpAddr::V4(plain) = to.ip()
        {
            to.set_ip(plain.to_ipv6_mapped().into());
        }
        // A failure is a lost datagram. If they all fail, the session's timeout reports it.
        let _ = self.socket.send_to(datagram, to);
    }

    fn receive(&mut self, _: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        // The buffer has one byte to spare, so that an oversized datagram is not cut to a valid
        // size.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        for _ in 0..MAX_SKIPPED {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, mut from)) => {
                    if self.maps_ipv4 {
                        from.set_ip(from.ip().to_canonical());
                    }
                    return Some((from, buffer[..length].to_vec()));
                }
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
