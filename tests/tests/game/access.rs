//! A private game, and the switch that lets other machines in. The network is a mock.

use ringer_net::link::{Link, MemoryLink, MemoryNetwork};
use ringer_online::Secret;
use ringer_online::server::{Server, ServerConfig};
use ringer_rig::rig::{CLEAN, Rig, SERVER_PORT, config, profile};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Instant;

const ELSEWHERE: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 7);

/// A server's socket, to which every guest but the first is on another machine.
struct Socket(MemoryLink, IpAddr);

impl Link for Socket {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        self.0.send(MemoryNetwork::address(to.port()), datagram, now);
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        std::iter::from_fn(|| self.0.receive(now)).find_map(|(from, datagram)| {
            match from.port() == Rig::port(0) {
                true => Some((from, datagram)),
                false if self.1.is_loopback() => None,
                false => Some(((ELSEWHERE, from.port()).into(), datagram)),
            }
        })
    }

    fn local_address(&self) -> Option<SocketAddr> {
        Some((self.1, SERVER_PORT).into())
    }

    fn rebind(&mut self, address: IpAddr) -> std::io::Result<()> {
        self.1 = address;
        Ok(())
    }
}

fn served(change: impl FnOnce(&mut ServerConfig)) -> Rig {
    let (mut rig, config) = (Rig::plain(|_| {}), config(change));
    let socket = Box::new(Socket(rig.network.link(SERVER_PORT), config.address().ip()));
    rig.server = Server::new(&rig.content, &rig.state, config, socket, rig.now).unwrap();
    rig
}

#[test]
fn a_host_opens_a_private_game_and_closes_it_again_while_the_match_goes_on() {
    let (mut rig, mut host) = (served(|_| {}), profile("Host"));
    host.host_key = Secret::generate().ok();
    rig.server.set_host_key(host.host_key.unwrap());
    let host = rig.join_as(&host, CLEAN);
    rig.begin();
    assert!(rig.refusal(&profile("Stranger")).starts_with("nobody answered"));
    assert!(!rig.view(host).access().is_open);

    rig.client(host).order("open");
    let friend = rig.join("Friend", CLEAN);
    rig.client(friend).order("private");
    rig.run(0.5);
    assert!(rig.view(host).access().is_open && rig.names() == ["Friend", "Host"]);

    rig.client(host).order("private");
    assert_eq!(rig.ending(friend), "the host made the game private");
    assert!(rig.refusal(&profile("Stranger")).starts_with("nobody answered"));
    assert!(!rig.view(host).access().is_open && rig.names() == ["Host"]);
    assert_eq!(rig.server.report().matches, 1);
}

#[test]
fn a_server_says_as_it_starts_who_can_join() {
    let said = |open, password: &str| {
        let mut rig = served(|config| (config.open, config.password) = (open, password.to_owned()));
        rig.step();
        rig.take_log().into_iter().filter(|line| !line.contains("key")).collect::<String>()
    };
    let open = "open to anyone who can reach port 1 of this machine";
    assert_eq!(
        said(false, ""),
        "private: nobody can join from another machine without an invitation"
    );
    assert_eq!(said(true, ""), format!("{open}, with no password"));
    assert_eq!(said(true, "secret"), format!("{open} and has the password"));
}

#[test]
fn a_server_that_was_bound_to_one_address_stays_on_it() {
    let mut rig = served(|config| config.bind = Some([192, 0, 2, 1].into()));
    assert!(rig.order("private").unwrap_err().contains("bound to one address"));
}

#[test]
fn one_address_gets_half_of_the_slots_unless_the_host_allows_a_classroom() {
    for (per_address, admitted) in [(None, 2), (Some(3), 3)] {
        let mut rig = served(|config| {
            (config.open, config.max_players, config.max_per_address) = (true, 4, per_address);
        });
        rig.join("Teacher", CLEAN);
        for _ in 0..admitted {
            rig.join("Pupil", CLEAN);
        }
        let refusal = rig.refusal(&profile("Pupil"));
        let cause = if per_address.is_none() { "--max-per-address" } else { "is full" };
        assert!(refusal.contains(cause), "{refusal}");
    }
}
