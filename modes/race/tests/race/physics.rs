//! The sea, the hovercraft and gates.

use glam::{Vec3, vec3};
use proptest::prelude::*;
use ringer_net::replication::{described, restored};
use ringer_race::physics::{Craft, CraftLook, CraftTuning, Gate, Ride, Sea, Wave};
use ringer_rules::collision::{Bounds, World, WorldBuilder};
use ringer_rules::movement::{Pose, Surroundings};
use ringer_rules::{Aim, Buttons, Command, Moment, Tick, flat};

const AHEAD: Command = Command {
    forward: 127,
    right: 0,
    aim: Aim { yaw: 0, pitch: 0 },
    buttons: Buttons(0),
    slot: 0,
    view: Moment { tick: Tick(0), fraction: 0 },
};

fn swell() -> Vec<Wave> {
    let second = Wave { height_m: 0.4, length_m: 17.0, heading_deg: 70.0, sway: 2.0 };
    vec![Wave { sway: 2.5, ..Wave::default() }, second]
}

struct Trial {
    world: World,
    craft: Craft,
    tuning: CraftTuning,
    others: Vec<Bounds>,
}

impl Trial {
    fn new(solids: WorldBuilder, waves: &[Wave], wind: Vec3, height: f32) -> Self {
        let mut world = solids.build();
        world.attach(Sea::new(0.0, waves, wind));
        let craft = Craft::default().placed_at(Vec3::Y * height, Aim::default(), Tick(0), 0);
        Self { world, craft, tuning: CraftTuning::default(), others: Vec::new() }
    }

    fn calm(height: f32) -> Self {
        Self::new(WorldBuilder::default(), &[], Vec3::ZERO, height)
    }

    fn run(&mut self, command: Command, ticks: usize) -> Vec<(Craft, Ride)> {
        let around = Surroundings { world: &self.world, bodies: &self.others };
        let step = |_| {
            let ride = self.craft.step(&command, &self.tuning, around);
            (self.craft, ride)
        };
        (0..ticks).map(step).collect()
    }
}

fn most(run: &[(Craft, Ride)], of: impl Fn(&Craft) -> f32) -> f32 {
    run.iter().map(|(craft, _)| of(craft)).fold(f32::MIN, f32::max)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_height_under_a_point_is_that_of_the_water_that_has_moved_there(
        x in -300.0_f32..300.0, z in -300.0_f32..300.0, tick: u32, sway in 0.0_f32..4.0,
    ) {
        let waves = [Wave { height_m: 3.0, sway, ..Wave::default() }, swell()[1]];
        let surface = Sea::new(2.0, &waves, Vec3::ZERO).at(Tick(tick).into());
        let point = surface.point(vec3(x, 0.0, z));
        prop_assert!((surface.height(point) - point.y).abs() < 0.005);
    }
}

#[test]
fn leaving_out_the_sideways_motion_would_be_wrong_by_a_hand() {
    let surface = Sea::new(0.0, &swell(), Vec3::ZERO).at(Tick(0).into());
    let places = (0..200).map(|metres| Vec3::Z * metres as f32);
    let errors = places.map(|place| (surface.point(place).y - surface.height(place)).abs());
    assert!(errors.fold(0.0, f32::max) > 0.08);
}

#[test]
fn the_waves_run_on_smoothly_across_the_wrap_of_the_tick() {
    let sea = Sea::new(0.0, &swell(), Vec3::ZERO);
    let height = |half_ticks: i32| {
        sea.at(Moment::after(Tick(u32::MAX - 150), f64::from(half_ticks) / 2.0)).height(Vec3::ZERO)
    };
    let steps: Vec<_> = (0..600).map(|at| (height(at + 1) - height(at)).abs()).collect();
    assert!(steps.iter().all(|step| *step < 0.02) && steps.iter().sum::<f32>() > 1.0);
}

