//! The words, the senses and the controls that bots duel with.

mod actions;
mod controls;
mod fighter;
mod gauges;
mod measures;
mod senses;
mod study;

pub use senses::{Bout, DuelSenses};
pub use study::{Estimate, Study};

use crate::combat::Slot;
use ringer_bots::Fault;
use ringer_game::objects::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .bot_action::<actions::Perform>()
        .bot_action::<actions::Evade>()
        .bot_action::<actions::Parry>()
        .bot_action::<actions::KeepClear>()
        .bot_measure::<measures::Cooldown>()
        .bot_measure::<measures::Reach>()
        .bot_measure::<measures::Clearance>()
        .bot_measure::<measures::CancelRisk>()
        .bot_measure::<measures::Threat>()
        .bot_measure::<measures::Opening>()
        .bot_measure::<measures::Corruption>()
        .bot_senses::<DuelSenses>()
        .bot_gauges(gauges::read)
        .with(gauges::GUIDE)
        .bot_controls(controls::command)
}

/// Refuses the one slot that no word can use.
fn fault_of_slot(slot: Slot) -> Option<Fault> {
    let cause = "`Move` has no button; the slots are Melee, Ranged, Dash and Signature";
    (slot == Slot::Move).then(|| Fault { parameter: "slot", cause: cause.to_owned() })
}
