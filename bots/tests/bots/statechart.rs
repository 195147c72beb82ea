//! The order in which things happen in a chart.

use crate::rig::{Rig, YARD, load};
use glam::Vec3;

/// The active leaves after start-up and each event, as "A+B C".
fn trace(states: &str, events: &str) -> String {
    let chart = load(&format!("(states: [{states}])")).unwrap_or_else(|error| panic!("{error}"));
    let steps = chart.trace(&events.split_whitespace().collect::<Vec<_>>()).unwrap();
    steps.iter().map(|step| step.leaves.join("+")).collect::<Vec<_>>().join(" ")
}

fn rig(states: &str) -> Rig<'static> {
    let file = format!(r#"(variables: [(name: "n")], states: [{states}])"#);
    Rig::new(&YARD, &file, Vec3::ZERO, 1)
}

#[test]
fn exits_run_inside_out_then_the_transition_then_entries_outside_in() {
    let marked = |name: &str, rest: &str| {
        format!(
            r#"(name: "{name}", on_enter: [Raise(event: "in.{name}")], on_exit: [Raise(event: "out.{name}")], {rest})"#
        )
    };
    let go = r#"transitions: [(on: "go", actions: [Raise(event: "between")], to: "d")]"#;
    let regions = format!("kind: Parallel, states: [{}, {}]", marked("a", go), marked("b", ""));
    let far = format!("states: [{}, {}]", marked("c", ""), marked("d", ""));
    let file = format!(
        r#"(states: [(name: "Both", kind: Parallel, states: [
            (name: "Work", states: [{}, {}]),
            (name: "Log", states: [(name: "Ear", transitions: [(on: "in out between", to: "Ear")])]),
        ])])"#,
        marked("P", &regions),
        marked("Q", &far),
    );
    let steps = load(&file).unwrap().trace(&["go"]).unwrap();
    let heard = |step: usize| {
        let events =
            steps[step].changes.iter().filter_map(|c| c.strip_prefix("from Ear to Ear: event "));
        events.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(heard(0), "in.P in.a in.b");
    assert_eq!(heard(1), "out.b out.a out.P between in.Q in.d");
}

#[test]
fn the_inner_transition_wins_unless_an_outer_one_interrupts() {
    let chart = |outer: bool, middle: bool| {
        format!(
            r#"(name: "Outer", transitions: [(on: "e", interrupt: {outer}, to: "ByOuter")], states: [
                (name: "Middle", transitions: [(on: "e", interrupt: {middle}, to: "ByMiddle")], states: [
                    (name: "Inner", transitions: [(on: "e", to: "ByInner"), (on: "e", to: "ByOuter")])])]),
               (name: "ByOuter"), (name: "ByMiddle"), (name: "ByInner")"#
        )
    };
    assert_eq!(trace(&chart(false, false), "e"), "Inner ByInner");
    assert_eq!(trace(&chart(false, true), "e"), "Inner ByMiddle");
    assert_eq!(trace(&chart(true, true), "e"), "Inner ByOuter");
}

#[test]
fn shallow_history_keeps_one_level_and_deep_history_all() {
    let chart = r#"
        (name: "Away", transitions: [(on: "shallow", to: "H"), (on: "deep", to: "D")]),
        (name: "Home", transitions: [(on: "leave", to: "Away")], states: [
            (name: "H", kind: History, initial: "Attic"), (name: "D", kind: DeepHistory),
            (name: "Hall"),
            (name: "Upstairs", states: [(name: "Landing"), (name: "Attic")])])"#;
    assert_eq!(trace(chart, "deep"), "Away Hall");
    assert_eq!(
        trace(chart, "shallow leave deep leave shallow"),
        "Away Attic Away Attic Away Landing"
    );
}

#[test]
fn regions_move_together_and_the_first_wins_a_conflict() {
    let chart = r#"
        (name: "P", kind: Parallel, transitions: [(on: "step", to: "Never")], states: [
            (name: "L", states: [(name: "l1", transitions: [(on: "step", to: "l2")]),
                                 (name: "l2", transitions: [(on: "quit", to: "ByLeft")])]),
            (name: "R", states: [(name: "r1", transitions: [(on: "step", to: "r2")]),
                                 (name: "r2", transitions: [(on: "quit", to: "Never")])])]),
        (name: "ByLeft", transitions: [(on: "back", to: "r2")]), (name: "Never")"#;
    assert_eq!(trace(chart, "step quit back"), "l1+r1 l2+r2 ByLeft l1+r2");
}

