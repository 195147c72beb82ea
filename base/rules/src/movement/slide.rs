//! Moving a box through the world so that it slides along what it meets.

use crate::collision::{Bounds, Hit, Nearby, World};
use glam::Vec3;

/// After meeting this many surfaces, the rest of a move is given up. Three are enough to close a
/// corner.
const MAX_CONTACTS: usize = 5;

/// What a body can bump into.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The arena's solids.
    pub world: &'a World,
    /// The boxes of the other players.
    pub bodies: &'a [Bounds],
}

/// A box in motion.
#[derive(Clone, Copy)]
pub struct Slider {
    /// Where the box is.
    pub bounds: Bounds,
    /// Its velocity in metres a second.
    pub velocity: Vec3,
}

impl<'a> Surroundings<'a> {
    /// Whether `bounds` overlaps neither a solid nor another player.
    pub fn fits(&self, bounds: Bounds) -> bool {
        self.world.fits(bounds) && !self.bodies.iter().any(|body| body.overlaps(&bounds))
    }

    /// Moves for `seconds`, and tells whether anything was in the way. `deflect` turns the normal
    /// of a surface into the plane to slide along.
    pub fn slide(&self, slider: &mut Slider, seconds: f32, deflect: impl Fn(Vec3) -> Vec3) -> bool {
        self.anywhere().slide(slider, seconds, deflect)
    }

    pub(super) fn anywhere(self) -> Obstacles<'a> {
        Obstacles { world: self.world, solids: Nearby::unknown(self.world), bodies: self.bodies }
    }

    /// The same, made quick for a body that stays within `reach`.
    pub(super) fn within(self, reach: Bounds) -> Obstacles<'a> {
        Obstacles { solids: Nearby::within(reach, self.world), ..self.anywhere() }
    }
}

/// [`Surroundings`] during one step.
pub(super) struct Obstacles<'a> {
    pub world: &'a World,
    pub solids: Nearby<'a>,
    bodies: &'a [Bounds],
}

impl Obstacles<'_> {
    pub fn sweep(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        let mut first = self.solids.sweep(mover, motion);
        for hit in self.bodies.iter().filter_map(|body| body.stops(mover, motion)) {
            if first.is_none_or(|first| hit.fraction.total_cmp(&first.fraction).is_lt()) {
                first = Some(hit);
            }
        }
        first
    }

    /// Moves as far along `motion` as there is room, and tells what stopped it.
    pub fn advance(&self, bounds: &mut Bounds, motion: Vec3) -> Option<Hit> {
        let hit = self.sweep(*bounds, motion);
        bounds.centre += motion * hit.map_or(1.0, |hit| hit.fraction);
        hit
    }

    pub fn slide(
        &self,
        slider: &mut Slider,
        mut seconds: f32,
        deflect: impl Fn(Vec3) -> Vec3,
    ) -> bool {
        let wanted = slider.velocity;
        let mut planes = [Vec3::ZERO; MAX_CONTACTS];
        for contact in 0..MAX_CONTACTS {
            let Some(hit) = self.advance(&mut slider.bounds, slider.velocity * seconds) else {
                return contact > 0;
            };
            seconds *= 1.0 - hit.fraction;
            planes[contact] = deflect(hit.normal);
            slider.velocity = along_planes(wanted, &planes[..=contact]);
            if slider.velocity == Vec3::ZERO {
                break;
            }
        }
        true
    }
}

/// The part of `velocity` that goes into none of `planes`: along one of them, or along the crease
/// between two.
fn along_planes(velocity: Vec3, planes: &[Vec3]) -> Vec3 {
    let along_one = planes.iter().map(|&normal| velocity - normal * velocity.dot(normal).min(0.0));
    let creases = planes.iter().enumerate().flat_map(|(index, first)| {
        planes[..index].iter().filter_map(|second| first.cross(*second).try_normalize())
    });
    let along_two = creases.map(|crease| crease * crease.dot(velocity));
    let is_free = |candidate: &Vec3| planes.iter().all(|normal| normal.dot(*candidate) > -1e-4);
    along_one.chain(along_two).find(is_free).unwrap_or(Vec3::ZERO)
}
