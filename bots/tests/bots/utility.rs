//! How Utility states choose, and what a bot learns.

use crate::rig::{DISCS, ENEMY, Rig, YARD, load};
use glam::{Vec3, vec3};
use ringer_bots::{Factor, Hurt, Noise};

fn file(temperament: &str, children: &str) -> String {
    format!(
        r#"(traits: (temperament: {temperament}), states: [(name: "U", kind: Utility, states: [{children}])])"#
    )
}

fn chosen(temperament: &str, children: &str) -> String {
    load(&file(temperament, children)).unwrap().trace(&[""; 0]).unwrap()[0].leaves.concat()
}

#[test]
fn the_highest_priority_with_a_fair_chance_runs_or_else_the_highest() {
    let three = |chances: [f32; 3]| {
        let children = ["Low", "High", "Middle"].iter().zip([0.2, 0.9, 0.5]).zip(chances).map(|((name, weight), chance)| {
            format!(r#"(name: "{name}", tactic: (weight: {weight}, chance: [(of: Health, points: [(at: 0, score: {chance})])])),"#)
        });
        chosen("Balanced", &children.collect::<String>())
    };
    assert_eq!(three([0.9, 0.6, 0.9]), "High");
    assert_eq!(three([0.9, 0.5, 0.6]), "Middle");
    assert_eq!(three([0.4, 0.1, 0.3]), "High");
}

#[test]
fn each_temperament_favours_its_own_styles() {
    let children = r#"
        (name: "Plain", tactic: (weight: 0.5)),
        (name: "Approach", tactic: (style: Approach, weight: 0.45)),
        (name: "Withdraw", tactic: (style: Withdraw, weight: 0.45)),
        (name: "Attack", tactic: (style: RangedAttack, weight: 0.4)),
        (name: "Shelter", tactic: (style: Shelter, weight: 0.4))"#;
    let picks =
        ["Balanced", "Close", "Cautious", "Aggressive", "Defensive"].map(|t| chosen(t, children));
    assert_eq!(picks, ["Plain", "Approach", "Withdraw", "Attack", "Shelter"]);
}

#[test]
fn a_tactic_runs_to_its_end_before_the_bot_changes_its_mind() {
    let children = r#"(name: "Wary", tactic: (lasts_s: 2)),
        (name: "Bold", tactic: (weight: 1, priority: [(of: Lead, points: [(at: 0, score: 0), (at: 4, score: 1)])]))"#;
    let mut rig = Rig::new(&YARD, &file("Balanced", children), Vec3::ZERO, 1);
    rig.run(0.2);
    rig.me.kills = 3;
    assert!(!rig.run_until(1.7, |rig| rig.is_in("Bold")));
    assert!(rig.run_until(0.3, |rig| rig.is_in("Bold")));
    let bold = &rig.brain.insight().scores[0].1[1];
    assert_eq!(
        (bold.priority, bold.priority_factors[1]),
        (0.75, Factor { name: "Lead", value: Some(3.0), score: 0.75 })
    );
}

#[test]
fn a_tactic_goes_to_its_best_position() {
    let children = r#"(name: "Hide", actions: [TakePosition], tactic: (position: [
        (of: Exposure, points: [(at: 0, score: 1), (at: 1, score: 0)]),
        (of: Travel, points: [(at: 0, score: 1), (at: 20, score: 0)])]))"#;
    let enemy = vec3(0.0, 0.0, 2.0);
    let mut rig =
        Rig::new(&YARD, &file("Balanced", children), vec3(3.0, 0.0, -4.0), 1).with_enemy(enemy);
    rig.run(5.0);
    assert!(
        !YARD.world.is_clear(rig.feet() + Vec3::Y * 1.6, enemy + Vec3::Y * 1.6),
        "{}",
        rig.feet()
    );
}

#[test]
fn a_tactic_that_a_transition_enters_weighs_the_places_of_that_moment() {
    let stay = r#"(name: "Stay", actions: [TakePosition], tactic: (weight: 0.1, lasts_s: 9,
        position: [(of: Travel, points: [(at: 0, score: 1), (at: 1, score: 0)])]),
        transitions: [(on: "done", to: "There")])"#;
    let wait = r#"name: "Wait", transitions: [(held_s: 1, to: "Stay")]"#;
    let utility = |children| format!(r#"(name: "U", kind: Utility, states: [{children}])"#);
    let from_outside = format!("({wait}), {}", utility(stay.to_owned()));
    let from_beside = utility(format!("({wait}, tactic: (lasts_s: 9)), {stay}"));
    for states in [from_outside, from_beside] {
        let file = format!(r#"(states: [{states}, (name: "There")])"#);
        let (mut rig, place) = (Rig::new(&YARD, &file, Vec3::ZERO, 1), Vec3::X * 6.0);
        rig.run(0.5);
        rig.me.body.feet += place;
        rig.run(3.0);
        assert!(rig.is_in("There") && rig.feet().distance(place) < 1.0, "{states}");
    }
}

#[test]
fn a_losing_tactic_is_dropped_against_that_opponent_only() {
    let children = r#"(name: "Habit", tactic: (weight: 0.9, lasts_s: 0.5,
            chance: [(of: Success, points: [(at: 0.3, score: 0), (at: 0.5, score: 1)])])),
        (name: "Other", tactic: (lasts_s: 0.5))"#;
    let mut rig =
        Rig::new(&YARD, &file("Balanced", children), Vec3::ZERO, 1).with_enemy(Vec3::Z * 5.0);
    rig.run(1.0);
    assert!(rig.is_in("Habit"));
    rig.me.hurt = Some(Hurt { from: Vec3::Z, amount: 0.5 });
    assert!(rig.run_until(0.7, |rig| rig.is_in("Other")));
    rig.figures[0].id.0 += 1;
    assert!(rig.run_until(1.2, |rig| rig.is_in("Habit")));
}

#[test]
fn an_opponents_weapon_and_range_are_learned() {
    let place = Vec3::Z * 5.0;
    let mut rig =
        Rig::new(&YARD, &file("Balanced", r#"(name: "Watch")"#), Vec3::ZERO, 1).with_enemy(place);
    rig.figures[0].weapon = DISCS;
    for _ in 0..40 {
        rig.noises.push(Noise { maker: ENEMY, place, range: 60.0 });
        rig.run(0.2);
    }
    let (_, opponent) = &rig.brain.insight().opponents[0];
    assert_eq!(opponent.weapon, Some(DISCS));
    assert!((opponent.preferred_range - 5.0).abs() < 0.5);
}
