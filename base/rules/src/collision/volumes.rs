//! Places that are not solid but act on a body: jump pads and hazards.

use super::{Bounds, Volume};
use crate::flat;
use glam::{Affine3A, Vec3};

/// Feet count as on a pad within this many metres above or below it.
const PAD_DEPTH: f32 = 0.4;
/// A pad throws no faster than this many metres a second, so that a body's state can hold the
/// speed.
const FASTEST_THROW: f32 = 80.0;

/// A jump pad, which throws a body that stands on it to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// The middle of the pad's surface.
    pub centre: Vec3,
    /// The pad's radius, in metres.
    pub radius: f32,
    /// The velocity of a body that is thrown from the centre.
    pub velocity: Vec3,
    /// The time of flight from the pad to its target, in seconds.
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

    /// Whether a body with these `feet` stands on the pad.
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

/// A hazard: a box at any angle that hurts whoever touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Danger {
    /// Turns the cube from -0.5 to 0.5 into the box.
    pub placement: Affine3A,
    /// The health that it takes each second.
    pub damage_per_s: f32,
}

impl Danger {
    /// The axis-aligned box around the hazard.
    pub fn extent(&self) -> Bounds {
        Volume { placement: self.placement }.extent()
    }

    /// Whether `body` touches the hazard, as [`Volume::touches`] judges it.
    pub fn touches(&self, body: Bounds) -> bool {
        Volume { placement: self.placement }.touches(body)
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
