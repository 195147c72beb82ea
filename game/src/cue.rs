//! Things that happened once, on their way to be shown, played or logged.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::duel::Clash;
use ringer_rules::weapons::{Shot, WeaponId};
use serde::{Deserialize, Serialize};

/// What a piece of news means for the player who is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Good,
    Bad,
    Neutral,
}

/// What a pickup gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, Serialize, Deserialize)]
pub enum Supply {
    #[default]
    Health,
    Jetpack,
}

/// What came of going through a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crossing {
    Counted,
    /// It was not its turn.
    Skipped,
    /// It was the next one, but from behind.
    Reversed,
}

/// An event for the screen, the speakers or a server's log. No rule depends on one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// The client's own shots come from prediction, once, and never again from the server.
    Shot {
        shooter: NetId,
        shot: Shot,
    },
    /// A client's own projectile bursts where it is drawn, and not again when the server says so.
    Blast {
        shooter: NetId,
        /// That of the shot.
        seed: u16,
        weapon: WeaponId,
        place: Vec3,
    },
    /// In a duel, an attack has met the rival or something of the rival's.
    Clash(Clash),
    /// This client was damaged, from this direction; zero for a fall.
    Hurt {
        from: Vec3,
    },
    /// This client damaged someone.
    HitLanded,
    /// No killer means a suicide, and no weapon a fall or a hazard. Either may be a guard.
    Death {
        victim: NetId,
        killer: Option<NetId>,
        weapon: Option<WeaponId>,
    },
    PickedUp {
        weapon: WeaponId,
    },
    Collected(Supply),
    /// The client's own come from prediction, once, and never again from the server.
    Boost {
        craft: NetId,
    },
    /// This client's craft has run into something, at so many metres a second.
    Bump {
        speed: f32,
    },
    /// This client's craft has gone through a gate.
    Gate(Crossing),
    /// News of flags, objectives and teams.
    Announcement {
        text: String,
        tone: Tone,
    },
    Chat {
        speaker: NetId,
        text: String,
    },
    /// A line from the server.
    Notice(String),
}

impl Cue {
    /// A server's text, as the few plain lines of it that are shown.
    pub(crate) fn notices(text: &str) -> impl Iterator<Item = Self> {
        text.lines().take(8).map(|line| Self::Notice(ringer_rules::printable(line)))
    }
}
