//! Bad input gets status 1 and a message that names its cause.

use crate::program::Home;
use std::net::UdpSocket;

#[test]
fn missing_and_broken_files_are_named() {
    let home = Home::new();
    home.write("cut.ron", "Behaviour(\n  states: [(name: \"A\"");
    home.write("photo.rgs", "not a scene");
    for command in ["simulate", "server", "host"] {
        let port: &[&str] =
            if command == "simulate" { &[] } else { &["--bind", "127.0.0.1", "--port", "0"] };
        for (option, value, cause) in [
            (
                "--arena",
                "nowhere.rgs",
                "cannot open the arena \"nowhere.rgs\": there is no such file",
            ),
            ("--arena", "photo.rgs", "photo.rgs: this is not a Fyrox scene"),
            ("--bot", "regulr", "did you mean `regular`?"),
            ("--bot", "cut.ron", "cut.ron:2:"),
            ("--mode", "tag", "there is no mode \"tag\""),
            ("--data", "nowhere", "the game's data is not in nowhere"),
        ] {
            let complaint = home.complaint(&[&[command, option, value], port].concat());
            assert!(complaint.contains(cause), "{command}: {complaint}");
        }
    }
    assert!(
        home.complaint(&["server", "--report", "no/such/folder.json"])
            .contains("cannot write the report no/such/folder.json")
    );
}

#[test]
fn the_arena_checker_refuses_a_cut_or_foreign_file_by_name_and_fails_on_an_error() {
    let home = Home::new();
    let template = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/templates/arena.rgs");
    let whole = std::fs::read_to_string(template).unwrap();
    home.write("whole.rgs", &whole);
    let output = home.run(&["arena", "check", "whole.rgs", "--heat-map", "heat.svg"]);
    assert!(output.status.success() && output.stdout.ends_with(b"whole.rgs: ok\n"), "{output:?}");
    assert!(std::fs::read_to_string(home.0.path().join("heat.svg")).unwrap().contains("<circle"));
    let complaint = home.complaint(&["arena", "check", "whole.rgs", "--heat-map", "heat.PNG"]);
    assert!(complaint.contains("end in .svg") && !home.0.path().join("heat.PNG").exists());

    for text in ["", "not a scene", "{}", &whole[..20], &whole[..whole.len() / 2]] {
        home.write("bad.rgs", text);
        assert!(home.complaint(&["arena", "check", "bad.rgs"]).starts_with("error: bad.rgs: "));
    }
    let prefab = template.replace("templates/arena", "prefabs/waypoint");
    assert!(home.complaint(&["arena", "check", &prefab]).contains("has 0 usable spawn points"));
}

#[test]
fn a_port_in_use_and_an_address_with_nobody_there_are_named() {
    let (home, socket) = (Home::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = socket.local_addr().unwrap();
    let complaint =
        home.complaint(&["server", "--bind", "127.0.0.1", "--port", &address.port().to_string()]);
    assert!(complaint.contains(&format!("port {} is already in use", address.port())));
    assert!(
        home.complaint(&["join", &address.to_string(), "--headless"])
            .contains(&format!("nobody answered at {address}"))
    );
}

#[cfg(unix)]
#[test]
fn an_endless_config_is_refused_and_not_read_to_its_end() {
    let complaint = Home::new().complaint(&["server", "--config", "/dev/zero"]);
    assert!(complaint.contains("/dev/zero: ") && complaint.contains("the most is"), "{complaint}");
}

#[test]
fn an_empty_overlong_or_misleading_name_is_refused() {
    let home = Home::new();
    assert!(home.complaint(&["host", "--name", " "]).contains("the name is empty"));
    assert!(home.complaint(&["host", "--name", "#13"]).contains("looks like a player's number"));
    assert!(
        home.complaint(&["join", "127.0.0.1:9", "--name", &"ж".repeat(25)])
            .contains("it has 25 characters, and the most is 24")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_is_named() {
    assert!(Home::new().complaint(&[]).contains("there is no display"));
}

#[test]
fn a_mistyped_command_line_has_status_2() {
    for arguments in [
        &["simulate", "--seconds", "nan"][..],
        &["simulate", "--bots", "257"],
        &["server", "--max-players", "0"],
        &["dance"],
    ] {
        assert_eq!(Home::new().run(arguments).status.code(), Some(2), "{arguments:?}");
    }
}
