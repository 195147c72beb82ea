//! Buildings that stand beyond the walls, to steer by. Each is modelled with its foot at the origin.

use crate::palette::*;
use crate::shape::Shape;
use glam::vec3;

/// A tall chimney with a band near its top.
pub fn flue(shape: &mut Shape, height: f32, band: Swatch) {
    let ring = |below_top: f32| [1.4 + 0.04 * below_top, height - below_top];
    shape.lathe(&[ring(height), ring(3.0)], 12, SHELL).lathe(&[ring(3.0), ring(1.5)], 12, band);
    shape.lathe(&[ring(1.5), ring(0.0)], 12, SHELL);
    shape.lathe(&[ring(0.0), [1.65, height], [1.65, height + 0.5], [0.0, height]], 12, GRAPHITE);
}

pub fn silo(shape: &mut Shape, radius: f32, height: f32, roof: Swatch) {
    let ring = |below_top: f32| [radius, height - below_top];
    shape.lathe(&[ring(height), ring(3.0)], 16, SHELL).lathe(&[ring(3.0), ring(2.5)], 16, GRAPHITE);
    shape.lathe(&[ring(2.5), ring(0.0)], 16, SHELL);
    let cone = [ring(0.0), [radius + 0.3, height], [0.8, height + radius * 0.6], [0.0, height]];
    shape.lathe(&cone, 16, roof);
}

pub fn cooling_tower(shape: &mut Shape, height: f32, band: Swatch) {
    let waist =
        |share: f32| [height * (0.24 + 0.42 * (share - 0.72) * (share - 0.72)), height * share];
    shape.lathe(&[0.0, 0.25, 0.45, 0.62, 0.78].map(waist), 20, SHELL);
    shape.lathe(&[0.78, 0.9].map(waist), 20, band).lathe(&[0.9, 0.97].map(waist), 20, SHELL);
    shape.lathe(&[waist(0.97), waist(1.0), [0.0, height * 0.9]], 20, GRAPHITE);
}

/// A factory whose sawtooth roof runs along X, with its front at z = 0 looking towards -Z.
pub fn shed(shape: &mut Shape, bays: u8, eaves: f32, roof: Swatch) {
    let (bay, depth, ridge) = (10.0, 20.0, eaves + 5.0);
    let length = bay * f32::from(bays);
    shape.plate([0.0, eaves / 2.0, depth / 2.0], [length, eaves, depth], SHELL);
    for index in 0..bays {
        let [low, high] = [0.0, bay].map(|x| x + f32::from(index) * bay - length / 2.0);
        let gable = [vec3(low, eaves, 0.0), vec3(high, ridge, 0.0), vec3(high, eaves, 0.0)];
        shape.face(gable, SHELL);
        let slope = (ridge - eaves).atan2(bay);
        let middle = [low.midpoint(high), eaves.midpoint(ridge), depth / 2.0];
        shape.placed(middle, glam::Quat::from_rotation_z(slope), |pitch| {
            pitch.plate([0.0; 3], [bay / slope.cos() + 0.6, 0.6, depth + 1.0], roof);
        });
        shape.on_wall([high, eaves.midpoint(ridge), depth / 2.0], 90.0, |light| {
            light.patch([0.0; 2], [depth, ridge - eaves], GRAPHITE);
        });
        shape.on_wall([low.midpoint(high), eaves - 1.8, -0.1], 180.0, |wall| {
            wall.patch([0.0; 2], [7.0, 1.6], GRAPHITE);
        });
    }
}

/// A lattice girder along X, `length` long, with its underside on y = 0.
pub fn truss(shape: &mut Shape, length: f32, height: f32, swatch: Swatch) {
    for y in [0.0, height] {
        shape.plate([0.0, y, 0.0], [length, height * 0.2, height * 0.5], swatch);
    }
    let struts = (length / height).round();
    for index in 0..struts as u8 {
        let x = ((f32::from(index) + 0.5) / struts - 0.5) * length;
        let lean = (length / struts).atan2(height) * if index % 2 == 0 { 1.0 } else { -1.0 };
        shape.placed([x, height / 2.0, 0.0], glam::Quat::from_rotation_z(lean), |strut| {
            strut.plate([0.0; 3], [height * 0.12, height / lean.cos(), height * 0.3], swatch);
        });
    }
}
