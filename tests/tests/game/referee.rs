//! The rules of a match, tried on the simulation with no network.

use glam::{Vec3, vec3};
use ringer_game::scripts::{HealthSync, Inventory, PlayerController, PlayerStats, Respawner};
use ringer_game::simulation::Input;
use ringer_rig::bout::{AHEAD, BEHIND, Bout, playing};
use ringer_rig::rig::pressing;
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Aim, Buttons, Command};

const PAD: Vec3 = vec3(10.0, 0.0, 0.0);

#[test]
fn a_kill_is_credited_and_the_victim_respawns_after_four_seconds() {
    let mut bout = Bout::in_yard(2, |_| {});
    bout.place(&[Vec3::ZERO, Vec3::Z * 8.0]);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 156);
    assert_eq!(bout.health(1), 200.0 - 13.0 * 15.0);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 1);
    assert_eq!((bout.tally(0), bout.tally(1)), ((1, 0, 0, 1), (0, 1, 0, -1)));
    bout.wait(239);
    assert!(bout.body(1).is_none());
    bout.wait(1);
    assert!(bout.body(1).is_some() && bout.health(1) == 200.0);
}

#[test]
fn two_players_who_fire_together_kill_each_other() {
    let mut bout = Bout::in_yard(2, |_| {});
    bout.place(&[Vec3::ZERO, Vec3::Z * 8.0]);
    bout.play(&[pressing(Buttons::FIRE, AHEAD), pressing(Buttons::FIRE, BEHIND)], 180);
    assert_eq!([bout.tally(0), bout.tally(1)], [(1, 1, 0, 0); 2]);
}

#[test]
fn a_long_fall_hurts_and_the_void_is_a_suicide() {
    let mut bout = Bout::in_yard(3, |_| {});
    bout.place(&[Vec3::Y * 4.0, vec3(5.0, 22.5, 0.0), Vec3::X * 30.0]);
    bout.wait(150);
    assert_eq!(bout.health(0), 200.0);
    assert!((bout.health(1) - 180.0).abs() < 0.5, "{}", bout.health(1));
    assert_eq!(bout.tally(2), (0, 1, 1, -1));
}

#[test]
fn players_who_walk_into_each_other_stop() {
    let mut bout = Bout::in_yard(2, |_| {});
    bout.place(&[Vec3::ZERO, Vec3::Z * 4.0]);
    bout.play(&[AHEAD, BEHIND].map(|aim| Command { forward: 127, aim, ..Command::default() }), 60);
    let gap = bout.body(1).unwrap().feet.z - bout.body(0).unwrap().feet.z;
    assert!((0.7..0.72).contains(&gap), "{gap}");
}

#[test]
fn of_two_who_reach_a_pickup_together_exactly_one_gets_it_and_neither_slot_is_favoured() {
    let mut bout = Bout::in_yard(2, |yard| _ = yard.spawner(PAD, &["shotgun", "sniper"]));
    let (mut wins, mut offers) = ([0; 2], [0; 3]);
    for _ in 0..200 {
        bout.simulation.submit(Input::Start);
        bout.wait(2);
        let offer = bout.offer().unwrap();
        bout.place(&[PAD - Vec3::X * 0.5, PAD + Vec3::X * 0.5]);
        bout.wait(3);
        let owners = [0, 1].map(|player| bout.of::<Inventory>(player).loadout().owns(offer));
        assert!(owners[0] != owners[1] && bout.offer().is_none());
        wins[usize::from(owners[1])] += 1;
        offers[usize::from(offer.0)] += 1;
    }
    assert!(
        wins.iter().chain(&offers[1..]).all(|count| (75..=125).contains(count)),
        "{wins:?} {offers:?}"
    );
}

#[test]
fn a_spawner_refills_on_its_timer_and_keeps_a_weapon_from_one_who_has_it() {
    let mut bout = Bout::in_yard(1, |yard| _ = yard.spawner(PAD, &["sniper"]));
    bout.place(&[PAD]);
    bout.wait(15 * 60);
    assert_eq!((bout.offer(), bout.of::<Inventory>(0).loadout().current), (None, WeaponId(1)));
    bout.wait(10);
    assert_eq!(bout.offer(), Some(WeaponId(1)));
}

