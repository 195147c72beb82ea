//! Bots with no engine: behaviour files, the statechart that runs them, senses and navigation.
//!
//! A [`Chart`] is a checked file. A [`Brain`] runs one for one player: it is shown a [`Situation`]
//! each tick, and answers with the same `Command` that a person's client would send.

mod actions;
mod arena;
mod brain;
mod chart;
mod controls;
pub mod diagram;
mod hands;
mod insight;
mod judging;
pub mod language;
mod legs;
mod mind;
mod nav;
mod situation;
mod trace;
mod work;

pub use brain::{Brain, THINK_TICKS};
pub use chart::{Cause, Change, Chart, Factor, Score, unknown_weapons};
pub use insight::Insight;
pub use language::Behaviour;
pub use mind::{Contact, Estimate, KnownPickup, Opponent, Reading};
pub use nav::{BakeError, Corner, Gait, Navmesh, PatrolRoute};
pub use situation::{
    Bout, Figure, Hurt, Landmark, Me, Missile, Noise, Orders, Pickup, Sign, Situation,
};
pub use trace::{Restless, Step};
pub use work::{THINK_BUDGET, WORK_ADVANCE, WORK_ALLOWANCE, Workload};
