//! The form of a behaviour file, and the words that it may use.

mod behaviour;
mod built_in;
mod dictionary;
mod editing;
mod named_parameter;
mod overrides;
mod parameters;
mod parsing;
mod places;
mod reference;
mod registered;
mod slips;
mod spelling;
mod traits;
mod utility;
mod variants;
mod words;

pub use behaviour::{Argument, Behaviour, FORMAT_VERSION, Kind, State, Transition, Variable};
pub use built_in::{Action, Condition, Gear, Goal, Measure, Target};
pub(crate) use dictionary::Dictionary;
#[doc(hidden)]
pub use fyrox_core::reflect::FieldValue;
pub use named_parameter::NamedParameter;
pub use overrides::Override;
pub use parameters::{Values, is_placeholder, placeholder};
pub(crate) use parameters::{placeholders_in, references_in, with_references};
pub(crate) use reference::reference;
pub use registered::{Fault, Parameter, Registered, Word};
pub(crate) use slips::slip_at;
pub use spelling::spell;
pub use traits::{Temperament, Traits};
pub use utility::{Curve, Point, Style, Tactic};
pub use variants::{Variant, Variants};
pub use words::Words;

/// A file that is saved leaves out what it need not say.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
