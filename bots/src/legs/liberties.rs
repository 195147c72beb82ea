//! Where a route leaves room to cut a corner or to hop.

use super::Legs;
use crate::arena::ArenaMap;
use crate::nav::{Corner, Gait};
use glam::Vec3;
use ringer_rules::flat;

/// A corner is cut if there is floor all the way to this many metres past it.
const PAST_CORNER_M: f32 = 2.0;

fn is_plain(corner: Corner) -> bool {
    corner.gait == Gait::Walk && corner.halt.is_none()
}

impl Legs {
    pub fn is_hiding(&self) -> bool {
        self.is_hiding
    }

    /// Whether the legs move with no route, as in a strafe.
    pub fn is_stepping_about(&self) -> bool {
        !self.is_travelling() && self.steering != Vec3::ZERO
    }

    pub fn cut_corner(&mut self, feet: Vec3, within_m: f32, arena: ArenaMap) {
        let [.., after, next] = self.route[..] else { return };
        if !is_plain(next) || !is_plain(after) || next.place.distance(feet) > within_m {
            return;
        }
        let past = next.place.move_towards(after.place, PAST_CORNER_M);
        let end = arena.navmesh.walk(feet, past - feet, |gate| gate.is_met(arena.world));
        if end.distance(past) < 0.2 {
            self.route.pop();
            self.behind = feet;
        }
    }

    /// Whether a jump that goes as far as `carry` would be over before the next corner, and meet
    /// no ledge or ceiling.
    pub fn has_straight(&self, feet: Vec3, carry: Vec3, arena: ArenaMap) -> bool {
        let Some(&next) = self.route.last().filter(|&&next| is_plain(next)) else { return false };
        let (way, tuning) = (flat(next.place - feet), arena.tuning);
        let rise = tuning.jump_speed * tuning.jump_speed / (2.0 * tuning.gravity);
        let head = feet + Vec3::Y * tuning.height;
        let top = head + Vec3::Y * rise + carry / 2.0;
        carry.length() > tuning.walk_speed / 2.0
            && way.dot(carry) > carry.length_squared()
            && arena.has_room(feet, carry)
            && arena.world.is_clear(head, top)
            && arena.world.is_clear(top, head + carry)
    }
}