#[test]
fn events_match_by_whole_parts() {
    let chart =
        |on: &str| format!(r#"(name: "A", transitions: [(on: "{on}", to: "B")]), (name: "B")"#);
    for (on, event, fires) in [
        ("a", "a.b", true),
        ("a.*", "a", true),
        ("x a.b", "a.b.c", true),
        ("*", "anything", true),
        ("a", "ab", false),
        ("a.b", "a", false),
    ] {
        assert_eq!(trace(&chart(on), event) == "A B", fires, "{on} and {event}");
    }
}

#[test]
fn a_lapsed_condition_does_not_fire_later() {
    let mut rig = rig(
        r#"(name: "Well", transitions: [(when: HealthBelow(fraction: 0.5), held_s: 1, to: "Ill")]), (name: "Ill")"#,
    );
    for (health, seconds) in [(0.3, 0.8), (1.0, 0.2), (0.3, 0.8), (1.0, 3.0)] {
        rig.me.health = health;
        assert!(!rig.run_until(seconds, |rig| rig.is_in("Ill")));
    }
    rig.me.health = 0.3;
    assert!(rig.run_until(1.2, |rig| rig.is_in("Ill")));
    let insight = rig.brain.insight();
    assert_eq!(
        insight.changes.last().unwrap().reason(&insight.chart),
        "HealthBelow at 0.30, held 1 s"
    );
}

#[test]
fn time_held_in_an_earlier_visit_does_not_count() {
    let mut rig = rig(
        r#"(name: "A", transitions: [(held_s: 1, to: "Never"), (when: After(seconds: 0.7), to: "B")]),
           (name: "B", transitions: [(when: After(seconds: 0.7), to: "A")]), (name: "Never")"#,
    );
    assert!(!rig.run_until(10.0, |rig| rig.is_in("Never")));
}

#[test]
fn an_event_that_nothing_took_is_gone() {
    let chart = r#"(name: "A", transitions: [(on: "first", to: "B")]), (name: "B", transitions: [(on: "second", to: "A")])"#;
    assert_eq!(trace(chart, "second first"), "A A B");
}

#[test]
fn timers_raise_events_and_variables_count_and_outlast_death() {
    let mut rig =
        rig(r#"(name: "Count", on_enter: [StartTimer(name: "beat", seconds: 0.5)], transitions: [
               (when: Above(measure: Variable(name: "n"), value: 2.5), to: "Three"),
               (on: "timer.beat", actions: [Add(name: "n", value: 1)], to: "Count")]),
           (name: "Three")"#);
    assert!(!rig.run_until(1.4, |rig| rig.is_in("Three")));
    assert!(rig.run_until(0.3, |rig| rig.is_in("Three")));
    rig.me.body = rig.me.body.placed_at(Vec3::Y * 0.01);
    rig.run(0.1);
    let insight = rig.brain.insight();
    assert_eq!(insight.variables, [("n".to_owned(), 3.0)]);
    assert_eq!(
        insight.changes.iter().filter(|change| change.reason(&insight.chart) == "start").count(),
        2
    );
}

#[test]
fn done_is_heard_only_by_its_own_state_and_those_around_it() {
    let mut rig = rig(r#"(name: "Both", kind: Parallel, states: [
            (name: "Arms", states: [(name: "Idle", transitions: [(on: "done", to: "Confused")]), (name: "Confused")]),
            (name: "Legs", states: [
                (name: "Going", transitions: [(on: "done", to: "There")], states: [(name: "Walk", actions: [Patrol])]),
                (name: "There")])])"#);
    assert!(rig.run_until(15.0, |rig| rig.is_in("There")));
    assert!(rig.is_in("Idle"));
}

#[test]
fn chance_is_drawn_once_for_all_regions() {
    let file = r#"(states: [(name: "P", kind: Parallel, states: [(name: "a"), (name: "b"), (name: "c")],
        transitions: [(on: "roll", when: Chance(probability: 0.25), to: "Won")]),
        (name: "Won", transitions: [(to: "P")])])"#;
    let steps = load(file).unwrap().trace(&["roll"; 1000]).unwrap();
    let wins = steps[1..].iter().filter(|step| !step.changes.is_empty()).count();
    assert!((200..300).contains(&wins), "{wins}");
}

#[test]
fn a_loop_that_the_checker_cannot_see_runs_out_of_budget_and_is_pointed_out() {
    let states = r#"(name: "Ping", actions: [Patrol], transitions: [(when: HealthAbove(fraction: 0.1), to: "Pong")]),
        (name: "Pong", on_enter: [Raise(event: "x"), Raise(event: "x")], transitions: [(on: "x", to: "Ping")])"#;
    let mut rig = rig(states);
    rig.run(1.0);
    let insight = rig.brain.insight();
    let (first, second) = insight.flicker.unwrap();
    assert!(insight.overran);
    assert_eq!([first, second].map(|state| insight.chart.state_name(state)), ["Ping", "Pong"]);
    let restless = insight.chart.trace(&[""; 0]).unwrap_err().to_string();
    assert!(restless.contains("never comes to rest at start-up"), "{restless}");
}

#[test]
fn a_flicker_is_blamed_on_the_two_states_that_make_it_and_a_calm_chart_has_none() {
    let flicker = |held_s: f32| {
        let mut rig = rig(&format!(
            r#"(name: "Roam", transitions: [(held_s: {held_s}, to: "Fight")], states: [
                   (name: "Scout", transitions: [(to: "Loot")]), (name: "Loot")]),
               (name: "Fight", transitions: [(held_s: {held_s}, to: "Roam")])"#
        ));
        rig.run(4.0);
        let insight = rig.brain.insight();
        insight.flicker.map(|(a, b)| {
            format!("{} {}", insight.chart.state_name(a), insight.chart.state_name(b))
        })
    };
    assert_eq!((flicker(0.2).as_deref(), flicker(0.6)), (Some("Roam Fight"), None));
}

#[test]
fn a_reload_starts_the_new_chart() {
    let mut rig = rig(r#"(name: "Old", states: [(name: "a"), (name: "b")], initial: "b")"#);
    rig.run(0.5);
    rig.brain.reload(load(r#"(states: [(name: "New")])"#).unwrap().into());
    assert!(rig.run_until(0.1, |rig| rig.is_in("New")));
}

#[test]
fn a_parallel_state_starts_in_its_initial_and_in_the_first_states_of_its_other_regions() {
    let regions = r#"(name: "P", kind: Parallel, initial: "b2", states: [
        (name: "A", states: [(name: "a1")]), (name: "B", states: [(name: "b1"), (name: "b2")])])"#;
    assert_eq!(trace(regions, ""), "a1+b2");
    let warnings = load(&format!("(states: [{regions}])")).unwrap().warnings().concat();
    assert!(
        warnings.contains("leads to the state `b1`") && !warnings.contains("`b2`"),
        "{warnings}"
    );
}
