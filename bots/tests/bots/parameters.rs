//! Named parameters: using them, setting them and changing a file that has them.

use crate::rig::{Rig, YARD, load};
use glam::Vec3;
use ringer_bots::language::{Action, NamedParameter, Values};
use ringer_bots::{Override, Vocabulary};
use ringer_rules::files::Source;
use std::path::Path;

const FILE: &str = r#"Behaviour(name: "Мой",
  parameters: [
    (name: "near", value: 6, min: 2, max: 20), // costs $5
    (name: "quick", value: 0.3, min: 0.2, max: 1, step: 0.05),
  ],
  traits: (reaction_s: $quick),
  variables: [(name: "$near", value: $near)],
  states: [(name: "Pick", kind: Utility, states: [
    (name: "A", actions: [KeepRange(near_m: $near, far_m: 12)],
     tactic: (weight: $quick, priority: [(of: Travel, points: [(at: $near, score: $quick)])]),
     transitions: [(when: EnemyVisible, held_s: $quick, to: "A")]),
  ])],
)"#;

fn source(text: &str) -> Source {
    Source::new("bot.ron", text.as_bytes()).unwrap()
}

#[track_caller]
fn assert_refused(from: &str, to: &str, expected: &str) {
    let error = load(&FILE.replacen(from, to, 1)).expect_err(to).to_string();
    assert!(error.contains(expected), "wanted `{expected}` in:\n{error}");
}

#[test]
fn a_parameter_stands_wherever_a_number_does_and_a_program_can_read_it() {
    let plain = FILE.replace(": $near", ": 6").replace("$quick", "0.3");
    assert_eq!(load(FILE).unwrap().behaviour(), load(&plain).unwrap().behaviour());
    assert_eq!(load(FILE).unwrap().warnings(), [""; 0]);
    assert!(
        load(&plain).unwrap().warnings()[0].contains("bot.ron:3:12: warning: nothing uses `near`")
    );
    let percept = Rig::new(&YARD, FILE, Vec3::ZERO, 1).ask(|brain, it| brain.percept(it));
    assert_eq!(percept.parameters, Values::from([("near".into(), 6.0), ("quick".into(), 0.3)]));
}

#[test]
fn faults_are_quoted_as_the_author_wrote_them() {
    assert_refused(
        "m: $near",
        "m: $nera",
        "9:45: `parameters` declares nothing named `nera`; did you mean `near`?",
    );
    assert_refused(
        "$quick, to:",
        "$quick, too:",
        "11:57: there is no field named `too`; did you mean `to`?",
    );
    assert_refused("held_s: $quick", "note: $quick", "11:47: this must be text");
    assert_refused("m: $near", "m: -$near", "`$near` must stand alone");
    assert_refused("m: $near", "m: $ near", "must follow `$` at once");
    assert_refused(
        "value: 6",
        "value: 13",
        "9:45: `near_m` is 13, which is more than `far_m` at 12",
    );
    assert_refused("value: 6", "value: 1", "3:27: `near` is 1, but must be from 2 to 20");
    assert_refused("value: 6", "value: $quick", "declared with plain numbers");
    assert_refused("max: 20", "max: 1", "`min` is 2, which is more than `max` at 1");
    assert_refused(
        "max: 20",
        "max: 300",
        "3:43: `near` goes from 2 to 300, but is used for `near_m`, which must be from 0 to 200",
    );
    assert_refused("\"quick\"", "\"near\"", "there is already a parameter named `near`");
    assert_refused("\"quick\"", "\"so quick\"", "letters, digits or `_`");
}

#[test]
fn setting_a_value_changes_nothing_else_and_a_draft_keeps_its_references() {
    let vocabulary = Vocabulary::default();
    let set =
        |name: &str, value| vocabulary.with_values(&source(FILE), &[(name.into(), value)].into());
    assert_eq!(set("near", 7.5).unwrap().text(), FILE.replace("value: 6", "value: 7.5"));
    assert!(set("near", 21.0).unwrap_err().0.contains("must be from 2 to 20"));

    let mut draft = vocabulary.read_draft(&source(FILE)).unwrap();
    let actions = &mut draft.states[0].states[0].actions;
    actions.extend([Action::Jump, actions[0].clone()]);
    let word = "KeepRange(near_m: $near, far_m: 12)";
    let rewritten = vocabulary.rewrite(&source(FILE), &draft).unwrap();
    assert_eq!(rewritten.text().matches(word).count(), 2, "{}", rewritten.text());
    assert_eq!(vocabulary.read_draft(&rewritten).unwrap(), draft);
}

#[test]
fn an_override_picks_its_bots_by_place_name_or_file() {
    let mine = load(FILE).unwrap().behaviour().clone();
    let plain = load(r#"(name: "Plain", states: [(name: "A")])"#).unwrap().behaviour().clone();
    let bots = [("a/old.ron", &mine), ("plain.ron", &plain), ("b/new.ron", &mine)];
    let bots = bots.map(|(file, behaviour)| (Path::new(file), behaviour));
    let near = |typed: &str| {
        let overrides: Vec<Override> =
            typed.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let values = Override::assign(&overrides, &bots)?;
        Ok::<_, String>([0, 1, 2].map(|place| values[place].get("near").map_or(0, |&it| it as u32)))
    };
    assert_eq!(near("near=3"), Ok([3, 0, 3]));
    assert_eq!(near("3:near=4 near=3"), Ok([3, 0, 4]));
    assert_eq!(near("OLD:near=4 b/new.ron:near=5"), Ok([4, 0, 5]));
    assert_eq!(near("мой:near=4"), Ok([4, 0, 4]));
    for (typed, cause) in [
        ("nera=3", "no bot declares a parameter named `nera`; did you mean `near`?"),
        ("plain:near=3", "the bot declares no parameter named `near`"),
        ("4:near=3", "no such bot is given"),
        ("near=30", "in old, `near` is 30, but must be from 2 to 20"),
        ("near=NaN", "must be a number"),
        ("near", "expected NAME=VALUE"),
    ] {
        assert!(near(typed).unwrap_err().contains(cause), "{typed}: {:?}", near(typed));
    }
}

#[test]
fn a_searched_value_is_short_and_stays_on_a_step_within_the_range() {
    let nearest = |min, max, step, wanted| {
        NamedParameter { min, max, step, ..NamedParameter::default() }.nearest(wanted)
    };
    assert_eq!(nearest(0.0, 1.0, 0.0, 0.123456), 0.12);
    assert_eq!(nearest(0.005, 20.0, 0.0, 0.0), 0.005);
    assert_eq!(nearest(0.2, 1.0, 0.05, 0.36), 0.35);
    assert_eq!(nearest(1.0, 6.0, 2.0, 6.0), 5.0);
    assert_eq!(nearest(0.0, 0.3, 0.1, 9.0), 0.3);
}
