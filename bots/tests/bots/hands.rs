//! Aim: its limits, its errors and its leads.

use crate::rig::{DISCS, Rig, YARD};
use glam::{Vec3, vec3};
use ringer_rules::{Aim, TICK_SECONDS};

fn shooter(traits: &str, actions: &str, enemy: Vec3) -> Rig<'static> {
    let file = format!(r#"(traits: ({traits}), states: [(name: "Only", actions: [{actions}])])"#);
    Rig::new(&YARD, &file, Vec3::ZERO, 3).with_enemy(enemy)
}

/// The bot's yaw in degrees at each tick.
fn yaws(rig: &mut Rig, ticks: usize) -> Vec<f32> {
    (0..ticks).map(|_| rig.step().aim.yaw_radians().to_degrees()).collect()
}

#[test]
fn perfect_traits_are_played_at_the_caps() {
    let cheat = "reaction_s: 0, turn_deg_s: 3600, aim_error_deg: 0, overshoot: 0, view_deg: 360";
    let capped =
        "reaction_s: 0.2, turn_deg_s: 720, aim_error_deg: 0.8, overshoot: 0.1, view_deg: 130";
    let play = |traits| yaws(&mut shooter(traits, "Shoot", vec3(6.0, 0.0, 3.0)), 120);
    let turn = play(cheat);
    assert_eq!(turn, play(capped));
    assert!(turn[..12].iter().all(|&yaw| yaw == 0.0) && turn[119] > 60.0);
}

#[test]
fn a_turn_keeps_to_its_rate_overshoots_and_is_corrected() {
    let flick = |traits| yaws(&mut shooter(traits, "Aim", vec3(6.0, 0.0, 6.0)), 120);
    let peak = |yaws: &[f32]| yaws.iter().copied().fold(0.0, f32::max);
    let wild = flick("overshoot: 1, aim_error_deg: 0.8");
    assert!(peak(&wild) > 50.0 && (wild[119] - 45.0).abs() < 1.5, "{wild:?}");
    assert!(peak(&flick("overshoot: 0.1, aim_error_deg: 0.8")) < 46.5);
    let slow = flick("turn_deg_s: 90");
    assert!(slow.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 90.0 * TICK_SECONDS + 0.01));
}

#[test]
fn moving_spoils_the_aim() {
    let mean_error = |actions| {
        let enemy = vec3(0.0, 0.0, 18.0);
        let mut rig = shooter("", actions, enemy);
        rig.run(1.0);
        let errors =
            (0..1200).map(|_| rig.step().aim.turn_to(Aim::towards(enemy - rig.feet())).0.abs());
        errors.sum::<f32>() / 1200.0
    };
    let (still, moving) = (mean_error("Aim"), mean_error("Aim, Strafe"));
    assert!(still > 0.002 && moving > still * 1.25, "{still} and {moving}");
}

#[test]
fn a_slow_shot_is_charged_and_led() {
    let lead_deg = |traits| {
        let mut rig = shooter(traits, "Charge(fraction: 1), Shoot", vec3(-6.0, 0.0, 15.0));
        rig.me.loadout = rig.me.loadout.renewed(&[DISCS]);
        rig.figures[0].velocity = Vec3::X * 5.0;
        assert!(rig.run_until(2.0, |rig| {
            rig.figures[0].pose.feet.x += 5.0 * TICK_SECONDS;
            !rig.shots.is_empty()
        }));
        let shot = rig.shots[0].1;
        assert_eq!(shot.charge, 255);
        Aim::towards(rig.figures[0].pose.feet).turn_to(shot.aim).0.to_degrees()
    };
    // 5 m/s across the path of a shot of 20 m/s needs 14 degrees.
    assert!((lead_deg("lead: 1, aim_error_deg: 0.8") - 14.0).abs() < 2.5);
    assert!(lead_deg("lead: 0, aim_error_deg: 0.8").abs() < 2.5);
}

#[test]
fn no_blast_is_fired_at_arms_length() {
    let mut rig = shooter("", "Shoot", Vec3::Z * 2.0);
    rig.me.loadout = rig.me.loadout.renewed(&[DISCS]);
    rig.run(4.0);
    assert_eq!(rig.shots, []);
}
