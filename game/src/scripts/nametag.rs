//! The name over a player's head.

use super::prelude::*;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{MovementTuning, Pose};

/// Shows the name from `PlayerStats` to everyone who can see the player. It is drawn flat on the
/// screen, so it always faces the camera.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b06")]
#[visit(optional)]
pub struct Nametag {
    /// Height over the head, in metres.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub lift_m: InheritableVariable<f32>,
    /// The tag is hidden beyond this distance, in metres.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
    pub range_m: InheritableVariable<f32>,
}

impl Default for Nametag {
    fn default() -> Self {
        Self { lift_m: 0.25.into(), range_m: 40.0.into() }
    }
}

impl Nametag {
    /// Where to draw the tag for a camera at `camera`; none if the player is far or behind a wall.
    pub fn anchor(
        &self,
        pose: &Pose,
        tuning: &MovementTuning,
        world: &World,
        camera: Vec3,
    ) -> Option<Vec3> {
        // The line goes to the head and not to the tag, which could show over a low wall.
        let head = pose.eye(tuning);
        let visible = head.distance(camera) <= *self.range_m && world.is_clear(camera, head);
        visible.then(|| pose.feet + Vec3::Y * (tuning.body_height(pose.crouched) + *self.lift_m))
    }
}

impl ScriptTrait for Nametag {}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;
    use ringer_rules::collision::WorldBuilder;

    #[test]
    fn a_tag_is_hidden_behind_cover_and_far_away() {
        let mut world = WorldBuilder::default();
        world.add_box(vec3(-2.0, 0.0, 8.0), vec3(2.0, 1.2, 9.0));
        let (world, tuning) = (world.build(), MovementTuning::default());
        let anchor = |z, crouched| {
            let pose = Pose { feet: Vec3::Z * z, crouched, ..Pose::default() };
            Nametag::default().anchor(&pose, &tuning, &world, Vec3::Y * 1.6)
        };
        assert_eq!(
            [anchor(10.0, false), anchor(10.0, true), anchor(41.0, false)],
            [Some(vec3(0.0, 2.05, 10.0)), None, None]
        );
    }
}
