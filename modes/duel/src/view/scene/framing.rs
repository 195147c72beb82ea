//! The camera of a duel. It always looks the same way, and comes as close as it can with both
//! fighters in the picture.

use glam::{Vec2, Vec3, vec2, vec3};
use ringer_rules::Aim;
use ringer_view::scene::{CameraPose, ease, rotation_of};

const PITCH_DEG: f32 = -48.0;
/// The tangent of half the vertical field of view. A long lens keeps distances easy to judge.
const LENS: f32 = 0.36;
/// Metres; any closer, and the longest blade would leave the picture.
const NEAREST: f32 = 16.0;
/// The shares of half the picture's width and height that the fighters are kept within, clear of the
/// HUD, and those that they may reach while the camera catches up.
const ROOM: Vec2 = vec2(0.8, 0.6);
const EDGE: Vec2 = vec2(0.94, 0.76);
/// Half the size of the box that is kept in view round each fighter, in metres.
const FIGURE: Vec3 = vec3(1.2, 1.5, 0.6);

#[derive(Default)]
pub(super) struct Framing {
    /// What it looks at, and from how far.
    shot: Option<(Vec3, f32)>,
    /// The metres by which a blow shakes the camera.
    shake: f32,
    phase: f32,
}

fn aim() -> Aim {
    Aim::from_radians(0.0, PITCH_DEG.to_radians())
}

/// The least distance from `centre` at which everyone is within `room` of the picture.
fn distance_for(feet: &[Vec3], centre: Vec3, room: Vec2, aspect: f32) -> f32 {
    let (into_view, slope) = (rotation_of(aim()).inverse(), room * vec2(aspect, 1.0) * LENS);
    let corners = [[-1.0, -1.0, -1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, 1.0], [1.0, 1.0, 1.0]];
    let points =
        feet.iter().flat_map(|feet| corners.map(|at| *feet + (Vec3::from(at) + Vec3::Y) * FIGURE));
    let needed = |seen: Vec3| (seen.truncate().abs() / slope).max_element() - seen.z;
    points.map(|point| needed(into_view * (point - centre))).fold(NEAREST, f32::max)
}

/// The point from which the picture can be tightest. It is nearer than halfway between two who stand
/// one behind the other, since the nearer one is the larger.
fn centre_of(feet: &[Vec3], aspect: f32) -> Option<Vec3> {
    let middle = feet.iter().copied().reduce(Vec3::midpoint)? + Vec3::Y * FIGURE.y;
    let depth = (feet[0].z - middle.z).abs();
    let tried = (0..=8_u8).map(|step| middle - Vec3::Z * depth * 0.04 * f32::from(step));
    let distance = |centre: &Vec3| distance_for(feet, *centre, ROOM, aspect);
    tried.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Framing {
    /// Shakes the picture for a blow of this much damage.
    pub fn jolt(&mut self, damage: f32) {
        self.shake = self.shake.max((damage * 0.005).min(0.2));
    }

    /// `lens` is the one that the player has chosen, which a duel overrides.
    pub fn advance(&mut self, feet: &[Vec3], lens: f32, aspect: f32, dt: f32) -> CameraPose {
        let wanted = centre_of(feet, aspect).map(|at| (at, distance_for(feet, at, ROOM, aspect)));
        self.shot = self.shot.or(wanted);
        if let Some(((centre, distance), (goal, needed))) = self.shot.as_mut().zip(wanted) {
            *centre = centre.lerp(goal, 1.0 - (-5.0 * dt).exp());
            // The camera closes in slowly, so that the picture does not pump with every dash.
            ease(distance, needed, if needed > *distance { 6.0 } else { 1.5 }, dt);
            *distance = distance.max(distance_for(feet, *centre, EDGE, aspect));
        }
        ease(&mut self.shake, 0.0, 10.0, dt);
        self.phase = (self.phase + dt * 47.0) % (2.0 * std::f32::consts::TAU);
        let tremble = vec3(self.phase.sin(), 0.0, (self.phase * 1.5).cos()) * self.shake;
        let (centre, distance) = self.shot.unwrap_or((Vec3::ZERO, 2.0 * NEAREST));
        CameraPose {
            eye: centre + tremble - aim().direction() * distance,
            aim: aim(),
            zoom: LENS / lens,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    /// The furthest that any foot or head is towards the edge of the picture, which is at 1.
    fn spread(feet: &[Vec3], camera: CameraPose, aspect: f32) -> f32 {
        let points = feet.iter().flat_map(|feet| [*feet, *feet + Vec3::Y * 2.8]);
        let seen = points.map(|point| rotation_of(camera.aim).inverse() * (point - camera.eye));
        let on_screen =
            seen.map(|seen| seen.truncate() / (seen.z * camera.zoom * vec2(aspect, 1.0)));
        on_screen.map(|at| at.abs().max_element()).fold(0.0, f32::max)
    }

    #[test]
    fn both_stay_in_view_in_any_window_and_fill_it_once_it_has_settled() {
        let (mut framing, mut random) = (Framing::default(), Random::new(1, 0));
        for aspect in [0.6, 4.0 / 3.0, 16.0 / 9.0, 3.5].repeat(50) {
            let feet = [(); 2]
                .map(|()| vec3(random.between(-14.0, 14.0), 0.0, random.between(-10.0, 10.0)));
            assert!(spread(&feet, framing.advance(&feet, 1.0, aspect, 0.016), aspect) < 0.95);
            let settled = framing.advance(&feet, 1.0, aspect, 10.0);
            let is_nearest = framing.shot.is_some_and(|(_, distance)| distance < NEAREST + 0.01);
            assert!(is_nearest || spread(&feet, settled, aspect) > 0.45, "{feet:?} at {aspect}");
        }
    }
}
