//! A server reloads saved behaviours and answers its host's debugger.

use ringer_game::StateDir;
use ringer_net::link::MemoryNetwork;
use ringer_online::client::{Client, HeadlessClient, Profile};
use ringer_online::server::{Server, ServerConfig};
use ringer_rig::rig::{Rig, config};
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::{Command, NetId, TICK, TICK_RATE};
use std::path::PathBuf;
use std::time::Instant;
use tempfile::TempDir;

const SERVER_PORT: u16 = 1;

/// A server on virtual time, with two bots of a file of their own.
struct Bench {
    server: Server,
    network: MemoryNetwork,
    guest: Option<HeadlessClient>,
    now: Instant,
    file: PathBuf,
    folder: TempDir,
}

fn chart_in(state: &str) -> String {
    format!(r#"(states: [(name: "{state}", actions: [Explore])])"#)
}

impl Bench {
    fn new() -> Self {
        Self::playing(&chart_in("First"), &[])
    }

    fn playing(text: &str, overrides: &[&str]) -> Self {
        let (folder, network, now) =
            (tempfile::tempdir().unwrap(), MemoryNetwork::default(), Instant::now());
        let file = folder.path().join("my bot é.txt");
        std::fs::write(&file, text).unwrap();
        let mut config = ServerConfig::default();
        (config.bots, config.bot_files, config.seed) = (2, vec![file.clone()], Some(1));
        config.set = overrides.iter().map(|typed| typed.parse().unwrap()).collect();
        let state = StateDir::open(Some(folder.path())).unwrap();
        ringer_rig::log::start();
        let server =
            Server::new(&shipped(), &state, config, Box::new(network.link(SERVER_PORT)), now)
                .unwrap();
        Self { server, network, guest: None, now, file, folder }
    }

    fn run_a_second(&mut self) {
        for _ in 0..TICK_RATE {
            self.now += TICK;
            self.server.tick(self.now);
            if let Some(guest) = &mut self.guest {
                guest.update(self.now, |_| Command::default()).unwrap();
            }
        }
    }

    /// The active state of each bot, as the debugger is told it.
    fn states(&mut self) -> Vec<String> {
        let probe = self.server.probe().clone();
        let mut report_on = |bot: NetId| {
            probe.watch(Some(bot));
            self.now += TICK;
            self.server.tick(self.now);
            probe.report()
        };
        let bots = report_on(NetId::default()).bots.clone();
        let states = bots.iter().map(|&(bot, _)| {
            let insight = report_on(bot).insight.clone().unwrap();
            assert_eq!(insight.me.id, bot);
            insight.chart.state_name(*insight.active.last().unwrap()).to_owned()
        });
        states.collect()
    }

    fn save(&mut self, text: &str) {
        std::fs::write(&self.file, text).unwrap();
        self.run_a_second();
    }
}

#[test]
fn a_save_reaches_the_bots_within_a_second_and_a_broken_one_does_not() {
    let mut bench = Bench::new();
    bench.run_a_second();
    assert_eq!(bench.states(), ["First"; 2]);
    bench.save(&chart_in("Second"));
    assert_eq!(bench.states(), ["Second"; 2]);

    bench.save(&chart_in("Broken").replace("Explore", "Explode!"));
    assert_eq!(bench.states(), ["Second"; 2]);
    let faults = bench.server.probe().faults().concat();
    assert!(
        faults.contains("my bot é.txt:1:") && faults.contains("did you mean `Explore`?"),
        "{faults}"
    );
    assert!(ringer_rig::log::take().concat().contains("did you mean `Explore`?"));

    std::fs::remove_file(&bench.file).unwrap();
    bench.run_a_second();
    assert_eq!(bench.states(), ["Second"; 2]);

    bench.save(&chart_in("Mended"));
    assert_eq!(bench.states(), ["Mended"; 2]);
    assert_eq!(bench.server.probe().faults(), [""; 0]);
}

#[test]
fn a_reload_follows_an_included_file_and_keeps_the_values_that_were_set() {
    let main = |state: &str| {
        let parameters = r#"parameters: [(name: "wait", value: 99, min: 0, max: 99)]"#;
        let first = r#"(name: "Wait", transitions: [(when: After(seconds: $wait), to: "Go")])"#;
        format!(r#"({parameters}, states: [{first}, (name: "Go", {state})])"#)
    };
    let mut bench = Bench::playing(&main(""), &["wait=0"]);
    let part = bench.folder.path().join("part.ron");
    let faults = |bench: &Bench| bench.server.probe().faults().concat();
    bench.save(&main(r#"include: "part.ron""#));
    assert!(faults(&bench).contains("cannot include `part.ron`"), "{}", faults(&bench));

    for (text, fault, state) in [
        (chart_in("One"), "", "Go/One"),
        (chart_in("Two").replace("Explore", "Explode"), "part.ron:1:", "Go/One"),
        (chart_in("Three"), "", "Go/Three"),
    ] {
        std::fs::write(&part, text).unwrap();
        bench.run_a_second();
        assert_eq!(bench.states(), [state; 2]);
        assert!(faults(&bench).contains(fault) && faults(&bench).is_empty() == fault.is_empty());
    }
}

#[test]
fn the_next_arena_loads_with_the_last_good_version_of_a_broken_or_missing_file() {
    let mut bench = Bench::new();
    bench.save(&chart_in("Second"));
    bench.save("(states: [");
    bench.server.order("arena kiln", bench.now).unwrap();
    bench.run_a_second();
    assert_eq!(bench.states(), ["Second"; 2]);
    assert!(bench.server.probe().faults().concat().contains("my bot é.txt:1:"));

    std::fs::remove_file(&bench.file).unwrap();
    bench.server.order("arena kiln", bench.now).unwrap();
    bench.run_a_second();
    assert_eq!(bench.states(), ["Second"; 2]);
    bench.save(&chart_in("Mended"));
    bench.server.order("restart", bench.now).unwrap();
    bench.run_a_second();
    assert_eq!(bench.states(), ["Mended"; 2]);
}

#[test]
fn the_rotation_goes_on_when_the_default_behaviour_or_a_guards_breaks() {
    let registry = ringer_modes::registry();
    let against_guards = registry.modes().filter(|mode| mode.is_cooperative());
    let against_guards = against_guards.map(|mode| (mode.name(), [mode.default_arena(); 2]));
    for (mode, arenas) in [("deathmatch", ["spire", "kiln"])].into_iter().chain(against_guards) {
        let data = DataCopy::new();
        let config = config(|config| {
            (config.mode, config.arenas) = (mode.to_owned(), arenas.map(Into::into).to_vec());
            (config.bots, config.time_limit_s, config.record) = (1, 0.5, true);
        });
        let mut rig = Rig::new(&data.content(), config);
        let mut folders = vec![data.content().file("data/bots").unwrap()];
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|end| end == "ron") {
                    std::fs::write(path, "broken").unwrap();
                }
            }
        }
        rig.until("the second match begins", |rig| rig.server.report().matches == 2);
        let report = rig.server.report().latest;
        // A match that is only played again keeps its seed.
        assert_eq!((&*report.arena, report.seed), (arenas[1], 2));
    }
}

#[test]
fn a_guest_ends_slow_motion_and_prevents_a_pause() {
    let mut bench = Bench::new();
    let probe = bench.server.probe().clone();
    bench.run_a_second();
    probe.set_speed(0.25);
    assert_eq!(probe.speed(), 0.25);

    let state = StateDir::open(Some(bench.folder.path())).unwrap();
    let (link, address) = (Box::new(bench.network.link(2)), MemoryNetwork::address(SERVER_PORT));
    let client = Client::connect(&shipped(), &state, link, address, &Profile::default(), bench.now);
    bench.guest = Some(HeadlessClient::new(client.unwrap()).unwrap());
    bench.run_a_second();
    assert_eq!(probe.speed(), 1.0);
    probe.set_speed(0.0);
    probe.step(TICK);
    assert_eq!(probe.speed(), 1.0);
}
