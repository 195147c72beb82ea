//! The navmesh, and bots getting about on it.

use crate::rig::{Rig, YARD, Yard, doing};
use glam::{Affine3A, Quat, Vec3, vec3};
use ringer_bots::{BakeError, Gait, Navmesh, PatrolRoute};
use ringer_rules::Random;
use ringer_rules::collision::{World, WorldBuilder};
use ringer_rules::movement::MovementTuning;

/// A copy of `yard` in which FollowRoute leads to `goal`.
fn leading_to(yard: &Yard, waypoints: &[Vec3]) -> Yard {
    let mut copy = Yard::build(|builder| {
        yard.world
            .triangles()
            .chunks(12)
            .for_each(|solid| builder.add_mesh(solid.to_vec(), Default::default()));
    });
    copy.navmesh.set_patrol_routes(vec![PatrolRoute {
        name: "tour".into(),
        waypoints: waypoints.to_vec(),
    }]);
    copy
}

const FOLLOW: &str = r#"FollowRoute(route: "")"#;

#[test]
fn a_world_without_floor_or_of_absurd_size_is_refused() {
    let tuning = MovementTuning::default();
    assert_eq!(Navmesh::bake(&World::default(), &tuning).unwrap_err(), BakeError::NoFloor);
    let mut builder = WorldBuilder::default();
    builder.add_box(Vec3::ZERO, vec3(9000.0, 1.0, 10.0));
    assert!(matches!(Navmesh::bake(&builder.build(), &tuning), Err(BakeError::TooLarge(_))));
    assert_eq!(Navmesh::default().path(Vec3::ZERO, Vec3::X), None);
}

#[test]
fn goals_on_stacked_floors_are_told_apart() {
    let (start, under, over) = (vec3(0.0, 0.0, 8.0), vec3(0.0, 0.0, 16.0), vec3(0.0, 4.0, 16.0));
    let end = |goal: Vec3| *YARD.navmesh.path(start, goal).unwrap().last().unwrap();
    assert!(end(under).distance(under) < 0.2);
    assert!(end(over).distance(over) < 0.2);
    assert!(
        end(under + Vec3::Y * 2.5).distance(under) < 0.2,
        "a jumping player is over the lower floor"
    );
    assert_eq!(YARD.navmesh.path(start, under).unwrap().len(), 1, "open floor needs no corner");
}

#[test]
fn random_spots_are_free_and_never_inside_or_on_top_of_a_block() {
    let (mut random, tuning) = (Random::new(1, 0), MovementTuning::default());
    let spots: Vec<Vec3> =
        (0..500).map(|_| YARD.navmesh.random_spot(Vec3::ZERO, &mut random).unwrap()).collect();
    for &spot in &spots {
        assert!(YARD.world.fits(tuning.bounds(spot + Vec3::Y * 0.45, false)), "{spot}");
        assert!(YARD.navmesh.path(Vec3::ZERO, spot).is_some(), "{spot}");
    }
    assert!(spots.iter().any(|spot| spot.y > 3.9));
    assert_eq!(YARD.navmesh.path(Vec3::ZERO, vec3(-10.0, 0.0, -10.0)), None);
}

#[test]
fn a_bot_jumps_onto_a_crate_climbs_to_the_deck_and_drops_from_it() {
    let stops = [vec3(10.0, 1.5, -10.0), vec3(0.0, 4.0, 14.0), vec3(0.0, 0.0, 7.0)];
    assert_eq!(YARD.navmesh.path(Vec3::ZERO, stops[0]), None);
    assert!(YARD.navmesh.route(stops[1], stops[2]).unwrap().iter().any(|c| c.gait == Gait::Drop));
    let yard = leading_to(&YARD, &stops);
    let mut rig = Rig::new(&yard, &doing(FOLLOW), vec3(3.0, 0.0, -10.0), 1);
    for (stop, seconds) in stops.into_iter().zip([3.0, 7.0, 2.5]) {
        assert!(
            rig.run_until(seconds, |rig| rig.feet().distance(stop) < 0.8),
            "{stop}: {}",
            rig.feet()
        );
    }
}

#[test]
fn a_route_is_walked_in_order_though_its_stops_repeat_or_lie_close() {
    let [a, b, c, beside_c] = [0.0, 5.0, 10.0, 11.8].map(|x| vec3(x, 0.0, -2.0));
    let stops = [a, b, b, c, beside_c, c, b];
    let yard = leading_to(&YARD, &stops);
    let mut rig = Rig::new(&yard, &doing(FOLLOW), a, 1);
    for stop in [c, beside_c, a, c] {
        assert!(rig.run_until(4.0, |rig| rig.feet().distance(stop) < 0.65), "{stop}");
    }
}

