//! Keeping a client's copy of the server's values up to date with few bits.
//!
//! A value is a *record*: a short list of integers under a [`Key`]. Each is coded as its
//! difference from the trend of the versions that the client acknowledged, and is sent again until
//! the client has the current one. When not all fit, the most important go first.
//!
//! A replay has to outlast that packing, so it keeps each value's *description* instead.

mod bits;
mod changes;
mod entry;
mod layout;
mod receiver;
mod rules_wire;
mod sender;
mod sent;
mod std_wire;
mod trend;
mod wire;
mod words;

pub use bits::{BitReader, BitWriter};
pub use ciborium::Value;
pub use layout::layout_of;
pub use receiver::{Receiver, Update};
pub use rules_wire::{AXES, describe_grid, put_grid, restore_grid, take_grid};
pub use sender::{Offer, Sender};
pub use wire::{
    PartReader, Wire, WordReader, described, field_of, from_words, next_part, part_named, restored,
    to_words,
};
pub use words::Words;

use ringer_rules::NetId;

/// The most integers in one record.
pub const MAX_WORDS: usize = 256;

/// A client keeps this many versions of each record as possible baselines.
const KEPT_VERSIONS: usize = 64;

/// Names one record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The network object that the record belongs to.
    pub object: NetId,
    /// Tells the records of one object apart.
    pub part: u8,
}
