//! The wire form of a duellist.

use super::{Act, ActionId, Bolt, Chain, Duellist, Look, MAX_BOLTS, Phase, Side, Slot, Stance};
use ringer_net::replication::{
    AXES, PartReader, Value, Wire, WordReader, describe_grid, described, field_of, next_part,
    put_grid, take_grid,
};
use ringer_net::{Blend, wire_enum, wire_struct};
use ringer_rules::movement::{POSITION_STEP, VELOCITY_STEP};

wire_enum!(Side { Challenger, Boss });
wire_enum!(Slot { Move, Melee, Ranged, Dash, Signature });
wire_enum!(Phase { Windup, Active, Recovery });
wire_struct!(ActionId { side, slot, corrupt });
wire_struct!(Act { action, step, phase, ticks, spent });
wire_struct!(Chain { slot, step, ticks });
// What changes length comes last, where it shifts the least.
wire_struct!(Stance { side, corrupted, acts, staggered, held, health, act });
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

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(Value::Map(vec![
            ("action".into(), described(&self.action)),
            ("step".into(), self.step.into()),
            ("place".into(), describe_grid(AXES, self.place.to_array(), POSITION_STEP)),
            ("velocity".into(), describe_grid(AXES, self.velocity.to_array(), VELOCITY_STEP)),
            ("age".into(), self.age.into()),
        ]));
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        let fields = next_part(parts);
        Some(Self {
            action: field_of(fields, "action")?,
            step: field_of(fields, "step")?,
            place: field_of(fields, "place")?,
            velocity: field_of(fields, "velocity")?,
            age: field_of(fields, "age")?,
        })
    }
}

impl Wire for Look {
    fn put(&self, words: &mut Vec<i32>) {
        (self.stance, self.bolts).put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        Wire::take(words).map(|(stance, bolts)| Self { stance, bolts })
    }

    /// Every bolt is there, flying or not, since a replay pays for each shape that a value takes.
    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(Value::Map(vec![
            ("stance".into(), described(&self.stance)),
            ("flying".into(), described(&self.bolts.map(|bolt| bolt.is_some()))),
            ("bolts".into(), described(&self.bolts.map(Option::unwrap_or_default))),
        ]));
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        let fields = next_part(parts);
        let flying: [bool; MAX_BOLTS] = field_of(fields, "flying")?;
        let bolts: [Bolt; MAX_BOLTS] = field_of(fields, "bolts")?;
        let bolts = std::array::from_fn(|at| flying[at].then_some(bolts[at]));
        Some(Self { stance: field_of(fields, "stance")?, bolts })
    }
}

impl Blend for Look {
    fn blend(&self, next: &Self, share: f32) -> Self {
        Look::blend(self, next, share)
    }
}
