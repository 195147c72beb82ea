//! Bots in water, under low ceilings, on beams, over long gaps and with jetpacks.

use crate::level::{Corners, Level, volume};
use crate::rig::{Rig, Yard, doing};
use glam::{Vec3, vec3};
use ringer_bots::language::Gear;
use ringer_bots::{Gait, Pickup};
use ringer_rules::collision::{Liquid, Pad, WorldBuilder};
use ringer_rules::movement::Jetpack;

const SOUTH: Vec3 = vec3(-4.0, 0.0, -9.0);
const NORTH: Vec3 = vec3(4.0, 0.0, 9.0);
const FLOOR: Corners = [[-12.0, -1.0, -12.0], [12.0, 0.0, 12.0]];

/// Two banks with `gap` metres between them, along z = 0.
fn banks(gap: f32, depth: f32) -> Level {
    let half = gap / 2.0;
    Level::of(&[
        [[-8.0, -depth, -half - 8.0], [8.0, 0.0, -half]],
        [[-8.0, -depth, half], [8.0, 0.0, half + 8.0]],
    ])
}

/// A wall 6 m thick from x = -12 to `end`, with a tunnel 1.2 m wide that bends twice.
fn tunnel(height: f32, end: f32) -> Level {
    Level::of(&[
        [[-12.0, -1.0, -12.0], [end.max(12.0) + 3.0 * f32::from(end > 12.0), 0.0, 12.0]],
        [[-12.0, height, -3.0], [end, 6.0, 3.0]],
        [[-12.0, 0.0, -3.0], [-3.2, height, 3.0]],
        [[-3.2, 0.0, 0.6], [2.0, height, 3.0]],
        [[-2.0, 0.0, -3.0], [3.2, height, -0.6]],
        [[3.2, 0.0, -3.0], [end, height, 3.0]],
    ])
}

#[test]
fn a_bot_crouches_through_a_bent_tunnel_that_is_the_only_way_or_the_short_one() {
    for end in [12.0, 50.0] {
        let trip = tunnel(1.1, end).between(SOUTH, NORTH);
        assert!(trip.uses(Gait::Crouch));
        trip.assert_made_in(6);
    }
    assert!(!tunnel(0.8, 12.0).between(SOUTH, NORTH).has_route());
}

#[test]
fn a_low_gap_in_a_thin_wall_is_found_wherever_the_wall_stands() {
    for z in [0.0, 0.04, 0.08, 0.12, 0.16, 0.2, 0.35, 0.5] {
        let level = Level::of(&[
            FLOOR,
            [[-12.0, 0.0, z], [0.0, 6.0, z + 1.0]],
            [[2.0, 0.0, z], [12.0, 6.0, z + 1.0]],
            [[0.0, 1.2, z], [2.0, 6.0, z + 1.0]],
        ]);
        // Nothing is demanded beyond the wall, so only the search for crawlways can find it.
        assert!(level.between(SOUTH, SOUTH).yard.navmesh.route(SOUTH, NORTH).is_some(), "{z}");
    }
}

#[test]
fn a_bot_gets_to_the_middle_of_a_tunnel_and_out_of_it() {
    let (level, middle) = (tunnel(1.1, 12.0), vec3(0.3, 0.0, 0.0));
    level.between(SOUTH, middle).assert_made_in(4);
    let trip = level.between(middle, NORTH);
    let mut rig = trip.rig(1);
    rig.me.body.crouched = true;
    trip.assert_made_by(rig, 4);
}

#[test]
fn a_bot_walks_a_bent_beam_and_squeezes_through_a_narrow_doorway() {
    let mut level = banks(16.0, 1.0);
    level.boxes.extend([
        [[-3.0, -0.3, -8.0], [-2.6, 0.0, 0.2]],
        [[-3.0, -0.3, -0.2], [3.0, 0.0, 0.2]],
        [[2.6, -0.3, -0.2], [3.0, 0.0, 8.0]],
    ]);
    let trip = level.between(Vec3::Z * -13.0, Vec3::Z * 13.0);
    assert!(trip.uses(Gait::Narrow));
    trip.assert_made_in(8);

    let wall = [[[-12.0, 0.0, -0.5], [-0.5, 6.0, 0.5]], [[0.5, 0.0, -0.5], [12.0, 6.0, 0.5]]];
    Level::of(&[FLOOR, wall[0], wall[1]]).between(SOUTH, NORTH).assert_made_in(4);
}

