//! The conditions, measures and actions that every game has. `mind::conditions` and `actions` give
//! each its meaning.

mod actions;
mod conditions;
mod measures;
mod parameters;

pub use actions::Action;
pub use conditions::Condition;
pub use measures::Measure;
pub use parameters::{Gear, Goal, Target};
