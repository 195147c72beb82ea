//! The replay file: what happened in each tick, in a form that outlasts the rules and the wire.
//! `docs/replays.md` describes it.

mod channel;
mod coder;
mod column;
mod cursor;
mod datum;
mod encoder;
mod frame;
mod fuzzing;
mod guide;
mod stretch;
mod tape;

pub use channel::{Channel, Key, MATCH, Motion, PlayerState, Target, TickRecord, Wound};
pub use cursor::Cursor;
pub use datum::Datum;
pub(crate) use encoder::Encoder;
pub(crate) use frame::{FIRST_LINE, REPLAY};
pub use frame::{Frame, Header, Setup, VERSION, is_carried};
pub use fuzzing::decode_anything;
pub use tape::Tape;

#[cfg(test)]
mod tests;