#[test]
fn a_bot_jumps_a_gap_that_needs_a_run_and_onto_a_post() {
    banks(7.5, 1.0).between(SOUTH, NORTH).assert_made_in(4);
    assert!(!banks(12.0, 1.0).between(SOUTH, NORTH).has_route());
    let post = [[0.0, 0.0, 0.0], [0.8, 1.6, 0.8]];
    Level::of(&[FLOOR, post]).between(SOUTH, vec3(0.4, 1.6, 0.4)).assert_made_in(4);
}

#[test]
fn a_bot_drops_from_a_height_that_hurts_only_if_there_is_no_other_way() {
    let level = Level::of(&[FLOOR, [[-12.0, 0.0, -12.0], [12.0, 16.0, 0.0]]]);
    level.between(SOUTH.with_y(16.0), NORTH).assert_made_in(5);

    let mut level = level;
    level.boxes.push([[-12.0, 0.0, 0.0], [-8.0, 8.0, 4.0]]);
    let trip = level.between(SOUTH.with_y(16.0), NORTH);
    assert!(trip.has_route() && trip.yard.navmesh.links().all(|(from, to, _)| from.y - to.y < 9.0));
}

#[test]
fn a_pad_whose_landing_hurts_is_taken_if_there_is_no_other_way() {
    let top = NORTH.with_y(5.0);
    let mut level = Level::of(&[FLOOR, [[-12.0, 0.0, 4.0], [12.0, 5.0, 12.0]]]);
    level.pads.push(Pad::aimed(Vec3::Z * -3.0, 1.0, top, 12.0, 20.0));
    level.between(SOUTH, top).assert_made_in(5);
    assert!(!level.between(SOUTH, SOUTH).yard.navmesh.links().any(|it| it.2 == Gait::Launch));
}

#[test]
fn a_bot_that_is_stopped_at_a_ledge_does_not_push_on_for_long() {
    let level = Level::of(&[FLOOR, [[-12.0, 0.0, -12.0], [12.0, 4.0, 0.0]]]);
    let trip = level.between(SOUTH.with_y(4.0), NORTH);
    let route = trip.yard.navmesh.route(trip.start, trip.goal).unwrap();
    let take_off = route.windows(2).find(|pair| pair[1].gait == Gait::Drop).unwrap()[0].place;
    let mut rig = trip.rig(1);
    assert!(rig.run_until(2.0, |rig| rig.feet().distance(take_off) < 0.5));
    // Nothing in the bake knew of this fence.
    let mut fenced = level.clone();
    fenced.boxes.push([[-12.0, 4.0, -0.1], [12.0, 8.0, 0.0]]);
    rig.world = fenced.between(SOUTH, SOUTH).yard.world;
    let mut pushing = 0;
    for _ in 0..90 {
        pushing = if rig.step().wish().z > 0.5 { pushing + 1 } else { 0 };
        assert!(pushing < 45);
    }
}

#[test]
fn no_drop_leads_into_a_pillar_that_is_a_hollow_shell() {
    // Two boxes in one mesh are not convex, so they are not filled.
    let mut pillars = WorldBuilder::default();
    pillars.add_box(vec3(-3.0, -0.5, 1.0), vec3(3.0, 8.0, 7.0));
    pillars.add_box(vec3(9.0, 0.0, 9.0), vec3(10.0, 8.0, 10.0));
    let yard = Yard::build(|yard| {
        yard.add_box(FLOOR[0].into(), FLOOR[1].into());
        yard.add_box(vec3(-12.0, 0.0, -12.0), vec3(12.0, 3.0, 0.0));
        yard.add_mesh(pillars.build().triangles().to_vec(), Default::default());
    });
    assert!(yard.navmesh.island_at(Vec3::Z * 4.0).is_some());
    assert_eq!(yard.navmesh.route(SOUTH.with_y(3.0), Vec3::Z * 4.0), None);
}

