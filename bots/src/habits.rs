//! What a person's legs do unasked: cut a corner, hop along a straight, and duck in a fight.

use crate::actions::Intent;
use crate::arena::ArenaMap;
use crate::legs::Legs;
use crate::mind::Mind;
use crate::work::THINK_TICKS;
use ringer_rules::{Random, TICK_SECONDS, Tick, flat};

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
        if has_own_keys || !body.grounded || legs.needs_care(body, arena) || legs.is_hiding() {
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
        if ducks && is_fighting && legs.is_stepping_about() {
            self.ducks_until = Some(mind.now.plus_seconds(self.random.between(0.2, 0.45)));
        }
        self.ducks_until.take_if(|until| mind.now.has_reached(*until));
        intent.crouch |= self.ducks_until.is_some();
    }
}
