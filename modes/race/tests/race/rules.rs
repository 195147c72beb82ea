//! The race: its rules on a small track, its bots in Lagoon, and its craft over a bad link.

use fyrox::graph::SceneGraph;
use glam::{Quat, Vec3, vec3};
use ringer_game::check::{Fault, Survey};
use ringer_game::objects::Controller;
use ringer_game::scripts::Phase;
use ringer_game::simulation::{Input, MatchReport, Simulation};
use ringer_online::leaderboard::Leaderboard;
use ringer_race::physics::{Craft, Sea, Wave};
use ringer_race::{Checkpoint, Crossing, Hovercraft, RaceCue, RaceSettings, Racer, Water};
use ringer_rig::bout::{AHEAD, BEHIND, Bout, playing};
use ringer_rig::rig::{BAD, CLEAN, Rig, config, pressing, profile, walk};
use ringer_rig::stored::assert_replay_keeps;
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{Aim, Buttons, Command, Tick, flat};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

const THROTTLE: Command = Command { forward: 127, ..NOTHING };
const NOTHING: Command = Command {
    forward: 0,
    right: 0,
    aim: AHEAD,
    buttons: Buttons(0),
    slot: 0,
    view: ringer_rules::Moment { tick: Tick(0), fraction: 0 },
};

/// Calm water over the yard's floor, two marks, and a gate facing +Z at each of these distances.
fn straight(laps: u32, gates: &[f32]) -> Yard {
    let mut yard = Yard::bare(&shipped());
    let water = yard.declare("race").instance("race/water", Vec3::Y * 5.0);
    water.try_get_script_mut::<RaceSettings>().unwrap().laps.set_value_and_mark_modified(laps);
    let water = water.try_get_script_mut::<Water>().unwrap();
    water.waves.set_value_and_mark_modified(Vec::new());
    water.wind_speed.set_value_and_mark_modified(0.0);
    yard.spawn_point(vec3(-4.0, 5.0, 0.0)).spawn_point(vec3(4.0, 5.0, -6.0));
    for (order, &z) in (1..).zip(gates) {
        gate(&mut yard, vec3(0.0, 5.0, z), order, 0.0);
    }
    yard
}

fn gate(yard: &mut Yard, place: Vec3, order: u32, radians: f32) {
    let node = yard.instance("race/gate", place);
    node.set_name(format!("Gate {order}"));
    node.local_transform_mut().set_rotation(Quat::from_rotation_y(radians).into());
    node.try_get_script_mut::<Checkpoint>().unwrap().order.set_value_and_mark_modified(order);
}

fn race(players: usize) -> Bout {
    Bout::new(&shipped(), straight(1, &[40.0, 80.0, 120.0, 160.0]), players, playing("race"))
}

trait Racing {
    fn craft(&self, player: usize) -> Craft;
    fn passed(&self, player: usize) -> u32;
    fn drive_through(&mut self, x: f32, z: f32, aim: Aim);
}

impl Racing for Bout {
    fn craft(&self, player: usize) -> Craft {
        *self.of::<Hovercraft>(player).driven().pawn().unwrap()
    }

    fn passed(&self, player: usize) -> u32 {
        self.of::<Racer>(player).gates_passed()
    }

    /// Puts the first player 6 m before the place on the line, and drives them through it.
    fn drive_through(&mut self, x: f32, z: f32, aim: Aim) {
        let (player, feet) = (self.players[0], vec3(x, 5.8, z) - aim.forward() * 6.0);
        self.simulation.submit(Input::Teleport { player, feet, aim });
        self.play(&[THROTTLE], 100);
    }
}

#[test]
fn gates_count_in_order_and_the_first_home_wins_with_a_time_between_two_ticks() {
    let mut bout = race(2);
    bout.play(&[THROTTLE, THROTTLE], 30);
    while bout.simulation.status().phase == Phase::Playing {
        bout.play(&[THROTTLE, THROTTLE], 1);
    }
    let report = bout.simulation.report();
    let [first, second] =
        [0, 1].map(|place| report.players[place].finish_seconds.unwrap().unwrap());
    // Six metres at 24 m/s, and the race ends in the tick in which the last is in.
    assert!((second - first - 0.25).abs() < 0.02, "{first} {second}");
    assert!((0.0..1.0).contains(&(f64::from(report.ticks) - second * 60.0)), "{report:?}");
    assert_eq!(
        (report.players[0].score, report.winner),
        (900, Some(report.players[0].name.clone()))
    );
}

