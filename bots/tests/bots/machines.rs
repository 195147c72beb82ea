//! Bots among doors, lifts, buttons, triggers and teleporters.

use crate::level::{Corners, Level, mover, volume};
use crate::rig::{Rig, doing};
use glam::{Vec3, vec3};
use ringer_bots::{Gait, Navmesh, StoredMesh};
use ringer_rules::Aim;
use ringer_rules::collision::{Closing, Mover, MoverKind, Portal, Sensor};

const SOUTH: Vec3 = vec3(-4.0, 0.0, -8.0);
const NORTH: Vec3 = vec3(4.0, 0.0, 8.0);
const UPSTAIRS: Vec3 = vec3(4.0, 6.0, 8.0);
const FLOOR: Corners = [[-12.0, -1.0, -12.0], [12.0, 0.0, 12.0]];

/// Two rooms, with a doorway 2.4 m wide in the wall along z = 0.
fn rooms() -> Level {
    Level::of(&[
        FLOOR,
        [[-12.0, 0.0, -0.3], [-1.2, 6.0, 0.3]],
        [[1.2, 0.0, -0.3], [12.0, 6.0, 0.3]],
        [[-1.2, 3.0, -0.3], [1.2, 6.0, 0.3]],
    ])
}

fn door(speed: f32) -> Mover {
    mover(MoverKind::Door, [[-1.2, 0.0, -0.2], [1.2, 3.0, 0.2]], Vec3::Y * 2.9, speed)
}

fn listening(mut mover: Mover, signal: &str, wait_s: f32) -> Mover {
    mover.reach_m = 0.0;
    mover.listens_to = signal.into();
    mover.wait_s = wait_s;
    mover
}

fn button(middle: Vec3, signal: &str) -> Mover {
    let corners = [middle - 0.25, middle + 0.25].map(Vec3::into);
    let mut button = mover(MoverKind::Button, corners, Vec3::Z * 0.1, 1.0);
    button.sends = signal.into();
    button
}

/// A floor with a storey 6 m up over its northern half.
fn storeys() -> Level {
    Level::of(&[FLOOR, [[-12.0, 0.0, 0.0], [12.0, 6.0, 12.0]]])
}

fn lift(width: f32, thickness: f32) -> Mover {
    let corners = [[0.0, 0.2 - thickness, -width], [width, 0.2, 0.0]];
    mover(MoverKind::Lift, corners, Vec3::Y * 5.8, 4.0)
}

#[test]
fn a_bot_waits_for_a_door_however_slow_or_dull_it_is() {
    for (speed, reach_m, seconds) in [(8.0, 3.5, 3), (0.8, 3.5, 7), (4.0, 0.1, 4)] {
        let mut door = door(speed);
        door.reach_m = reach_m;
        rooms().with(door).between(SOUTH, NORTH).assert_made_in(seconds);
    }
}

#[test]
fn a_bot_passes_a_double_door_that_slides_apart() {
    let leaf = |x: f32| [[x.min(0.0), 0.0, -0.2], [x.max(0.0), 3.0, 0.2]];
    let [left, right] = [-1.2, 1.2].map(|x| mover(MoverKind::Door, leaf(x), Vec3::X * x, 1.0));
    rooms().with(left).with(right).between(SOUTH, NORTH).assert_made_in(4);
}

#[test]
fn a_bot_presses_the_button_of_a_door_on_the_wall_on_the_floor_or_overhead() {
    for place in [vec3(8.0, 1.3, -0.4), vec3(7.0, -0.1, -6.0), vec3(-8.0, 2.6, -0.4)] {
        let level = rooms().with(listening(door(8.0), "a", 3.0)).with(button(place, "a"));
        level.between(SOUTH, NORTH).assert_made_in(6);
    }
}

