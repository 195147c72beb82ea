//! Doors, and the buttons and triggers that work them.

use crate::site::{Corners, FLOOR, Site, ahead, mover};
use glam::{Vec3, vec3};
use ringer_rules::collision::{Closing, Fittings, Mover, MoverKind, Sensor, Volume};
use ringer_rules::machinery::NOTICE_TICKS;
use ringer_rules::{Buttons, Command};

/// A wall across z = 20, with a doorway that is 3 m wide.
const WALL: [Corners; 3] =
    [FLOOR, [[-50.0, 0.0, 19.5], [-1.5, 6.0, 20.5]], [[1.5, 0.0, 19.5], [50.0, 6.0, 20.5]]];

fn door() -> Mover {
    mover(MoverKind::Door, [[-1.5, 0.0, 19.6], [1.5, 3.0, 20.4]], Vec3::Y * 3.0, 8.0)
}

fn wired(mut door: Mover, closing: Closing) -> Mover {
    door.reach_m = 0.0;
    door.listens_to = "open".to_owned();
    door.closing = closing;
    door.crush_damage = 7.0;
    door
}

fn leaves() -> [Mover; 2] {
    [(-1.5, -1.5), (0.0, 1.5)].map(|(x, way)| {
        mover(MoverKind::Door, [[x, 0.0, 19.6], [x + 1.5, 3.0, 20.4]], Vec3::X * way, 4.0)
    })
}

#[test]
fn a_door_opens_in_time_for_a_sprinter_at_any_lag_and_shuts_behind_them() {
    for lag in [0, 12, 30] {
        let mut site = Site::with_movers(&WALL, [door()]);
        site.lag = lag;
        let run = site.run(ahead(Buttons::SPRINT), 180);
        assert!(run[40..].iter().all(|body| body.velocity.z == 13.5), "slowed at a lag of {lag}");
        site.until(|world| world.share_of(0) == 0.0);
    }
}

#[test]
fn a_shut_door_stops_bodies_sight_and_half_of_a_noise() {
    let mut site = Site::with_movers(&WALL, [wired(door(), Closing::Never)]);
    let (near, far) = (vec3(0.0, 1.5, 15.0), vec3(0.0, 1.5, 25.0));
    let passes = |site: &Site| {
        [
            site.world.is_clear(near, far),
            site.world.carries(far, 14.0, near),
            site.body.feet.z > 21.0,
        ]
    };
    site.run(ahead(Buttons::default()), 200);
    assert_eq!(passes(&site), [false; 3]);
    assert!(site.world.carries(far, 21.0, near) && site.world.without_movers().is_clear(near, far));
    assert!((site.world.cast(near, far).unwrap().fraction - 0.46).abs() < 1e-3);
    site.signal("open");
    site.run(ahead(Buttons::default()), 200);
    assert_eq!(passes(&site), [true; 3]);
}

#[test]
fn a_door_stays_open_for_a_player_but_not_for_a_guard_at_rest() {
    let mut site = Site::with_movers(&WALL, [door()]);
    site.place(0.0, 0.0, 17.0);
    site.is_guard = true;
    site.wait(120);
    assert_eq!(site.world.share_of(0), 0.0);
    site.is_guard = false;
    site.wait(600);
    assert_eq!((site.world.share_of(0), site.world.schedule_of(0).0.len()), (1.0, 1));
}

#[test]
fn doors_turn_back_before_they_close_on_anyone_at_any_lag() {
    for (doors, lag) in [vec![door()], leaves().into()].iter().flat_map(|it| [(it, 0), (it, 25)]) {
        let doors: Vec<_> = doors.iter().map(|it| wired(it.clone(), Closing::AfterWait)).collect();
        let mut site = Site::with_movers(&WALL, doors);
        site.lag = lag;
        site.signal("open");
        site.wait(60);
        site.place(0.2, 0.0, 20.0);
        for _ in 0..600 {
            site.step(Command::default());
            assert!(!site.is_stuck_in_something() && site.world.share_of(0) > 0.0, "lag {lag}");
        }
        assert!((21.0..=42.0).contains(&site.crushed), "{}", site.crushed);
        assert!((site.body.feet.z - 20.0).abs() < 0.01);
        site.place(0.0, 0.0, 10.0);
        site.until(|world| (0..world.movers().len()).all(|index| world.share_of(index) == 0.0));
    }
}

