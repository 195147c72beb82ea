//! What a person's legs do unasked: cut a corner, hop along a straight, and duck in a fight.

use super::Legs;
use crate::actions::Intent;
use crate::arena::ArenaMap;
use crate::mind::Mind;
use crate::nav::{Corner, Gait};
use crate::work::THINK_TICKS;
use glam::Vec3;
use ringer_rules::{Random, TICK_SECONDS, Tick, flat};

/// A corner is cut if there is floor all the way to this many metres past it.
const PAST_CORNER_M: f32 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Habits {
    random: Random,
    ducks_until: Option<Tick>,
}

impl Habits {
    pub fn new(random: Random) -> Self {
        Self { random, ducks_until: None }
    }

    /// Once a think: adds to what the actions have asked of the legs.
    pub fn review(&mut self, intent: &mut Intent, legs: &mut Legs, mind: &Mind, arena: ArenaMap) {
        let (body, style) = (&mind.me.body, &mind.style.legs);
        let has_own_keys = intent.axes.is_some() || mind.orders.is_some();
        if has_own_keys || !body.grounded || legs.needs_care(body, arena) || legs.is_hiding {
            return;
        }
        let mut happens =
            |per_s: f32| self.random.chance(per_s * THINK_TICKS as f32 * TICK_SECONDS);
        let (hops, ducks) = (happens(style.hops_per_s), happens(style.ducks_per_s));
        let is_fighting = mind.visible_enemy().is_some();
        legs.cut_corner(body.feet, style.cut_m, arena);
        if hops && !is_fighting && !intent.crouch {
            let flight_s = 2.0 * arena.tuning.jump_speed / arena.tuning.gravity;
            intent.jump |= legs.has_straight(body.feet, flat(body.velocity) * flight_s, arena);
        }
        if ducks && is_fighting && !legs.is_travelling() && legs.steering != Vec3::ZERO {
            self.ducks_until = Some(mind.now.plus_seconds(self.random.between(0.2, 0.45)));
        }
        self.ducks_until.take_if(|until| mind.now.has_reached(*until));
        intent.crouch |= self.ducks_until.is_some();
    }
}

fn is_plain(corner: Corner) -> bool {
    corner.gait == Gait::Walk && corner.halt.is_none()
}

impl Legs {
    fn cut_corner(&mut self, feet: Vec3, within_m: f32, arena: ArenaMap) {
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
    fn has_straight(&self, feet: Vec3, carry: Vec3, arena: ArenaMap) -> bool {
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
