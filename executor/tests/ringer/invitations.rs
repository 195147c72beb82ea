//! Two homes behind routers, and a relay on the network between them. That network is the test's own
//! namespace, so nothing reaches a real one.
#![cfg(target_os = "linux")]

use crate::display::wait_until;
use crate::namespaces::{in_namespace, shell};
use crate::program::{self, Home};
use ringer_harness::Process;
use ringer_relay::Relay;
use serde_json::Value;
use std::process::{Command, Output};

const RELAY: [u8; 4] = [203, 0, 113, 1];
const RELAY_URL: &str = "https://203.0.113.1";
/// An ordinary router keeps a socket's port. A symmetric one draws another for each destination.
const ORDINARY: &str = "masquerade";
const SYMMETRIC: &str = "masquerade fully-random";

/// A process that only holds a new network namespace.
fn machine() -> Process {
    let idle = "ip link set lo up; echo ready; exec cat";
    let holder = program::start(Command::new("unshare").args(["--net", "sh", "-ec", idle]));
    holder.line_after("ready").unwrap();
    holder
}

fn start_relay() -> Relay {
    shell(
        "ip link add name internet type bridge
         ip address add 203.0.113.1/24 dev internet
         ip link set internet up",
    );
    Relay::start(RELAY.into()).unwrap()
}

/// A computer behind a router that lets in only answers.
struct Household {
    home: Home,
    computer: Process,
    _router: Process,
}

impl Household {
    fn new(number: u8, translation: &str, relay: &Relay) -> Self {
        let (home, computer, router) = (Home::new(), machine(), machine());
        home.write("relay.pem", &relay.certificate);
        let rules = format!(
            "table ip router {{
                chain leaving {{ type nat hook postrouting priority 100; oifname wan {translation}; }}
                chain arriving {{ type filter hook input priority 0; policy drop; }}
                chain passing {{ type filter hook forward priority 0; iifname wan ct state new drop; }}
            }}"
        );
        let (inner, outer) = (computer.id(), router.id());
        shell(&format!(
            "ip link add name line{number} type veth peer name wan netns {outer}
             ip link set line{number} master internet up
             nsenter -t {outer} -n sh -ec '
                ip address add 203.0.113.{number}/24 dev wan; ip link set wan up
                ip link add name lan type veth peer name wire netns {inner}
                ip address add 192.168.{number}.1/24 dev lan; ip link set lan up
                echo 1 > /proc/sys/net/ipv4/ip_forward
                echo \"{rules}\" | nft -f -'
             nsenter -t {inner} -n sh -ec '
                ip address add 192.168.{number}.2/24 dev wire; ip link set wire up
                ip route add default via 192.168.{number}.1'"
        ));
        Self { home, computer, _router: router }
    }

    fn ringer(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["-t", &self.computer.id().to_string(), "-n", env!("CARGO_BIN_EXE_ringer")]);
        command.args(arguments).args(["--state-dir", "state"]).current_dir(self.home.0.path());
        command.env("SSL_CERT_FILE", "relay.pem").env_remove("SSL_CERT_DIR");
        command
    }

    fn join(&self, invitation: &str, seconds: &str) -> Output {
        self.ringer(&["join", invitation, "--headless", "--seconds", seconds]).output().unwrap()
    }
}

/// Plays through routers of one kind until the server's console shows the `path`.
fn play(translation: &str, path: &str) {
    let relay = start_relay();
    let [host, friend] = [10, 20].map(|number| Household::new(number, translation, &relay));
    let mut server =
        program::start(&mut host.ringer(&["server", "--invite", "--relay", RELAY_URL]));
    let invitation = server.line_after("invitation: ").unwrap();
    let mut report = Value::Null;
    // A hole is usually punched in the first second, but a busy machine may take longer.
    wait_until("a game has taken the path", || {
        let Output { status, stdout, stderr } = friend.join(&invitation, "4");
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        report = serde_json::from_slice(&stdout).unwrap();
        report["path"] == path
    });
    println!("{report}");
    assert!(report["snapshots"].as_u64() > Some(0) && report["distance_m"].as_f64() > Some(0.0));
    server.stop().unwrap();
}

#[test]
fn friends_behind_ordinary_routers_play_directly() {
    in_namespace(|| play(ORDINARY, "direct"));
}

#[test]
fn friends_behind_symmetric_routers_play_through_the_relay() {
    in_namespace(|| play(SYMMETRIC, "relayed"));
}

#[test]
fn each_judge_has_an_invitation_that_outlasts_a_restart_and_can_be_revoked_alone() {
    in_namespace(|| {
        let relay = start_relay();
        let [study, judge] = [10, 20].map(|number| Household::new(number, ORDINARY, &relay));
        let start = || {
            let server =
                program::start(&mut study.ringer(&["server", "--invite", "--relay", RELAY_URL]));
            server.line_after("invitation: ").unwrap();
            server
        };
        let mut server = start();
        let [first, second] = ["J01", "J02"].map(|name| {
            server.type_line(&format!("invite {name}")).unwrap();
            server.line_after(&format!("invitation for {name}: ")).unwrap()
        });
        server.stop().unwrap();

        let mut server = start();
        let mut playing = program::start(&mut judge.ringer(&["join", &first, "--headless"]));
        server.line_after("match 1 began").unwrap();
        server.type_line("revoke J01").unwrap();
        playing.line_after("revoked").unwrap();
        assert!(!playing.wait().unwrap().success());
        let refusal = String::from_utf8(judge.join(&first, "0.1").stderr).unwrap();
        assert!(refusal.contains("revoked"), "{refusal}");
        assert!(judge.join(&second, "0.1").status.success());
    });
}

#[test]
fn a_server_sends_nothing_until_it_is_asked_for_an_invitation() {
    in_namespace(|| {
        let relay = start_relay();
        let host = Household::new(10, ORDINARY, &relay);
        let inside = |script| shell(&format!("nsenter -t {} -n {script}", host.computer.id()));
        inside(
            "nft 'add table ip spy; add chain ip spy out { type filter hook output priority 0; }; add rule ip spy out counter'",
        );
        let mut server =
            program::start(&mut host.ringer(&["server", "--bots", "2", "--relay", RELAY_URL]));
        server.line_after("match 1 began").unwrap();
        assert!(inside("nft list ruleset").contains("packets 0 "));
        server.type_line("invite").unwrap();
        server.line_after("invitation: ").unwrap();
        assert!(!inside("nft list ruleset").contains("packets 0 "));
    });
}