#[test]
fn a_skipped_gate_costs_health_and_neither_it_nor_the_one_after_counts() {
    let mut bout = race(1);
    bout.drive_through(20.0, 40.0, AHEAD);
    assert_eq!((bout.passed(0), bout.health(0)), (0, 100.0));
    bout.drive_through(0.0, 80.0, AHEAD);
    assert_eq!((bout.passed(0), bout.health(0), bout.tally(0).3), (0, 90.0, 0));
    bout.drive_through(0.0, 40.0, AHEAD);
    assert_eq!((bout.passed(0), bout.health(0), bout.tally(0).3), (1, 90.0, 100));
    // Nor does the same gate twice.
    bout.drive_through(0.0, 40.0, AHEAD);
    assert_eq!((bout.passed(0), bout.health(0)), (1, 90.0));
}

#[test]
fn a_reversed_gate_does_not_count_nor_does_being_put_past_one() {
    let mut bout = race(1);
    bout.place(&[vec3(0.0, 5.8, 39.0)]);
    bout.drive_through(0.0, 40.0, BEHIND);
    assert!(bout.craft(0).feet.z < 35.0);
    assert_eq!((bout.passed(0), bout.health(0)), (0, 100.0));
}

#[test]
fn a_reset_and_a_wreck_both_go_back_to_the_last_gate_but_only_the_wreck_is_mended() {
    let mut bout = race(1);
    bout.drive_through(0.0, 40.0, AHEAD);
    bout.drive_through(0.0, 120.0, AHEAD);
    let reset = pressing(Buttons::RESET, AHEAD);
    bout.play(&[reset], 1);
    let craft = bout.craft(0);
    assert_eq!(
        (flat(craft.feet), craft.velocity, bout.health(0)),
        (Vec3::Z * 43.0, Vec3::ZERO, 90.0)
    );
    bout.play(&[reset], 100);
    assert_eq!(bout.craft(0).life, craft.life);

    (0..9).for_each(|_| bout.drive_through(0.0, 120.0, AHEAD));
    assert_eq!((bout.health(0), bout.tally(0)), (0.0, (0, 1, 1, 100)));
    bout.until(|bout| bout.health(0) == 100.0);
    assert_eq!((flat(bout.craft(0).feet), bout.passed(0)), (Vec3::Z * 43.0, 1));
}

#[test]
fn a_reset_ends_a_boost_and_makes_the_next_no_sooner() {
    let mut bout = race(1);
    bout.play(&[pressing(Buttons::JUMP, AHEAD)], 10);
    let before = bout.craft(0);
    bout.play(&[pressing(Buttons::RESET, AHEAD)], 1);
    bout.play(&[NOTHING], 30);
    let after = bout.craft(0);
    assert!(before.is_boosting() && !after.is_boosting());
    assert_eq!((flat(after.velocity), after.boost_wait), (Vec3::ZERO, before.boost_wait - 31));
}

#[test]
fn a_racer_who_left_or_crashed_goes_on_from_their_last_gate() {
    for has_crashed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let track = straight(1, &[40.0, 80.0, 160.0]).save_in(folder.path(), "track");
        let settings = config(|it| (it.mode, it.arenas) = ("race".to_owned(), vec![track]));
        let (mut rig, zoe) = (Rig::new(&shipped(), settings), profile("Zoe"));
        let (first, _) = (rig.join_as(&zoe, CLEAN), rig.join("Ada", CLEAN));
        rig.begin();
        rig.steer(first, walk);
        let passed = |rig: &Rig, guest| {
            rig.simulation().script::<Racer>(rig.id(guest)).unwrap().gates_passed()
        };
        rig.until("she has two gates", |rig| passed(rig, first) == 2);
        rig.guests[first].frozen = has_crashed;
        if !has_crashed {
            let now = rig.now;
            rig.client(first).leave(now);
            rig.until("she has left", |rig| rig.names() == ["Ada"]);
        }
        let second = rig.join_as(&zoe, CLEAN);
        rig.until("only her new craft is left", |rig| rig.names().len() == 2);
        rig.run(0.5);
        let feet = rig.view(second).own_body().unwrap().feet;
        assert!(passed(&rig, second) == 2 && flat(feet).distance(Vec3::Z * 83.0) < 0.1, "{feet}");
        rig.steer(second, walk);
        rig.until("she is home", |rig| passed(rig, second) == 3);
        assert_eq!(rig.standings()[0].1.score, 800);
    }
}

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

