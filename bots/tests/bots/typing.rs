//! The slips that only a behaviour can have, and names that are spelled in two ways.

use crate::rig::{Rig, YARD, doing, load};
use glam::Vec3;
use ringer_bots::unknown_weapons;
use ringer_rules::files::Source;
use ringer_rules::weapons::{Loadout, WeaponId};

fn first_line(file: &str) -> String {
    load(file).expect_err(file).0.lines().next().unwrap().to_owned()
}

#[test]
fn an_operator_is_answered_with_the_word_for_it() {
    for (condition, column, operator, form) in [
        ("EnemyVisible && Health > 0.5", 14, "&&", "All(of: ["),
        ("EnemyVisible and Overheated", 14, "and", "All(of: ["),
        ("EnemyVisible || Overheated", 14, "||", "Any(of: ["),
        ("!EnemyVisible", 1, "!", "Not(of: ["),
        ("not EnemyVisible", 1, "not", "Not(of: ["),
        ("Health >= 0.5", 8, ">=", "Above(measure: "),
        ("Health < 0.5", 8, "<", "Below(measure: "),
    ] {
        let file =
            format!("(states: [(name: \"A\", transitions: [(to: \"A\", when:\n{condition})])])");
        let expected = format!(
            "bot.ron:2:{column}: a condition has no operator `{operator}`; write it as in `{form}"
        );
        assert!(first_line(&file).starts_with(&expected), "{}", first_line(&file));
    }
}

#[test]
fn parameters_without_their_names_are_answered_with_an_example() {
    for (action, example) in [
        ("KeepRange(6, 16)", "`KeepRange(near_m: 6.0, far_m: 14.0)`"),
        ("Fetch(Weapon)", "`Fetch(kind: Weapon)`"),
        ("Wield(\"Sniper\")", "`Wield(weapon: \"Sniper\")`"),
    ] {
        let error = first_line(&doing(action));
        assert!(error.starts_with("bot.ron:1:36: ") && error.ends_with(example), "{error}");
    }
    assert!(
        first_line(&doing("Fetch(kind: Jetpack) Jump")).ends_with("a `,` is missing after this")
    );
}

#[test]
fn a_bracket_left_open_is_found_though_the_parser_reads_on_to_the_end() {
    let file = r#"(states: [
    (name: "Roam", states: [
        (name: "Loot",
         transitions: [(on: "done", to: "Roam"),
    ]),
    (name: "Fight"),
])"#;
    assert_eq!(
        first_line(file),
        "bot.ron:4:23: this `[` is not closed; it needs a `]` before the `]` on line 5"
    );
}

#[test]
fn states_events_timers_and_variables_match_however_their_accents_are_composed() {
    let file = r#"(variables: [(name: "é")], initial: "É1", states: [
        (name: "E\u{301}1", transitions: [(on: "é", to: "É2")]),
        (name: "E\u{301}2", on_enter: [Add(name: "e\u{301}", value: 1), StartTimer(name: "é", seconds: 9)],
         transitions: [(when: All(of: [TimerRunning(name: "e\u{301}"), Above(measure: Variable(name: "é"), value: 0)]),
                        actions: [Raise(event: "e\u{301}")], to: "É3")]),
        (name: "E\u{301}3", transitions: [(on: "é", to: "É4")]),
        (name: "E\u{301}4")])"#;
    for file in [file.to_owned(), file.replace("\\u{301}", "\u{301}")] {
        let chart = load(&file).unwrap();
        assert_eq!(chart.warnings(), [""; 0]);
        assert_eq!(chart.trace(&["e\u{301}"]).unwrap()[1].leaves, ["É4"]);
    }
    let twice = "(states: [(name: \"Caf\u{e9}\"), (name: \"Cafe\u{301}\")])";
    assert!(first_line(twice).contains("there is already a state named"));
}

#[test]
fn a_weapon_is_found_by_its_name_in_any_case_and_composition() {
    let file = doing("Wield(weapon: \"E\u{301}PE\u{301}E\")");
    let source = Source::new("bot.ron", file.as_bytes()).unwrap();
    assert_eq!(unknown_weapons(&source, &["Épée".to_owned()]), [""; 0]);
    let mut rig = Rig::new(&YARD, &file, Vec3::ZERO, 1);
    rig.arsenal.weapons[1].name = "Épe\u{301}e".to_owned();
    rig.me.loadout = Loadout::default().renewed(&[WeaponId(0), WeaponId(1)]);
    assert_eq!(rig.me.loadout.current, WeaponId(0));
    assert!(rig.run_until(2.0, |rig| rig.me.loadout.current == WeaponId(1)));
}

#[test]
fn renaming_a_state_keeps_a_transition_that_spells_it_another_way() {
    let file = "(states: [(name: \"Caf\u{e9}\", transitions: [(held_s: 1, to: \"Cafe\u{301}\")])])";
    let source = Source::new("bot.ron", file.as_bytes()).unwrap();
    let mut behaviour: ringer_bots::Behaviour = source.parse(1).unwrap();
    assert_eq!(behaviour.free_name("Cafe\u{301}"), "Cafe\u{301} 2");
    behaviour.retarget("Caf\u{e9}", "Bar");
    assert_eq!(behaviour.states[0].transitions[0].to, "Bar");
}
