//! Which moves are worth trying between two places.

use super::{MAX_DROP_M, Repairs};
use crate::nav::Gait;
use crate::nav::mesh::Place;
use crate::nav::site::Attempt;
use glam::Vec3;
use ringer_rules::flat;

/// The longest swim and the longest flight, in metres.
const MAX_SWIM_M: f32 = 12.0;
pub(super) const MAX_FLIGHT_M: f32 = 24.0;
/// The metres that a long jump runs before it leaves the ground.
const RUN_UP_M: f32 = 0.7;

impl Repairs<'_> {
    fn is_swim(&self, from: Place, to: Place) -> bool {
        [from, to].iter().any(|place| self.mesh.polygons[place.polygon].is_wet)
    }

    /// The metres that a jump or a drop covers on its way down by `drop`, unless it ends too high.
    fn range(&self, jumps: bool, drop: f32) -> Option<f32> {
        let tuning = &self.site.tuning;
        let rising = tuning.jump_speed * f32::from(jumps);
        let seconds =
            (rising + (rising * rising + 2.0 * tuning.gravity * drop).sqrt()) / tuning.gravity;
        // Both ends are some way back from their edges.
        seconds.is_finite().then_some(seconds * tuning.air_speed + 4.0 * tuning.radius)
    }

    /// How hard a move is, by which the easiest are tried first; none if it is out of the question.
    pub(super) fn effort(&self, from: Place, to: Place) -> Option<f32> {
        let (gap, rise) = (flat(to.point - from.point).length(), to.point.y - from.point.y);
        if !(0.5..MAX_FLIGHT_M).contains(&gap) || rise < -MAX_DROP_M || self.is_fleeting(to) {
            return None;
        }
        let tuning = &self.site.tuning;
        let ceiling = self.site.jump_height() + tuning.jet_climb_speed * (tuning.jet_fuel_s + 0.2);
        let is_possible = match gap {
            _ if self.means.has_jetpack && rise < ceiling => true,
            _ if self.is_swim(from, to) => gap < MAX_SWIM_M,
            _ => self.range(true, -rise).is_some_and(|range| gap < range),
        };
        let pain = if -rise > self.site.safe_drop() { MAX_FLIGHT_M } else { 0.0 };
        is_possible.then_some(gap.max(1.5) + rise.abs() * 0.5 + pain)
    }

    /// Whether there is a clear line up, across and down, which is quick to ask.
    pub(super) fn has_room(&self, from: Vec3, to: Vec3) -> bool {
        let top = from.y.max(to.y) + 1.0;
        let line = [from + Vec3::Y * 0.5, from.with_y(top), to.with_y(top), to + Vec3::Y * 0.5];
        line.windows(2).all(|leg| self.site.fixed.is_clear(leg[0], leg[1]))
            || self.site.fixed.is_clear(from + Vec3::Y, to + Vec3::Y)
    }

    pub(super) fn attempts(&self, from: Place, to: Place) -> Vec<Attempt> {
        let (gap, drop) = (flat(to.point - from.point).length(), from.point.y - to.point.y);
        let reaches = |jumps| self.range(jumps, drop).is_some_and(|range| gap < range);
        let (is_swim, is_dry) = (self.is_swim(from, to), !self.is_swim(from, to));
        let moves = [
            (Gait::Swim, None, is_swim),
            (Gait::Drop, Some(0.0), is_dry && drop > 0.3 && reaches(false)),
            (Gait::Jump, Some(0.0), is_dry && reaches(true)),
            (Gait::Jump, Some(RUN_UP_M), is_dry && gap > 3.5 && reaches(true)),
            (Gait::Fly, Some(0.0), self.means.has_jetpack && is_dry),
        ];
        let attempt = |(gait, run_up, _)| Attempt {
            run_up,
            may_hurt: drop > self.site.safe_drop() - self.site.jump_height(),
            ..self.mesh.attempt(from, to, gait)
        };
        moves.into_iter().filter(|(.., is_apt)| *is_apt).map(attempt).collect()
    }
}
