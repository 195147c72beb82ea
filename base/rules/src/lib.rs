//! The rules of the game that need no engine: time, commands, collision, movement and weapons. The
//! checks on players' names and the reading of text files are here too.
//!
//! Everything here is a pure function of its arguments, so the server, a predicting client and a
//! test all get the same numbers.

#![warn(missing_docs)]

mod aim;
pub mod collision;
mod command;
mod confusables;
pub mod files;
mod id;
pub mod machinery;
pub mod movement;
mod name;
mod random;
mod rounding;
mod sifting;
mod team;
mod time;
pub mod weapons;

pub use aim::{Aim, flat};
pub use command::{Buttons, Command};
pub use id::{IdMap, NetId};
pub use name::{MAX_NAME_LENGTH, NameError, PlayerName, composed, printable};
pub use random::Random;
pub use sifting::{SIEVE, Sifted, sift};
pub use team::{Faction, Team};
pub use time::{Moment, TICK, TICK_RATE, TICK_SECONDS, Tick, ticks_in};

/// The version of the rules. Raise it whenever the same inputs would play a different match.
pub const RULES_VERSION: u16 = 3;

/// The most players, people and bots together, in one match.
pub const MAX_PLAYERS: usize = 256;
