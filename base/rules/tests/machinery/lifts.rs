//! Riding lifts, and standing in their way.

use crate::site::{Corners, FLOOR, Site, ahead, holding, mover};
use glam::Vec3;
use ringer_rules::collision::{Mover, MoverKind};
use ringer_rules::machinery::{MAX_LAG_TICKS, allowed_clock, next_clock};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Aim, Buttons, Command, Moment, Random, Tick};

/// The floor that the lift goes up to.
const LANDING: Corners = [[-9.0, 5.7, 1.5], [9.0, 6.0, 30.0]];

/// It is flush with the floor at the origin.
fn lift(speed: f32) -> Mover {
    let mut lift =
        mover(MoverKind::Lift, [[-1.5, -0.3, -1.5], [1.5, 0.0, 1.5]], Vec3::Y * 6.0, speed);
    lift.crush_damage = 10.0;
    lift
}

#[test]
fn a_rider_stays_on_a_lift_both_ways_at_any_speed_and_lag() {
    for (speed, lag) in [(1.0, 0), (4.0, 0), (4.0, 30), (20.0, 0), (20.0, 30)] {
        let mut site = Site::with_movers(&[FLOOR, LANDING], [lift(speed)]);
        site.lag = lag;
        let ride = site.wait(1000);
        let top = ride.iter().position(|body| body.feet.y > 5.99).unwrap();
        assert!(ride[top..].iter().any(|body| body.feet.y < 0.02));
        assert!(ride.iter().all(|body| body.grounded && body.feet.with_y(0.0) == Vec3::ZERO));
        assert_eq!(site.crushed, 0.0);
    }
}

#[test]
fn a_rider_walks_off_at_the_top_and_the_lift_goes_back() {
    let mut site = Site::with_movers(&[FLOOR, LANDING], [lift(4.0)]);
    site.until(|world| world.share_of(0) == 1.0);
    assert!(site.run(ahead(Buttons::default()), 60).iter().all(|body| body.grounded));
    site.wait(600);
    assert!(site.body.feet.y > 6.0 && site.world.share_of(0) == 0.0 && !site.world.is_outbound(0));
}

#[test]
fn a_toe_on_a_lift_does_not_start_it() {
    let mut site = Site::with_movers(&[FLOOR], [lift(4.0)]);
    site.place(1.7, 0.0, 0.0);
    site.wait(60);
    assert!(!site.world.is_outbound(0));
}

#[test]
fn a_jump_on_a_moving_platform_leaves_it_and_lands_on_it() {
    let mut ferry =
        mover(MoverKind::Lift, [[-1.5, -0.3, -1.5], [1.5, 0.0, 1.5]], Vec3::X * 40.0, 5.0);
    ferry.shuttles = true;
    let fast = mover(MoverKind::Lift, [[-1.5, -0.3, -1.5], [1.5, 0.0, 1.5]], Vec3::Y * 40.0, 13.0);
    for platform in [ferry, fast] {
        let mut site = Site::with_movers(&[], [platform]);
        site.wait(30);
        let jump = site.run(holding(Buttons::JUMP), 90);
        assert!(jump[..20].iter().all(|body| !body.grounded) && site.body.grounded);
        assert!(site.body.feet.distance(site.world.offset_of(0)) < 0.5, "{:?}", site.body);
    }
}

#[test]
fn a_lift_turns_back_above_someone_who_stands_under_it() {
    for lag in [0, 25] {
        let mut called = lift(4.0);
        called.listens_to = "up".to_owned();
        let mut site = Site::with_movers(&[FLOOR], [called]);
        site.lag = lag;
        site.place(5.0, 0.0, 0.0);
        site.signal("up");
        site.until(|world| world.share_of(0) == 1.0);
        site.place(0.0, 0.0, 0.0);
        site.until(|world| !world.is_outbound(0));
        site.until(|world| world.is_outbound(0));
        for _ in 0..60 {
            site.wait(1);
            assert!(!site.is_stuck_in_something() && site.body.feet.y < 0.02);
        }
        assert_eq!(site.crushed, 10.0);

        // Someone who is caught by the shoulder only slips aside.
        site.place(1.7, 0.0, 0.0);
        site.until(|world| world.share_of(0) == 0.0);
        site.wait(30);
        assert!(site.crushed == 10.0 && site.body.feet.x > 1.85 && !site.is_stuck_in_something());
    }
}

