//! Teleporters, water and an arena's own step height.

use crate::site::{Corners, FLOOR, Site, ahead, holding};
use glam::{Vec3, vec3};
use ringer_rules::collision::{Fittings, Liquid, Portal, Volume};
use ringer_rules::movement::{Jetpack, MovementTuning, Pose};
use ringer_rules::{Aim, Buttons, Command};
use std::f32::consts::FRAC_PI_2;

const WALK: Buttons = Buttons(0);

#[test]
fn a_teleporter_turns_a_body_and_a_pair_of_them_does_not_bounce_it() {
    let (here, there) = (vec3(0.0, 0.01, 5.0), vec3(30.0, 0.01, 0.0));
    let portal = |from: Vec3, to| {
        let entrance = Volume::between(from - 1.0, from + 1.0);
        Portal::new(entrance, to, Aim::from_radians(FRAC_PI_2, 0.0))
    };
    let portals = vec![portal(here, there), portal(there, here)];
    let mut site = Site::new(&[FLOOR], Fittings { portals, ..Fittings::default() });
    let start = Pose::of(&site.body, Aim::default());
    assert_eq!((0..60).find_map(|_| site.step(ahead(WALK)).teleported), Some(0));
    let body = site.body;
    assert!(body.feet.distance(there) < 0.01 && body.velocity == Vec3::X * 6.0);
    assert_eq!((body.exit_yaw, body.life), (16384, start.life));
    assert_eq!(start.blend(&Pose::of(&body, Aim::default()), 0.5), start);

    site.wait(60);
    site.run(ahead(WALK), 30);
    assert_eq!(site.body.teleports, 1);
    let back = Command { forward: -127, ..Command::default() };
    assert_eq!((0..60).find_map(|_| site.step(back).teleported), Some(1));
}

/// Water from y = -5 up to 0, with a bank of this height from z = 10.
fn lake(bank_m: f32) -> Site {
    let bed: Corners = [[-50.0, -6.0, -50.0], [50.0, -5.0, 50.0]];
    let water = Liquid::water(Volume::between(vec3(-50.0, -5.0, -50.0), vec3(50.0, 0.0, 10.0)));
    let fittings = Fittings { liquids: vec![water], ..Fittings::default() };
    let mut site = Site::new(&[bed, [[-50.0, -5.0, 10.0], [50.0, bank_m, 90.0]]], fittings);
    site.place(0.0, -3.0, 0.0);
    site
}

#[test]
fn jump_floats_a_swimmer_crouch_dives_and_forward_follows_the_view() {
    let (mut site, tuning) = (lake(0.0), MovementTuning::default());
    site.body.jetpack = Some(Jetpack::default());
    let afloat = site.run(holding(Buttons::JUMP), 240);
    assert!(afloat.iter().all(|body| body.is_swimming(&tuning, &site.world) && !body.jetting));
    assert!(site.body.eye(&tuning).y > 0.35 && afloat[120].feet == site.body.feet);

    let dive = site.run(holding(Buttons::CROUCH), 120);
    assert!(!dive[20].crouched && site.body.crouched && site.body.grounded);
    assert!((site.body.feet.y + 5.0).abs() < 0.02);

    site.run(Command { aim: Aim::from_radians(0.0, 0.6), ..ahead(WALK) }, 50);
    let velocity = site.body.velocity;
    assert!((velocity.y / velocity.z - 0.6_f32.tan()).abs() < 0.02, "{velocity}");
    assert!((velocity.length() - 5.5).abs() < 0.1);
    site.wait(90);
    assert_eq!(site.body.velocity, Vec3::NEG_Y * 0.5);
}

#[test]
fn a_swimmer_climbs_a_low_bank_and_not_a_high_one() {
    for (bank_m, climbs) in [(-0.5, true), (0.0, true), (0.5, true), (0.9, true), (1.5, false)] {
        let mut site = lake(bank_m);
        site.run(ahead(Buttons::JUMP), 300);
        assert_eq!(site.body.feet.z > 11.0 && site.body.grounded, climbs, "{bank_m} m");
    }
}

#[test]
fn deep_water_breaks_a_fall() {
    let mut site = lake(0.0);
    site.place(0.0, 30.0, 0.0);
    assert!((0..600).all(|_| site.step(Command::default()).landing_speed.is_none()));
    assert!(site.body.grounded && site.body.feet.y < -4.9);
}

#[test]
fn an_arena_sets_how_high_a_step_is_walked_up() {
    let climbs = |step_height| {
        let stair = [[-9.0, 0.0, 3.0], [9.0, 0.55, 50.0]];
        let mut site = Site::new(&[FLOOR, stair], Fittings { step_height, ..Fittings::default() });
        site.run(ahead(WALK), 60);
        site.body.feet.y > 0.5
    };
    assert_eq!([None, Some(0.5), Some(0.6)].map(climbs), [false, false, true]);
}
