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
fn in_another_arena_it_shows_its_result_and_does_not_verify() {
    let home = Home::new();
    let report = home.json(&RECORD);
    let [result, warning] = home.says(&["replay", "a b.replay", "--arena", "spire"]);
    assert!(
        result.contains(report["state_hash"].as_str().unwrap())
            && warning.contains("another version of the arena")
    );
    assert!(
        home.complaint(&["replay", "a b.replay", "--arena", "spire", "--verify"])
            .contains("another version of the arena")
    );
    assert!(home.complaint(&["replay", "missing.replay"]).starts_with("error: missing.replay: "));
    assert!(
        home.complaint(&["simulate", "--record", "no/folder.replay"])
            .contains("cannot write the replay no/folder.replay")
    );
}