#[test]
fn a_door_is_no_way_if_its_button_is_missing_behind_it_or_too_far_off() {
    let level = |wait_s| rooms().with(listening(door(8.0), "a", wait_s));
    assert!(!level(3.0).between(SOUTH, NORTH).has_route());
    assert!(!level(3.0).with(button(vec3(3.0, 1.3, 0.4), "a")).between(SOUTH, NORTH).has_route());
    let far = button(vec3(11.0, 1.3, -11.0), "a");
    assert!(!level(0.3).with(far.clone()).between(SOUTH, NORTH).has_route());
    level(3.0).with(far).between(SOUTH, NORTH).assert_made_in(7);
}

#[test]
fn a_bot_enters_a_trigger_and_waits_for_its_relay() {
    let mut level = rooms().with(listening(door(8.0), "b", 2.0));
    let trigger = Sensor::new(volume([[6.0, 0.0, -6.0], [7.0, 2.0, -5.0]]), "a");
    let relay =
        Sensor { listens_to: "a".into(), sends: "b".into(), delay_s: 4.0, ..trigger.clone() };
    level.fittings.sensors = vec![trigger, relay];
    level.between(SOUTH, NORTH).assert_made_in(8);
}

#[test]
fn a_bot_shoots_a_door_or_a_button_that_it_cannot_touch() {
    let mut secret = listening(door(8.0), "", 3.0);
    secret.shootable = true;
    rooms().with(secret).between(SOUTH, NORTH).assert_made_in(5);

    let mut high = button(vec3(5.0, 5.0, -0.5), "a");
    let level = rooms().with(listening(door(8.0), "a", 3.0));
    assert!(!level.clone().with(high.clone()).between(SOUTH, NORTH).has_route());
    high.shootable = true;
    level.with(high).between(SOUTH, NORTH).assert_made_in(6);
}

#[test]
fn a_bot_fetches_the_button_of_one_door_from_behind_another() {
    let mut level = rooms().with(listening(door(8.0), "a", 8.0));
    level
        .boxes
        .extend([[[6.0, 0.0, -12.0], [6.5, 6.0, -7.0]], [[6.0, 0.0, -4.6], [6.5, 6.0, 0.0]]]);
    let inner = mover(MoverKind::Door, [[6.1, 0.0, -7.0], [6.4, 6.0, -4.6]], Vec3::Y * 4.0, 8.0);
    let mut inner = listening(inner, "b", 0.0);
    inner.closing = Closing::Never;
    let level = level.with(inner).with(button(vec3(9.0, 1.3, -0.4), "a"));
    level.with(button(vec3(-9.0, 1.3, -0.4), "b")).between(SOUTH, NORTH).assert_made_in(9);
}

#[test]
fn a_vault_is_a_trap_only_if_its_door_shuts_again() {
    for (closing, is_left) in [(Closing::Never, true), (Closing::AfterWait, false)] {
        let mut door = listening(door(8.0), "a", 3.0);
        door.closing = closing;
        let trip = rooms().with(door).with(button(vec3(4.0, 1.3, -0.4), "a")).between(SOUTH, NORTH);
        assert!(trip.has_route());
        assert_eq!(trip.yard.navmesh.route(NORTH, SOUTH).is_some(), is_left);
    }
}

#[test]
fn a_bot_rides_a_slab_a_piston_or_a_small_lift() {
    assert!(!storeys().between(SOUTH, UPSTAIRS).has_route());
    for (width, thickness) in [(3.0, 0.2), (3.0, 6.5), (1.4, 0.2)] {
        let trip = storeys().with(lift(width, thickness)).between(SOUTH, UPSTAIRS);
        assert!(trip.uses(Gait::Lift));
        trip.assert_made_in(5);
    }
}

#[test]
fn a_bot_keeps_still_on_a_fast_lift() {
    let level = Level::of(&[FLOOR, [[-12.0, 0.0, 0.0], [12.0, 30.0, 12.0]]]);
    let slab = mover(MoverKind::Lift, [[0.0, 0.0, -3.0], [3.0, 0.2, 0.0]], Vec3::Y * 29.8, 15.0);
    let trip = level.with(slab).between(SOUTH, NORTH.with_y(30.0));
    let mut rig = trip.rig(1);
    assert!(rig.run_until(3.0, |rig| rig.feet().y > 12.0));
    let (place, route) = (rig.feet(), rig.brain.insight().route);
    assert!(route.iter().any(|corner| corner.gait == Gait::Lift));
    assert!(rig.run_until(2.0, |rig| rig.feet().y > 28.0));
    assert_eq!((rig.feet().with_y(place.y), rig.brain.insight().route), (place, route));
    trip.assert_made_by(rig, 2);
}