#[test]
fn only_a_bot_with_a_jetpack_flies_to_a_high_deck_or_over_a_wide_gap() {
    let deck = Level::of(&[FLOOR, [[-12.0, 7.5, 2.0], [12.0, 8.0, 12.0]]]);
    for (level, goal) in [(deck, NORTH.with_y(8.0)), (banks(15.0, 1.0), NORTH)] {
        assert!(!level.between(SOUTH, goal).uses(Gait::Fly));
        let trip = Level { has_jetpack: true, ..level }.between(SOUTH, goal);
        assert!(trip.uses(Gait::Fly) && !trip.has_route());
        let mut rig = trip.rig(1);
        rig.run(2.0);
        assert!(rig.feet().distance(SOUTH) < 0.1);
        // It must wait for the tank to fill.
        rig.me.body.jetpack = Some(Jetpack { spent: u16::MAX / 4, pause: 30 });
        trip.assert_made_by(rig, 8);
    }
}

/// A canal 16 m wide, whose water is `freeboard` below its banks.
fn canal(depth: f32, freeboard: f32) -> Level {
    let mut level = banks(16.0, depth);
    level.boxes.push([[-8.0, -depth - 1.0, -8.0], [8.0, -depth, 8.0]]);
    level.fittings.liquids =
        vec![Liquid::water(volume([[-8.0, -depth, -8.0], [8.0, -freeboard, 8.0]]))];
    level
}

#[test]
fn a_bot_swims_across_a_canal_dives_to_its_bottom_and_climbs_out() {
    let (level, bottom) = (canal(12.0, 0.5), vec3(1.0, -12.0, 1.0));
    let trip = level.between(SOUTH - Vec3::Z * 3.0, NORTH + Vec3::Z * 3.0);
    trip.assert_made_in(6);
    assert!(!trip.rig(1).run_until(6.0, |rig| rig.feet().y < -4.0), "it keeps to the surface");
    level.between(SOUTH, bottom).assert_made_in(7);
    level.between(bottom, NORTH).assert_made_in(7);
    assert!(!canal(12.0, 2.5).between(bottom, NORTH).has_route());
}

#[test]
fn a_bot_dives_under_a_wall() {
    let mut level = canal(6.0, 0.5);
    level.boxes.push([[-8.0, -3.5, -1.0], [8.0, 8.0, 1.0]]);
    level.between(SOUTH, NORTH).assert_made_in(9);
}

#[test]
fn a_bot_climbs_out_of_deep_or_shallow_lava() {
    for (depth, freeboard) in [(5.0, 0.4), (1.2, 0.8)] {
        let mut level = canal(depth, freeboard);
        level.hazards = vec![[[-8.0, -depth, -8.0], [8.0, -freeboard, 8.0]]];
        let yard = level.between(SOUTH, SOUTH).yard;
        let mut rig = Rig::new(&yard, &doing("Stand"), vec3(0.0, -depth, -5.0), 1);
        assert!(
            rig.run_until(3.0, |rig| rig.me.body.grounded && rig.feet().y > -0.1),
            "{}",
            rig.feet()
        );
    }
}

#[test]
fn a_bot_leaves_a_pickup_in_a_pit_that_has_no_way_out() {
    for (depth, is_taken) in [(1.5, true), (4.0, false)] {
        let pit = [[12.0, -depth - 1.0, -2.5], [17.0, -depth, 2.5]];
        let (start, place) = (vec3(11.0, 0.0, -1.0), vec3(15.5, -depth, 1.5));
        let yard = Level::of(&[FLOOR, pit]).between(start, place).yard;
        let mut rig = Rig::new(&yard, &doing("Fetch(kind: Armour)"), start, 1);
        rig.me.spawn_yaw = std::f32::consts::FRAC_PI_2;
        rig.pickups.push(Pickup { place, gear: Gear::Armour, stocked: true, ..Pickup::default() });
        assert_eq!(rig.run_until(3.0, |rig| !rig.pickups[0].stocked), is_taken);
        assert_eq!(rig.brain.insight().pickups.len(), 1);
    }
}

#[test]
fn an_explorer_gets_off_a_perch_that_the_mesh_does_not_know() {
    let level = Level::of(&[FLOOR, [[20.0, -9.0, 0.0], [20.5, 3.0, 0.5]]]);
    let yard = level.between(SOUTH, NORTH).yard;
    let mut rig = Rig::new(&yard, &doing("Explore"), vec3(20.25, 3.0, 0.25), 1);
    assert!(rig.run_until(3.0, |rig| rig.feet().y < 2.0));
}