#[test]
fn those_who_are_not_home_a_while_after_the_winner_have_no_time() {
    let mut bout = race(2);
    while bout.simulation.status().phase == Phase::Playing {
        bout.play(&[THROTTLE], 1);
    }
    let report = bout.simulation.report();
    let winner = report.players[0].finish_seconds.unwrap().unwrap();
    assert!((f64::from(report.ticks) / 60.0 - winner - 60.0).abs() < 0.02);
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(json["players"][1].get("finish_seconds"), Some(&serde_json::Value::Null));
    assert_eq!(serde_json::from_value::<MatchReport>(json).unwrap(), report);
}

#[test]
fn a_winner_who_leaves_has_still_won_and_the_others_get_no_more_time() {
    let mut bout = race(2);
    while bout.of::<Racer>(0).finish().is_none() {
        bout.play(&[THROTTLE], 1);
    }
    let MatchReport { winner, ticks, .. } = bout.simulation.report();
    bout.simulation.submit(Input::Leave(bout.players.remove(0)));
    bout.wait(61 * 60);
    let report = bout.simulation.report();
    assert!(
        winner.is_some() && report.winner == winner && report.ticks == ticks + 3600,
        "{report:?}"
    );
}

#[test]
fn a_servers_report_is_in_the_order_of_the_finish_and_a_score_limit_means_nothing() {
    let config = config(|it| (it.mode, it.bots, it.score_limit) = ("race".to_owned(), 6, Some(3)));
    let mut rig = Rig::new(&shipped(), config);
    rig.until_phase(Phase::Playing);
    assert_eq!(rig.simulation().status().score_limit, None);
    let differ = |rig: &Rig| !rig.simulation().report().players.is_sorted_by_key(|it| -it.score);
    rig.until("places and points differ", differ);
    assert_eq!(rig.server.report().latest.players, rig.simulation().report().players);
}

#[test]
fn a_winner_keeps_their_time_and_place_on_leaving_and_on_coming_back() {
    let folder = tempfile::tempdir().unwrap();
    let track = straight(1, &[40.0, 80.0]).save_in(folder.path(), "track");
    let mut rig =
        Rig::new(&shipped(), config(|it| (it.mode, it.arenas) = ("race".to_owned(), vec![track])));
    let zoe = profile("Zoe");
    let (winner, _) = (rig.join_as(&zoe, CLEAN), rig.join("Ada", CLEAN));
    rig.begin();
    rig.steer(winner, walk);
    let first = |rig: &Rig| rig.server.report().latest.players.remove(0);
    rig.until("she is home", |rig| first(rig).finish_seconds.flatten().is_some());
    let (home, now) = (first(&rig), rig.now);
    rig.client(winner).leave(now);
    rig.until("she has left", |rig| rig.names() == ["Ada"]);
    assert_eq!((&*first(&rig).name, first(&rig).finish_seconds), ("Zoe", home.finish_seconds));
    rig.join_as(&zoe, CLEAN);
    assert_eq!((&*first(&rig).name, first(&rig).finish_seconds), ("Zoe", home.finish_seconds));
    assert!(first(&rig).distance_m >= home.distance_m && home.distance_m > 70.0);
}

#[test]
fn a_replay_keeps_the_handling_that_it_was_raced_with() {
    assert_replay_keeps("race", 10.0, |data| {
        data.tune::<Hovercraft>("prefabs/race/player.rgs", |craft| craft.handling.thrust *= 0.5)
    });
}

