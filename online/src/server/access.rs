//! Who can reach a server. A private one listens on loopback alone, so no datagram from another
//! machine comes to it.

use super::Server;
use crate::protocol::{Access, ToClient};
use ringer_game::{Context, Error, Result};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Instant;

/// The private address and the open one of a server that starts on `address`.
pub(super) fn private_and_open(address: IpAddr) -> [IpAddr; 2] {
    match address {
        IpAddr::V4(_) => [Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()],
        // `::` takes IPv4 too, and a machine with IPv6 turned off has no `::1`.
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => [Ipv4Addr::LOCALHOST.into(), address],
        IpAddr::V6(_) => [Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()],
    }
}

fn is_this_machine(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

impl Server {
    fn access(&self) -> Access {
        let address = self.listener.address();
        Access {
            is_open: address.is_some_and(|address| !is_this_machine(address.ip())),
            port: address.map_or(0, |address| address.port()),
            has_password: !self.config.password.is_empty(),
            live_spectators: self.config.live_spectators,
        }
    }

    /// Says who can join, for the log.
    pub(super) fn describe_access(&self) -> String {
        let Access { is_open, port, has_password, .. } = self.access();
        let open = format!("open to anyone who can reach port {port} of this machine");
        match (is_open, has_password) {
            (false, _) => "private: nobody can join from another machine".to_owned(),
            (true, false) => format!("{open}, with no password"),
            (true, true) => format!("{open} and has the password"),
        }
    }

    /// Gives the host's menu the state of its switches.
    pub(super) fn tell_host_of_access(&mut self) {
        let hosts = self.guests.iter().filter(|(_, guest)| guest.is_host).map(|(&peer, _)| peer);
        for peer in hosts.collect::<Vec<_>>() {
            self.tell(peer, &ToClient::Access(self.access()));
        }
    }

    /// Lets other machines in, or sends their players away and stops listening to them.
    pub(super) fn set_open(&mut self, is_open: bool, now: Instant) -> Result<()> {
        if self.access().is_open == is_open {
            return Ok(());
        }
        let [private, open] = private_and_open(self.config.address().ip());
        // The host's own client would lose a server that left one particular address.
        let can_switch = |it: &SocketAddr| [private, open].contains(&it.ip());
        let Some(address) = self.listener.address().filter(can_switch) else {
            return Err(Error::new("this server was bound to one address, and stays on it"));
        };
        if !is_open {
            let can_stay = |ip: IpAddr| is_this_machine(ip) && ip.is_ipv4() == private.is_ipv4();
            let afar = self.guests.iter().filter(|(_, it)| !can_stay(it.address.ip()));
            for peer in afar.map(|(&peer, _)| peer).collect::<Vec<_>>() {
                self.expel(peer, "the host made the game private", now);
            }
        }
        let wanted = if is_open { open } else { private };
        let port = address.port();
        self.listener
            .rebind(wanted)
            .context(|| format!("cannot listen on port {port} of {wanted}"))?;
        self.tell_host_of_access();
        Ok(())
    }
}
