//! Small tracks for the tests.

use glam::{Quat, Vec3, vec3};
use ringer_race::{Checkpoint, RaceSettings, Water};
use ringer_rig::yard::{Yard, shipped};

/// Calm water over the yard's floor, two marks, and a gate facing +Z at each of these distances.
pub fn straight(laps: u32, gates: &[f32]) -> Yard {
    let mut yard = Yard::bare(&shipped());
    let water = yard.declare("race").instance("race/water", Vec3::Y * 5.0);
    water.try_get_script_mut::<RaceSettings>().unwrap().laps.set_value_and_mark_modified(laps);
    let water = water.try_get_script_mut::<Water>().unwrap();
    water.waves.set_value_and_mark_modified(Vec::new());
    water.wind_speed.set_value_and_mark_modified(0.0);
    yard.spawn_point(vec3(-4.0, 5.0, 0.0)).spawn_point(vec3(4.0, 5.0, -6.0));
    for (order, &z) in (1..).zip(gates) {
        gate(&mut yard, vec3(0.0, 5.0, z), order, 0.0);
    }
    yard
}

pub fn gate(yard: &mut Yard, place: Vec3, order: u32, radians: f32) {
    let node = yard.instance("race/gate", place);
    node.set_name(format!("Gate {order}"));
    node.local_transform_mut().set_rotation(Quat::from_rotation_y(radians).into());
    node.try_get_script_mut::<Checkpoint>().unwrap().order.set_value_and_mark_modified(order);
}