#[test]
fn the_cushion_settles_at_its_height_from_above_and_from_below() {
    for start in [4.0, 0.1] {
        let mut trial = Trial::calm(start);
        trial.run(Command::default(), 240);
        let Craft { feet, velocity, .. } = trial.craft;
        // 1.1 m of cushion, pressed by 14/48 of it.
        assert!((feet.y - 0.779).abs() < 0.005 && velocity.length() < 0.01, "{feet} {velocity}");
    }
}

#[test]
fn a_craft_dropped_under_water_comes_up_and_is_not_catapulted() {
    for depth in [1.0, 5.0, 30.0] {
        let mut trial = Trial::calm(-depth);
        let run = trial.run(Command::default(), 720);
        assert!(most(&run, |craft| craft.feet.y) < trial.tuning.cushion_m + 0.1);
        assert!(most(&run, |craft| craft.velocity.y) < 4.5);
        assert!((trial.craft.feet.y - trial.tuning.ride_height()).abs() < 0.01);
    }
}

#[test]
fn on_its_mark_the_fan_idles_and_it_takes_time_to_lift_once_let_go() {
    let mut trial = Trial::calm(0.8);
    trial.craft.held = 240;
    let boosting = Command { buttons: Buttons::JUMP, ..AHEAD };
    assert!(
        trial
            .run(boosting, 240)
            .iter()
            .all(|(craft, ride)| flat(craft.feet) == Vec3::ZERO && !ride.boosted)
    );
    assert!((trial.craft.feet.y - 0.517).abs() < 0.01, "{}", trial.craft.feet);
    let fans: Vec<_> = trial.run(AHEAD, 240).iter().map(|(craft, _)| craft.fan).collect();
    assert!(fans[5] < 0.65 && fans[30] > 0.8 && fans[239] == 1.0, "{fans:?}");
}

#[test]
fn drag_sets_a_top_speed_which_wind_shifts_and_the_brake_ends() {
    let speeds = [-6.0, 0.0, 6.0].map(|wind| {
        let mut trial = Trial::new(WorldBuilder::default(), &[], Vec3::Z * wind, 0.8);
        trial.run(AHEAD, 900);
        let top = trial.craft.velocity.z;
        trial.run(Command { forward: -127, ..AHEAD }, 110);
        assert!(trial.craft.velocity.z < 1.0, "{}", trial.craft.velocity);
        top
    });
    assert!((speeds[1] - CraftTuning::default().top_speed()).abs() < 0.1, "{speeds:?}");
    assert!(speeds[0] < speeds[1] - 3.0 && speeds[2] > speeds[1] + 3.0, "{speeds:?}");
}

#[test]
fn a_held_boost_fires_once_in_each_cooldown_and_a_reset_does_not_hurry_it() {
    let (mut trial, boosting) = (Trial::calm(0.8), Command { buttons: Buttons::SPRINT, ..AHEAD });
    let mut run = trial.run(boosting, 500);
    assert!(most(&run, |craft| craft.velocity.z) > trial.tuning.top_speed() + 5.0);
    trial.craft = trial.craft.placed_at(Vec3::Y, Aim::default(), trial.craft.clock, 0);
    run.extend(trial.run(boosting, 500));
    let boosts: Vec<_> = (0..1000).filter(|&tick| run[tick].1.boosted).collect();
    assert_eq!(boosts, [0, 444, 888]);
}

#[test]
fn it_pitches_and_rolls_on_the_waves_at_any_heading_and_keeps_above_them() {
    for degrees in (0..360).step_by(30) {
        let mut trial = Trial::new(WorldBuilder::default(), &swell(), Vec3::ZERO, 1.4);
        trial.craft.yaw = (degrees as f32).to_radians();
        let run = trial.run(AHEAD, 1200);
        let sea = trial.world.attached::<Sea>().unwrap();
        let depth = |craft: &Craft| sea.at(craft.clock.into()).height(craft.feet) - craft.feet.y;
        assert!(most(&run, depth) < 0.0, "{degrees}: {}", most(&run, depth));
        assert!(most(&run, |craft| craft.tilt.x) > 0.02 && most(&run, |craft| craft.tilt.y) > 0.02);
    }
}

