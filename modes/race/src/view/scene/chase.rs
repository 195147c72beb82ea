//! The camera behind a hovercraft. It widens with speed, and swings out to show a slide.

use super::DrawnCraft;
use crate::physics::Surface;
use glam::Vec3;
use ringer_rules::collision::{Bounds, World};
use ringer_rules::{Aim, NetId, flat};
use ringer_view::scene::{CameraPose, ease};

/// Metres behind the craft and above it.
const OFFSET: (f32, f32) = (7.6, 3.7);
/// Metres ahead of the craft at which it looks.
const FOCUS: f32 = 9.0;
/// Multiplies the width of the view at rest, and grows by this much for each metre a second.
const ZOOM: (f32, f32) = (0.85, 0.0115);
/// Metres that it keeps above the water.
const DRY: f32 = 0.8;

#[derive(Default)]
pub(super) struct Chase {
    /// The player whom it follows, and their life. The camera cuts when either changes.
    subject: Option<(NetId, u8)>,
    heading: Aim,
    /// The craft's height, smoothed so that the waves do not shake the camera.
    height: f32,
    speed: f32,
    /// Metres by which a bump shakes it, and for how many seconds it has.
    shake: (f32, f32),
    last: Option<CameraPose>,
}

impl Chase {
    /// Shakes the camera for a bump at `speed` metres a second.
    pub fn jolt(&mut self, speed: f32) {
        self.shake = (self.shake.0.max((speed * 0.02).min(0.35)), 0.0);
    }

    /// Moves the camera behind `craft`. Without a craft, the camera stays where it was.
    pub fn follow(
        &mut self,
        craft: Option<(NetId, &DrawnCraft)>,
        world: &World,
        surface: &Surface,
        dt: f32,
    ) -> Option<CameraPose> {
        let Some((id, &DrawnCraft { stance, velocity, life, .. })) = craft else {
            return self.last;
        };
        let nose = Aim::from_radians(stance.yaw, 0.0);
        let onward = velocity.dot(nose.forward()).max(0.0);
        let wanted = Aim::towards(
            nose.forward() * (onward + 4.0) + flat(velocity).clamp_length_max(onward) * 0.6,
        );
        if self.subject.replace((id, life)) != Some((id, life)) {
            self.heading = nose;
            self.height = stance.feet.y;
            self.speed = 0.0;
        }
        self.heading = self.heading.lerp(wanted, 1.0 - (-7.0 * dt).exp());
        ease(&mut self.height, stance.feet.y, 3.0, dt);
        ease(&mut self.speed, flat(velocity).length(), 3.0, dt);
        ease(&mut self.shake.0, 0.0, 7.0, dt);
        self.shake.1 += dt;

        let (ahead, pivot) = (self.heading.forward(), stance.feet + Vec3::Y * 1.2);
        let shift = (stance.feet - ahead * OFFSET.0).with_y(self.height + OFFSET.1) - pivot;
        let wall = world.sweep(Bounds { centre: pivot, half: Vec3::splat(0.3) }, shift);
        let mut eye = pivot + shift * wall.map_or(1.0, |wall| wall.fraction);
        eye.y = eye.y.max(surface.height(eye) + DRY);
        let aim = Aim::towards((stance.feet + ahead * FOCUS).with_y(self.height + 0.6) - eye);
        eye += (Vec3::Y + self.heading.right()) * self.shake.0 * (self.shake.1 * 45.0).cos();
        self.last = Some(CameraPose { eye, aim, zoom: ZOOM.0 + ZOOM.1 * self.speed.min(40.0) });
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::collision::WorldBuilder;

    fn settled(speed: f32, world: &World) -> CameraPose {
        let craft = DrawnCraft { velocity: Vec3::Z * speed, ..DrawnCraft::default() };
        let mut chase = Chase::default();
        let frames = (0..200)
            .map(|_| chase.follow(Some((NetId(1), &craft)), world, &Surface::default(), 0.02));
        frames.collect::<Vec<_>>().pop().flatten().unwrap()
    }

    #[test]
    fn it_widens_with_speed_and_keeps_out_of_walls() {
        let [slow, fast] = [0.0, 24.0].map(|speed| settled(speed, &World::default()));
        assert!(fast.zoom > slow.zoom * 1.3 && (slow.eye.z + OFFSET.0).abs() < 0.01);
        let mut quay = WorldBuilder::default();
        quay.add_box(Vec3::new(-9.0, -9.0, -9.0), Vec3::new(9.0, 9.0, -3.0));
        assert!((-3.0..-2.0).contains(&settled(0.0, &quay.build()).eye.z));
    }
}
