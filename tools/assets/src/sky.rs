//! A cool sky with one low warm sun over a sea of cloud, as the six faces of a cube.

use crate::Output;
use glam::{Vec3, vec3};
use image::{Rgb, RgbImage};
use ringer_game::Result;
use ringer_rules::Random;

const SIZE: u32 = 256;
const HORIZON: Vec3 = vec3(0.86, 0.89, 0.92);
/// In the order in which the engine lays them on the cube.
pub const FACES: [&str; 6] = ["left", "right", "top", "bottom", "front", "back"];

/// The direction to the sun.
pub fn sun() -> Vec3 {
    vec3(0.62, 0.58, -0.48).normalize()
}

/// The direction through a point of a face, whose coordinates run from -1 to 1.
fn direction(face: usize, u: f32, v: f32) -> Vec3 {
    [
        vec3(1.0, -v, -u),
        vec3(-1.0, -v, u),
        vec3(u, 1.0, v),
        vec3(u, -1.0, -v),
        vec3(u, -v, 1.0),
        vec3(-u, -v, -1.0),
    ][face]
        .normalize()
}

/// The colour of the cloud tops that lie in a downward direction.
fn cloud_sea(towards: Vec3) -> Vec3 {
    let below = towards / (0.12 - towards.y) * 2.2;
    // Each octave is turned and folded, which leaves round tops with creases between them.
    let billows = |mut at: Vec3| {
        let octaves = [0.5, 0.27, 0.15, 0.08].map(|weight| {
            let puff =
                ((at.x + at.z.sin() * 0.7).sin() + (at.z + (at.x * 1.3).cos() * 0.7).sin()).abs();
            at = vec3(at.x * 1.7 - at.z * 1.2 + 3.0, 0.0, at.x * 1.2 + at.z * 1.7);
            puff * weight
        });
        octaves.iter().sum::<f32>()
    };
    let (top, sunwards) = (billows(below), billows(below + sun() * 0.12));
    let light = (top * 0.75 + (top - sunwards) * 1.3 + 0.05).clamp(0.0, 1.0);
    let cloud = vec3(0.58, 0.68, 0.84).lerp(vec3(1.0, 0.98, 0.95), light);
    HORIZON.lerp(cloud, (-towards.y * 4.5).min(1.0))
}

pub fn write(output: &mut Output) -> Result<()> {
    let mut random = Random::new(4, 0);
    let mut wave = |octave: i32| {
        let frequency = 1.3 * 1.45_f32.powi(octave);
        (
            vec3(random.between(-0.45, 0.45), 0.0, random.between(-1.0, 1.0)).normalize()
                * frequency,
            random.between(0.0, 6.3),
            frequency.powf(-0.8),
        )
    };
    let waves: Vec<_> = (0..9).map(&mut wave).collect();
    let colour = |towards: Vec3| {
        let height = towards.y;
        if height < 0.0 {
            return cloud_sea(towards);
        }
        let air = HORIZON.lerp(vec3(0.24, 0.47, 0.82), height.powf(0.55));
        let overhead = towards / (height + 0.25);
        let swell: f32 = waves
            .iter()
            .map(|(wave, phase, weight)| {
                (wave.dot(overhead) + phase + (overhead.x * 1.7).sin()).sin() * weight
            })
            .sum();
        let cloud = ((swell - 0.35) * 0.6).clamp(0.0, 0.55) * (height * 5.0).min(1.0);
        let near_sun = towards.dot(sun()).max(0.0);
        let glare = near_sun.powi(12) * 0.35 + near_sun.powi(900) * 1.2;
        air.lerp(vec3(0.97, 0.96, 0.95), cloud).lerp(vec3(1.0, 0.95, 0.84), glare.min(1.0))
    };
    for (face, name) in FACES.iter().enumerate() {
        let across = |pixel: u32| (pixel as f32 + 0.5) / SIZE as f32 * 2.0 - 1.0;
        let pixel = |x, y| {
            Rgb(colour(direction(face, across(x), across(y)))
                .to_array()
                .map(|part| (part * 255.0).round() as u8))
        };
        output.write_image(
            &format!("materials/sky/{name}.png"),
            &RgbImage::from_fn(SIZE, SIZE, pixel),
        )?;
    }
    Ok(())
}
