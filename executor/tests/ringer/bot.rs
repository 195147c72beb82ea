//! `ringer bot`, as it is typed.

use crate::program::Home;

/// The exit status, standard output and standard error of a run in a folder that holds `mine.ron`.
fn ringer_bot(file: &str, arguments: &[&str]) -> (Option<i32>, String, String) {
    let home = Home::new();
    home.write("mine.ron", file);
    let output = home.run(&[&["bot"], arguments].concat());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

const FILE: &str = r#"Behaviour(states: [
    (name: "Roam", transitions: [(on: "hurt", to: "Engage")]),
    (name: "Engage", kind: Parallel, states: [(name: "Legs"), (name: "Arms")]),
])"#;

#[test]
fn check_goes_through_every_file_and_fails_if_one_is_broken() {
    let broken = FILE.replace(r#"to: "Engage""#, r#"to: "Engag""#);
    let (status, output, errors) =
        ringer_bot(&broken, &["check", "mine.ron", "absent.ron", "starter"]);
    assert_eq!((status, output.as_str()), (Some(1), "starter: ok\n"));
    assert!(
        errors.contains("mine.ron:2:51: there is no state named `Engag`; did you mean `Engage`?"),
        "{errors}"
    );
    assert!(errors.contains("absent.ron") && errors.contains("2 of 3"), "{errors}");
}

#[test]
fn a_warning_is_no_failure() {
    let (status, _, errors) = ringer_bot(&FILE.replace("hurt", "hurts"), &["check", "mine.ron"]);
    assert_eq!(status, Some(0));
    assert!(errors.contains("warning: nothing raises the event `hurts`"), "{errors}");
}

#[test]
fn a_weapon_that_the_game_lacks_is_pointed_out() {
    let file =
        r#"(states: [(name: "A", actions: [Wield(weapon: "sniper"), Wield(weapon: "Shotgnu")])])"#;
    let (_, _, errors) = ringer_bot(file, &["check", "mine.ron"]);
    assert_eq!(errors.matches("warning").count(), 1, "{errors}");
    assert!(errors.contains("did you mean `Shotgun`?"), "{errors}");
}

#[test]
fn trace_prints_the_leaves_after_each_event() {
    let (_, json, _) = ringer_bot(FILE, &["trace", "mine.ron", "--event", "hurt", "--json"]);
    let leaves: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(leaves, serde_json::json!([["Roam"], ["Arms", "Legs"]]));
    let (_, text, _) = ringer_bot(FILE, &["trace", "mine.ron", "--event", "hurt"]);
    assert!(text.contains("from Roam to Engage: event hurt"), "{text}");
}

#[test]
fn graph_and_vocabulary_print_their_pages() {
    assert!(ringer_bot(FILE, &["graph", "mine.ron"]).1.starts_with("flowchart"));
    assert!(ringer_bot(FILE, &["graph", "mine.ron", "--svg"]).1.starts_with("<svg"));
    assert_eq!(
        ringer_bot(FILE, &["vocabulary"]).1,
        ringer_modes::registry().vocabulary().reference()
    );
}

#[test]
fn trace_sets_conditions_and_lets_time_pass_in_the_order_typed() {
    let file = r#"(states: [(name: "Roam", transitions: [(when: EnemyVisible, to: "Fight")]),
        (name: "Fight", transitions: [(when: EnemyLost, held_s: 2, to: "Roam")])])"#;
    let typed = "trace mine.ron --when EnemyVisible --wait 5 --unless EnemyVisible --wait 3";
    let (_, text, _) = ringer_bot(file, &typed.split(' ').collect::<Vec<_>>());
    assert!(text.contains("wait 3 s\n  at 7.0 s, from Fight to Roam"), "{text}");
    let (status, _, errors) = ringer_bot(file, &["trace", "mine.ron", "--measure", "Health"]);
    assert!(status == Some(1) && errors.contains("expected MEASURE=VALUE"), "{errors}");
}

#[test]
fn a_zone_that_no_arena_has_is_pointed_out() {
    let file = r#"(states: [(name: "A", actions: [GoTo(goal: Zone(name: "chimney")), GoTo(goal: Zone(name: "Crwon"))])])"#;
    let (_, _, errors) = ringer_bot(file, &["check", "mine.ron"]);
    assert_eq!(errors.matches("warning").count(), 1, "{errors}");
    assert!(errors.contains("did you mean `Crown`?"), "{errors}");
}

#[test]
fn simulate_and_tournament_say_what_play_showed() {
    let home = Home::new();
    let file = r#"(name: "Meek", states: [(name: "A", actions: [Aim, Pursue, Explore],
        transitions: [(when: InZone(name: "Moon"), to: "B")]), (name: "B")])"#;
    home.write("meek.ron", file);
    for typed in [
        "simulate --bot meek.ron --bot meek.ron --bot rookie --seconds 30",
        "tournament meek.ron rookie --seeds 2 --seconds 30 --arena kiln --out results",
    ] {
        let [text, _] = home.says(&typed.split(' ').collect::<Vec<_>>());
        for finding in ["It never fired", "a zone named `Moon`", "never entered `B`"] {
            assert_eq!(text.matches(finding).count(), 1, "{text}");
        }
    }
}