#[test]
fn the_leaves_of_a_double_door_open_as_one() {
    let [mut left, mut right] = leaves();
    let mut apart = mover(MoverKind::Door, [[9.0, 0.0, 0.0], [10.0, 3.0, 1.0]], Vec3::Y, 4.0);
    for door in [&mut left, &mut right, &mut apart] {
        door.shootable = true;
        door.reach_m = 0.0;
    }
    let mut site = Site::with_movers(&WALL, [left, apart, right]);
    site.shot = site.world.movers_struck(vec3(1.0, 1.0, 19.6), 0.0).collect();
    assert_eq!(site.shot, [2]);
    site.wait(40);
    assert_eq!([0, 1, 2].map(|index| site.world.share_of(index)), [1.0, 0.0, 1.0]);
}

#[test]
fn a_blast_reaches_a_door_but_not_through_a_wall() {
    let site = Site::with_movers(&[FLOOR, [[-9.0, 0.0, 21.0], [9.0, 6.0, 21.2]]], [door()]);
    let struck = |z| site.world.movers_struck(vec3(0.0, 1.0, z), 3.0).count();
    assert_eq!([10.0, 18.0, 22.0].map(struck), [0, 1, 0]);
}

#[test]
fn a_toggled_door_waits_for_its_next_signal() {
    let mut site = Site::with_movers(&WALL, [wired(door(), Closing::OnSignal)]);
    for wanted in [1.0, 0.0, 1.0] {
        site.signal("open");
        site.wait(400);
        assert_eq!(site.world.share_of(0), wanted);
    }
    // A signal in every tick must not make the schedule outgrow a record.
    for _ in 0..600 {
        site.signal("open");
        site.wait(1);
        assert!(site.world.schedule_of(0).0.len() < 12);
    }
}

#[test]
fn a_button_opens_a_door_after_its_delay() {
    let corners = [[-0.3, 1.0, 5.0], [0.3, 1.6, 5.3]];
    let mut button = mover(MoverKind::Button, corners, Vec3::Z * 0.1, 1.0);
    button.sends = "open".to_owned();
    button.delay_s = 2.0;
    let mut site = Site::with_movers(&WALL, [button, wired(door(), Closing::AfterWait)]);
    site.wait(60);
    assert!(!site.world.is_outbound(0));
    site.place(0.0, 0.0, 4.5);
    assert_eq!(site.until(|world| world.is_outbound(0)), 1);
    site.place(0.0, 0.0, 0.0);
    assert_eq!(site.until(|world| world.share_of(1) > 0.0), 121 + NOTICE_TICKS as usize);
    site.until(|world| world.share_of(0) + world.share_of(1) == 0.0);
}

#[test]
fn a_trigger_fires_once_and_a_relay_can_keep_itself_going() {
    let volume = Volume::between(vec3(-1.0, 0.0, 4.0), vec3(1.0, 2.0, 6.0));
    let once = Sensor { once: true, ..Sensor::new(volume, "open") };
    let relay = Sensor { listens_to: "open".into(), delay_s: 5.0, ..Sensor::new(volume, "open") };
    let movers = vec![wired(door(), Closing::AfterWait)];
    let mut site =
        Site::new(&WALL, Fittings { movers, sensors: vec![once, relay], ..Fittings::default() });
    site.place(0.0, 0.0, 5.0);
    site.is_guard = true;
    site.run(Command { right: 10, ..Command::default() }, 30);
    assert!(!site.world.is_outbound(0));
    site.is_guard = false;
    site.until(|world| world.is_outbound(0));
    for _ in 0..3 {
        let open = site.until(|world| !world.is_outbound(0));
        assert_eq!(open + site.until(|world| world.is_outbound(0)), 300);
    }
}

#[test]
fn a_door_that_opens_for_good_lets_out_whoever_it_buries() {
    let slab = mover(MoverKind::Door, [[-3.0, 4.0, -3.0], [3.0, 8.0, 3.0]], Vec3::Y * -4.0, 4.0);
    let mut site = Site::with_movers(&[FLOOR], [wired(slab, Closing::Never)]);
    site.signal("open");
    assert!(site.wait(120).iter().all(|body| body.feet.y >= 0.0));
    assert_eq!((site.world.share_of(0), site.crushed), (1.0, 0.0));
    site.run(ahead(Buttons::default()), 60);
    assert!(site.body.feet.z > 4.0 && !site.is_stuck_in_something());
}
