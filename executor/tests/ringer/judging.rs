//! A judging server as a process, and `ringer votes report`.

use crate::program::Home;
use ringer_game::StateDir;
use ringer_game::content::Content;
use ringer_game::scripts::{Tag, Voice};
use ringer_harness::PATIENCE;
use ringer_online::client::{Autopilot, Client, HeadlessClient, MatchView, Profile, open_link};
use ringer_rules::{Aim, Buttons, Command, PlayerName, TICK};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::Instant;

/// Roams, and tags whoever it sees and has not tagged. It always uses one button.
fn judge(view: &MatchView, legs: &mut Autopilot, button: Buttons) -> Command {
    let (tuning, own) = (&view.rules().movement, view.script::<Voice>(view.me()));
    let gun = view.rules().arsenal.iter().find(|(_, weapon)| weapon.tags).unwrap().0;
    let roaming = Command { slot: gun.slot(), buttons: Buttons::default(), ..legs.command(view) };
    let Some(eye) = view.soldier().map(|me| me.body.eye(tuning)) else { return roaming };
    let untagged = view.poses().filter(|&(id, _)| own.is_some_and(|own| own.tag_on(id).is_none()));
    let target = untagged
        .map(|(_, pose)| pose.centre(tuning))
        .find(|&centre| view.world().is_clear(eye, centre));
    target.map_or(roaming, |centre| Command {
        aim: Aim::towards(centre - eye),
        buttons: button,
        ..roaming
    })
}

