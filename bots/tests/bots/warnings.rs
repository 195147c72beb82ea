//! The warnings for charts that load, but cannot do what they say.

use crate::rig::{Rig, YARD, doing, load};
use glam::Vec3;
use ringer_bots::Need;
use ringer_bots::language::{Action, Words};

fn warnings_of(file: &str) -> Vec<String> {
    load(file).unwrap_or_else(|error| panic!("{error}")).warnings().to_vec()
}

/// `expected` is a part of the only warning, or empty for no warning.
#[track_caller]
fn assert_warns(file: &str, expected: &str) {
    let found = warnings_of(file);
    let is_right = match &found[..] {
        [] => expected.is_empty(),
        [only] => !expected.is_empty() && only.contains(expected),
        _ => false,
    };
    assert!(is_right, "wanted `{expected}` for {file}, but got:\n{}", found.join("\n"));
}

fn chart(states: &str) -> String {
    format!(r#"(variables: [(name: "n")], states: [{states}])"#)
}

/// A parent with these actions, and two children that take turns.
fn family(kind: &str, [parent, first, second]: [&str; 3]) -> String {
    let turn =
        |to| if kind == "Parallel" { String::new() } else { format!(r#"(held_s: 1, to: "{to}")"#) };
    let (to_b, to_a) = (turn("B"), turn("A"));
    chart(&format!(
        r#"(name: "P", kind: {kind}, actions: [{parent}], states: [
            (name: "A", actions: [{first}], transitions: [{to_b}]),
            (name: "B", actions: [{second}], transitions: [{to_a}])])"#
    ))
}

#[test]
fn an_action_that_is_always_shut_out_is_named_with_its_mend() {
    let range = "KeepRange(near_m: 1, far_m: 5)";
    for (actions, expected) in [
        (
            "Stand, Pursue",
            "`Pursue` never takes the legs, as `Stand` comes first and does so at every think; put `Pursue` before `Stand`",
        ),
        ("Explore, Fetch(kind: Weapon)", "put `Fetch` before `Explore`"),
        ("Explore, Dodge", "put `Dodge` before `Explore`"),
        ("Explore, Patrol", "remove one"),
        ("Pursue, Flee", "whenever an enemy is known; remove one"),
        ("Strafe, TakeCover(within_m: 9)", "put `TakeCover` before `Strafe`"),
        (&format!("{range}, KeepRange(near_m: 9, far_m: 20)"), "never takes the legs"),
        ("LookAround, Shoot", "`Shoot` never takes the eyes"),
        ("LookAround, LookAtThreat", "put `LookAtThreat` before `LookAround`"),
        ("Shoot, Fire(within_deg: 9)", "`Fire` never takes the trigger"),
        (r#"ChooseWeapon, Wield(weapon: "Discs")"#, "put `Wield` before `ChooseWeapon`"),
        ("Dodge, Strafe", ""),
        (&format!("Strafe, {range}, Dodge, Explore"), ""),
        ("Fetch(kind: Weapon), Fetch(kind: Health), Explore", ""),
        ("TakeCover(within_m: 9), Pursue, Explore", ""),
        ("Aim, Shoot, LookAtThreat, LookAround", ""),
        (r#"Wield(weapon: "Discs"), ChooseWeapon"#, ""),
    ] {
        assert_warns(&doing(actions), expected);
    }
    assert_warns(
        &family("Exclusive", ["Strafe", "Explore", "Stand"]),
        "the states inside come first",
    );
    assert_warns(&family("Exclusive", ["Strafe", "Explore", "Dodge"]), "");
    assert_warns(&family("Exclusive", ["Explore", "Stand", "Pursue"]), "");
    assert_warns(
        &family("Parallel", ["", "LookAround", "Shoot"]),
        "`LookAround` in `A` is in an earlier region",
    );
    assert_warns(&family("Parallel", ["", "Shoot", "LookAround"]), "");
}

/// The warnings rest on what the words declare, so that is held against what they do.
#[test]
fn a_word_that_says_it_always_takes_the_legs_does_and_the_others_do_not() {
    for action in Action::examples() {
        let text = ron::to_string(&action).unwrap();
        let file = format!(
            r#"(variables: [(name: "grudge")], states: [(name: "Wait", transitions: [(held_s: 0.7, to: "Act")]),
                (name: "Act", on_exit: [Remember(name: "post", goal: Here)], actions: [{text}, Explore],
                 transitions: [(on: "done", to: "Out")]), (name: "Out")])"#
        );
        let Ok(chart) = load(&file) else {
            assert_eq!(action.name(), "Program");
            continue;
        };
        let mut with = Rig::running(&YARD, chart, Vec3::ZERO, 1);
        let mut without = Rig::new(&YARD, &file.replace(", Explore]", "]"), Vec3::ZERO, 1);
        with.run(1.2);
        without.run(1.2);
        let shuts_out = with.feet() == without.feet();
        assert_eq!(shuts_out, action.usage().legs == Need::Always, "{text}");
    }
}

#[test]
fn firing_needs_something_that_aims() {
    let fire = "Fire(within_deg: 3)";
    assert_warns(
        &doing(fire),
        "`Fire` never fires, as nothing aims while `Only` is active; add `Aim`",
    );
    assert_warns(&doing(&format!("LookAround, {fire}")), "nothing aims");
    assert_warns(&doing(&format!("{fire}, LookAtThreat")), "");
    assert_warns(&family("Exclusive", ["", "Aim", fire]), "nothing aims while `B`");
    assert_warns(
        &family("Exclusive", ["Aim", "", &format!("LookAround, {fire}")]),
        "`LookAround` has the eyes",
    );
    assert_warns(&family("Exclusive", ["Aim", "", fire]), "");
    assert_warns(&family("Exclusive", [fire, "", "Aim"]), "");
    assert_warns(&family("Parallel", ["", fire, "Aim"]), "");
    assert_warns(
        &format!(
            r#"(program: "a.py", states: [(name: "A", actions: [Program(name: "aim"), {fire}])])"#
        ),
        "",
    );
}

#[test]
fn a_lasting_action_must_not_run_only_once() {
    assert_warns(&chart(r#"(name: "A", on_enter: [Explore])"#), "move it to the `actions` of `A`");
    assert_warns(&chart(r#"(name: "A", on_exit: [Crouch])"#), "`Crouch` takes time, but `on_exit`");
    let way = r#"(name: "A", transitions: [(on: "hurt", actions: [Flee], to: "B")]), (name: "B")"#;
    assert_warns(&chart(way), "the `actions` of the state `B`");
    assert_warns(
        &chart(r#"(name: "A", on_enter: [Jump, ChooseWeapon, Add(name: "n", value: 1)])"#),
        "",
    );
}

#[test]
fn a_transition_must_wait_for_something_that_comes() {
    let waiting = |fields: &str, way: &str| {
        chart(&format!(r#"(name: "A", {fields}, transitions: [({way}, to: "B")]), (name: "B")"#))
    };
    let (done, ended) = (r#"on: "done""#, r#"on: "done failed""#);
    assert_warns(
        &waiting("actions: [Shoot, Strafe]", done),
        "no action of `A` or of a state inside it raises `done`",
    );
    assert_warns(&waiting("actions: [Stand]", r#"on: "hurt failed.*""#), "raises `failed`");
    assert_warns(&waiting("actions: [Stand]", ended), "raises `done`");
    assert_warns(&waiting("actions: [Pursue]", ended), "");
    assert_warns(&waiting(r#"states: [(name: "C", actions: [Flee])]"#, done), "");
    assert_warns(&waiting(r#"on_enter: [Raise(event: "done.early")]"#, done), "");
    let inner = r#"(name: "P", actions: [Patrol], states: [(name: "A", transitions: [(on: "done", to: "B")]), (name: "B")])"#;
    assert_warns(&chart(inner), "move this transition to `P`");

    assert_warns(&waiting("actions: []", r#"on: "hurt", held_s: 4"#), "`when: After(seconds: 4)`");
    assert_warns(&waiting("actions: []", r#"on: "hurt", when: EnemyLost, held_s: 4"#), "");
    let (timer, rings) = (r#"[StartTimer(name: "t", seconds: 2)]"#, r#"on: "timer.t""#);
    assert_warns(&waiting(&format!("actions: {timer}"), rings), "move it to `on_enter`");
    assert_warns(&waiting(&format!("on_enter: {timer}"), rings), "");
}

#[test]
fn a_value_must_be_in_its_measures_range() {
    for (when, expected) in [
        (
            "Below(measure: Health, value: 50)",
            "always true, as `Health` is from 0 to 1; for 50%, write 0.5",
        ),
        ("Not(of: [Above(measure: Ammo, value: 1)])", "never true"),
        ("Below(measure: EnemyDistance, value: -3)", "`EnemyDistance` is never below 0"),
        ("Less(measure: Number(value: 50), than: Health)", "never true"),
        ("Above(measure: Sum(of: [Health, Ammo]), value: 2)", "`Sum` is from 0 to 2"),
        ("Below(measure: Difference(of: [Health, Armour]), value: -0.5)", ""),
        ("HealthBelow(fraction: 0)", "never true"),
        ("Below(measure: Health, value: 1)", ""),
        ("Above(measure: Exposure, value: 0)", ""),
        ("Below(measure: Advantage, value: -0.5)", ""),
        ("Below(measure: Lead, value: -50)", ""),
    ] {
        let states = format!(r#"(name: "A", transitions: [(when: {when}, to: "B")]), (name: "B")"#);
        assert_warns(&chart(&states), expected);
    }
    let curve = r#"(name: "U", kind: Utility, states: [(name: "A", tactic: (priority: [(of: Health, points: [(at: 0, score: 1), (at: 80, score: 0)])]))])"#;
    assert_warns(&chart(curve), "this point is never reached");
}

#[test]
fn a_rule_must_not_start_its_own_active_state_over() {
    let parent = |rule: &str, fight: &str| {
        chart(&format!(
            r#"(name: "Alive", transitions: [({rule}, to: "Fight"), (on: "kill", to: "Out")],
                states: [(name: "Roam"), (name: "Fight", {fight})]), (name: "Out")"#
        ))
    };
    let calm = r#"when: Below(measure: Variable(name: "n"), value: 1)"#;
    for (rule, fight, expected) in [
        (
            "when: EnemyVisible",
            "",
            "starts `Fight` over without end, as `Alive` is still active after it; move it to the states from which the bot should go to `Fight`, such as `Roam`",
        ),
        ("when: EnemyVisible, interrupt: true", "", "without end"),
        ("when: EnemyVisible, held_s: 0.5", "", "over every 0.5 s"),
        ("when: Any(of: [After(seconds: 9), EnemyVisible])", "", "without end"),
        (calm, "", "without end"),
        (calm, r#"on_enter: [Set(name: "n", value: 1)]"#, ""),
        ("when: All(of: [After(seconds: 9), EnemyVisible])", "", ""),
        ("when: Chance(probability: 0.01)", "", ""),
        (r#"on: "hurt""#, "", ""),
        ("when: EnemyVisible", r#"transitions: [(to: "Out")]"#, ""),
    ] {
        assert_warns(&parent(rule, fight), expected);
    }
    let own = |rule: &str| {
        chart(&format!(r#"(name: "P", states: [(name: "A", transitions: [({rule})])])"#))
    };
    assert_warns(&own(r#"when: EnemyKnown, to: "A""#), "give it a `held_s`");
    assert_warns(&own(r#"when: EnemyKnown, to: "P""#), "starts `P` over");
    assert_warns(&own(r#"when: EnemyKnown, held_s: 2, to: "A""#), "");
}

#[test]
fn a_rule_for_one_region_must_not_reset_the_others() {
    let both = |holder: &str, to: &str| {
        let rule = |name: &str| {
            if name == holder { format!(r#"(on: "hurt", to: "{to}")"#) } else { String::new() }
        };
        let [top, legs, walk, rest] = ["Both", "Legs", "Walk", "Rest"].map(rule);
        chart(&format!(
            r#"(name: "Both", kind: Parallel, transitions: [{top}], states: [
                (name: "Legs", transitions: [{legs}], states: [
                    (name: "Walk", transitions: [(held_s: 1, to: "Run"), {walk}]), (name: "Run")]),
                (name: "Arms", states: [(name: "Rest", transitions: [(held_s: 1, to: "Armed"), {rest}]), (name: "Armed")])])"#
        ))
    };
    let mend = "the region `Arms` starts over too; give it to the states inside `Legs`";
    for (holder, to, expected) in [
        ("Both", "Run", mend),
        ("Legs", "Run", mend),
        ("Rest", "Run", "`Raise` an event here"),
        ("Walk", "Run", ""),
        ("Both", "Both", ""),
    ] {
        assert_warns(&both(holder, to), expected);
    }
}