#[test]
fn a_full_field_finds_room_behind_a_grid_of_two() {
    let bout = race(64);
    let places: Vec<_> = (0..64).map(|player| bout.craft(player).feet).collect();
    let apart = |at: usize| places[..at].iter().all(|other| other.distance(places[at]) > 2.6);
    assert!((0..64).all(apart) && places.iter().all(|place| place.z <= 0.0), "{places:?}");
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

fn lagoon(bots: u32) -> Rig {
    Rig::new(&shipped(), config(|config| (config.mode, config.bots) = ("race".to_owned(), bots)))
}

#[test]
fn a_driver_alone_is_seldom_corrected_and_never_on_a_clean_link() {
    for (conditions, allowed_share) in [(CLEAN, 0.0), (BAD, 0.02)] {
        let mut rig = lagoon(0);
        let guest = rig.join("Ada", conditions);
        rig.engage_autopilot(guest);
        rig.run(100.0);
        let statistics = rig.client(guest).statistics();
        let gates =
            rig.count_cues(guest, |cue| cue.get() == Some(&RaceCue::Gate(Crossing::Counted)));
        println!(
            "{} corrections in {} snapshots, {gates} gates",
            statistics.corrections, statistics.snapshots
        );
        assert!(
            statistics.snapshots > 3500 && statistics.distance_m > 600.0 && gates > 3,
            "{statistics:?}"
        );
        assert!(
            statistics.corrections as f64 <= statistics.snapshots as f64 * allowed_share,
            "{statistics:?}"
        );
    }
}

#[test]
fn other_craft_are_drawn_on_the_water_whichever_moment_of_it_a_client_shows() {
    let mut rig = lagoon(3);
    let guest = rig.join("Ada", BAD);
    rig.begin();
    let (mut drawn, mut afloat, mut compared, mut truth) = (0, 0, 0, BTreeMap::new());
    for _ in 0..40 * 60 {
        rig.step();
        let (view, server) = (rig.view(guest), rig.simulation());
        for (id, script) in server.objects().scripts::<Hovercraft>(server.graph()) {
            let craft = script.driven().pawn().unwrap();
            let water =
                view.world().attached::<Sea>().unwrap().at(craft.clock.into()).height(craft.feet);
            truth.insert((id, server.tick().0), craft.feet.y - water);
        }
        let surface =
            view.world().attached::<Sea>().unwrap().at(view.pawn::<Craft>().unwrap().clock.into());
        for (id, _) in view.poses() {
            let (pose, look) = view.look_of::<Hovercraft>(id).unwrap();
            let (stance, real) = (look.stance(&pose, &surface), pose.feet.y - look.swell.x);
            // Higher than the cushion reaches, it is really in the air.
            assert!(
                stance.clearance > 0.0 && (real > 1.5 || (stance.clearance - real).abs() < 0.01),
                "{stance:?}"
            );
            let on_the_server = truth.get(&(id, view.drawn_time().tick.0));
            assert!(
                on_the_server.is_none_or(|it| (it - real).abs() < 0.25),
                "{on_the_server:?} {real}"
            );
            compared += usize::from(on_the_server.is_some());
            (drawn, afloat) = (drawn + 1, afloat + usize::from(stance.clearance < 1.5));
        }
    }
    assert!(drawn == 3 * 40 * 60 && afloat * 100 > drawn * 95, "{afloat} of {drawn}");
    assert!(compared > drawn - 100, "{compared}");
}

#[test]
fn a_boost_is_felt_at_once_shown_once_to_each_and_held_to_its_cooldown() {
    let mut rig = lagoon(0);
    let (driver, other) = (rig.join("Ada", BAD), rig.join("Bo", BAD));
    rig.begin();
    let (craft, boosts) = (rig.id(driver), |rig: &Rig, guest| {
        rig.count_cues(guest, |cue| matches!(cue.get(), Some(RaceCue::Boost { .. })))
    });
    rig.steer(driver, |_| pressing(Buttons::JUMP, AHEAD));
    rig.run(2.0 / 60.0);
    let view = rig.view(driver);
    assert!(view.pawn::<Craft>().unwrap().is_boosting());
    assert_eq!((boosts(&rig, driver), boosts(&rig, other)), (1, 0));
    rig.run(9.0);
    assert_eq!((boosts(&rig, driver), boosts(&rig, other)), (2, 2));
    assert_eq!(rig.count_cues(other, |cue| cue.get() == Some(&RaceCue::Boost { craft })), 2);
    let (_, tally) = rig.standings().into_iter().find(|(name, _)| name == "Ada").unwrap();
    assert_eq!(tally.score % 100, 50);
}

#[test]
fn nobody_leaves_the_grid_before_the_start_and_the_best_time_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let track = straight(1, &[30.0, 60.0]).save_in(folder.path(), "sprint");
    let settings = config(|config| (config.mode, config.arenas) = ("race".to_owned(), vec![track]));
    let mut rig = Rig::starting_at(Tick(u32::MAX - 400), &shipped(), settings, folder);
    let guest = rig.join("Ada", CLEAN);
    let mut times = Vec::new();
    for forward in [60, 127, 90] {
        rig.steer(guest, move |view| Command { forward, ..walk(view) });
        rig.until("the countdown", |rig| rig.phase() == Phase::Countdown && rig.is_in(guest));
        rig.until_phase(Phase::Playing);
        let feet = rig.simulation().presence(rig.id(guest)).unwrap().body().unwrap().feet;
        assert!(feet.z.abs() < 0.05, "{feet}");
        rig.until_phase(Phase::Results);
        rig.run(0.5);
        times.push(rig.simulation().script::<Racer>(rig.id(guest)).unwrap().finish().unwrap().0);
    }
    let kept = Leaderboard::read(&rig.state).unwrap().times;
    assert!(times[1] < times[2] && times[2] < times[0], "{times:?}");
    assert_eq!(
        Vec::from_iter(kept.iter().map(|best| (&*best.track, &*best.name, best.milliseconds))),
        [("sprint", "Ada", times[1])]
    );
    assert_eq!(rig.client(guest).leaderboard().times, kept);
}

