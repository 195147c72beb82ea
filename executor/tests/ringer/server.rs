//! The dedicated server and the headless client, as separate processes in real time.

use crate::program::{self, Home};
use serde_json::json;

const ON_LOOPBACK: [&str; 5] = ["server", "--bind", "127.0.0.1", "--port", "0"];

pub fn start(home: &Home, arguments: &[&str]) -> (ringer_harness::Process, String) {
    let server = program::start(&mut home.command(&[&ON_LOOPBACK, arguments].concat()));
    let address = server.line_after("listening on ").unwrap();
    (server, address)
}

#[test]
fn a_headless_client_plays_and_both_ends_report() {
    let home = Home::new();
    home.write("server.ron", "Server(bots: 5, password: \"open\", time_limit_s: 0)");
    let (mut server, address) =
        start(&home, &["--config", "server.ron", "--bots", "1", "--report", "server.json"]);
    server.line_after("match 1 began").unwrap();
    assert!(
        home.complaint(&["join", &address, "--headless", "--password", "shut"])
            .contains("the password is wrong")
    );

    let arguments = [
        "--name",
        "李",
        "--password",
        "open",
        "--seconds",
        "3",
        "--lag",
        "60",
        "--report",
        "client.json",
    ];
    assert!(
        home.run(&[&["join", &address, "--headless"], &arguments[..]].concat()).status.success()
    );
    let client = home.read_json("client.json");
    assert!(
        client["name"] == "李" && client["scoreboard"].as_array().unwrap().len() == 2,
        "{client}"
    );
    assert!(
        client["snapshots"].as_u64() > Some(0)
            && client["distance_m"].as_f64() > Some(0.0)
            && client["rtt_ms"].as_f64() >= Some(59.0)
    );

    server.type_line("status").unwrap();
    assert_eq!(server.line_after("kiln, deathmatch: ").unwrap(), "Playing; matches begun: 1");
    server.type_line("quit").unwrap();
    assert!(server.wait().unwrap().success());
    let report = home.read_json("server.json");
    assert_eq!(json!([report["matches"], report["arena"]]), json!([1, "kiln"]));
    assert!(report["pace"]["ticks_run"].as_u64() >= client["snapshots"].as_u64(), "{report}");
}

#[cfg(unix)]
#[test]
fn sigterm_stops_the_server_cleanly_and_its_clients_are_told() {
    let home = Home::new();
    let (mut server, address) = start(&home, &["--report", "server.json"]);
    let mut client = program::start(&mut home.command(&["join", &address, "--headless"]));
    server.line_after("match 1 began").unwrap();
    server.stop().unwrap();
    assert!(
        server.wait().unwrap().success()
            && home.read_json("server.json")["players"][0]["name"] == "Player"
    );
    assert_eq!(client.line_after("error: ").unwrap(), "the server was shut down");
    assert_eq!(client.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_headless_client_keeps_in_touch_during_a_load_that_never_ends() {
    use ringer_harness::{PATIENCE, output_of};
    let home = Home::new();
    home.write("data/prefabs/slow.rgs", "");
    let (mut server, address) = start(&home, &[]);
    let join = ["join", &address, "--headless", "--data", "data"];
    let client = program::start(&mut home.command(&join));
    server.line_after("match 1 began").unwrap();

    // Loading reads every id file, and this one is a pipe that stays open and empty.
    let pipe = home.0.path().join("data/prefabs/slow.rgs.meta");
    output_of(std::process::Command::new("mkfifo").arg(&pipe)).unwrap();
    let (opened, being_read) = std::sync::mpsc::channel();
    std::thread::spawn(move || opened.send(std::fs::File::create(pipe).unwrap()));
    server.type_line("restart").unwrap();
    let _held_open = being_read.recv_timeout(PATIENCE).unwrap();

    server.type_line("kick Player").unwrap();
    assert!(client.line_after("error: ").unwrap().contains("kicked from the server"));
}

#[cfg(unix)]
#[test]
fn a_match_goes_on_while_the_next_is_loaded_and_later_orders_wait_for_that() {
    use ringer_harness::{PATIENCE, output_of};
    let home = Home::new();
    home.write("data/prefabs/slow.rgs", "");
    home.write("data/overlay.txt", "");
    let (mut server, address) = start(&home, &["--data", "data", "--bots", "1"]);

    let pipe = home.0.path().join("data/prefabs/slow.rgs.meta");
    output_of(std::process::Command::new("mkfifo").arg(&pipe)).unwrap();
    let ((opened, being_read), path) = (std::sync::mpsc::channel(), pipe.clone());
    std::thread::spawn(move || opened.send(std::fs::File::create(path).unwrap()));
    server.type_line("arena spire").unwrap();
    server.type_line("status").unwrap();
    let held_open = being_read.recv_timeout(PATIENCE).unwrap();

    let client = home.json(&["join", &address, "--headless", "--seconds", "0.5"]);
    assert!(client["snapshots"].as_u64() > Some(0));
    std::fs::remove_file(pipe).unwrap();
    drop(held_open);
    assert_eq!(server.line_after("loaded ").unwrap(), "spire");
    server.line_after("spire").unwrap();

    home.write("broken.rgs", "no scene");
    server.type_line("arena broken.rgs").unwrap();
    server.line_after("this is not a Fyrox scene").unwrap();
}

#[test]
fn a_blind_mode_refuses_more_bots_than_it_has_aliases() {
    let arguments = [&ON_LOOPBACK[..], &["--mode", "judging", "--bots", "65"]].concat();
    assert!(Home::new().complaint(&arguments).contains("the mode judging holds 64 players"));
    let home = Home::new();
    let (mut server, _) = start(&home, &["--mode", "judging"]);
    server.type_line("bots 65").unwrap();
    server.line_after("the mode judging holds 64 players").unwrap();
}

#[test]
fn a_lobby_may_not_wait_for_more_than_the_bots_and_the_most_people() {
    let arguments = [&ON_LOOPBACK[..], &["--min-players", "131", "--bots", "2"]].concat();
    assert!(Home::new().complaint(&arguments).contains("holds 128 people and has 2 bots"));
}

/// Starts a server from a shell script, in which `"$@"` is its command line.
#[cfg(target_os = "linux")]
fn start_in_shell(home: &Home, script: &str) -> ringer_harness::Process {
    let server = home.command(&[&ON_LOOPBACK[..], &["--seconds", "240"]].concat());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, "sh"]).arg(server.get_program()).args(server.get_args());
    program::start(shell.current_dir(home.0.path()))
}