#[test]
fn a_bot_waits_clear_of_a_lift_that_is_away() {
    let mut lift = lift(3.0, 0.2);
    lift.shuttles = true;
    let trip = storeys().with(lift).between(SOUTH, UPSTAIRS);
    let mut rig = trip.rig(1);
    let is_under = |rig: &Rig| {
        let Vec3 { x, y, z } = rig.feet();
        (-0.35..3.35).contains(&x) && z > -3.35 && y < rig.world.offset_of(0).y - 0.5
    };
    assert!(!rig.run_until(4.0, |rig| is_under(rig)), "{}", rig.feet());
    assert!(rig.feet().y < 0.1 && rig.feet().z > -6.0 && rig.me.body.velocity == Vec3::ZERO);
    trip.assert_made_by(rig, 6);
}

#[test]
fn a_bot_calls_a_lift_from_the_top_and_rides_it_down() {
    let mut level = Level::of(&[FLOOR, [[-12.0, 0.0, 0.0], [12.0, 60.0, 12.0]]]);
    let slab = mover(MoverKind::Lift, [[0.0, 0.0, -3.0], [3.0, 0.2, 0.0]], Vec3::Y * 59.8, 20.0);
    level = level.with(listening(slab, "a", 2.0)).with(button(vec3(-3.0, 60.0, 3.0), "a"));
    level.between(NORTH.with_y(60.0), SOUTH).assert_made_in(13);
}

#[test]
fn a_bot_gets_down_a_shaft_and_off_the_lift_at_its_foot() {
    let level = Level::of(&[
        FLOOR,
        [[-12.0, 3.0, -3.5], [0.0, 20.0, 12.0]],
        [[3.0, 3.0, -3.5], [12.0, 20.0, 12.0]],
        [[0.0, 3.0, -3.5], [3.0, 20.0, -3.0]],
        [[0.0, 0.0, 0.0], [3.0, 12.0, 8.0]],
        [[0.0, 12.0, 7.5], [3.0, 20.0, 8.0]],
    ]);
    let slab = mover(MoverKind::Lift, [[0.0, 0.0, -3.0], [3.0, 0.2, 0.0]], Vec3::Y * 11.8, 9.0);
    // The lift is too quick to be stepped off, so it takes the bot up and down once more.
    level.clone().with(slab).between(vec3(1.5, 12.0, 5.0), SOUTH).assert_made_in(12);

    // The floor under a lift that rests in the air is not where a fall down its shaft ends.
    let mut level = level;
    level.boxes = level.boxes.iter().map(|it| it.map(|[x, y, z]| [x, y + 6.0, z])).collect();
    level.boxes[0] = [[-12.0, 5.0, -12.0], [12.0, 6.0, -3.0]];
    level.boxes.push(FLOOR);
    let slab = mover(MoverKind::Lift, [[0.0, 6.0, -3.0], [3.0, 6.2, 0.0]], Vec3::Y * 11.8, 9.0);
    level.with(slab).between(vec3(1.5, 18.0, 5.0), SOUTH.with_y(6.0)).assert_made_in(12);
}

