//! Finding games on the local network.

use crate::protocol::Listing;
use ringer_game::bytes::decode;
use ringer_game::{Context, Result};
use ringer_net::DEFAULT_PORT;
use ringer_net::link::{EveryInterface, Link};
use ringer_net::transport::Search;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Instant;

/// The default port and those after it, where a machine's further servers are likely to be.
const PORTS_SEARCHED: u16 = 4;
const MAX_FOUND: usize = 100;

/// One search for games. Call [`LanSearch::poll`] until it is over.
pub struct LanSearch {
    search: Search,
    found: BTreeMap<SocketAddr, Listing>,
    own_addresses: Vec<IpAddr>,
}

impl LanSearch {
    /// Asks every machine on each network that this one is on.
    pub fn broadcast(now: Instant) -> Result<Self> {
        let link = EveryInterface::open().context(|| "cannot search".to_owned())?;
        let own_addresses = link.own_addresses();
        let everyone = (DEFAULT_PORT..DEFAULT_PORT + PORTS_SEARCHED)
            .map(|port| (Ipv4Addr::BROADCAST, port).into());
        Ok(Self { own_addresses, ..Self::asking(Box::new(link), everyone.collect(), now)? })
    }

    /// Asks only `targets`.
    pub fn asking(link: Box<dyn Link>, targets: Vec<SocketAddr>, now: Instant) -> Result<Self> {
        Ok(Self {
            search: Search::new(link, targets, now).context(|| "cannot search".to_owned())?,
            found: BTreeMap::new(),
            own_addresses: Vec::new(),
        })
    }

    /// Takes in the answers, and tells whether the search is over.
    pub fn poll(&mut self, now: Instant) -> bool {
        for (address, listing) in self.search.poll(now) {
            if self.found.len() < MAX_FOUND
                && !self.is_listed(address)
                && let Some(listing) = decode(&listing)
            {
                self.found.insert(address, listing);
            }
        }
        self.search.is_over(now)
    }

    /// A game on this machine answers from each of the machine's addresses.
    fn is_listed(&self, address: SocketAddr) -> bool {
        let is_listed_at = |ip: &IpAddr| self.found.contains_key(&(*ip, address.port()).into());
        is_listed_at(&address.ip())
            || self.own_addresses.contains(&address.ip())
                && self.own_addresses.iter().any(is_listed_at)
    }

    /// The games that have answered so far, by address.
    pub fn found(&self) -> &BTreeMap<SocketAddr, Listing> {
        &self.found
    }
}
