//! The words and the controls that bots race with.

mod actions;
mod controls;
mod course;
mod gauges;
mod measures;
mod ramps;

pub(crate) use course::NextGate;
pub(crate) use ramps::Ramps;

use ringer_game::objects::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .bot_action::<actions::Race>()
        .bot_action::<actions::BackUp>()
        .bot_action::<actions::Boost>()
        .bot_action::<actions::Reset>()
        .bot_condition::<measures::BoostReady>()
        .bot_measure::<measures::Bend>()
        .bot_measure::<measures::OffCourse>()
        .bot_measure::<measures::Place>()
        .bot_goal::<measures::Gate>()
        .bot_gauges(gauges::read)
        .with(gauges::GUIDE)
        .bot_controls(controls::command)
}
