//! Places that are not solid but act on a body: jump pads and hazards.

use super::Bounds;
use crate::flat;
use glam::{Affine3A, Vec3};

/// Metres above and below a pad within which feet are on it.
const PAD_DEPTH: f32 = 0.4;
/// Metres a second; within what a body's state can hold.
const FASTEST_THROW: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub centre: Vec3,
    pub radius: f32,
    /// Of a body that is thrown from the centre.
    pub velocity: Vec3,
    /// Seconds from the pad to its target.
    pub flight_s: f32,
}

impl Pad {
    /// A pad whose arc ends at `target` and peaks `arc_height` above the higher of its two ends.
    pub fn aimed(centre: Vec3, radius: f32, target: Vec3, arc_height: f32, gravity: f32) -> Self {
        let peak = centre.y.max(target.y) + arc_height.max(0.5);
        let fall_s = |to: Vec3| (2.0 * (peak - to.y) / gravity).sqrt();
        let flight_s = fall_s(centre) + fall_s(target);
        let velocity = (flat(target - centre) / flight_s).with_y(gravity * fall_s(centre));
        Self { centre, radius, velocity: velocity.clamp_length_max(FASTEST_THROW), flight_s }
    }

    pub fn holds(&self, feet: Vec3) -> bool {
        let offset = feet - self.centre;
        flat(offset).length() < self.radius && offset.y.abs() < PAD_DEPTH
    }

    /// The velocity of a body thrown from `feet`. It lands on the target from any part of the pad.
    pub(crate) fn throw_from(&self, feet: Vec3) -> Vec3 {
        self.velocity + flat(self.centre - feet) / self.flight_s
    }

    /// Where the feet are, `seconds` after leaving the centre.
    pub fn place_after(&self, seconds: f32, gravity: f32) -> Vec3 {
        self.centre + self.velocity * seconds + Vec3::NEG_Y * gravity * seconds * seconds / 2.0
    }
}

/// A turned box that hurts whoever touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Danger {
    /// Of the cube from -0.5 to 0.5.
    pub placement: Affine3A,
    pub damage_per_s: f32,
}

impl Danger {
    /// The upright box around it.
    pub fn extent(&self) -> Bounds {
        let half = self.placement.matrix3.abs() * Vec3::splat(0.5);
        Bounds { centre: self.placement.translation.into(), half }
    }

    /// Tested across the faces of both boxes, so it can be true a little early between two edges.
    pub fn touches(&self, body: Bounds) -> bool {
        self.extent().overlaps(&body) && {
            let to_cube = self.placement.inverse();
            let reach = to_cube.matrix3.abs() * body.half + 0.5;
            to_cube.transform_point3(body.centre).abs().cmplt(reach).all()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{Quat, vec3};

    #[test]
    fn a_turned_hazard_does_not_fill_the_corners_of_its_extent() {
        let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_4);
        let placement =
            Affine3A::from_scale_rotation_translation(vec3(1.0, 1.0, 10.0), turn, Vec3::ZERO);
        let danger = Danger { placement, damage_per_s: 1.0 };
        let touches = |feet| danger.touches(Bounds::standing_at(feet, 0.35, 1.8));
        let feet = [vec3(3.0, 0.0, 3.0), vec3(-3.0, 0.0, 3.0), vec3(0.0, 0.6, 0.0)];
        assert_eq!(feet.map(touches), [true, false, false]);
    }
}
