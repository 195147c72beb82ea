//! The wire form of a duellist.

use super::rules_wire::{put_grid, take_grid};
use super::{Wire, WordReader};
use crate::{Blend, wire_enum, wire_struct};
use ringer_rules::duel::{Act, ActionId, Bolt, Chain, Duellist, Look, Phase, Side, Slot, Stance};
use ringer_rules::movement::{POSITION_STEP, VELOCITY_STEP};

wire_enum!(Side { Challenger, Boss });
wire_enum!(Slot { Move, Melee, Ranged, Dash, Signature });
wire_enum!(Phase { Windup, Active, Recovery });
wire_struct!(ActionId { side, slot, corrupt });
wire_struct!(Act { action, step, phase, ticks, spent });
wire_struct!(Chain { slot, step, ticks });
// What changes length comes last, where it shifts the least.
wire_struct!(Stance { side, corrupted, acts, staggered, held, health, act });
wire_struct!(Look { stance, bolts });
wire_struct!(Duellist { body, facing, heading, cooldowns, presses, stance, chain, bolts });

impl Wire for Bolt {
    fn put(&self, words: &mut Vec<i32>) {
        put_grid(self.place, POSITION_STEP, words);
        put_grid(self.velocity, VELOCITY_STEP, words);
        (self.action, self.step, self.age).put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let (place, velocity) =
            (take_grid(POSITION_STEP, words)?, take_grid(VELOCITY_STEP, words)?);
        let (action, step, age) = Wire::take(words)?;
        Some(Self { action, step, place, velocity, age })
    }
}

impl Blend for Look {
    fn blend(&self, next: &Self, share: f32) -> Self {
        Look::blend(self, next, share)
    }
}
