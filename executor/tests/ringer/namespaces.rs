//! Searching and joining on networks of several shapes. Each test runs again in a network namespace
//! of its own, with its servers in others, so nothing reaches a real network.
#![cfg(target_os = "linux")]

use crate::display::wait_until;
use crate::program::{self, Home};
use ringer_game::StateDir;
use ringer_game::content::Content;
use ringer_harness::{Process, output_of};
use ringer_online::client::{Client, HeadlessClient, LanSearch, Profile, open_link};
use ringer_online::server::{HostedServer, ServerConfig};
use std::net::{Ipv6Addr, SocketAddr};
use std::process::Command;
use std::time::Instant;

const INSIDE: &str = "RINGER_TEST_IS_IN_NAMESPACE";

pub fn in_namespace(test: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        shell("ip link set lo up");
        return test();
    }
    let mut copy = Command::new("unshare");
    copy.args(["--map-root-user", "--net"]).arg(std::env::current_exe().unwrap());
    copy.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]);
    // Debian keeps `ip` where an ordinary user's path may not lead.
    copy.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin:/sbin").env(INSIDE, "1");
    let said = output_of(&mut copy).unwrap_or_else(|error| panic!("{error}"));
    assert!(said.contains("1 passed"), "{said}");
}

pub fn shell(script: &str) -> String {
    output_of(Command::new("sh").args(["-ec", script])).unwrap()
}

/// A dedicated server on another machine, at the far end of a cable from the interface `cable`.
struct Neighbour {
    _server: Process,
    _home: Home,
}

impl Neighbour {
    fn new(cable: &str, [near, far]: [&str; 2], bind: &str) -> Self {
        let home = Home::new();
        let mut command = Command::new("unshare");
        command.args(["--net", env!("CARGO_BIN_EXE_ringer"), "server", "--bind", bind]);
        let server = program::start(command.arg("--state-dir").arg(home.0.path()));
        server.line_after("listening on").unwrap();
        let id = server.id();
        shell(&format!(
            "ip link add name {cable} type veth peer name wire netns {id}
             ip address add {near} dev {cable}
             ip link set {cable} up
             nsenter -t {id} -n sh -ec 'ip address add {far} dev wire; ip link set wire up'"
        ));
        Self { _server: server, _home: home }
    }
}

/// A search lasts a second, which a busy machine may miss, so this searches until all have answered.
fn search_for(count: usize) -> Vec<String> {
    let mut found = Vec::new();
    wait_until("every server has answered", || {
        if let Ok(mut search) = LanSearch::broadcast(Instant::now()) {
            wait_until("the search is over", || search.poll(Instant::now()));
            found = search.found().keys().map(SocketAddr::to_string).collect();
        }
        found.len() >= count
    });
    found
}

fn host_on_every_address(home: &Home) -> (HostedServer, Content, StateDir) {
    let content = Content::open(None, ringer_modes::registry()).unwrap();
    let state = StateDir::open(Some(home.0.path())).unwrap();
    let config = ServerConfig { bind: Some(Ipv6Addr::UNSPECIFIED.into()), ..Default::default() };
    let mut server = HostedServer::start(&content, &state, config).unwrap();
    server.wait().unwrap();
    (server, content, state)
}

#[test]
fn a_search_finds_every_network_when_the_default_route_is_a_vpn() {
    in_namespace(|| {
        let _lan = Neighbour::new("lan", ["192.168.1.2/24", "192.168.1.3/24"], "0.0.0.0");
        let _vpn = Neighbour::new("vpn", ["10.8.0.2/24", "10.8.0.1/24"], "0.0.0.0");
        shell("ip route add default via 10.8.0.1");
        assert_eq!(search_for(2), ["10.8.0.1:7770", "192.168.1.3:7770"]);

        // This machine's own game answers on both networks, and is listed once.
        let home = Home::new();
        let _own = host_on_every_address(&home);
        assert_eq!(search_for(3).len(), 3);
    });
}

#[test]
fn a_search_finds_a_server_on_a_bare_switch() {
    in_namespace(|| {
        let unplugged = LanSearch::broadcast(Instant::now()).err().unwrap();
        assert_eq!(unplugged.to_string(), "cannot search: this machine is not on a network");
        // With no router, machines give themselves such addresses.
        let _lan = Neighbour::new("lan", ["169.254.7.2/16", "169.254.9.3/16"], "::");
        assert_eq!(shell("ip route show default"), "");
        assert_eq!(search_for(1), ["169.254.9.3:7770"]);
    });
}

#[test]
fn a_host_on_every_address_is_joined_over_both_versions_whatever_the_system_prefers() {
    in_namespace(|| {
        // This is how Windows makes its sockets.
        shell("echo 1 > /proc/sys/net/ipv6/bindv6only");
        let home = Home::new();
        let (server, content, state) = host_on_every_address(&home);
        let join = |address: SocketAddr| {
            let (link, profile) = (open_link(address, Default::default()), Profile::default());
            let client =
                Client::connect(&content, &state, link.unwrap(), address, &profile, Instant::now());
            let mut guest = HeadlessClient::new(client.unwrap()).unwrap();
            wait_until("the guest is in", || {
                guest.update(Instant::now(), |_| Default::default()).unwrap();
                guest.view().is_some()
            });
        };
        join("127.0.0.1:7770".parse().unwrap());
        join("[::1]:7770".parse().unwrap());
        shell("echo 1 > /proc/sys/net/ipv6/conf/lo/disable_ipv6");
        join(server.entrance().0);
    });
}

#[test]
fn a_server_on_every_address_keeps_its_guest_while_private_and_opens_to_both_versions_again() {
    in_namespace(|| {
        let home = Home::new();
        let mut server = program::start(&mut home.command(&["server", "--bind", "::"]));
        server.line_after("listening on").unwrap();
        let join = |address, name| {
            program::start(&mut home.command(&["join", address, "--headless", "--name", name]))
        };
        let mut ada = join("127.0.0.1", "Ada");
        server.line_after("Ada connected from 127.0.0.1:").unwrap();
        server.line_after("match 1 began").unwrap();
        server.type_line("private").unwrap();
        server.line_after("private:").unwrap();
        assert!(shell("ss -uln").contains("127.0.0.1:7770"));
        ada.stop().unwrap();
        assert_eq!(server.line_after("Ada left: ").unwrap(), "quit");

        server.type_line("open").unwrap();
        server.line_after("open to anyone").unwrap();
        let _bo = join("::1", "Bo");
        server.line_after("Bo connected from [::1]:").unwrap();
    });
}