#[test]
fn a_lift_does_not_press_its_rider_into_a_ceiling() {
    for lag in [0, 25] {
        let mut site =
            Site::with_movers(&[FLOOR, [[-9.0, 5.0, -9.0], [9.0, 5.3, 9.0]]], [lift(4.0)]);
        site.lag = lag;
        for _ in 0..140 {
            site.wait(1);
            assert!(!site.is_stuck_in_something() && site.body.grounded);
        }
        assert!(site.crushed == 10.0 && site.world.share_of(0) == 0.0);
    }
}

#[test]
fn a_rider_who_leans_under_the_landing_slips_past_it() {
    let mut site = Site::with_movers(&[FLOOR, LANDING], [lift(4.0)]);
    site.place(0.0, 0.0, 1.4);
    site.until(|world| world.share_of(0) == 1.0);
    assert!(site.body.feet.y > 5.99 && site.crushed == 0.0, "{:?}", site.body);
}

#[test]
fn no_mover_pushes_anyone_into_or_through_a_wall() {
    let room = [
        FLOOR,
        [[-5.0, 0.0, -4.2], [5.0, 9.0, -4.0]],
        [[-5.0, 0.0, 4.0], [5.0, 9.0, 4.2]],
        [[-4.2, 0.0, -5.0], [-4.0, 9.0, 5.0]],
        [[4.0, 0.0, -5.0], [4.2, 9.0, 5.0]],
        [[-5.0, 7.0, -5.0], [5.0, 7.2, 5.0]],
    ];
    for seed in 0..12 {
        let ram = mover(MoverKind::Lift, [[-4.0, 0.0, 2.0], [-3.0, 3.0, 4.0]], Vec3::X * 7.0, 9.0);
        let slant = Vec3::new(5.0, -4.0, 1.0);
        let press = mover(MoverKind::Lift, [[-4.0, 4.0, -4.0], [-1.0, 5.0, -2.0]], slant, 6.0);
        let mut movers = [lift(8.0), ram, press];
        for mover in &mut movers {
            mover.shuttles = true;
            mover.wait_s = 0.2;
        }
        let (mut site, mut random) = (Site::with_movers(&room, movers), Random::new(seed, 0));
        site.lag = [0, 8, 25][seed as usize % 3];
        let fixed = site.world.without_movers();
        for _ in 0..400 {
            let aim = Aim::from_radians(random.between(-3.2, 3.2), 0.0);
            let buttons = Buttons(random.index(8) as u16 * 2);
            let forward = 127 * i8::from(random.chance(0.7));
            for body in site.run(Command { forward, aim, buttons, ..Command::default() }, 15) {
                let is_inside =
                    body.feet.with_y(0.0).abs().max_element() < 4.0 && body.feet.y < 7.0;
                let bounds = body.bounds(&MovementTuning::default());
                assert!(is_inside && fixed.fits(bounds.grown(-0.002)), "seed {seed}: {body:?}");
            }
        }
        assert!(site.crushed > 0.0);
    }
}

#[test]
fn a_clock_follows_an_uneven_view_smoothly_and_is_kept_near_the_present() {
    // At 15 frames a second, four commands have the same view.
    let view_at = |command: u32| Moment::from(Tick(command / 4 * 4));
    let mut clock = next_clock(None, view_at(0));
    for command in 1..600 {
        let next = next_clock(Some(clock), view_at(command));
        assert!((next.since(Tick(0)) - clock.since(Tick(0)) - 1.0).abs() < 0.11);
        assert!(next.since(Tick(command)).abs() < 2.0);
        clock = next;
    }
    assert_eq!(next_clock(Some(clock), view_at(800)), Tick(801).into());
    let allowed = [0, 990, 5000].map(|tick| allowed_clock(Tick(tick).into(), Tick(1000)).tick);
    assert_eq!(allowed, [Tick(1000).plus(-MAX_LAG_TICKS), Tick(990), Tick(1000)]);
}
