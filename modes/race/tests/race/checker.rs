//! What the arena checker finds in a track.

use crate::track::{gate, straight};
use fyrox::graph::SceneGraph;
use glam::vec3;
use ringer_game::check::{Fault, Finding};
use ringer_race::Water;
use ringer_race::physics::Wave;
use ringer_rig::checker::survey;
use ringer_rig::yard::Yard;
use std::f32::consts::PI;

/// Four gates round a square, each facing the way that the lap goes.
fn square() -> Yard {
    let mut yard = straight(2, &[]);
    for (order, (x, z)) in (1..).zip([(0.0, 40.0), (50.0, 90.0), (100.0, 40.0), (50.0, -30.0)]) {
        gate(&mut yard, vec3(x, 5.0, z), order * 10, (order - 1) as f32 * PI / 2.0);
    }
    yard
}

#[track_caller]
fn assert_finds(mut yard: Yard, wanted: &[(Fault, &str)]) {
    let findings = survey(&mut yard).findings;
    let says = |(found, (fault, text)): (&Finding, &(Fault, &str))| {
        found.fault == *fault && found.to_string().contains(text)
    };
    assert!(
        findings.len() == wanted.len() && findings.iter().zip(wanted).all(says),
        "{findings:#?}"
    );
}

#[test]
fn the_checker_knows_tracks() {
    let changed = |change: &dyn Fn(&mut Yard)| {
        let mut yard = square();
        change(&mut yard);
        yard
    };
    assert_finds(square(), &[]);
    assert_finds(
        straight(1, &[40.0]),
        &[(Fault::Unplayable, "a race needs 2 gates, and it has 1")],
    );
    let extra =
        |y, order, radians| changed(&|yard| gate(yard, vec3(100.0, y, 0.0), order, radians));
    assert_finds(extra(5.0, 35, PI), &[]);
    assert_finds(extra(5.0, 30, PI), &[(Fault::ModeError, "has the same order as \"Gate 30\"")]);
    assert_finds(extra(5.0, 35, 0.0), &[(Fault::FacesBackwards, "\"Gate 35\"")]);
    assert_finds(extra(15.0, 35, PI), &[(Fault::InMidAir, "10.0 m above")]);
    let blocked = changed(&|yard| _ = yard.block(vec3(85.0, 0.0, 38.0), vec3(115.0, 20.0, 42.0)));
    assert_finds(blocked, &[(Fault::Buried, "\"Gate 30\"")]);
    let cut_off = changed(&|yard| _ = yard.block(vec3(74.0, 0.0, -70.0), vec3(75.0, 20.0, 130.0)));
    assert_finds(
        cut_off,
        &[(Fault::Unreachable, "from \"Gate 20\""), (Fault::Unreachable, "from \"Gate 30\"")],
    );
    let stormy = changed(&|yard| {
        let water =
            yard.scene.graph.linear_iter_mut().find_map(|node| node.try_get_script_mut::<Water>());
        water
            .unwrap()
            .waves
            .set_value_and_mark_modified(vec![Wave { length_m: 0.0, ..Wave::default() }]);
    });
    assert_finds(stormy, &[(Fault::Unplayable, "`length_m` is 0, but must be from 6 to 300")]);
}
