//! Every condition, measure and action. A new word is one variant here and one function in
//! `mind::judge` or `actions`.

mod actions;
mod conditions;
mod measures;
mod parameters;

pub use actions::Action;
pub use conditions::Condition;
pub use measures::Measure;
pub use parameters::{Gear, Goal, Target};
