//! What the checker says about files, good and bad.

use crate::rig::{Rig, YARD, doing, load};
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ringer_bots::Chart;
use ringer_bots::diagram::Diagram;
use ringer_bots::language::{Action, Condition, Kind, Measure, State, Words};
use ringer_rules::files::Source;

const REGULAR: &str = include_str!("../../../data/bots/regular.ron");

#[track_caller]
fn assert_refused(file: &str, expected: &str) {
    let error = load(file).expect_err(file).to_string();
    assert!(error.contains(expected), "wanted `{expected}` in:\n{error}");
}

fn warnings(states: &str) -> String {
    load(&format!("(states: [{states}])")).unwrap().warnings().join("\n")
}

#[test]
fn every_fault_is_quoted_at_its_own_line_and_column() {
    let file = "Behaviour(states: [
  (name: \"Roam\", transitions: [(when: HealthBelow(fraction: 0.3), to: \"Fihgt\")]),
  (name: \"Fight\", transitions: [(when: Not(of: [HealthBelow(fraction: 30)]), to: \"Roam\")]),
  (name: \"Roam\"), // name: \"Roam\"
])";
    assert_refused(file, "bot.ron:2:71: there is no state named `Fihgt`; did you mean `Fight`?");
    assert_refused(file, "bot.ron:3:71: `fraction` is 30, but must be from 0 to 1");
    assert_refused(file, "bot.ron:4:10: there is already a state named `Roam`");
    assert_refused(file, "4 |   (name: \"Roam\"), // name");
}

#[test]
fn faults_are_named() {
    assert_refused(&doing("Shot"), "did you mean `Shoot`?");
    assert_refused(&doing("KeepRange(near: 1, far_m: 2)"), "did you mean `near_m`?");
    assert_refused(&doing("KeepRange"), "`KeepRange(near_m: 6.0, far_m: 14.0)`");
    assert_refused(&doing("Shoot(within_deg: 3)"), "`Shoot` has no parameters");
    assert_refused(&doing("KeepRange(near_m: 9, far_m: 2)"), "more than `far_m`");
    assert_refused(&doing("Search(radius_m: NaN)"), "`radius_m` is NaN");
    assert_refused(&doing(r#"Set(name: "x", value: 1)"#), "declares nothing named `x`");
    assert_refused(&doing(r#"Raise(event: "two words")"#), "one word");
    assert_refused("()", "at least one state");
    assert_refused("(version: 2, wings: 2)", "newer Ringer");
    for (state, expected) in [
        (r#"(name: "A", initial: "B"), (name: "B")"#, "must be a state inside `A`"),
        (r#"(name: "A", kind: Utility)"#, "no states to choose from"),
        (r#"(name: "A"), (name: "H", kind: History, initial: "H")"#, "a history of the same state"),
        (r#"(name: "A"), (name: "H", kind: History, actions: [Jump])"#, "never active"),
        (r#"(name: "A", transitions: [(held_s: -1, to: "A")])"#, "`held_s` is -1"),
        (
            r#"(name: "A", transitions: [(when: TimerRunning(name: "t"), to: "A")])"#,
            "nothing starts",
        ),
        (
            r#"(name: "A", tactic: (chance: [(of: Health, points: [(at: 1, score: 0), (at: 0, score: 1)])]))"#,
            "rising order",
        ),
    ] {
        assert_refused(&format!("(states: [{state}])"), expected);
    }
}

#[test]
fn unconditional_loops_are_refused_even_through_a_parent() {
    assert_refused(
        r#"(states: [(name: "A", transitions: [(to: "B")]),
            (name: "B", states: [(name: "C", transitions: [(to: "A")])])])"#,
        "loop for ever, as none has `on`, `when` or `held_s`: `A` to `C` to `A`",
    );
    assert_refused(
        r#"(states: [(name: "A", transitions: [(to: "B")], states: [(name: "B")])])"#,
        "loop",
    );
    assert!(load(r#"(states: [(name: "A", transitions: [(held_s: 1, to: "A")])])"#).is_ok());
}

#[test]
fn doubtful_charts_get_warnings() {
    assert!(
        warnings(r#"(name: "A"), (name: "B")"#).contains("warning: nothing leads to the state `B`")
    );
    let pair = |first: &str, second: &str| {
        warnings(&format!(
            r#"(name: "A", transitions: [({first}, to: "B"), ({second}, to: "B")]), (name: "B")"#
        ))
    };
    assert!(pair("when: EnemyVisible", "when: EnemyVisible, held_s: 1").contains("never fires"));
    assert!(pair(r#"on: "*""#, r#"on: "hurt", when: Overheated"#).contains("never fires"));
    assert!(pair(r#"on: "doen""#, "when: Overheated").contains("did you mean `done`?"));
    assert!(pair(r#"on: "done*""#, "when: Overheated").contains("did you mean `done`?"));
    assert!(warnings(r#"(name: "A"), (name: "H", kind: History)"#).contains("remembers nothing"));
    assert_eq!(pair("when: EnemyVisible, held_s: 1", "when: EnemyVisible"), "");
    assert_eq!(pair("when: Chance(probability: 0.5)", "when: Chance(probability: 0.5)"), "");
    let cheat = load(r#"(traits: (reaction_s: 0), states: [(name: "A")])"#).unwrap();
    assert!(
        cheat.warnings()[0]
            .contains("`reaction_s` is past what a match allows, and is played as 0.2")
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = REGULAR.replace("Regular", "Régulière 🤖");
    let windows = format!("\u{feff}{}", clean.replace('\n', " // é\r\n").replace("    ", "\t"));
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [windows.as_bytes(), &little, &big] {
        let chart =
            Chart::load(&Source::new("my bot (2).ron", bytes).unwrap(), &Default::default())
                .unwrap();
        assert_eq!(chart.behaviour(), load(&clean).unwrap().behaviour());
    }
}

#[test]
fn files_at_the_limits_run_and_those_past_them_are_refused() {
    let chain = |count: usize| {
        let links =
            (1..count).map(|n| format!(r#"(name: "s{n}", transitions: [(to: "s{}")]),"#, n + 1));
        format!(r#"(states: [{} (name: "s{count}")])"#, links.collect::<String>())
    };
    assert_eq!(load(&chain(2000)).unwrap().trace(&[""; 0]).unwrap()[0].leaves, ["s2000"]);
    assert_refused(&chain(2001), "2001 states, and the most is 2000");
    assert_refused(&doing(&"Jump,".repeat(50_000)), "the most is 50000");

    let nest = |depth: usize| {
        let open: String = (0..depth).map(|n| format!(r#"(name: "s{n}", states: ["#)).collect();
        format!("(states: [{open}{}])", "])".repeat(depth))
    };
    assert_eq!(load(&nest(75)).unwrap().trace(&[""; 0]).unwrap()[0].leaves, ["s74"]);
    assert_refused(&nest(20_000), "nested more than");
    assert_refused(&format!("/* /* */ \" */ {}", nest(20_000)), "nested more than");
}

#[test]
fn every_word_of_the_reference_loads_and_runs() {
    let mut conditions = Condition::examples();
    conditions.extend(
        Measure::examples().into_iter().map(|measure| Condition::Above { measure, value: 0.5 }),
    );
    let states = Action::examples().into_iter().enumerate().map(|(n, action)| {
        let tests = conditions.iter().map(|when| {
            format!(r#"(when: {}, held_s: 99, to: "s0"),"#, ron::to_string(when).unwrap())
        });
        format!(
            r#"(name: "s{n}", actions: [{}], transitions: [{} (held_s: 0.5, to: "s{}")]),"#,
            ron::to_string(&action).unwrap(),
            tests.collect::<String>(),
            n + 1
        )
    });
    let last = format!("s{}", Action::NAMES.len());
    let file = format!(
        r#"(program: "bot.py", variables: [(name: "grudge")], states: [{} (name: "{last}")])"#,
        states.collect::<String>()
    );
    let mut rig = Rig::new(&YARD, &file, Vec3::ZERO, 1).with_enemy(Vec3::Z * 8.0);
    assert!(rig.run_until(Action::NAMES.len() as f32 * 0.7, |rig| {
        rig.brain.answer(Default::default());
        rig.is_in(&last)
    }));
}

/// States named 0 to 7, of any kind and nesting, with transitions and initials to anywhere.
fn any_chart() -> impl Strategy<Value = String> {
    let kinds =
        ["Exclusive", "Exclusive", "Exclusive", "Parallel", "Utility", "History", "DeepHistory"];
    let state = (
        0..3_usize,
        0..kinds.len(),
        0..60_usize,
        prop::collection::vec((0..3_usize, 0..8_usize, any::<bool>()), 0..3),
    );
    prop::collection::vec(state, 8).prop_map(move |states| {
        let (mut text, mut depth) = (String::from("(states: ["), 0);
        let mut in_history = false;
        for (name, (closes, kind, initial, transitions)) in states.into_iter().enumerate() {
            let closes = closes.max(usize::from(in_history)).min(depth);
            text += &"]),".repeat(closes);
            depth += 1;
            depth -= closes;
            in_history = kinds[kind].ends_with("History");
            let initial = if initial < 8 { initial.to_string() } else { String::new() };
            let transitions = transitions.iter().filter(|_| !in_history).map(|(on, to, interrupt)| {
                format!(r#"(on: "e{on}", to: "{to}", interrupt: {interrupt}),"#)
            });
            let (kind, transitions) = (kinds[kind], transitions.collect::<String>());
            text += &format!(r#"(name: "{name}", kind: {kind}, initial: "{initial}", transitions: [{transitions}], states: ["#);
        }
        text + &"]),".repeat(depth) + "])"
    })
}

/// Whether `leaves` are what `states` can have active together; none if none of them is active.
fn is_legal(states: &[State], all: bool, leaves: &[String]) -> Option<bool> {
    let real: Vec<_> = states.iter().filter(|state| !state.kind.is_history()).collect();
    let verdicts = real.iter().filter_map(|state| {
        let inside = is_legal(&state.states, state.kind == Kind::Parallel, leaves);
        inside.or(leaves.contains(&state.name).then_some(true))
    });
    let verdicts: Vec<bool> = verdicts.collect();
    (!verdicts.is_empty())
        .then(|| !verdicts.contains(&false) && verdicts.len() == if all { real.len() } else { 1 })
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_chart_that_loads_keeps_a_legal_set_of_states(file in any_chart(), events in prop::collection::vec("e[0-2]", 12)) {
        if let Ok(chart) = load(&file) {
            prop_assert_eq!(Diagram::of(&chart).frames.len(), 8);
            for step in chart.trace(&events).unwrap() {
                prop_assert_eq!(is_legal(&chart.behaviour().states, false, &step.leaves), Some(true), "{:?}", step);
            }
        }
    }

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_name(at in 0..REGULAR.len(), cut in 0..12_usize, patch in "[(){}\\[\\]\",:#/*é a0-]{0,3}") {
        let damaged = format!("{}{patch}{}", &REGULAR[..at], &REGULAR[(at + cut).min(REGULAR.len())..]);
        if let Err(error) = load(&damaged) {
            prop_assert!(error.0.starts_with("bot.ron:"), "{}", error);
        }
    }
}