#[test]
fn every_acknowledged_vote_outlives_a_kill() {
    let home = Home::new();
    home.write("walker.ron", r#"(states: [(name: "Walk", actions: [Patrol])])"#);
    let options = ["--mode", "judging", "--bots", "5", "--bot", "walker.ron", "--min-players", "8"];
    let (server, address) = crate::server::start(&home, &options);
    let (content, address) =
        (Content::open(None, ringer_modes::registry()).unwrap(), address.parse().unwrap());
    let state = StateDir::open(Some(&home.0.path().join("clients"))).unwrap();
    let mut judges = [("Ada", Buttons::FIRE), ("Bo", Buttons::ALT), ("Cy", Buttons::FIRE)].map(
        |(name, button)| {
            let profile = Profile { name: PlayerName::new(name).unwrap(), ..Default::default() };
            let link = open_link(address, Default::default()).unwrap();
            let client = Client::connect(&content, &state, link, address, &profile, Instant::now());
            (
                name,
                button,
                HeadlessClient::new(client.unwrap()).unwrap(),
                Autopilot::new(name.len() as u64),
            )
        },
    );

    // By judge, then by the alias of the target.
    let mut acknowledged: BTreeMap<&str, BTreeMap<String, Tag>> = BTreeMap::new();
    let start = Instant::now();
    while acknowledged.values().filter(|tags| tags.len() >= 2).count() < judges.len() {
        assert!(start.elapsed() < PATIENCE, "{acknowledged:?}");
        std::thread::sleep(TICK);
        for (name, button, client, legs) in &mut judges {
            client.update(Instant::now(), |view| judge(view, legs, *button)).unwrap();
            let Some(view) = client.view() else { continue };
            let tag_on =
                |id| Some((view.name_of(id), view.script::<Voice>(view.me())?.tag_on(id)?));
            acknowledged
                .entry(name)
                .or_default()
                .extend(view.standings().iter().filter_map(|(id, _)| tag_on(*id)));
        }
    }
    drop(server);

    let file =
        home.0.path().join("state/votes").read_dir().unwrap().next().unwrap().unwrap().path();
    let lines: Vec<Value> = std::fs::read_to_string(&file)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let id_of =
        |field: &str, value: &str| &lines.iter().find(|line| line[field] == value).unwrap()["id"];
    let report = home.json(&["votes", "report", file.to_str().unwrap(), "--json"]);
    let entry = |list: &str, id: &Value| {
        report[list].as_array().unwrap().iter().find(|one| one["id"] == *id).unwrap()
    };
    // On a busy machine these judges may stall for long enough to be stood in for.
    let was_away = |alias: &str| {
        lines.iter().any(|line| line["type"] == "absence" && line["id"] == *id_of("alias", alias))
    };
    for (name, tags) in &acknowledged {
        for (alias, tag) in tags {
            let verdict = if *tag == Tag::Fire { "bot" } else { "human" };
            let vote = json!([id_of("name", name), id_of("alias", alias), verdict]);
            assert!(
                lines
                    .iter()
                    .any(|line| json!([line["judge"], line["target"], line["verdict"]]) == vote),
                "{vote}"
            );
            let told = acknowledged.values().filter(|tags| tags.contains_key(alias)).count() as u64;
            let counted = entry("players", id_of("alias", alias))["verdicts"].as_u64().unwrap();
            assert!(if was_away(alias) { counted == 0 } else { counted >= told });
        }
        if let kept @ 1.. = tags.keys().filter(|alias| !was_away(alias)).count() as u64 {
            assert!(entry("judges", id_of("name", name))["verdicts"].as_u64() >= Some(kept));
        }
    }
}

#[test]
fn both_programs_have_the_command_in_their_help_and_completions() {
    for program in [env!("CARGO_BIN_EXE_ringer"), env!("CARGO_BIN_EXE_ringer-server")] {
        let says = |arguments: &[&str]| {
            ringer_harness::output_of(std::process::Command::new(program).args(arguments)).unwrap()
        };
        assert!(says(&["--help"]).contains("report on votes"));
        assert!(says(&["help", "votes", "report"]).contains("--out <DIR>"));
        assert!(says(&["completions", "bash"]).contains("votes"));
    }
}

const VOTES: &str = r#"{"type": "round", "version": 1, "round": "r1", "weather": "fine"}
{"type": "participant", "round": "r1", "id": "p1", "name": "Zoë", "alias": "Oak", "is_bot": false}
{"type": "participant", "round": "r1", "id": "p2", "name": "=<b>", "alias": "Elm", "is_bot": true}
{"type": "participant", "round": "r1", "id": "p3", "name": "Bo", "alias": "Fig", "is_bot": false}
{"type": "remark", "version": 7}
{"type": "vote", "round": "r1", "tick": 1, "judge": "p1", "target": "p2", "verdict": "bot"}
{"type": "vote", "round": "r1", "tick": 2, "judge": "p1", "target": "p2", "verdict": "human"}
{"type": "vote", "round": "r1", "tick": 3, "judge": "p2", "target": "p1", "verdict": "bot"}
{"type": "vote", "round": "r1", "tick": 4.0, "judge": "p1", "target": "p3", "verdict": "human"}
{"type": "round", "version": 1, "round": "r2"}
{"type": "vote", "round": "r2", "tick": 5, "judge": "p1", "target": "p2", "verdict": "bot"}
{"type": "participant", "round": "r2", "id": "p4", "name": "é"#;

#[test]
fn only_a_persons_last_verdict_counts_and_a_cut_line_is_a_warning() {
    let home = Home::new();
    std::fs::write(home.0.path().join("cut.jsonl"), &VOTES.as_bytes()[..VOTES.len() - 1]).unwrap();
    let [table, warning] =
        home.says(&["votes", "report", "cut.jsonl", "cut.jsonl", "--out", "out"]);
    assert!(
        warning.starts_with("warning: cut.jsonl:12: the last line is cut short")
            && table.contains("5.5% to 94.5%"),
        "two verdicts by one judge are worth one: {warning}{table}"
    );
    let report = home.read_json("out/report.json");
    let players = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|p| json!([p["name"], p["verdicts"], p["humanness"]]));
    assert_eq!(
        Value::from_iter(players),
        json!([["Bo", 1, 1.0], ["=<b>", 2, 0.5], ["Zoë", 0, null]])
    );
    let judges = report["judges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|j| json!([j["id"], j["verdicts"], j["correct"]]));
    assert_eq!(Value::from_iter(judges), json!([["p1", 3, 2]]));
    assert!(home.read("out/players.csv").contains("\r\np2,'=<b>,1,,2,1,0.5000,0.0546,0.9454,"));
    assert!(!home.read("out/report.html").contains("<b>"));
}

#[test]
fn a_damaged_foreign_or_newer_vote_file_is_refused_by_line() {
    let home = Home::new();
    for (old, new, cause) in [
        ("\"remark\", \"version\": 7}", "\"rem", ":5: this is not a record of a vote file"),
        ("\"verdict\": \"bot\"", "\"verdict\": \"robot\"", ":6: unknown variant `robot`"),
        ("\"version\": 1", "\"version\": 2", ":1: it has version 2, from a newer Ringer"),
        ("7}", "7,}", ":5: this is not a record of a vote file: trailing comma at column 33"),
        ("\"vote\"", "\"voet\"", ":6: the type \"voet\" is unknown; did you mean \"vote\"?"),
        ("\"participant\"", "\"player\"", ":2: the type \"player\" is unknown"),
        ("\"r1\", \"tick\": 3", "\"R1\", \"tick\": 3", ":8: no line declares the round \"R1\""),
        ("\"r1\", \"id\": \"p3", "\"r3\", \"id\": \"p3", ":4: no line declares the round \"r3\""),
        (VOTES, "", ": it holds no round, participant or vote"),
        (VOTES, "{\"type\": \"remark\"}", ": it holds no round, participant or vote"),
        (
            "\"id\": \"p3\"",
            "\"id\": \"p2\"",
            ":4: the id \"p2\" is given both to a bot and to a person",
        ),
    ] {
        home.write("bad.jsonl", &VOTES.replacen(old, new, 1));
        let complaint = home.complaint(&["votes", "report", "bad.jsonl"]);
        assert!(complaint.contains(&format!("bad.jsonl{cause}")), "{complaint}");
    }
}

#[test]
fn capitals_encodings_the_order_of_lines_and_a_power_cut_change_no_count() {
    let home = Home::new();
    let (whole, _) = VOTES.rsplit_once('\n').unwrap();
    let report = |bytes: &[u8]| {
        std::fs::write(home.0.path().join("votes.jsonl"), bytes).unwrap();
        home.json(&["votes", "report", "votes.jsonl", "--json"])
    };
    let plain = report(whole.as_bytes());
    assert_eq!(plain["judges"][0]["verdicts"], 3);
    let (rounds, rest): (Vec<_>, Vec<_>) =
        whole.lines().partition(|line| line.contains("\"version\": 1"));
    let marked = format!("\u{feff}{whole}\r\n");
    for bytes in [
        whole.replace("\"vote\"", "\"Vote\"").replace("\"human\"", "\"HUMAN\"").into_bytes(),
        [rest, rounds].concat().join("\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [whole.as_bytes(), b"\n", &[0; 99]].concat(),
    ] {
        assert_eq!(report(&bytes), plain);
    }
    let stray = report(whole.replace("\"target\": \"p3\"", "\"target\": \"P3\"").as_bytes());
    assert!(stray["warnings"][0].as_str().unwrap().starts_with("votes.jsonl:9: \"P3\" is not a"));
}
