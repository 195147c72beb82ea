//! What play shows of a chart.

use crate::rig::{Rig, YARD, doing};
use glam::Vec3;
use ringer_bots::PlayRecord;

fn played(file: &str, has_enemy: bool) -> PlayRecord {
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1);
    if has_enemy {
        rig = rig.with_enemy(Vec3::Z * 8.0);
    }
    rig.run(10.0);
    rig.brain.play_record(&YARD.navmesh)
}

#[track_caller]
fn assert_found(record: &PlayRecord, expected: &[&str]) {
    let findings = record.findings();
    let is_each = findings.iter().zip(expected).all(|(found, wanted)| found.contains(wanted));
    assert!(is_each && findings.len() == expected.len(), "{findings:#?}");
}

fn roam_and_fight(way_back: &str) -> String {
    format!(
        r#"(states: [(name: "Roam", transitions: [(when: EnemyVisible, to: "Fight")]),
            (name: "Fight", actions: [Shoot], transitions: [({way_back}, to: "Roam")])])"#
    )
}

#[test]
fn a_sound_chart_has_no_findings() {
    assert_found(&played(&roam_and_fight("when: EnemyLost"), true), &[]);
}

#[test]
fn flicker_is_found_with_the_thinks_that_it_costs() {
    let slow = played(&roam_and_fight("when: EnemyWithin(metres: 12), held_s: 0.2"), true);
    assert_found(&slow, &["flickered between `Roam` and `Fight` for 9 s"]);
    let endless =
        played(&roam_and_fight("when: EnemyWithin(metres: 12)"), true).findings().join("\n");
    assert!(endless.contains("flickered between") && endless.contains("It sat out"), "{endless}");
}

#[test]
fn never_firing_is_found_with_its_cause_but_only_if_there_was_a_chance() {
    assert_found(&played(&doing("Aim"), true), &["Add `Shoot`"]);
    assert_found(&played(&doing("Fire(within_deg: 3)"), true), &["Put `Aim` before"]);
    assert_found(&played(&doing("Aim"), false), &[]);
}

#[test]
fn a_state_is_unreached_only_if_no_match_reached_it() {
    let file = roam_and_fight("when: EnemyLost");
    let mut sum = PlayRecord::default();
    sum.add(&played(&file, false));
    sum.add(&PlayRecord::default());
    assert_found(&sum, &["never entered `Fight`"]);
    sum.add(&played(&file, true));
    assert_found(&sum, &[]);
    assert_eq!(sum.thinks, 200);
}
