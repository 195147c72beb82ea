//! The form of a behaviour file, and the words that it may use.

mod behaviour;
mod editing;
mod reference;
mod spelling;
mod traits;
mod utility;
mod vocabulary;
mod words;

pub use behaviour::{Behaviour, FORMAT_VERSION, Kind, State, Transition, Variable};
pub use reference::reference;
pub(crate) use spelling::spell;
pub use traits::{Temperament, Traits};
pub use utility::{Curve, Point, Style, Tactic};
pub use vocabulary::{Action, Condition, Gear, Goal, Measure, Target};
pub use words::Words;

/// A file that is saved leaves out what it need not say.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
