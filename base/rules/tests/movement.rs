//! The mover, tried on small worlds.

use glam::{Affine3A, Quat, Vec3, vec3};
use proptest::prelude::*;
use ringer_rules::collision::{Bounds, Pad, World, WorldBuilder};
use ringer_rules::movement::{Body, Jetpack, MovementTuning, Surroundings};
use ringer_rules::{Aim, Buttons, Command, Random};

struct Course {
    world: World,
    others: Vec<Bounds>,
    body: Body,
}

impl Course {
    /// A body at the origin of a wide floor, facing +Z.
    fn new(build: impl FnOnce(&mut WorldBuilder)) -> Self {
        let mut builder = WorldBuilder::default();
        builder.add_box(vec3(-200.0, -1.0, -200.0), vec3(200.0, 0.0, 200.0));
        build(&mut builder);
        Self {
            world: builder.build(),
            others: Vec::new(),
            body: Body::default().placed_at(Vec3::ZERO),
        }
    }

    /// The body after each of `ticks` steps.
    fn run(&mut self, command: Command, ticks: usize) -> Vec<Body> {
        let around = Surroundings { world: &self.world, bodies: &self.others };
        let mut step = |_| {
            self.body.step(&command, &MovementTuning::default(), around);
            self.body
        };
        (0..ticks).map(&mut step).collect()
    }
}

fn ahead(buttons: Buttons) -> Command {
    Command { forward: 127, buttons, ..Command::default() }
}

/// A slope that rises from z = 3.
fn slope(degrees: f32) -> impl FnOnce(&mut WorldBuilder) {
    move |world| {
        let tilt = Affine3A::from_rotation_translation(
            Quat::from_rotation_x(-degrees.to_radians()),
            Vec3::Z * 3.0,
        );
        world.add_cube(
            tilt * Affine3A::from_translation(vec3(0.0, -0.5, 19.0))
                * Affine3A::from_scale(vec3(10.0, 1.0, 40.0)),
        );
    }
}

const NONE: Buttons = Buttons(0);

fn standing(buttons: Buttons) -> Command {
    Command { buttons, ..Command::default() }
}

#[test]
fn a_jetpack_needs_a_second_press_burns_for_its_time_and_refills() {
    let mut course = Course::new(|_| {});
    course.body.jetpack = Some(Jetpack::default());
    assert!(course.run(standing(Buttons::JUMP), 25).iter().all(|body| !body.jetting));
    course.run(standing(NONE), 1);
    let flight = course.run(standing(Buttons::JUMP), 300);
    assert_eq!(flight.iter().filter(|body| body.jetting).count(), 90);
    let peak = flight.iter().map(|body| body.feet.y).fold(0.0, f32::max);
    assert!((11.0..12.0).contains(&peak), "{peak}");

    course.body.jetpack = Some(Jetpack { spent: 18_000, pause: 60 });
    let resting = course.run(standing(NONE), 200);
    assert_eq!(resting.iter().position(|body| body.fuel() == Some(1.0)), Some(179));
}

#[test]
fn a_jump_pad_throws_to_its_target_from_any_part_of_it() {
    let target = vec3(9.0, 6.0, 14.0);
    for start in [Vec3::ZERO, Vec3::X * 0.9, Vec3::NEG_Z * 0.9] {
        let mut course =
            Course::new(|world| world.add_box(vec3(7.0, 5.0, 12.0), vec3(13.0, 6.0, 18.0)));
        course.world.furnish(vec![Pad::aimed(Vec3::ZERO, 1.0, target, 2.0, 20.0)], Vec::new());
        course.body = course.body.placed_at(start);
        let flight = course.run(standing(NONE), 120);
        let landing = flight.iter().find(|body| body.grounded).unwrap().feet;
        assert!(landing.distance(target) < 0.3, "{landing}");
    }
}

#[test]
fn walking_sprinting_and_crouching_reach_their_speeds_and_stop() {
    for (buttons, speed) in [(NONE, 9.0), (Buttons::SPRINT, 13.5), (Buttons::CROUCH, 4.5)] {
        let mut course = Course::new(|_| {});
        course.run(ahead(buttons), 60);
        assert_eq!(course.body.velocity, Vec3::Z * speed);
        course.run(Command::default(), 40);
        assert_eq!(course.body.velocity, Vec3::ZERO);
    }
}

#[test]
fn diagonals_are_no_faster() {
    let mut course = Course::new(|_| {});
    course.run(Command { forward: -128, right: -128, ..Command::default() }, 60);
    assert!((course.body.velocity.length() - 9.0).abs() < 0.02);
}

#[test]
fn a_held_jump_goes_two_metres_up_once() {
    let mut course = Course::new(|_| {});
    let path = course.run(Command { buttons: Buttons::JUMP, ..Command::default() }, 150);
    let top = path.iter().map(|body| body.feet.y).fold(0.0, f32::max);
    assert!((top - 2.03).abs() < 0.03, "{top}");
    assert!(path[60..].iter().all(|body| body.grounded));
}

#[test]
fn a_jump_can_be_steered_up_to_the_air_speed() {
    let mut course = Course::new(|_| {});
    course.run(Command { buttons: Buttons::JUMP, ..Command::default() }, 1);
    course.run(ahead(NONE), 40);
    assert!(!course.body.grounded && (course.body.velocity.z - 10.0).abs() < 0.01);
}