#[test]
fn a_gap_is_jumped_only_if_the_mover_can() {
    let two_floors = |gap: f32| {
        Yard::build(|yard| {
            yard.add_box(vec3(-4.0, -1.0, -8.0), vec3(4.0, 0.0, 0.0));
            yard.add_box(vec3(-4.0, -1.0, gap), vec3(4.0, 0.0, gap + 8.0));
        })
    };
    assert_eq!(two_floors(12.0).navmesh.links().count(), 0);
    let (narrow, goal) = (two_floors(3.0), vec3(2.0, 0.0, 8.0));
    let weak = MovementTuning { jump_speed: 1.0, ..MovementTuning::default() };
    assert_eq!(Navmesh::bake(&narrow.world, &weak).unwrap().links().count(), 0);
    let yard = leading_to(&narrow, &[goal]);
    let mut rig = Rig::new(&yard, &doing(&format!("{FOLLOW}, Sprint")), vec3(-3.0, 0.0, -2.0), 1);
    assert!(rig.run_until(4.0, |rig| rig.feet().distance(goal) < 0.8), "{}", rig.feet());
}

#[test]
fn an_explorer_covers_both_floors_and_never_stalls_or_falls_off() {
    for seed in 0..6 {
        let actions = if seed % 2 == 0 { "Explore" } else { "Explore, Sprint" };
        let mut rig = Rig::new(&YARD, &doing(actions), Vec3::ZERO, seed);
        let mut upstairs = false;
        for second in 0..120 {
            let (mut last, mut covered) = (rig.feet(), 0.0);
            rig.run_until(1.0, |rig| {
                covered += std::mem::replace(&mut last, rig.feet()).distance(rig.feet());
                false
            });
            assert!(
                covered > 2.0 && last.y > -0.1,
                "seed {seed}, second {second}: {covered} m at {last}"
            );
            upstairs |= last.y > 3.9;
        }
        assert!(upstairs, "seed {seed}");
    }
}

#[test]
fn a_player_in_the_way_is_passed_whether_seen_or_bumped_into() {
    let goal = vec3(0.0, 0.0, 10.0);
    let yard = leading_to(&YARD, &[goal]);
    let mut seeing = Rig::new(&yard, &doing(FOLLOW), Vec3::ZERO, 1).with_enemy(vec3(0.0, 0.0, 5.0));
    assert!(seeing.run_until(1.6, |rig| rig.feet().distance(goal) < 0.8), "{}", seeing.feet());

    let backwards = doing(&format!("{FOLLOW}, Aim"));
    let mut blind = Rig::new(&yard, &backwards, Vec3::ZERO, 1)
        .with_enemy(vec3(0.0, 0.0, -4.0))
        .with_enemy(vec3(0.0, 0.0, 7.0));
    blind.me.spawn_yaw = std::f32::consts::PI;
    assert!(blind.run_until(3.5, |rig| rig.feet().distance(goal) < 0.8), "{}", blind.feet());
}

#[test]
fn footwork_keeps_off_the_edge() {
    for seed in 0..8 {
        let file = doing("Strafe, KeepRange(near_m: 30, far_m: 40), Aim, Sprint");
        let mut rig =
            Rig::new(&YARD, &file, vec3(17.0, 0.0, -15.0), seed).with_enemy(vec3(16.0, 0.0, -2.0));
        assert!(!rig.run_until(30.0, |rig| rig.feet().y < -0.1), "seed {seed}: {}", rig.feet());
    }
}

/// A walled floor strewn with turned blocks, low steps, slabs overhead and slopes.
fn junkyard(seed: u64) -> Yard {
    let mut random = Random::new(seed, 0);
    Yard::build(|yard| {
        yard.add_box(vec3(-16.0, -1.0, -16.0), vec3(16.0, 0.0, 16.0));
        for side in [-15.5, 15.5] {
            yard.add_box(vec3(side - 0.5, 0.0, -16.0), vec3(side + 0.5, 9.0, 16.0));
            yard.add_box(vec3(-16.0, 0.0, side - 0.5), vec3(16.0, 9.0, side + 0.5));
        }
        for _ in 0..25 {
            let [x, z] = [(); 2].map(|()| random.between(-14.0, 14.0));
            let [width, length] = [(); 2].map(|()| random.between(0.3, 6.0));
            let sorts = [
                (0.0, 0.5, 0.0),
                (0.5, 1.0, 0.0),
                (0.8, 1.6, 0.0),
                (2.0, 4.0, 0.0),
                (3.0, 0.4, 0.0),
                (0.6, 0.4, 0.5),
            ];
            let (y, height, tilt) = sorts[random.index(sorts.len())];
            let turn =
                Quat::from_rotation_y(random.between(0.0, 3.0)) * Quat::from_rotation_x(tilt);
            if x.hypot(z) > 5.0 {
                yard.add_cube(Affine3A::from_scale_rotation_translation(
                    vec3(width, height, length),
                    turn,
                    vec3(x, y, z),
                ));
            }
        }
    })
}

#[test]
fn any_heap_of_blocks_bakes_and_is_explored_without_sticking() {
    let mut stalls = Vec::new();
    // Yard 78 has a wedge between a slope and a slab that only flailing gets out of.
    for seed in 60..90 {
        let yard = junkyard(seed);
        let mut rig = Rig::new(&yard, &doing("Explore"), Vec3::ZERO, seed);
        for second in 0..60 {
            let start = rig.feet();
            let mut furthest = 0.0_f32;
            rig.run_until(1.0, |rig| {
                furthest = furthest.max(rig.feet().distance(start));
                false
            });
            stalls.extend((furthest < 0.5).then_some((seed, second, start)));
        }
    }
    assert!(stalls.len() * 200 < 30 * 60, "stuck for over 0.5% of the seconds: {stalls:?}");
}
