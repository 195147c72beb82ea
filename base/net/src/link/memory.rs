//! A network inside one process, for tests.

use super::Link;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// A network that delivers every datagram at once and in order. Wrap a link in [`super::Impaired`]
/// to add faults.
#[derive(Clone, Debug, Default)]
pub struct MemoryNetwork(Arc<Mutex<Wires>>);

#[derive(Debug, Default)]
struct Wires {
    inboxes: BTreeMap<SocketAddr, VecDeque<(SocketAddr, Vec<u8>)>>,
    unplugged: BTreeSet<SocketAddr>,
    largest: usize,
}

impl MemoryNetwork {
    /// The address of `port` on this network.
    pub fn address(port: u16) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, port).into()
    }

    /// Opens `port` with an empty inbox.
    pub fn link(&self, port: u16) -> MemoryLink {
        let address = Self::address(port);
        self.wires().inboxes.insert(address, VecDeque::new());
        MemoryLink { network: self.clone(), address }
    }

    /// Plugs `port` in or unplugs it. While it is unplugged, everything to and from it is lost.
    pub fn set_plugged(&self, port: u16, plugged: bool) {
        let unplugged = &mut self.wires().unplugged;
        if plugged {
            unplugged.remove(&Self::address(port));
        } else {
            unplugged.insert(Self::address(port));
        }
    }

    /// The size of the largest datagram sent so far.
    pub fn largest_datagram(&self) -> usize {
        self.wires().largest
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One port of a [`MemoryNetwork`].
#[derive(Debug)]
pub struct MemoryLink {
    network: MemoryNetwork,
    address: SocketAddr,
}

impl Link for MemoryLink {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], _: Instant) {
        let wires = &mut *self.network.wires();
        wires.largest = wires.largest.max(datagram.len());
        let connected = !wires.unplugged.contains(&to) && !wires.unplugged.contains(&self.address);
        if let Some(inbox) = wires.inboxes.get_mut(&to).filter(|_| connected) {
            inbox.push_back((self.address, datagram.to_vec()));
        }
    }

    fn receive(&mut self, _: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.network.wires().inboxes.get_mut(&self.address)?.pop_front()
    }
}
