//! What anyone can see of a duellist. Times count up, so none tells how long an action will take.

use super::{ActionId, Bolt, Bolts, Repertoire, Side, Slot, Step};

/// The parts of a step, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The step has yet to take effect.
    #[default]
    Windup,
    /// The step strikes, travels, cancels and evades.
    Active,
    /// The step is over, and only an action that evades can begin.
    Recovery,
}

/// A step of an action, under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Act {
    /// The action that the step belongs to.
    pub action: ActionId,
    /// Its place in the combo, from 0.
    pub step: u8,
    /// How far the step has come.
    pub phase: Phase,
    /// The ticks since the phase began.
    pub ticks: u16,
    /// Its stroke has met the rival, and cannot again.
    pub spent: bool,
}

/// What anyone can see of a duellist, besides their place and their bolts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// The side that they fight on.
    pub side: Side,
    /// A bit for each [`Slot`] whose action has been replaced.
    pub corrupted: u8,
    /// The step that is under way, if any.
    pub act: Option<Act>,
    /// Counts the steps that have begun, and wraps.
    pub acts: u8,
    /// Ticks left of being helpless after a hit.
    pub staggered: u8,
    /// Ticks left of standing on the mark before a round.
    pub held: u16,
    /// The health that is left, from 0 to 255.
    pub health: u8,
}

impl Stance {
    /// The action that now fills a slot.
    pub fn action_in(&self, slot: Slot) -> ActionId {
        ActionId { side: self.side, slot, corrupt: self.corrupted & (1 << slot as u8) != 0 }
    }

    /// Whether its legs and buttons do what they are asked.
    pub fn is_free(&self) -> bool {
        self.act.is_none() && self.staggered == 0 && self.held == 0
    }

    /// The act under way, and what it does.
    pub fn doing<'a>(&self, repertoire: &'a Repertoire) -> Option<(Act, &'a Step)> {
        let act = self.act?;
        Some((act, repertoire.step(act.action, act.step)?))
    }
}

/// What others are sent to draw a duellist with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// What the fighter is doing.
    pub stance: Stance,
    /// The fighter's shots in the air.
    pub bolts: Bolts,
}

impl Look {
    /// With its bolts `share` of the way to where they are in `next`.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        let bolts = std::array::from_fn(|at| match (self.bolts[at], next.bolts[at]) {
            (Some(bolt), Some(later)) if later.age > bolt.age => {
                Some(Bolt { place: bolt.place.lerp(later.place, share), ..bolt })
            }
            (bolt, _) => bolt,
        });
        Self { bolts, ..*self }
    }
}
