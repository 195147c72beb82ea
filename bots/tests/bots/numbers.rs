//! Comparing, storing and calculating with measures.

use crate::rig::{Rig, YARD, load};
use glam::Vec3;

fn storing(measure: &str) -> String {
    let state = format!(r#"(name: "Only", actions: [Store(name: "x", measure: {measure})])"#);
    format!(r#"(variables: [(name: "x"), (name: "six", value: 6)], states: [{state}])"#)
}

fn after_a_second(measure: &str) -> Rig<'static> {
    let mut rig = Rig::new(&YARD, &storing(measure), Vec3::ZERO, 1);
    rig.run(1.0);
    rig
}

#[test]
fn arithmetic_goes_from_left_to_right_and_always_gives_a_number() {
    for (measure, expected) in [
        ("Sum(of: [SIX, Health, Number(value: -2.5)])", 4.5),
        ("Difference(of: [SIX, Health, Health])", 4.0),
        ("Product(of: [SIX, Sum(of: [Health, Health])])", 12.0),
        ("Ratio(of: [SIX, Number(value: 4), Number(value: 3)])", 0.5),
        ("Min(of: [SIX, Health])", 1.0),
        ("Max(of: [Health, SIX])", 6.0),
        ("Abs(of: [Difference(of: [Health, SIX])])", 5.0),
        ("Ratio(of: [SIX, Product(of: [Lead, Number(value: -1)])])", 1e6),
        ("Ratio(of: [Number(value: -1), Lead])", -1e6),
        ("Ratio(of: [Lead, Lead])", 0.0),
        ("Product(of: [Number(value: 1000000), Number(value: 1000000), Number(value: 0.5)])", 5e5),
    ] {
        let rig = after_a_second(&measure.replace("SIX", r#"Variable(name: "six")"#));
        assert_eq!(rig.brain.insight().variables[1], ("x".to_owned(), expected), "{measure}");
    }
}

#[test]
fn a_stored_measure_is_compared_with_the_present_one_and_the_debugger_gives_both() {
    let file = r#"(variables: [(name: "before")], states: [
        (name: "Fight", on_enter: [Store(name: "before", measure: Health)], transitions: [
            (when: Greater(measure: Health, than: Variable(name: "before")), to: "Healed"),
            (when: Less(measure: Health, than: Product(of: [Variable(name: "before"), Number(value: 0.5)])), to: "Run"),
        ]),
        (name: "Healed"), (name: "Run")])"#;
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1);
    for (health, state) in [(1.0, "Fight"), (0.5, "Fight"), (0.4, "Run")] {
        rig.me.health = health;
        rig.run(0.5);
        assert!(rig.is_in(state), "{health}");
    }
    let insight = rig.brain.insight();
    let reason = insight.changes.last().unwrap().reason(&insight.chart);
    assert_eq!(reason, "Health at 0.40, Product at 0.50");
    assert_eq!(
        insight.chart.behaviour().states[0].transitions[1].summary(),
        "Health < before * 0.5"
    );
}

#[test]
fn every_part_of_a_calculation_is_charged() {
    let work = |parts: usize| {
        let measure = format!("Sum(of: [{}])", "Health, ".repeat(parts));
        after_a_second(&measure).brain.workload().work
    };
    assert_eq!(work(101) - work(1), 100 * 10 * ringer_bots::price::WORD as u64);
}

#[test]
fn the_checker_looks_inside_a_calculation() {
    for (measure, cause) in [
        (
            r#"Sum(of: [Max(of: [Variable(name: "sixx")])])"#,
            "nothing named `sixx`; did you mean `six`?",
        ),
        (r#"Sum(of: [Program(name: "p")])"#, "the file names no program"),
        ("Sum(of: [Number(value: 2000000)])", "`value` is 2000000"),
        ("Sum(of: [])", "at least one measure"),
        ("Ratio(of: [Health])", "at least two measures"),
        ("Abs(of: [Health, Ammo])", "exactly one measure"),
        ("Health * 2", "a measure has no operator `*`; write it as in `Product("),
        ("Health - Ammo", "a measure has no operator `-`; write it as in `Difference("),
        (&format!("Sum(of: [{}])", "Health, ".repeat(1000)), "and the most is 1000"),
    ] {
        let error = load(&storing(measure)).unwrap_err().0;
        assert!(error.contains(cause), "{error}");
    }
    let file = storing(r#"Sum(of: [Program(name: "p")])"#).replacen('(', r#"(program: "p", "#, 1);
    assert!(load(&file).unwrap().program_words().measures.contains("p"));
}

#[test]
fn a_misspelt_word_is_not_buried_in_a_list_of_all_words() {
    let headline =
        |measure| load(&storing(measure)).unwrap_err().0.lines().next().unwrap().to_owned();
    assert!(
        headline("Helth").ends_with(": there is no measure named `Helth`; did you mean `Health`?")
    );
    assert!(headline("Xyzzy").ends_with(": there is no measure named `Xyzzy`"));
    assert!(headline("Number(q: 1)").ends_with("no field named `q`; the choices here are `value`"));
}
