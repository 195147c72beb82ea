//! Places that are not solid but act on whoever enters them: teleporters, triggers and water.

use super::Bounds;
use crate::Aim;
use glam::{Affine3A, Vec3};

/// A signal's name as it is compared: without capitals, or spaces around it.
pub fn signal_named(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    /// Turns the cube from -0.5 to 0.5 into the box.
    pub placement: Affine3A,
}

impl Volume {
    /// The upright box between two corners.
    pub fn between(min: Vec3, max: Vec3) -> Self {
        let centre = Affine3A::from_translation(min.midpoint(max));
        Self { placement: centre * Affine3A::from_scale(max - min) }
    }

    /// The axis-aligned box around it.
    pub fn extent(&self) -> Bounds {
        let half = self.placement.matrix3.abs() * Vec3::splat(0.5);
        Bounds { centre: self.placement.translation.into(), half }
    }

    /// Whether `body` touches it. Only the faces of the two boxes are tested, so where two edges
    /// meet the answer can be yes a little early.
    pub fn touches(&self, body: Bounds) -> bool {
        self.extent().overlaps(&body) && {
            let to_cube = self.placement.inverse();
            let reach = to_cube.matrix3.abs() * body.half + 0.5;
            to_cube.transform_point3(body.centre).abs().cmplt(reach).all()
        }
    }

    /// Whether `point` is inside it. The margin leaves no gap between two boxes that meet.
    pub fn contains(&self, point: Vec3) -> bool {
        self.touches(Bounds { centre: point, half: Vec3::splat(1e-3) })
    }
}

/// A teleporter, which moves a body that enters it to its exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    /// The entrance.
    pub volume: Volume,
    /// Where the feet arrive.
    pub exit: Vec3,
    /// The way that the player faces on arriving.
    pub facing: Aim,
    /// The speed with which the body leaves the exit, in metres a second.
    pub exit_speed: f32,
    /// Whether an enemy who stands at the exit is destroyed.
    pub telefrags: bool,
}

impl Portal {
    /// A teleporter that destroys whoever is in the way.
    pub fn new(volume: Volume, exit: Vec3, facing: Aim) -> Self {
        Self { volume, exit, facing, exit_speed: 6.0, telefrags: true }
    }
}

/// A trigger, which sends a signal when it is entered, or passes one on.
#[derive(Clone, Debug, PartialEq)]
pub struct Sensor {
    /// Where it feels players.
    pub volume: Volume,
    /// The signal that it sends.
    pub sends: String,
    /// If this is not empty, it fires on this signal and feels nobody.
    pub listens_to: String,
    /// Seconds from firing until the signal is sent.
    pub delay_s: f32,
    /// Seconds after firing for which it feels nobody.
    pub wait_s: f32,
    /// Whether it fires only once in a match.
    pub once: bool,
}

impl Sensor {
    /// A trigger that sends a signal twice a second while anyone is in it.
    pub fn new(volume: Volume, sends: &str) -> Self {
        let (sends, listens_to) = (sends.to_owned(), String::new());
        Self { volume, sends, listens_to, delay_s: 0.0, wait_s: 0.5, once: false }
    }
}

/// Water, or anything else that can be swum in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Liquid {
    /// What it fills.
    pub volume: Volume,
    /// The top speed of a swimmer, in metres a second.
    pub swim_speed: f32,
    /// The colour of the view from inside it, in sRGB.
    pub tint: [u8; 3],
}

impl Liquid {
    /// Plain water.
    pub fn water(volume: Volume) -> Self {
        Self { volume, swim_speed: 5.5, tint: [24, 112, 140] }
    }
}
