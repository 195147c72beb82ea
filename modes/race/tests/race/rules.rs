//! The rules of the race, mostly on a small track.

use crate::track::straight;
use glam::{Vec3, vec3};
use ringer_game::objects::Controller;
use ringer_game::scripts::Phase;
use ringer_game::simulation::{Input, MatchReport};
use ringer_online::leaderboard::Leaderboard;
use ringer_race::physics::Craft;
use ringer_race::{Hovercraft, Racer};
use ringer_rig::bout::{AHEAD, BEHIND, Bout, playing};
use ringer_rig::rig::{CLEAN, Rig, config, pressing, profile, walk};
use ringer_rig::stored::assert_replay_keeps;
use ringer_rig::yard::shipped;
use ringer_rules::{Aim, Buttons, Command, Tick, flat};

const THROTTLE: Command = Command { forward: 127, ..NOTHING };
const NOTHING: Command = Command {
    forward: 0,
    right: 0,
    aim: AHEAD,
    buttons: Buttons(0),
    slot: 0,
    view: ringer_rules::Moment { tick: Tick(0), fraction: 0 },
};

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
