//! The two meshes that arenas are built from: a unit cube and a unit ramp.

use crate::Output;
use crate::materials::write_resource;
use crate::shape::Shape;
use glam::{Vec3, vec3};
use ringer_game::Result;

/// Adds a flat face. Its texture coordinates run from 0 to 1 along `across` and `up`, and its
/// tangent gives their lengths, from which the shader draws the chamfer.
fn face(shape: &mut Shape, origin: Vec3, across: Vec3, up: Vec3, corners: &[[f32; 2]]) {
    let tangent = across.extend(up.length() / across.length());
    shape.add_face(
        corners.iter().map(|&[u, v]| (origin + across * u + up * v, [u, v])).collect(),
        tangent,
    );
}

const SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

fn side(shape: &mut Shape, normal: Vec3) {
    let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
    let across = up.cross(normal);
    face(shape, (normal - across - up) / 2.0, across, up, &SQUARE);
}

pub fn write(output: &mut Output) -> Result<()> {
    let mut cube = Shape::default();
    [Vec3::X, Vec3::Y, Vec3::Z]
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .for_each(|normal| side(&mut cube, normal));
    write_resource(output, "meshes/cube.surface", "SurfaceData", &mut cube.into_surface())?;

    // It rises towards +Z.
    let mut ramp = Shape::default();
    side(&mut ramp, Vec3::NEG_Y);
    side(&mut ramp, Vec3::Z);
    face(&mut ramp, vec3(0.5, -0.5, -0.5), Vec3::NEG_X, vec3(0.0, 1.0, 1.0), &SQUARE);
    face(
        &mut ramp,
        vec3(-0.5, -0.5, -0.5),
        Vec3::Z,
        Vec3::Y,
        &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]],
    );
    face(
        &mut ramp,
        vec3(0.5, -0.5, 0.5),
        Vec3::NEG_Z,
        Vec3::Y,
        &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
    );
    write_resource(output, "meshes/ramp.surface", "SurfaceData", &mut ramp.into_surface())
}