/// Four gates round a square, each facing the way that the lap goes.
fn square() -> Yard {
    let mut yard = straight(2, &[]);
    for (order, (x, z)) in (1..).zip([(0.0, 40.0), (50.0, 90.0), (100.0, 40.0), (50.0, -30.0)]) {
        gate(&mut yard, vec3(x, 5.0, z), order * 10, (order - 1) as f32 * PI / 2.0);
    }
    yard
}

#[track_caller]
fn assert_finds(mut yard: Yard, wanted: &[(Fault, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    let findings = Survey::of(&shipped(), &yard.save_in(folder.path(), "track")).unwrap().findings;
    let says = |(found, (fault, text)): (&ringer_game::check::Finding, &(Fault, &str))| {
        found.fault == *fault && found.to_string().contains(text)
    };
    assert!(
        findings.len() == wanted.len() && findings.iter().zip(wanted).all(says),
        "{findings:#?}"
    );
}

#[test]
fn the_checker_knows_tracks() {
    let changed = |change: &dyn Fn(&mut Yard)| {
        let mut yard = square();
        change(&mut yard);
        yard
    };
    assert_finds(square(), &[]);
    assert_finds(
        straight(1, &[40.0]),
        &[(Fault::Unplayable, "a race needs 2 gates, and it has 1")],
    );
    let extra =
        |y, order, radians| changed(&|yard| gate(yard, vec3(100.0, y, 0.0), order, radians));
    assert_finds(extra(5.0, 35, PI), &[]);
    assert_finds(extra(5.0, 30, PI), &[(Fault::ModeError, "has the same order as \"Gate 30\"")]);
    assert_finds(extra(5.0, 35, 0.0), &[(Fault::FacesBackwards, "\"Gate 35\"")]);
    assert_finds(extra(15.0, 35, PI), &[(Fault::InMidAir, "10.0 m above")]);
    let blocked = changed(&|yard| _ = yard.block(vec3(85.0, 0.0, 38.0), vec3(115.0, 20.0, 42.0)));
    assert_finds(blocked, &[(Fault::Buried, "\"Gate 30\"")]);
    let cut_off = changed(&|yard| _ = yard.block(vec3(74.0, 0.0, -70.0), vec3(75.0, 20.0, 130.0)));
    assert_finds(
        cut_off,
        &[(Fault::Unreachable, "from \"Gate 20\""), (Fault::Unreachable, "from \"Gate 30\"")],
    );
    let stormy = changed(&|yard| {
        let water =
            yard.scene.graph.linear_iter_mut().find_map(|node| node.try_get_script_mut::<Water>());
        water
            .unwrap()
            .waves
            .set_value_and_mark_modified(vec![Wave { length_m: 0.0, ..Wave::default() }]);
    });
    assert_finds(stormy, &[(Fault::Unplayable, "`length_m` is 0, but must be from 6 to 300")]);
}
