//! `ringer-server`, the program for a machine with no desktop.

use crate::program::Home;
use std::process::{Command, Output};

const SERVER: &str = env!("CARGO_BIN_EXE_ringer-server");

fn run(home: &Home, arguments: &[&str]) -> Output {
    let mut command = Command::new(SERVER);
    command.args(arguments).args(["--state-dir", "state"]).current_dir(home.0.path());
    command.output().unwrap()
}

#[test]
fn it_plays_the_same_match_as_the_game_and_refuses_to_open_a_window() {
    let home = Home::new();
    let simulate = ["simulate", "--bots", "4", "--seconds", "10", "--json", "--record", "a.replay"];
    let report: serde_json::Value = serde_json::from_slice(&run(&home, &simulate).stdout).unwrap();
    assert_eq!(report, home.json(&["replay", "a.replay", "--verify", "--json"]));
    for arguments in [&["host"][..], &["replay", "a.replay"], &["join", "127.0.0.1:9"], &[]] {
        let output = run(&home, arguments);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(complaint.contains("opens no window"), "{arguments:?}: {complaint}");
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn its_examples_show_its_own_name() {
    let help = String::from_utf8(run(&Home::new(), &["simulate", "--help"]).stdout).unwrap();
    assert!(help.contains("  ringer-server simulate ") && !help.contains("  ringer "), "{help}");
}

#[cfg(target_os = "linux")]
#[test]
fn it_needs_no_library_but_those_of_the_c_runtime() {
    let beyond_the_runtime = |program: &str| -> Vec<String> {
        let listing = String::from_utf8(Command::new("ldd").arg(program).output().unwrap().stdout);
        let runtime =
            ["libc.", "libm.", "libgcc_s.", "libdl.", "libpthread.", "librt.", "libutil."];
        let mut names: Vec<_> = listing.unwrap().lines().map(|it| it.trim().to_owned()).collect();
        names.retain(|it| it.starts_with("lib") && !runtime.iter().any(|own| it.starts_with(own)));
        names
    };
    assert_eq!(beyond_the_runtime(SERVER), [""; 0]);
    let of_the_game = beyond_the_runtime(env!("CARGO_BIN_EXE_ringer"));
    assert!(of_the_game.iter().any(|name| name.starts_with("libasound")), "{of_the_game:?}");
}
