//! Aim: its limits, its errors and its leads.

use crate::rig::{DISCS, Rig, YARD};
use glam::{Vec3, vec3};
use ringer_rules::{Aim, TICK_SECONDS};

fn shooter(traits: &str, actions: &str, enemy: Vec3) -> Rig<'static> {
    seeded_shooter(traits, actions, enemy, 3)
}

fn seeded_shooter(traits: &str, actions: &str, enemy: Vec3, seed: u64) -> Rig<'static> {
    let file = format!(r#"(traits: ({traits}), states: [(name: "Only", actions: [{actions}])])"#);
    Rig::new(&YARD, &file, Vec3::ZERO, seed).with_enemy(enemy)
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

/// The yaws of 300 bots that each turn to an enemy 45 degrees to their left.
fn flicks(traits: &str) -> Vec<Vec<f32>> {
    let flick = |seed| yaws(&mut seeded_shooter(traits, "Aim", vec3(6.0, 0.0, 6.0), seed), 150);
    (0..300).map(flick).collect()
}

fn sorted(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values
}

#[test]
fn a_turn_overshoots_by_its_trait_and_is_corrected() {
    let usual_peak = |flicks: &[Vec<f32>]| {
        sorted(flicks.iter().map(|yaws| yaws.iter().copied().fold(0.0, f32::max)))[150]
    };
    let wild = flicks("overshoot: 1, aim_error_deg: 0.8");
    assert!(usual_peak(&wild) > 50.0, "{}", usual_peak(&wild));
    assert!(wild.iter().all(|yaws| (yaws[149] - 45.0).abs() < 1.5));
    assert!(usual_peak(&flicks("overshoot: 0.1, aim_error_deg: 0.8")) < 46.5);
}

#[test]
fn a_long_turn_takes_the_time_of_its_trait_and_shows_no_top_speed() {
    let slow = flicks("turn_deg_s: 90");
    let seconds = sorted(slow.iter().map(|yaws| {
        let under_way =
            yaws.iter().skip_while(|yaw| yaw.abs() < 0.1).take_while(|&&yaw| yaw < 44.0);
        under_way.count() as f32 * TICK_SECONDS
    }));
    assert!((0.35..0.6).contains(&seconds[150]), "{seconds:?}");
    let top = |yaws: &Vec<f32>| yaws.windows(2).map(|two| two[1] - two[0]).fold(0.0, f32::max);
    let tops = sorted(slow.iter().map(top));
    assert!(tops[270] > tops[150] * 1.2 && tops[150] > tops[25] * 1.2, "{tops:?}");
}

#[test]
fn a_traveller_looks_about_and_a_little_down_and_each_in_their_own_way() {
    let dips = sorted((0..12).map(|seed| {
        let mut rig =
            Rig::new(&YARD, r#"(states: [(name: "Go", actions: [Patrol])])"#, Vec3::ZERO, seed);
        // A bot's own way is what it keeps from life to life.
        let mut commands = Vec::new();
        for _ in 0..3 {
            rig.me.body.life += 1;
            rig.run(2.0);
            commands.extend((0..600).map(|_| rig.step()));
        }
        let pitches = commands.iter().map(|it| it.aim.pitch_radians().to_degrees());
        assert!(pitches.clone().filter(|pitch| pitch.abs() < 0.5).count() < 90);
        assert!(commands.iter().filter(|it| it.right.unsigned_abs() > 50).count() > 300);
        pitches.sum::<f32>() / -1800.0
    }));
    assert!(dips[0] > 5.0 && dips[11] < 22.0 && dips[11] > dips[0] + 2.0, "{dips:?}");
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