#[test]
fn a_bot_crosses_a_chasm_on_a_ferry_or_a_drawbridge() {
    let banks = Level::of(&[
        [[-6.0, -1.0, -22.0], [6.0, 0.0, -8.0]],
        [[-6.0, -1.0, 8.0], [6.0, 0.0, 22.0]],
    ]);
    let (start, goal) = (Vec3::Z * -18.0, Vec3::Z * 18.0);
    assert!(!banks.between(start, goal).has_route());
    let ferry = mover(MoverKind::Lift, [[-1.5, -0.3, -8.0], [1.5, 0.0, -5.0]], Vec3::Z * 13.0, 6.0);
    banks.clone().with(ferry).between(start, goal).assert_made_in(6);

    let span = mover(MoverKind::Door, [[-1.5, 7.7, -8.0], [1.5, 8.0, 8.0]], Vec3::Y * -8.0, 4.0);
    let level = banks.with(listening(span, "a", 5.0)).with(button(vec3(4.0, 1.0, -12.0), "a"));
    level.between(start, goal).assert_made_in(8);
}

fn with_teleporter(mut level: Level, entrance: Corners, exit: Vec3) -> Level {
    level.fittings.portals.push(Portal::new(volume(entrance), exit, Aim::default()));
    level
}

#[test]
fn a_bot_takes_a_teleporter_that_stands_free_is_in_a_wall_or_hangs_in_the_air() {
    let entrances = [
        [[5.0, 0.0, -6.0], [6.0, 2.2, -5.0]],
        [[-9.0, 0.5, -0.2], [-6.0, 3.0, 0.1]],
        [[5.0, 2.3, -6.0], [6.5, 3.0, -4.5]],
    ];
    for entrance in entrances {
        let trip =
            with_teleporter(storeys(), entrance, vec3(-5.0, 7.0, 4.0)).between(SOUTH, UPSTAIRS);
        assert!(trip.uses(Gait::Teleport), "{entrance:?}");
        trip.assert_made_in(4);
    }
}

#[test]
fn a_teleporter_is_taken_as_a_short_cut_and_is_otherwise_walked_round() {
    let hall = Level::of(&[[[-5.0, -1.0, -50.0], [5.0, 0.0, 50.0]]]);
    let level = with_teleporter(hall, [[-1.0, 0.0, -46.0], [1.0, 2.2, -45.0]], Vec3::Z * 40.0);
    level.between(Vec3::Z * -35.0, Vec3::Z * 45.0).assert_made_in(3);
    let trip = level.between(Vec3::Z * -40.0, Vec3::Z * -49.0);
    let mut rig = trip.rig(1);
    assert!(rig.run_until(2.0, |rig| rig.feet().distance(trip.goal) < 0.8), "{}", rig.feet());
    assert_eq!(rig.me.body.teleports, 0);
}

#[test]
fn footwork_enters_no_teleporter_and_boards_no_lift() {
    let level = with_teleporter(storeys(), [[-5.0, 0.0, -3.0], [-4.0, 2.2, -2.0]], UPSTAIRS);
    let yard = level.with(lift(3.0, 0.2)).between(SOUTH, UPSTAIRS).yard;
    for seed in 0..4 {
        let file = doing("Strafe, KeepRange(near_m: 7, far_m: 30), Aim, Sprint");
        let mut rig =
            Rig::new(&yard, &file, vec3(-2.0, 0.0, -2.0), seed).with_enemy(Vec3::Z * -9.0);
        rig.me.spawn_yaw = std::f32::consts::PI;
        assert!(!rig.run_until(15.0, |rig| rig.feet().y > 0.5), "{}", rig.feet());
    }
}

#[test]
fn a_stored_mesh_is_the_mesh_that_was_baked() {
    let level = storeys().with(listening(lift(3.0, 0.2), "a", 2.0));
    let level = with_teleporter(level, [[-5.0, 0.0, -3.0], [-4.0, 2.2, -2.0]], UPSTAIRS);
    let mut baked =
        level.with(button(vec3(-3.0, 6.0, 3.0), "a")).between(SOUTH, UPSTAIRS).yard.navmesh;
    baked.set_patrol_routes(Vec::new());
    let text = ron::to_string(&StoredMesh::from(&baked)).unwrap();
    let read = Navmesh::from(ron::from_str::<StoredMesh>(&text).unwrap());
    assert!(format!("{read:?}") == format!("{baked:?}"));
}
