//! Teams' files, and tournaments in the modes.

use crate::program::Home;
use crate::tournament::{check_command, matches};
use serde_json::{Value, json};

const RUNNER: &str = r#"(name: "Runner", traits: (reaction_s: 0.2), states: [
    (name: "Out", actions: [GoTo(goal: EnemyFlag), Sprint], transitions: [(when: CarryingFlag, to: "Back")]),
    (name: "Back", on_enter: [Tell(event: "flag", at: Here)], actions: [GoTo(goal: Base), Sprint],
     transitions: [(when: Not(of: [CarryingFlag]), to: "Out")])])"#;
const LISTENER: &str = r#"(name: "Listener", states: [
    (name: "Wait", transitions: [(on: "team.flag", when: HasRole(role: "ear"), to: "Heard")]),
    (name: "Heard")])"#;
const IDLE: &str = r#"(name: "Idle", states: [(name: "Still")])"#;

fn team(talks: bool) -> String {
    format!(
        r#"Team(version: 1, name: "Wolves", talks: {talks}, members: [
            (name: "Quick", role: "legs", bot: "parts/runner.ron"),
            (role: "ear", bot: "listener.ron")])"#
    )
}

/// Ada has a team in a folder, and Bo has one bot.
fn class() -> Home {
    let home = Home::new();
    home.write("class/ada/team.ron", &team(true));
    home.write("class/ada/parts/runner.ron", RUNNER);
    home.write("class/ada/listener.ron", LISTENER);
    home.write("class/bo/idle.ron", IDLE);
    home
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Each player's name and team, in the order of the names.
fn sides(report: &Value) -> Vec<String> {
    let players = report["players"].as_array().unwrap().iter();
    let mut sides: Vec<_> = players.map(|it| format!("{} {}", it["name"], it["team"])).collect();
    sides.sort();
    sides.iter().map(|side| side.replace('"', "")).collect()
}

#[test]
fn named_bots_stay_on_named_teams() {
    let home = Home::new();
    let bots = "--bot orange=rookie --bot ORANGE=regular --bot orange=sentry --bot blue=veteran";
    let report = home.json(&words(&format!("simulate --mode teams {bots} --seconds 1 --json")));
    assert_eq!(
        sides(&report),
        ["Regular Orange", "Rookie Orange", "Sentry Orange", "Veteran Blue"]
    );
    assert!(home.complaint(&words("simulate --bot blue=rookie")).contains("has no Blue team"));
}

#[test]
fn a_team_plays_whole_and_talks_unless_it_is_cut_and_its_replay_needs_no_files() {
    let home = class();
    home.write("class/ada/cut.ron", &team(false));
    for (file, unreached) in [("cut", json!(["Heard"])), ("team", Value::Null)] {
        let bots = format!("--bot class/bo/idle.ron --bot class/ada/{file}.ron");
        let line = format!("simulate --mode ctf {bots} --seconds 20 --json --record m.replay");
        let report = home.json(&words(&line));
        assert_eq!(
            sides(&report),
            ["Idle (2) Orange", "Idle Orange", "Listener Blue", "Quick Blue"]
        );
        let mut players = report["players"].as_array().unwrap().iter();
        assert_eq!(
            players.find(|it| it["name"] == "Listener").unwrap()["play"]["unreached"],
            unreached
        );
    }
    std::fs::remove_dir_all(home.0.path().join("class")).unwrap();
    home.says(&words("replay m.replay --verify"));
}

#[test]
fn a_team_is_checked_with_its_members() {
    let home = class();
    let check = words("bot check class/ada/team.ron");
    home.write("class/ada/listener.ron", &LISTENER.replace("team.flag", "team.flog"));
    let [_, warnings] = home.says(&check);
    assert!(
        warnings.contains("team.ron:3:27: warning: no member tells of the event `flog`"),
        "{warnings}"
    );
    for (bot, cause) in [
        ("gone.ron", "there is no file \"gone.ron\" beside the team's"),
        ("../bo/idle.ron", "must be in the team's folder"),
        ("team.ron", "a member is one bot, and this is a team"),
    ] {
        home.write("class/ada/team.ron", &team(true).replace("listener.ron", bot));
        assert!(home.complaint(&check).contains(cause), "{bot}");
        assert!(
            home.complaint(&words(
                "tournament class/ada/team.ron rookie --mode ctf --seconds 1 --out out"
            ))
            .contains(cause),
            "{bot}"
        );
    }
    home.write("class/ada/team.ron", "Team(members: [])");
    assert!(home.complaint(&check).contains("a team has from 1 to 128 members"));
    assert!(home.complaint(&words("bot graph teams/squad")).contains("it is a team"));
    assert_eq!(home.says(&words("bot check teams/squad teams/silent-squad"))[1], "");
}

#[test]
fn a_flag_tournament_counts_captures_for_each_player_of_each_team() {
    let home = class();
    let line = "tournament class --mode ctf --team-size 2 --seeds 1 --seconds 40 --out out";
    let [summary, _] = home.says(&words(line));
    let report = home.read_json("out/standings.json");
    let [wolves, idle] = &report["standings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        json!([wolves["bot"], wolves["wins"], idle["losses"]]),
        json!(["ada: Wolves", 2, 2])
    );
    assert_eq!(wolves["traits"], idle["traits"]);
    let captures = wolves["statistics"]["captures"].as_f64().unwrap();
    assert!(captures >= 2.0 && wolves["score"] == captures / 2.0, "{wolves}");
    let player = |it: &Value| json!([it["player"], it["role"], it["statistics"]["captures"]]);
    assert_eq!(
        Value::from_iter(wolves["players"].as_array().unwrap().iter().map(player)),
        json!([["1. Quick", "legs", captures], ["2. Listener", "ear", 0.0]])
    );
    assert_eq!(idle["players"].as_array().unwrap().len(), 2);
    assert_eq!(wolves["never_reached"], json!([]));
    for text in [summary, home.read("out/players.csv"), home.read("out/report.html")] {
        assert!(text.contains("1. Quick") && text.contains("returns"), "{text}");
    }
    assert!(home.read("out/standings.csv").contains(",captures,returns,"));
    check_command(&home, &matches(&home, "out")[1]);

    let complaint = home.complaint(&words("tournament class --seconds 1 --out other"));
    assert!(
        complaint.contains("it is a team, and the mode deathmatch has no teams"),
        "{complaint}"
    );
}

#[test]
fn co_op_ranks_entries_by_how_they_do_on_the_same_seeds() {
    let home = class();
    let options = "--mode coop --team-size 2 --seeds 2 --seconds 30 --out out";
    home.says(&words(&format!("tournament class/bo modes/commando {options}")));
    let (report, runs) = (home.read_json("out/standings.json"), matches(&home, "out"));
    let [first, second] = [0, 1].map(|place| &report["standings"][place]);
    assert_eq!(
        json!([first["file"], first["wins"], second["losses"]]),
        json!(["modes/commando", 2, 2])
    );
    assert_eq!(
        json!([runs.len(), report["matches"], second["statistics"]["cleared"]]),
        json!([4, 4, 0.0])
    );
    assert!(runs.iter().all(|run| run["players"].as_array().unwrap().len() == 1));
    check_command(&home, &runs[3]);
}

#[test]
fn a_race_reports_laps_and_a_duel_rounds() {
    let home = class();
    let play = |bot: &str, mode: &str| {
        let options = format!("--mode {mode} --seeds 1 --seconds 50 --out {mode}");
        home.says(&words(&format!("tournament class/bo {bot} {options}")));
        let report = home.read_json(&format!("{mode}/standings.json"));
        [0, 1].map(|place| report["standings"][place]["statistics"].clone())
    };
    let [skipper, idle] = play("modes/skipper", "race");
    assert_eq!(
        json!([skipper["laps"], idle["laps"], idle["best_lap_seconds"]]),
        json!([2.0, 0.0, null])
    );
    assert!((20.0..50.0).contains(&skipper["best_lap_seconds"].as_f64().unwrap()));
    let [fencer, idle] = play("modes/fencer", "duel");
    assert!(
        fencer["rounds_won"].as_f64() > Some(0.0) && fencer["rounds_won"] == idle["rounds_lost"]
    );
}
