//! Notices that a body is about to be hurt by the arena, and finds it safe floor.

use crate::arena::ArenaMap;
use crate::nav::first_floor;
use glam::Vec3;
use ringer_rules::flat;
use ringer_rules::movement::Body;

/// A body in the air looks at the ground where it will be in this many seconds, and this far down.
pub(super) const FORESIGHT_S: f32 = 0.35;
const ABYSS_M: f32 = 60.0;
/// Floor that is up to this many metres higher is reached without a jump.
pub(super) const STEP_M: f32 = 0.6;
/// A swimmer gets to floor that is up to this many metres higher.
const SURFACING_M: f32 = 6.0;

impl ArenaMap<'_> {
    /// The floor that a body should make for before all else, if it is in peril.
    pub(super) fn refuge_for(&self, body: &Body) -> Option<Vec3> {
        let nearest = |rise: f32| self.navmesh.nearest_floor(body.feet, rise);
        if body.is_swimming(self.tuning, self.world) {
            return self.hurts(body.feet).then(|| nearest(SURFACING_M)).flatten();
        }
        if !body.grounded {
            return self.is_falling_badly(body).then(|| nearest(STEP_M)).flatten();
        }
        if !self.hurts(body.feet) && !self.is_in_shaft(body) {
            return None;
        }
        // The floor at this height may be behind a bank that has to be jumped.
        let waist = Vec3::Y * self.tuning.height / 2.0;
        let level =
            nearest(STEP_M).filter(|&it| self.world.is_clear(body.feet + waist, it + waist));
        level.or_else(|| nearest(self.tuning.jump_speed.powi(2) / (2.0 * self.tuning.gravity)))
    }

    fn hurts(&self, feet: Vec3) -> bool {
        self.world.damage_rate(self.tuning.bounds(feet, false)) > 0.0
    }

    /// Whether a body stands where a lift has been, and so where it will come down.
    fn is_in_shaft(&self, body: &Body) -> bool {
        self.world.has_movers()
            && self
                .navmesh
                .gate_at(body.feet)
                .is_some_and(|it| it.is_deck && !it.is_met(self.world))
            && self.carrier_of(body).is_none()
    }

    /// Whether a body in the air is heading for a hazard, a pad or the void.
    fn is_falling_badly(&self, body: &Body) -> bool {
        let waist = body.feet + Vec3::Y * self.tuning.height / 2.0;
        let drift = flat(body.velocity) * FORESIGHT_S;
        let ahead = waist
            + drift * self.world.cast(waist, waist + drift).map_or(1.0, |hit| hit.fraction * 0.9);
        first_floor(self.world, ahead, ahead - Vec3::Y * ABYSS_M).is_none_or(|share| {
            let landing = ahead - Vec3::Y * ABYSS_M * share;
            self.hurts(landing) || self.world.pad_under(landing).is_some()
        })
    }
}
