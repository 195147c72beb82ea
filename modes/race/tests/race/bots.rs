//! Bots that race in Lagoon.

use glam::vec3;
use ringer_game::simulation::{Input, MatchReport, Simulation};
use ringer_race::Racer;
use ringer_rig::bout::playing;
use ringer_rig::yard::shipped;
use ringer_rules::{Aim, Tick};
use std::collections::BTreeSet;
use std::f32::consts::PI;

#[test]
fn bots_jump_from_the_ramp_in_most_laps() {
    let mut jumps = 0;
    for seed in 0..3 {
        let mut settings = playing("race");
        settings.seed = seed;
        let mut simulation = Simulation::new(&shipped(), &settings, Tick(0)).unwrap();
        let bots =
            [0, 1, 2, 3].map(|bot| simulation.submit(Input::Join(simulation.bot(bot))).unwrap());
        simulation.submit(Input::Start);
        let mut laps_with_a_jump = BTreeSet::new();
        for _ in 0..130 * 60 {
            simulation.step();
            for bot in bots {
                let passed = simulation.script::<Racer>(bot).unwrap().gates_passed();
                // No wave throws a craft this high.
                if simulation.presence(bot).unwrap().last_body().feet.y > 3.5 {
                    laps_with_a_jump.insert((bot, passed / 12));
                }
            }
        }
        jumps += laps_with_a_jump.len();
    }
    println!("bots jumped in {jumps} of 36 laps");
    assert!(jumps >= 27, "{jumps}");
}

fn four_bots(seed: u64) -> MatchReport {
    let mut settings = playing("race");
    (settings.seed, settings.time_limit_s) = (seed, Some(400.0));
    Simulation::play_out(&shipped(), &settings, 4).unwrap()
}

/// Gives the slowest time.
fn assert_four_bots_finish(seeds: std::ops::Range<u64>) -> f64 {
    let slowest = |seed| {
        let report = four_bots(seed);
        let times: Option<Vec<_>> =
            report.players.iter().map(|player| player.finish_seconds?).collect();
        assert!(
            times.as_ref().is_some_and(|times| times.len() == 4 && times.is_sorted()),
            "{report:?}"
        );
        times.unwrap()[3]
    };
    seeds.map(slowest).fold(0.0, f64::max)
}

#[test]
fn four_bots_finish_and_a_seed_fixes_how() {
    assert_four_bots_finish(1..4);
    assert_eq!(four_bots(1), four_bots(1));
    assert_ne!(four_bots(1).state_hash, four_bots(2).state_hash);
}

#[test]
#[ignore = "takes a minute"]
fn four_bots_finish_at_full_size() {
    println!("the slowest of 200 races took {} s", assert_four_bots_finish(0..200));
}

#[test]
fn a_bot_that_has_missed_a_gate_or_lies_against_a_wall_finds_its_way_on() {
    for (feet, yaw) in [
        (vec3(75.0, 1.0, -102.0), PI / 2.0),
        (vec3(0.0, 1.0, -109.0), PI),
        (vec3(0.0, 1.0, 20.0), 0.0),
    ] {
        let mut simulation = Simulation::new(&shipped(), &playing("race"), Tick(0)).unwrap();
        let player = simulation.submit(Input::Join(simulation.bot(0))).unwrap();
        simulation.submit(Input::Start);
        simulation.step();
        simulation.submit(Input::Teleport { player, feet, aim: Aim::from_radians(yaw, 0.0) });
        (0..40 * 60).for_each(|_| _ = simulation.step());
        assert!(simulation.script::<Racer>(player).unwrap().gates_passed() >= 2, "from {feet}");
    }
}
