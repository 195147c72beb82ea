//! Prediction, rewinding and clocks at a round trip of 200 ms with jitter, loss and duplicates.

use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Inventory};
use ringer_net::MAX_DATAGRAM;
use ringer_net::link::Conditions;
use ringer_rig::rig::{BAD, CLEAN, Rig, WORSE, config, pressing, shoot_on_sight, tallies, walk};
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::{Aim, Buttons, Command, Random, Tick};
use std::time::Duration;

#[test]
fn a_player_alone_is_seldom_corrected_and_never_on_a_clean_link() {
    for (conditions, allowed_share) in [(CLEAN, 0.0), (BAD, 0.01), (WORSE, 0.01)] {
        let mut rig = Rig::new(&shipped(), config(|_| {}));
        let guest = rig.join("Ada", conditions);
        rig.engage_autopilot(guest);
        let mut highest = 0.0_f32;
        for _ in 0..120 {
            rig.run(1.0);
            highest = highest.max(rig.view(guest).drawn_feet().map_or(0.0, |feet| feet.y));
        }
        let statistics = rig.client(guest).statistics();
        println!("{} corrections in {} snapshots", statistics.corrections, statistics.snapshots);
        assert!(
            statistics.snapshots > 4000 && statistics.distance_m > 600.0 && highest > 3.9,
            "{statistics:?}"
        );
        assert!(
            statistics.corrections as f64 <= statistics.snapshots as f64 * allowed_share,
            "{statistics:?}"
        );
    }
}

/// The share of shots that hit a target who strafes 12 m away and cannot die.
fn share_of_hits(conditions: Conditions) -> f32 {
    let data = DataCopy::new();
    data.tune_player(|health: &mut HealthSync| *health.max_health = 100_000.0);
    let mut rig = Rig::in_yard(&data.content(), |_| {}, |_| {});
    let (shooter, target) = (rig.join("Shooter", conditions), rig.join("Target", BAD));
    rig.begin();
    rig.teleport(shooter, Vec3::Z * -6.0);
    rig.teleport(target, Vec3::Z * 6.0);
    let (mut random, mut right) = (Random::new(3, 0), 127);
    rig.steer(target, move |view| {
        let x = view.soldier().map_or(0.0, |me| me.body.feet.x);
        right = if x.abs() > 6.0 {
            127 * x.signum() as i8
        } else if random.chance(0.03) {
            -right
        } else {
            right
        };
        Command { right, ..pressing(Buttons::SPRINT, Aim::default()) }
    });
    rig.run(5.0);
    rig.steer(shooter, shoot_on_sight);
    rig.run(180.0);
    rig.steer(shooter, |_| Command::default());
    rig.run(2.0);

    let shots = rig.count_cues(shooter, |cue| matches!(cue, Cue::Shot { .. }));
    let on_server = rig.simulation().script::<Inventory>(rig.id(shooter)).unwrap().loadout().shots;
    assert!(shots > 500 && usize::from(on_server) <= shots);
    let hits = (100_000.0
        - rig.simulation().script::<HealthSync>(rig.id(target)).unwrap().health())
        / 15.0;
    println!("{hits} of {shots} shots hit at a round trip of {:?}", conditions.lag);
    hits / shots as f32
}

#[test]
fn shots_at_a_strafing_target_hit_it_where_it_was_drawn() {
    assert!(share_of_hits(BAD) >= 0.99);
}

#[test]
fn they_still_hit_at_300_ms_with_a_quarter_lost() {
    assert!(share_of_hits(WORSE) >= 0.99);
}

#[test]
fn shots_from_beyond_the_rewind_limit_miss() {
    assert!(share_of_hits(Conditions { lag: Duration::from_millis(710), ..CLEAN }) < 0.3);
}

#[test]
fn a_shot_at_where_someone_was_before_a_teleport_misses() {
    let mut rig = Rig::plain(|_| {});
    let (shooter, target) = (rig.join("Shooter", BAD), rig.join("Target", CLEAN));
    rig.begin();
    let health =
        |rig: &Rig| rig.simulation().script::<HealthSync>(rig.id(target)).unwrap().health();
    let aim = shoot_on_sight(&rig.view(shooter)).aim;
    rig.steer(shooter, move |_| pressing(Buttons::FIRE, aim));
    rig.until("a shot hits", |rig| health(rig) < 200.0);
    rig.teleport(target, Vec3::X * 10.0);
    let before = health(&rig);
    rig.run(1.0);
    assert_eq!(health(&rig), before);
}

