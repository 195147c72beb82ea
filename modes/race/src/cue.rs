//! The events of a race that are shown and heard.

use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

/// What came of going through a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crossing {
    /// It was the next gate, and it counts.
    Counted,
    /// It was not that gate's turn.
    Skipped,
    /// It was the next gate, but the craft came from behind it.
    Reversed,
}

/// An event of a race. Read it from a cue with [`Cue::get`](ringer_game::Cue::get).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RaceCue {
    /// A boost has begun. The client's own come from prediction, and never again from the server.
    Boost {
        /// The player whose craft it is.
        craft: NetId,
    },
    /// This client's craft has run into something.
    Bump {
        /// The speed that it lost or gained, in metres a second.
        speed: f32,
    },
    /// This client's craft has gone through a gate.
    Gate(Crossing),
}
