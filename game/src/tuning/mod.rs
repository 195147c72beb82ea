//! Text files that the editor changes through a form, such as behaviours and weapons. It changes
//! them in place, and keeps the author's comments and layout.
//!
//! A mode adds a kind of file with [`Tunable`] and `Registry::tunable`.

mod built_in;
mod file;
mod kind;
mod zones;

pub use built_in::weapon_names;
pub use file::{Tuned, TunedFile};
pub use kind::{Tunable, TunedKind, cast, check_parts};
pub use zones::known_zones;
