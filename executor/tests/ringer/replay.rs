//! `ringer replay`

use crate::program::Home;

const RECORD: [&str; 8] =
    ["simulate", "--bots", "3", "--seconds", "20", "--json", "--record", "a b.replay"];

#[test]
fn a_replay_gives_its_matchs_report_and_a_row_for_each_player_and_tick() {
    let home = Home::new();
    let report = home.json(&RECORD);
    assert_eq!(home.json(&["replay", "a b.replay", "--json"]), report);
    assert_eq!(home.json(&["replay", "a b.replay", "--verify", "--json"]), report);
    home.says(&["replay", "a b.replay", "--traces", "traces.csv"]);
    let traces = home.read("traces.csv");
    assert!(traces.starts_with("\u{feff}tick,seconds,player,name,is_bot,health,x,y,z,"));
    assert_eq!(traces.lines().count(), 1 + 3 * 1200);
    assert!(traces.lines().last().unwrap().starts_with("1200,20.000,"));
}

#[test]
fn a_missing_replay_and_a_missing_folder_are_named() {
    let home = Home::new();
    assert!(home.complaint(&["replay", "missing.replay"]).starts_with("error: missing.replay: "));
    assert!(
        home.complaint(&["simulate", "--record", "no/folder.replay"])
            .contains("cannot write the replay no/folder.replay")
    );
}

#[test]
fn format_1_gives_its_result_and_is_upgraded_beside_its_original() {
    let home = Home::new();
    let original = include_bytes!("../../../game/tests/formats/1/rules_2.replay");
    std::fs::write(home.0.path().join("old.replay"), original).unwrap();
    let report = home.json(&["replay", "old.replay", "--json"]);
    assert!(home.complaint(&["replay", "old.replay", "--verify"]).contains("replay upgrade old"));
    let refusal = home.complaint(&["replay", "upgrade", "old.replay", "--arena", "spire"]);
    assert!(refusal.contains("another version of the arena"), "{refusal}");
    assert!(!home.0.path().join("old.replay.format-1").exists());

    for news in ["is upgraded", "needs no upgrade"] {
        assert!(home.says(&["replay", "upgrade", "old.replay"])[0].contains(news));
    }
    assert_eq!(std::fs::read(home.0.path().join("old.replay.format-1")).unwrap(), original);
    assert_eq!(home.json(&["replay", "old.replay", "--verify", "--json"]), report);
}