#[test]
fn stairs_are_taken_at_full_speed_both_ways_without_leaving_the_ground() {
    let mut course = Course::new(|world| {
        for step in 0..12 {
            let step = step as f32;
            world.add_box(vec3(-2.0, 0.0, 3.0 + step * 0.5), vec3(2.0, 0.3 * (step + 1.0), 30.0));
        }
    });
    let up = course.run(ahead(NONE), 90);
    assert!(
        (course.body.feet.y - 3.6).abs() < 0.02 && course.body.feet.z > 12.9,
        "{:?}",
        course.body
    );
    let down = course.run(Command { forward: -127, ..Command::default() }, 100);
    assert!(course.body.feet.y < 0.02);
    assert!(up.iter().chain(&down).all(|body| body.grounded));
}

#[test]
fn a_ledge_above_the_step_height_is_a_wall() {
    let mut course = Course::new(|world| world.add_box(vec3(-2.0, 0.0, 3.0), vec3(2.0, 0.35, 9.0)));
    course.run(ahead(Buttons::SPRINT), 60);
    assert!(course.body.feet.y < 0.02 && (course.body.feet.z - 2.64).abs() < 0.02);
}

#[test]
fn a_slope_at_the_limit_is_climbed_and_held_and_a_steeper_one_is_not() {
    let mut course = Course::new(slope(45.0));
    let path = course.run(ahead(Buttons::SPRINT), 60);
    assert!(course.body.feet.y > 9.0 && path.iter().all(|body| body.grounded), "{:?}", course.body);
    let rest = course.run(Command::default(), 120);
    assert_eq!(rest[60], rest[119]);

    let mut course = Course::new(slope(50.0));
    course.run(ahead(NONE), 120);
    assert!(course.body.feet.y < 0.02);
}

#[test]
fn a_turned_wall_of_many_blocks_has_no_seam_to_catch_on() {
    for degrees in [0.0, 7.0, 30.0, 45.0, 61.0_f32] {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let mut course = Course::new(|world| {
            for block in 0..120 {
                let place = turn * vec3(1.5, 1.5, block as f32 - 2.0);
                world.add_cube(Affine3A::from_scale_rotation_translation(
                    vec3(1.0, 3.0, 1.0),
                    turn,
                    place,
                ));
            }
        });
        let aim = Aim::from_radians((degrees + 30.0).to_radians(), 0.0);
        let path = course.run(Command { aim, ..ahead(NONE) }, 600);
        let strides =
            path[60..].windows(2).map(|pair| (pair[1].feet - pair[0].feet).dot(turn * Vec3::Z));
        let slowest = strides.fold(f32::MAX, f32::min) * 60.0;
        assert!(slowest > 7.5, "at {degrees} degrees the body slowed to {slowest}");
    }
}

#[test]
fn a_body_wedged_between_steep_slopes_can_jump_out() {
    let mut course = Course::new(|world| {
        for side in [-1.0, 1.0] {
            let tilt = Quat::from_rotation_z(-0.4 * side);
            world.add_cube(Affine3A::from_scale_rotation_translation(
                vec3(1.0, 6.0, 6.0),
                tilt,
                vec3(side, 3.0, 0.0),
            ));
        }
    });
    course.body = course.body.placed_at(Vec3::Y * 5.0);
    let wedged = course.run(Command::default(), 90)[89].feet.y;
    let path = course.run(Command { buttons: Buttons::JUMP, ..Command::default() }, 30);
    assert!(wedged > 1.0 && path[29].feet.y > wedged + 1.5, "{wedged} {:?}", path[29]);
}

#[test]
fn a_body_stays_crouched_under_a_low_ceiling() {
    let mut course = Course::new(|world| world.add_box(vec3(-2.0, 1.0, 2.0), vec3(2.0, 2.0, 8.0)));
    course.run(ahead(Buttons::CROUCH), 50);
    assert!(course.run(ahead(NONE), 10).iter().all(|body| body.crouched));
    course.run(ahead(NONE), 90);
    assert!(!course.body.crouched);
}

#[test]
fn a_short_body_does_not_grow_by_crouching() {
    let tuning = MovementTuning { height: 0.6, ..MovementTuning::default() };
    assert_eq!(tuning.body_height(true), 0.6);
}

#[test]
fn players_block_each_other_and_can_part_when_they_overlap() {
    let mut course = Course::new(|_| {});
    course.others.push(MovementTuning::default().bounds(Vec3::Z * 3.0, false));
    course.run(ahead(NONE), 60);
    assert!((course.body.feet.z - 2.29).abs() < 0.02);

    course.body = course.body.placed_at(Vec3::Z * 2.9);
    course.run(Command { forward: -127, ..Command::default() }, 30);
    assert!(course.body.feet.z < 0.0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_commands_take_a_body_into_a_solid(seed: u64) {
        let mut random = Random::new(seed, 0);
        let mut course = Course::new(|world| {
            for _ in 0..60 {
                let mut vector = |low, high| Vec3::from_array([(); 3].map(|()| random.between(low, high)));
                let (size, turn, place) = (vector(0.3, 4.0), vector(-1.0, 1.0), vector(-12.0, 12.0));
                if place.with_y(0.0).length() > 4.5 {
                    let place = place.with_y(place.y.abs() / 6.0);
                    world.add_cube(Affine3A::from_scale_rotation_translation(size, Quat::from_scaled_axis(turn), place));
                }
            }
        });
        for _ in 0..60 {
            let aim = Aim::towards(vec3(random.between(-9.0, 9.0), 0.0, random.between(-9.0, 9.0)) - course.body.feet);
            let command = Command { aim, ..ahead(Buttons(random.index(16) as u16)) };
            for body in course.run(command, 25) {
                prop_assert!(course.world.fits(body.bounds(&MovementTuning::default())), "{body:?}");
            }
        }
    }
}
