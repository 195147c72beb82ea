//! `ringer simulate` and `ringer arena list`.

use crate::program::Home;
use serde_json::{Value, json};

fn total(report: &Value, field: &str) -> f64 {
    report["players"].as_array().unwrap().iter().map(|player| player[field].as_f64().unwrap()).sum()
}

#[test]
fn eight_bots_fight_and_a_seed_fixes_the_match() {
    let run = |seed| {
        Home::new().json(&["simulate", "--bots", "8", "--seconds", "120", "--seed", seed, "--json"])
    };
    let report = run("1");
    assert!(total(&report, "kills") >= 20.0, "{report}");
    assert_eq!(total(&report, "kills") + total(&report, "suicides"), total(&report, "deaths"));
    assert_eq!(
        json!([report["arena"], report["mode"], report["seed"], report["ticks"]]),
        json!(["kiln", "deathmatch", 1, 7200])
    );
    assert_eq!(run("1"), report);
    assert_ne!(run("2")["state_hash"], report["state_hash"]);
}

#[test]
fn bot_files_are_taken_in_turn_from_anywhere_and_decide_what_bots_do() {
    let home = Home::new();
    home.write("my bots/statue é.txt", r#"Behaviour(name: "Статуя", states: [(name: "Still")])"#);
    let arguments =
        ["--bot", "my bots/statue é.txt", "--bot", "regular", "--bots", "3", "--score-limit", "2"];
    let report = home.json(&[&["simulate", "--seconds", "300", "--json"], &arguments[..]].concat());
    let field = |name: &str, field: &str| {
        report["players"].as_array().unwrap().iter().find(|player| player["name"] == name).unwrap()
            [field]
            .clone()
    };
    assert_eq!(
        json!([
            report["winner"],
            field("Regular", "score"),
            field("Статуя", "distance_m"),
            field("Статуя (2)", "kills")
        ]),
        json!(["Regular", 2, 0.0, 0])
    );
    assert!(report["ticks"].as_u64().unwrap() < 300 * 60);
}

#[test]
fn arenas_are_listed_with_their_modes() {
    let list = Home::new().json(&["arena", "list", "--json"]);
    assert!(
        list.as_array().unwrap().contains(
            &json!({"name": "kiln", "title": "Kiln", "modes": ["deathmatch", "teams", "judging"]})
        ),
        "{list}"
    );
}

#[test]
fn the_table_of_a_race_says_who_finished_and_when() {
    let home = Home::new();
    home.write("idle.ron", r#"(name: "Idle", states: [(name: "Still")])"#);
    let bots = ["--bot", "modes/skipper", "--bot", "idle.ron"];
    let [table, _] =
        home.says(&[&["simulate", "--mode", "race", "--seconds", "200"], &bots[..]].concat());
    let row = |name| table.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(
        row("Skipper").contains("  finished in ") && row("Idle").ends_with("  did not finish"),
        "{table}"
    );
}

#[test]
fn bots_carry_flags_home_through_the_indoor_arena_and_do_not_stick() {
    let play = [
        "simulate",
        "--json",
        "--arena",
        "cistern",
        "--mode",
        "ctf",
        "--bots",
        "6",
        "--seconds",
        "90",
    ];
    let report = Home::new().json(&play);
    let teams = report["teams"].as_array().unwrap();
    let captures: u64 = teams.iter().map(|team| team["score"].as_u64().unwrap()).sum();
    assert!(captures >= 2 && total(&report, "stuck_seconds") < 2.0, "{report}");
}
