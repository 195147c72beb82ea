//! What a chart can ask about a duel.

use super::fault_of_slot;
use super::fighter::{Fighter, incoming, price_of_incoming};
use crate::combat::Slot;
use ringer_bots::{Fault, MeasureWord, Mind, Question, UNKNOWN, price, word};
use std::ops::RangeInclusive;

fn enemy_distance(mind: &Mind, asked: &Question) -> f32 {
    mind.enemy().map_or(UNKNOWN, |enemy| enemy.feet.distance(asked.place))
}

word! {
    /// In a duel: the seconds until one of the bot's actions has cooled down.
    pub(super) struct Cooldown {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Dash,
    }
}

impl MeasureWord for Cooldown {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        Fighter::of(mind).map_or(UNKNOWN, |fighter| fighter.own().cooldown_s(self.slot))
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=f32::INFINITY
    }
}

word! {
    /// In a duel: the metres by which one of the bot's actions would reach past the enemy from the
    /// place. It is negative if the action would fall short.
    pub(super) struct Reach {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Melee,
    }
}

impl MeasureWord for Reach {
    fn measure(&self, mind: &Mind, asked: &Question) -> f32 {
        let reach_m = Fighter::of(mind).map_or(0.0, |it| it.own_action(self.slot).reach_m);
        reach_m - enemy_distance(mind, asked)
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }
}

word! {
    /// In a duel, learned: the metres by which the place is beyond the reach of one of the enemy's
    /// actions. It is negative within that reach.
    pub(super) struct Clearance {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Melee,
    }
}

impl MeasureWord for Clearance {
    fn measure(&self, mind: &Mind, asked: &Question) -> f32 {
        let action = Fighter::of(mind).and_then(|fighter| fighter.rivals_action(self.slot));
        enemy_distance(mind, asked) - action.map_or(0.0, |action| action.reach_m)
    }

    fn price(&self, _: &Mind) -> usize {
        price::LOOKUP
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }
}

word! {
    /// In a duel, learned: how often the actions that the enemy has now have blocked or cancelled
    /// one of the bot's, from 0 to 1. It is 0 at first, and during an Opening.
    pub(super) struct CancelRisk {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Ranged,
    }
}

impl MeasureWord for CancelRisk {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        let fighter = Fighter::of(mind).filter(|fighter| !fighter.sees_opening());
        fighter.and_then(|fighter| fighter.cancel_risk(self.slot)).unwrap_or(0.0)
    }

    fn price(&self, _: &Mind) -> usize {
        price::LOOKUP
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=1.0
    }
}

word! {
    /// In a duel, learned: the damage that the bot expects at the place, from the enemy's bolts and
    /// from the stroke that the enemy is winding up.
    pub(super) struct Threat;
}

impl MeasureWord for Threat {
    fn measure(&self, mind: &Mind, asked: &Question) -> f32 {
        incoming(mind, asked.place, asked.arena.world).iter().map(|attack| attack.damage).sum()
    }

    fn price(&self, mind: &Mind) -> usize {
        price_of_incoming(mind)
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=f32::INFINITY
    }
}

word! {
    /// In a duel: 1 while the enemy is seen to be staggered or recovering, and otherwise 0.
    pub(super) struct Opening;
}

impl MeasureWord for Opening {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        Fighter::of(mind).is_some_and(Fighter::sees_opening).into()
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=1.0
    }
}

word! {
    /// In a duel: how many of the challenger's actions have been replaced.
    pub(super) struct Corruption;
}

impl MeasureWord for Corruption {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        Fighter::of(mind).map_or(0.0, |fighter| fighter.corruption() as f32)
    }

    fn range(&self) -> RangeInclusive<f32> {
        0.0..=f32::INFINITY
    }
}