#[test]
fn each_shot_is_shown_at_once_and_once_only() {
    let mut rig =
        Rig::in_yard(&shipped(), |yard| _ = yard.spawner(Vec3::X * 9.0, &["sniper"]), |_| {});
    let (shooter, watcher) = (rig.join("Shooter", BAD), rig.join("Watcher", CLEAN));
    rig.begin();
    rig.teleport(shooter, Vec3::X * 9.0);
    rig.run(1.0);
    let skyward = Aim::from_radians(0.0, 1.0);
    rig.steer(shooter, move |_| Command { slot: 1, ..pressing(Buttons::FIRE, skyward) });
    // A switch takes 12 ticks, and no answer to it could be back in 14.
    rig.run(14.0 / 60.0);
    let loadout = rig.view(shooter).soldier().unwrap().loadout;
    assert_eq!(
        (loadout.current.slot(), loadout.shots, loadout.magazines[0].spent > 0),
        (1, 1, true)
    );
    rig.run(20.0);
    rig.steer(shooter, |_| Command::default());
    rig.run(2.0);
    let fired =
        usize::from(rig.simulation().script::<Inventory>(rig.id(shooter)).unwrap().loadout().shots);
    assert_eq!(
        [shooter, watcher]
            .map(|guest| rig.count_cues(guest, |cue| matches!(cue, Cue::Shot { .. }))),
        [fired; 2]
    );
}

#[test]
fn the_clock_stays_within_a_tick_and_the_drawing_delay_follows_the_jitter() {
    let mut rig = Rig::plain(|_| {});
    let (far, near) = (rig.join("Far", BAD), rig.join("Near", CLEAN));
    rig.run(3.0);
    let mut worst = 0.0_f32;
    for _ in 0..3600 {
        rig.step();
        // Clients run half a tick after the server.
        let errors = [far, near].map(|guest| {
            (rig.view(guest).server_time().since(rig.simulation().tick()) - 0.5).abs()
        });
        worst = worst.max(errors[0]).max(errors[1]);
    }
    let delays = [far, near].map(|guest| rig.view(guest).drawing_delay().as_millis());
    println!("the clock was at most {worst} ticks off; drawing delays {delays:?} ms");
    assert!(worst <= 1.0 && delays[0] > 35 && delays[1] < 20);
}

#[test]
fn a_correction_is_drawn_gradually() {
    let mut rig = Rig::plain(|_| {});
    let (runner, blocker) = (rig.join("Runner", BAD), rig.join("Blocker", CLEAN));
    rig.begin();
    rig.teleport(runner, Vec3::Z * -15.0);
    rig.run(1.0);
    rig.steer(runner, |view| Command { buttons: Buttons::CROUCH, ..walk(view) });
    rig.run(1.0);
    // The runner has already predicted their way past this place.
    rig.teleport(blocker, rig.feet(runner) + Vec3::Z * 0.8);
    let (mut drawn_back, mut predicted_back) = (0.0_f32, 0.0_f32);
    for _ in 0..90 {
        let heights = |rig: &Rig| {
            (
                rig.view(runner).drawn_feet().unwrap().z,
                rig.view(runner).soldier().unwrap().body.feet.z,
            )
        };
        let before = heights(&rig);
        rig.step();
        (drawn_back, predicted_back) = (
            drawn_back.max(before.0 - heights(&rig).0),
            predicted_back.max(before.1 - heights(&rig).1),
        );
    }
    assert!(
        predicted_back > 0.6 && drawn_back < predicted_back / 3.0,
        "{drawn_back} {predicted_back}"
    );
    assert!(rig.view(runner).drawn_feet().unwrap().distance(rig.feet(runner)) < 0.01);
}

