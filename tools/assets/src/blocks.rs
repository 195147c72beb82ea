//! The meshes that arenas are built from: a cube, a ramp, an octagon and a drum, each of unit size.

use crate::Output;
use crate::materials::write_resource;
use crate::shape::Shape;
use glam::{Quat, Vec3, Vec4, vec3};
use ringer_game::Result;
use std::f32::consts::PI;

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

/// An upright prism that is one unit across its flats.
fn prism(sides: u8) -> Shape {
    let half_angle = PI / f32::from(sides);
    let corner = |side: u8, y: f32| {
        Quat::from_rotation_y(half_angle * (2.0 * f32::from(side) - 1.0))
            * vec3(0.0, y, 0.5 / half_angle.cos())
    };
    let mut shape = Shape::default();
    for side in 0..sides {
        let origin = corner(side, -0.5);
        face(&mut shape, origin, corner(side + 1, -0.5) - origin, Vec3::Y, &SQUARE);
    }
    // The middle of a face's coordinates is far from every chamfer.
    let cap = |y: f32| (0..sides).map(move |side| (corner(side, y), [0.5; 2]));
    shape.add_face(cap(0.5).collect(), Vec4::new(1.0, 0.0, 0.0, 1.0));
    shape.add_face(cap(-0.5).rev().collect(), Vec4::new(1.0, 0.0, 0.0, 1.0));
    shape
}

pub fn write(output: &mut Output) -> Result<()> {
    for (path, sides) in [("meshes/octagon.surface", 8), ("meshes/drum.surface", 16)] {
        write_resource(output, path, "SurfaceData", &mut prism(sides).into_surface())?;
    }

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
