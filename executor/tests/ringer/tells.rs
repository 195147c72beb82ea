//! `ringer bot tells`, and its column in a tournament.

use crate::program::Home;
use serde_json::Value;

const STATUE: &str = r#"(name: "<b>Statue</b>", states: [(name: "Only", actions: [Stand])])"#;

#[test]
fn a_bot_that_only_stands_is_told_from_people_by_that() {
    let home = Home::new();
    home.write("statue.ron", STATUE);
    let [said, _] = home.says(&["bot", "tells", "statue.ron", "--seconds", "60", "--out", "out"]);
    assert!(said.contains("stands still more") && said.contains("Only judges"), "{said}");
    assert!(home.read("out/tells.html").contains("<svg"));
}

#[test]
fn a_replay_gives_the_figures_of_its_match_and_can_be_no_yardstick_without_people() {
    let home = Home::new();
    let game = ["--mode", "deathmatch", "--bots", "2", "--seconds", "90", "--seed", "3"];
    home.says(&[&["simulate", "--bot", "regular", "--record", "a.replay"], &game[..]].concat());
    let recorded = home.json(&["bot", "tells", "a.replay", "--json"]);
    let played = home.json(&[&["bot", "tells", "regular", "--json"], &game[..]].concat());
    let stretches = |report: &Value| report["stretches"].as_u64().unwrap();
    assert!(stretches(&played) > 5 && stretches(&played).abs_diff(stretches(&recorded)) <= 1);
    let pooled = home.json(&["bot", "tells", "a.replay", "a.replay", "--json"]);
    assert_eq!(stretches(&pooled), 2 * stretches(&recorded));
    let complaint = home.complaint(&["bot", "tells", "a.replay", "--against", "a.replay"]);
    assert!(complaint.contains("people"), "{complaint}");
    assert!(
        home.complaint(&["bot", "tells", "a.replay", "--player", "Nobody"]).contains("Regular")
    );
}

#[test]
fn a_tournament_shows_how_like_a_person_each_bot_moves() {
    let home = Home::new();
    home.write("statue.ron", STATUE);
    let entries = ["tournament", "statue.ron", "modes/ringer", "--seeds", "1", "--seconds", "60"];
    home.says(&[&entries[..], &["--tells", "--out", "out"]].concat());
    let results = home.read_json("out/standings.json");
    let aucs =
        results["standings"].as_array().unwrap().iter().map(|it| it["tell_auc"].as_f64().unwrap());
    let [ringer, statue] = Vec::from_iter(aucs)[..] else { panic!("{results}") };
    assert!(statue > 0.99 && ringer < 0.97, "{ringer} and {statue}");
}
