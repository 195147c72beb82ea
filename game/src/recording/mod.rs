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

pub(crate) use channel::{Channel, Key, MATCH, Motion, PlayerState, Target, TickRecord};
pub(crate) use cursor::Cursor;
pub(crate) use datum::Datum;
pub(crate) use encoder::Encoder;
pub(crate) use frame::{FIRST_LINE, Frame, Header, REPLAY, Setup, VERSION, is_carried, is_tuning};
pub(crate) use fuzzing::decode_anything;
pub(crate) use tape::Tape;

#[cfg(test)]
mod tests;