#[cfg(target_os = "linux")]
#[test]
fn the_console_hears_each_writer_to_a_named_pipe() {
    let home = Home::new();
    let mut server = start_in_shell(&home, r#"mkfifo pipe && echo made && exec "$@" < pipe"#);
    server.line_after("made").unwrap();
    let order = |line: &str| std::fs::write(home.0.path().join("pipe"), line).unwrap();
    // With no line break, an order is complete only once the server has seen the pipe end.
    for word in ["one", "two"] {
        order(&format!("say {word}"));
        assert_eq!(server.line_after("said: ").unwrap(), word);
    }
    order(&format!("say {}\nquit\n", "x".repeat(5000)));
    assert_eq!(server.line_after("an order has at most ").unwrap(), "4096 bytes");
    assert!(server.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn the_console_hears_its_terminal_after_a_spell_in_the_background() {
    let home = Home::new();
    // `script` gives the shell a terminal. The server tries to read it before it logs any match.
    home.write("job.sh", "set -m\n\"$@\" --bots 1 &\nread line\nfg\n");
    let script =
        r#"export RINGER="$1"; shift; exec script -qec "sh job.sh \"\$RINGER\" $*" /dev/null"#;
    let mut terminal = start_in_shell(&home, script);
    terminal.line_after("match 1 began").unwrap();
    terminal.type_line("\nsay back\nquit").unwrap();
    assert_eq!(terminal.line_after("said: ").unwrap().trim(), "back");
    assert!(terminal.wait().unwrap().success());
}

#[test]
fn a_damaged_leaderboard_is_set_aside_and_a_new_one_outlives_a_kill() {
    let home = Home::new();
    home.write("state/leaderboard.json", "{\"version\": 1, \"players\": [{\"na");
    assert!(home.complaint(&["leaderboard"]).contains("leaderboard.json is damaged"));
    let (server, _) = start(&home, &["--bots", "2", "--time-limit", "0.1"]);
    server.line_after("is kept as ").unwrap();
    server.line_after("match 1 ended").unwrap();
    // The results are written beside the match, a moment after its end.
    crate::display::wait_until("the results are written", || {
        home.json(&["leaderboard", "--json"])["players"][0].is_object()
    });
    drop(server);
    assert!(home.0.path().join("state/leaderboard.json.damaged-1").exists());
    let board = home.json(&["leaderboard", "--json"]);
    assert!(
        board["players"][1]["name"] == "Rivet"
            && board["players"][1]["matches"].as_u64() >= Some(1),
        "{board}"
    );
}

#[test]
fn a_server_with_no_standard_input_stops_when_its_time_is_up() {
    let output = Home::new().run(&[&ON_LOOPBACK[..], &["--seconds", "0.2"]].concat());
    let log = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success()
            && log.starts_with("listening on 127.0.0.1:")
            && log.contains("Z  INFO private: ")
            && log.ends_with("stopped: the server was shut down\n"),
        "{log}"
    );
}

#[test]
fn a_server_whose_output_is_closed_runs_to_its_end() {
    use std::process::Stdio;
    let home = Home::new();
    let options = ["--seconds", "0.2", "--report", "server.json"];
    let mut command = home.command(&[&ON_LOOPBACK[..], &options].concat());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop((server.stdout.take(), server.stderr.take()));
    assert!(server.wait().unwrap().success());
    assert_eq!(home.read_json("server.json")["arena"], "kiln");
}

#[test]
fn a_duel_has_its_boss_unasked_on_a_server_and_needs_two_bots_in_a_simulation() {
    let home = Home::new();
    home.write("server.ron", "Server(mode: \"duel\")");
    let (mut configured, _) = start(&home, &["--config", "server.ron"]);
    configured.type_line("status").unwrap();
    configured.line_after("Boss").unwrap();
    let (_server, address) = start(&home, &["--mode", "duel"]);
    let arguments = ["join", &address, "--headless", "--seconds", "6", "--report", "client.json"];
    assert!(home.run(&arguments).status.success());
    let client = home.read_json("client.json");
    let names = client["scoreboard"].as_array().unwrap().iter().map(|line| &line["name"]);
    assert_eq!(
        json!(names.filter(|name| **name != client["name"]).collect::<Vec<_>>()),
        json!(["Boss"])
    );
    assert!(client["distance_m"].as_f64() > Some(0.0), "{client}");

    let players =
        &home.json(&["simulate", "--mode", "duel", "--seconds", "20", "--json"])["players"];
    let hits = players.as_array().unwrap().iter().map(|player| player["hits"].as_u64().unwrap());
    assert_eq!(hits.map(|hits| hits > 0).collect::<Vec<_>>(), [true; 2], "{players}");
    let alone = home.run(&["simulate", "--mode", "duel", "--bot", "modes/boss"]);
    assert!(String::from_utf8_lossy(&alone.stderr).contains("a duel needs 2 bots"), "{alone:?}");
}