#[test]
fn a_blackout_of_four_seconds_is_recovered_from() {
    let mut rig = Rig::new(&shipped(), config(|_| {}));
    let guest = rig.join("Ada", BAD);
    rig.begin();
    rig.engage_autopilot(guest);
    rig.network.set_plugged(Rig::port(guest), false);
    rig.run(4.0);
    rig.network.set_plugged(Rig::port(guest), true);
    rig.run(1.5);
    let (before, travelled) =
        (rig.client(guest).statistics(), rig.simulation().report().players[0].distance_m);
    rig.run(10.0);
    assert_eq!(rig.client(guest).statistics().corrections, before.corrections);
    assert!(rig.simulation().report().players[0].distance_m > travelled + 40.0);
    assert!(rig.view(guest).drawing_delay() < Duration::from_millis(100));
}

/// Twenty minutes pass the 16-bit numbers of commands, datagrams and time stamps. The tick and the
/// round start just before their ends, and teleports use up the 8-bit count of lives.
#[test]
fn every_counter_wraps_with_no_harm_and_flat_memory() {
    let config = config(|config| (config.bots, config.time_limit_s) = (2, 1200.0));
    let mut rig = Rig::starting_at(
        Tick(u32::MAX - 30 * 256),
        &shipped(),
        config,
        tempfile::tempdir().unwrap(),
    );
    let guest = rig.join("Ada", BAD);
    rig.order("restart").unwrap();
    rig.run(3.0);
    rig.begin();
    rig.engage_autopilot(guest);
    let mut held = Vec::new();
    for _ in 0..20 {
        let (before, mut most) = (rig.client(guest).statistics(), 0);
        for _ in 0..19 {
            rig.run(3.0);
            rig.teleport(guest, Vec3::new(12.0, 0.0, -4.0));
            most = most.max(rig.server.held_for_clients());
        }
        let after = rig.client(guest).statistics();
        assert!(
            after.snapshots - before.snapshots > 2000
                && after.distance_m - before.distance_m > 100.0
        );
        assert!(after.corrections - before.corrections < 100, "{before:?} {after:?}");
        assert!(rig.view(guest).server_time().since(rig.simulation().tick()).abs() < 1.5);
        held.push(most);
    }
    rig.until_phase(ringer_game::scripts::Phase::Results);
    rig.run(2.0);
    assert_eq!(
        (rig.simulation().report().ticks, tallies(rig.view(guest).standings())),
        (72_000, rig.standings())
    );
    assert!(held.iter().all(|&count| count < 300), "{held:?}");
}

#[test]
fn a_full_server_fits_small_datagrams_and_everyone_is_heard_of() {
    let mut rig =
        Rig::new(&shipped(), config(|config| (config.bots, config.time_limit_s) = (256, 20.0)));
    let guest = rig.join("Ada", BAD);
    // A datagram is fullest when a reliable message shares it with a snapshot.
    for lines in 1..30 {
        (0..lines).for_each(|_| _ = rig.order(&format!("say {}", "a".repeat(30))).unwrap());
        rig.run(0.5);
    }
    rig.until_phase(ringer_game::scripts::Phase::Results);
    rig.run(2.0);
    assert_eq!(tallies(rig.view(guest).standings()), rig.standings());
    assert!(
        rig.standings().len() == 256
            && (MAX_DATAGRAM - 100..=MAX_DATAGRAM).contains(&rig.network.largest_datagram()),
        "{}",
        rig.network.largest_datagram()
    );
}

#[test]
fn a_lower_snapshot_rate_still_draws_others_smoothly() {
    let mut rig = Rig::plain(|config| config.snapshot_rate = 20);
    let (watcher, runner) = (rig.join("Watcher", CLEAN), rig.join("Runner", CLEAN));
    rig.begin();
    rig.teleport(runner, Vec3::new(5.0, 0.0, -19.0));
    rig.steer(runner, walk);
    rig.run(1.0);
    let snapshots = rig.client(watcher).statistics().snapshots;
    for _ in 0..120 {
        let drawn = |rig: &Rig| rig.view(watcher).pose_of(rig.id(runner)).unwrap().feet.z;
        let before = drawn(&rig);
        rig.step();
        assert!((drawn(&rig) - before - 0.15).abs() < 0.02);
    }
    assert_eq!(rig.client(watcher).statistics().snapshots - snapshots, 40);
}