#[test]
fn it_bounces_off_a_wall_climbs_a_ramp_and_is_pushed_off_another_craft() {
    let mut wall = WorldBuilder::default();
    wall.add_box(vec3(-50.0, -5.0, 60.0), vec3(50.0, 5.0, 60.2));
    let run = Trial::new(wall, &[], Vec3::ZERO, 0.8).run(AHEAD, 400);
    let (craft, ride) = run.iter().find(|(_, ride)| ride.bump > 0.0).unwrap();
    assert!(most(&run, |craft| craft.feet.z) < 58.7 && ride.bump > 20.0 && craft.velocity.z < -7.0);

    let mut ramp = WorldBuilder::default();
    let tilted = glam::Quat::from_rotation_x(-0.2);
    ramp.add_cube(glam::Affine3A::from_scale_rotation_translation(
        vec3(10.0, 1.0, 24.0),
        tilted,
        Vec3::Z * 60.0,
    ));
    let run = Trial::new(ramp, &[], Vec3::ZERO, 0.8).run(AHEAD, 400);
    assert!(most(&run, |craft| craft.feet.y) > 3.5 && run[399].0.feet.z > 110.0);

    let mut trial = Trial::calm(0.8);
    trial.others.push(Bounds::standing_at(vec3(0.5, 0.8, 30.0), 1.3, 1.4));
    let run = trial.run(AHEAD, 200);
    assert!(most(&run, |craft| -flat(craft.feet - vec3(0.5, 0.0, 30.0)).length()) < -0.5);
    assert!(trial.craft.feet.x < -2.0 && run.iter().any(|(_, ride)| ride.bump > 1.0));
}

#[test]
fn a_craft_is_drawn_as_high_above_any_other_moments_water_as_it_was_above_its_own() {
    let mut trial = Trial::new(WorldBuilder::default(), &swell(), Vec3::ZERO, 1.0);
    let run = trial.run(AHEAD, 600);
    let (sea, mut worst_unadjusted) = (trial.world.attached::<Sea>().unwrap(), 0.0_f32);
    for (craft, _) in run {
        let real = craft.feet.y - sea.at(craft.clock.into()).height(craft.feet);
        let (later, pose) =
            (sea.at(craft.clock.plus(40).into()), Pose::of(&craft.body(), craft.aim()));
        let stance = CraftLook::of(&craft, Some(&sea.at(craft.clock.into()))).stance(&pose, &later);
        assert!((stance.feet.y - later.height(stance.feet) - real).abs() < 0.03);
        worst_unadjusted =
            worst_unadjusted.max((pose.feet.y - later.height(pose.feet) - real).abs());
    }
    assert!(worst_unadjusted > 0.4);
}

#[test]
fn a_gate_is_crossed_only_between_its_posts_and_tells_which_way() {
    let gate = Gate { foot: Vec3::X * 10.0, way: Vec3::X, half_width: 5.0, height: 8.0 };
    let cross =
        |from: Vec3, to| gate.passage(from, to).map(|passage| (passage.forwards, passage.share));
    assert_eq!(cross(vec3(9.0, 1.0, 4.9), vec3(13.0, 1.0, 4.9)), Some((true, 0.25)));
    assert_eq!(cross(vec3(11.0, -1.0, 0.0), vec3(9.0, -1.0, 0.0)), Some((false, 0.5)));
    for beside in [Vec3::Z * 5.1, Vec3::Y * 8.1] {
        assert_eq!(cross(Vec3::X * 9.0 + beside, Vec3::X * 11.0 + beside), None);
    }
    // A move that ends exactly on the plane counts, and the next does not count again.
    assert_eq!(cross(Vec3::X * 9.0, Vec3::X * 10.0), Some((true, 1.0)));
    assert_eq!(cross(Vec3::X * 10.0, Vec3::X * 11.0), None);
}

#[test]
fn a_look_comes_back_from_its_description_in_a_replay() {
    let look = CraftLook { roll: 0.5, swell: vec3(1.5, -0.25, 300.0), engine: 1.0 };
    assert_eq!(restored(&described(&look)), Some(look));
}
