//! Finding games on the local network.

use crate::bytes::decode;
use crate::protocol::Listing;
use crate::{Context, Result};
use ringer_net::DEFAULT_PORT;
use ringer_net::link::{Link, UdpLink};
use ringer_net::transport::Search;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Instant;

/// The default port and those after it, where a machine's further servers are likely to be.
const PORTS_SEARCHED: u16 = 4;
const MAX_FOUND: usize = 100;

pub struct LanSearch {
    search: Search,
    found: BTreeMap<SocketAddr, Listing>,
}

impl LanSearch {
    /// Asks every machine of the local network.
    pub fn broadcast(now: Instant) -> Result<Self> {
        let link = UdpLink::broadcasting().context(|| "cannot search".to_owned())?;
        let everyone = (DEFAULT_PORT..DEFAULT_PORT + PORTS_SEARCHED)
            .map(|port| (Ipv4Addr::BROADCAST, port).into());
        Self::asking(Box::new(link), everyone.collect(), now)
    }

    /// Asks only `targets`.
    pub fn asking(link: Box<dyn Link>, targets: Vec<SocketAddr>, now: Instant) -> Result<Self> {
        Ok(Self {
            search: Search::new(link, targets, now).context(|| "cannot search".to_owned())?,
            found: BTreeMap::new(),
        })
    }

    /// Takes in the answers, and tells whether the search is over.
    pub fn poll(&mut self, now: Instant) -> bool {
        let answers = self
            .search
            .poll(now)
            .into_iter()
            .filter_map(|(address, listing)| Some((address, decode(&listing)?)));
        let room = MAX_FOUND.saturating_sub(self.found.len());
        self.found.extend(answers.take(room));
        self.search.is_over(now)
    }

    pub fn found(&self) -> &BTreeMap<SocketAddr, Listing> {
        &self.found
    }
}
