//! A chart that is run with no game, but with conditions, measures and time.

use crate::rig::load;
use ringer_bots::{Chart, Cue};

fn hunter() -> Chart {
    load(r#"(variables: [(name: "anger")], states: [
        (name: "Roam", transitions: [(when: All(of: [EnemyKnown, HealthBelow(fraction: 0.3)]), to: "Hide"),
                                     (when: EnemyVisible, to: "Fight"), (when: Heard(within_s: 1), to: "Hide")]),
        (name: "Fight", actions: [Add(name: "anger", value: 1)],
         transitions: [(when: EnemyLost, held_s: 2, to: "Roam"), (when: EnemyWithin(metres: 3), to: "Hide"),
                       (when: Above(measure: Variable(name: "anger"), value: 49), to: "Hide")]),
        (name: "Hide", on_enter: [StartTimer(name: "t", seconds: 1)], transitions: [(on: "timer.t", to: "End")]),
        (name: "End")])"#).unwrap()
}

fn leaves(chart: &Chart, cues: &[Cue]) -> Vec<String> {
    chart.trace_cues(cues).unwrap().into_iter().flat_map(|step| step.leaves).collect()
}

#[test]
fn conditions_last_and_time_passes() {
    let chart = &hunter();
    let seen = |holds| Cue::condition(chart, "EnemyVisible", holds).unwrap();
    let wait = |seconds| Cue::wait(seconds).unwrap();
    let cues = [seen(true), wait(1.0), seen(false), wait(1.9), wait(0.1)];
    assert_eq!(leaves(chart, &cues), ["Roam", "Fight", "Fight", "Fight", "Fight", "Roam"]);
    let steps = chart.trace_cues(&[seen(true), wait(9.0)]).unwrap();
    let expected = [
        "at 5.0 s, from Fight to Hide: Variable at 50.00",
        "at 6.0 s, from Hide to End: event timer.t",
    ];
    assert_eq!(steps[2].changes, expected);
}

#[test]
fn settings_in_a_row_are_made_together_and_reach_the_words_that_depend_on_them() {
    let chart = &hunter();
    let seen = || Cue::condition(chart, "EnemyVisible", true).unwrap();
    for (measure, value) in [("Health", 0.2), ("EnemyDistance", 2.0), ("anger", 99.0)] {
        let set = Cue::measure(chart, measure, value).unwrap();
        assert_eq!(leaves(chart, &[seen(), set]), ["Roam", "Hide"], "{measure}");
    }
    for heard in ["Heard", "Heard(within_s: 1)"] {
        assert_eq!(leaves(chart, &[Cue::condition(chart, heard, true).unwrap()]), ["Roam", "Hide"]);
    }
}

#[test]
fn a_cue_that_could_change_nothing_is_refused() {
    let chart = &hunter();
    let refusal = |text| Cue::condition(chart, text, true).unwrap_err().to_string();
    assert!(refusal("EnemyVisble").contains("did you mean `EnemyVisible`?"));
    assert!(refusal("Heard(within_s: 2)").contains("never asks this"));
    assert!(refusal("Not(of: [EnemyKnown])").contains("one at a time"));
    assert!(refusal("").starts_with("condition"));
    assert!(Cue::measure(chart, "Health", 50.0).unwrap_err().to_string().contains("from 0 to 1"));
    assert!(Cue::measure(chart, "Lead", f32::NAN).is_err());
    assert!([-1.0, f32::NAN, 1.0e9].into_iter().all(|seconds| Cue::wait(seconds).is_err()));
}