#[test]
fn a_blast_fades_with_distance_spares_its_owner_most_and_stops_at_walls() {
    let mut bout = Bout::in_yard(3, |yard| {
        _ = yard.spawner(PAD, &["launcher"]).block(vec3(9.0, 0.0, -2.0), vec3(9.2, 3.0, 2.0))
    });
    bout.place(&[PAD, PAD + Vec3::X * 1.6, PAD - Vec3::X * 1.6]);
    bout.wait(20);
    let down = Aim::from_radians(0.0, -2.0);
    bout.play(&[pressing(Buttons::FIRE, down)], 100);
    bout.play(&[pressing(Buttons::default(), down)], 10);
    let lost = [0, 1, 2].map(|player| (200.0 - bout.health(player)).round());
    assert_eq!(lost, [88.0, 200.0, 0.0]);
    assert_eq!(bout.tally(0), (1, 0, 0, 1));
}

#[test]
fn a_spawn_is_out_of_sight_where_it_can_be() {
    let hidden = vec3(0.0, 0.0, 8.0);
    let mut yard = Yard::bare(&shipped());
    yard.block(vec3(-3.0, 0.0, 5.0), vec3(3.0, 3.0, 6.0));
    [hidden, Vec3::X * 18.0, Vec3::X * -18.0, Vec3::Z * -18.0]
        .into_iter()
        .for_each(|place| _ = yard.spawn_point(place));
    let mut bout = Bout::new(&shipped(), yard, 1, playing("deathmatch"));
    bout.place(&[Vec3::ZERO]);
    for _ in 0..10 {
        bout.join();
        bout.wait(1);
        assert!(bout.body(1).unwrap().feet.distance(hidden) < 0.05);
        bout.simulation.submit(Input::Leave(bout.players.pop().unwrap()));
    }
}

#[test]
fn a_crowd_spawns_apart_on_the_floor_from_one_point_that_is_sunk_into_it() {
    let mut yard = Yard::bare(&shipped());
    yard.block(vec3(4.0, 0.0, 4.0), vec3(14.0, 6.0, 14.0)).spawn_point(Vec3::Y * -0.6);
    let bout = Bout::new(&shipped(), yard, 24, playing("deathmatch"));
    let bodies: Vec<_> = (0..24).map(|player| bout.body(player).unwrap()).collect();
    assert!(bodies.iter().any(|body| body.feet.length() < 0.05));
    for (number, body) in bodies.iter().enumerate() {
        assert!(
            body.feet.y < 0.02
                && bout
                    .simulation
                    .authority()
                    .world()
                    .fits(body.bounds(&MovementTuning::default()))
        );
        assert!(bodies[..number].iter().all(|other| other.feet.distance(body.feet) >= 3.0));
    }
    assert_eq!(bout.of::<PlayerStats>(23).name().as_str(), "Player (24)");
}

#[test]
fn fields_changed_in_the_player_prefab_reach_people_and_bots() {
    let data = DataCopy::new();
    data.tune_player(|controller: &mut PlayerController| controller.movement.walk_speed = 3.0);
    data.tune_player(|health: &mut HealthSync| *health.max_health = 15.0);
    data.tune_player(|respawner: &mut Respawner| *respawner.delay_s = 0.5);
    data.tune_player(|stats: &mut PlayerStats| *stats.kill_points = 7);
    let mut bout =
        Bout::new(&data.content(), Yard::open(&data.content()), 2, playing("deathmatch"));
    bout.place(&[Vec3::ZERO, Vec3::Z * 8.0]);
    bout.play(&[Command { forward: 127, ..pressing(Buttons::FIRE, AHEAD) }], 1);
    bout.play(&[Command { forward: 127, ..Command::default() }], 30);
    assert_eq!((bout.tally(0).3, bout.body(0).unwrap().velocity.z, bout.health(1)), (7, 3.0, 15.0));

    let bot = bout.simulation.bot(0);
    bout.players.extend(bout.simulation.submit(Input::Join(bot)));
    bout.wait(1);
    assert_eq!((bout.health(2), bout.of::<PlayerController>(2).movement.walk_speed), (15.0, 3.0));
}
