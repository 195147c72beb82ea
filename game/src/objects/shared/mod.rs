//! Shared authority: objects whose value one client at a time writes, and the server relays.

mod change;
mod erased;
mod master;
mod script;
mod state;

pub use change::{Change, MAX_SHARED_OBJECTS, MAX_SPAWNED, Refusal, Ticket};
pub use erased::AnyShared;
pub(super) use erased::SharedType;
pub use master::MasterClient;
pub use script::{Leaving, MAX_SHARED_WORDS, Shared, words_of};
pub use state::{Holding, SharedState, SharedValue};
