//! Broadcasts on every network that this machine is on.

use super::{Link, UdpLink};
use if_addrs::{IfAddr, Ifv4Addr};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

/// A socket on each IPv4 interface. With only one, a broadcast would follow the default route, which
/// may lead into a VPN or be missing.
#[derive(Debug)]
pub struct EveryInterface(Vec<(Ifv4Addr, UdpLink)>);

impl EveryInterface {
    /// Opens the sockets. Fails if the machine has no IPv4 network besides loopback.
    pub fn open() -> io::Result<Self> {
        let mut links = Vec::new();
        for interface in if_addrs::get_if_addrs()? {
            // An address that cannot be bound, such as one still being claimed, spoils no other.
            if interface.is_oper_up()
                && !interface.is_loopback()
                && let IfAddr::V4(address) = interface.addr
                && let Ok(link) = UdpLink::broadcasting(address.ip)
            {
                links.push((address, link));
            }
        }
        if links.is_empty() {
            return Err(io::Error::other("this machine is not on a network"));
        }
        Ok(Self(links))
    }

    /// This machine's address on each of the networks.
    pub fn own_addresses(&self) -> Vec<IpAddr> {
        self.0.iter().map(|(address, _)| address.ip.into()).collect()
    }
}

impl Link for EveryInterface {
    /// `to` is 255.255.255.255 with a port.
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        for (address, link) in &mut self.0 {
            // Linux and Windows send this by the socket's own interface, even where two interfaces
            // have the same subnet. macOS goes by its routes, and so needs the subnet's address.
            link.send(to, datagram, now);
            link.send((address.ip | !address.netmask, to.port()).into(), datagram, now);
        }
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        // The sockets take turns, so that a noisy network hides no other.
        self.0.rotate_left(1);
        self.0.iter_mut().find_map(|(_, link)| link.receive(now))
    }
}
