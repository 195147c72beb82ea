//! Bots among jump pads and hazards.

use crate::rig::{Rig, Yard, doing};
use glam::{Affine3A, Quat, Vec3, vec3};
use ringer_bots::{Gait, Navmesh, PatrolRoute};
use ringer_rules::Random;
use ringer_rules::collision::{Danger, Pad, WorldBuilder};
use ringer_rules::movement::MovementTuning;

const FOLLOW: &str = r#"FollowRoute(route: "")"#;
const TOWER_TOP: Vec3 = vec3(0.0, 7.0, 15.0);

fn pad(centre: Vec3, target: Vec3) -> Pad {
    Pad::aimed(centre, 1.0, target, 2.0, MovementTuning::default().gravity)
}

/// A shallow one, turned so that its box is not its extent.
fn pool(centre: Vec3, width: f32) -> Danger {
    let (size, turn) = (vec3(width, 0.2, width), Quat::from_rotation_y(0.5));
    let placement = Affine3A::from_scale_rotation_translation(size, turn, centre);
    Danger { placement, damage_per_s: 50.0 }
}

/// A floor 40 m square with no fence, and a tower that no jump can climb. FollowRoute leads to `goal`.
fn yard(pads: &[Pad], dangers: &[Danger], goal: Vec3) -> Yard {
    let mut builder = WorldBuilder::default();
    builder.add_box(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
    builder.add_box(vec3(-3.0, 0.0, 12.0), vec3(3.0, TOWER_TOP.y, 18.0));
    let mut world = builder.build();
    world.furnish(pads.to_vec(), dangers.to_vec());
    let mut navmesh = Navmesh::bake(&world, &MovementTuning::default()).unwrap();
    navmesh.set_patrol_routes(vec![PatrolRoute { name: "tour".into(), waypoints: vec![goal] }]);
    Yard { world, navmesh }
}

fn has_launch(yard: &Yard) -> bool {
    yard.navmesh.links().any(|(_, _, gait)| gait == Gait::Launch)
}

fn is_in_pitfall(yard: &Yard, feet: Vec3) -> bool {
    let body = MovementTuning::default().bounds(feet, false);
    yard.world.damage_rate(body) > 0.0 || yard.world.pad_under(feet).is_some()
}

#[test]
fn a_pad_is_ridden_from_any_side_to_a_place_with_no_other_way_up() {
    assert_eq!(yard(&[], &[], TOWER_TOP).navmesh.route(Vec3::ZERO, TOWER_TOP), None);
    let yard = yard(&[pad(Vec3::ZERO, TOWER_TOP)], &[], TOWER_TOP);
    for start in [vec3(0.0, 0.0, -9.0), vec3(9.0, 0.0, 1.0), vec3(-1.0, 0.0, 9.0)] {
        for actions in [FOLLOW.to_owned(), format!("{FOLLOW}, Sprint, Jump")] {
            let mut rig = Rig::new(&yard, &doing(&actions), start, 1);
            let arrived = rig.run_until(4.0, |rig| rig.feet().distance(TOWER_TOP) < 0.8);
            assert!(arrived, "{actions} from {start}: {}", rig.feet());
        }
    }
}

#[test]
fn a_chain_of_pads_is_one_link() {
    let (first, second) = (vec3(-12.0, 0.0, -12.0), vec3(0.0, 0.0, 3.0));
    let yard = yard(&[pad(first, second), pad(second, TOWER_TOP)], &[], TOWER_TOP);
    assert!(
        yard.navmesh.links().any(|(from, to, _)| from == first && to.distance(TOWER_TOP) < 1.0)
    );
    let mut rig = Rig::new(&yard, &doing(FOLLOW), first, 1);
    assert!(rig.run_until(4.0, |rig| rig.feet().distance(TOWER_TOP) < 0.8), "{}", rig.feet());
}

#[test]
fn a_pad_that_ends_badly_is_no_link() {
    let ground = vec3(12.0, 0.0, 0.0);
    assert!(has_launch(&yard(&[pad(Vec3::ZERO, ground)], &[], ground)));
    assert!(!has_launch(&yard(&[pad(Vec3::ZERO, ground)], &[pool(ground, 4.0)], ground)));
    assert!(!has_launch(&yard(&[pad(Vec3::ZERO, ground * 3.0)], &[], ground)), "into the void");
    assert!(!has_launch(&yard(&[pad(Vec3::ZERO, Vec3::ZERO)], &[], ground)), "onto itself");
    let lofty = Pad::aimed(Vec3::ZERO, 1.0, ground, 20.0, MovementTuning::default().gravity);
    assert!(!has_launch(&yard(&[lofty], &[], ground)), "a fall that hurts");
}

/// A pad into the void and a pool, both on the line x = 0.
fn mined_yard(goal: Vec3) -> Yard {
    let bad_pad = pad(vec3(0.0, 0.0, -9.0), vec3(40.0, 0.0, -9.0));
    yard(&[bad_pad], &[pool(Vec3::ZERO, 7.0)], goal)
}

#[test]
fn routes_and_random_spots_keep_off_pads_and_hazards() {
    let goal = vec3(0.0, 0.0, 9.0);
    let (yard, mut random) = (mined_yard(goal), Random::new(1, 0));
    let mut rig = Rig::new(&yard, &doing(FOLLOW), vec3(0.0, 0.0, -16.0), 1);
    rig.run_until(4.5, |rig| rig.feet().distance(goal) < 0.8 || is_in_pitfall(&yard, rig.feet()));
    assert!(rig.feet().distance(goal) < 0.8, "{}", rig.feet());
    for _ in 0..2000 {
        let spot = yard.navmesh.random_spot(goal, &mut random).unwrap();
        assert!(!is_in_pitfall(&yard, spot.with_y(0.0)), "{spot}");
    }
}

#[test]
fn neither_exploring_nor_footwork_steps_in_one() {
    let yard = mined_yard(Vec3::ZERO);
    let fights = ["Strafe, KeepRange(near_m: 1, far_m: 3), Aim, Sprint", "Strafe, Aim, Jump"];
    for actions in fights.into_iter().chain(["Explore, Sprint"]) {
        for seed in 0..6 {
            let mut rig = Rig::new(&yard, &doing(actions), vec3(2.0, 0.0, -6.5), seed)
                .with_enemy(vec3(0.0, 0.0, 6.0));
            let fell =
                rig.run_until(30.0, |rig| rig.me.body.grounded && is_in_pitfall(&yard, rig.feet()));
            assert!(!fell, "{actions}, seed {seed}: {}", rig.feet());
        }
    }
}

#[test]
fn a_bot_that_finds_itself_in_a_hazard_or_over_one_gets_out() {
    let yard = mined_yard(Vec3::ZERO);
    let mut wading = Rig::new(&yard, &doing("Stand"), Vec3::ZERO, 1);
    assert!(wading.run_until(1.0, |rig| !is_in_pitfall(&yard, rig.feet())), "{}", wading.feet());

    for start in [vec3(1.0, 9.0, 0.0), vec3(22.0, 9.0, 0.0)] {
        let mut falling = Rig::new(&yard, &doing("Stand"), start, 1);
        falling.me.body.grounded = false;
        assert!(falling.run_until(1.5, |rig| rig.me.body.grounded), "{}", falling.feet());
        assert!(!is_in_pitfall(&yard, falling.feet()), "{}", falling.feet());
    }
}

#[test]
fn a_bot_does_not_bounce_for_ever_on_a_pad_that_throws_straight_up() {
    let yard = yard(&[pad(Vec3::ZERO, Vec3::ZERO)], &[], Vec3::ZERO);
    let mut rig = Rig::new(&yard, &doing("Stand"), Vec3::ZERO, 1);
    rig.run(3.0);
    assert!(rig.me.body.grounded && !is_in_pitfall(&yard, rig.feet()), "{}", rig.feet());
}
