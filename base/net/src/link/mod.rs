//! What carries datagrams: a UDP socket, memory, or either with faults added.

mod impaired;
mod interfaces;
mod memory;
mod udp;

pub use impaired::{Conditions, Impaired};
pub use interfaces::EveryInterface;
pub use memory::{MemoryLink, MemoryNetwork};
pub use udp::UdpLink;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

/// The way that datagrams take to one peer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// To an address and a port.
    #[default]
    Plain,
    /// By an invitation, through a hole in the routers.
    Direct,
    /// By an invitation, through a relay.
    Relayed,
}

/// Sends and receives datagrams. A link never blocks, and it silently loses what it cannot deliver,
/// as a network does.
pub trait Link: Send {
    /// Sends `datagram` to the address `to`.
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant);

    /// The next datagram that has arrived, with its sender.
    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)>;

    /// The way to the address `peer`.
    fn path_to(&self, _peer: SocketAddr) -> Path {
        Path::Plain
    }

    /// The address that the link listens on, if it is a socket.
    fn local_address(&self) -> Option<SocketAddr> {
        None
    }

    /// Moves to the same port of another address. If that fails, the link keeps listening where it
    /// did.
    fn rebind(&mut self, _address: IpAddr) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
