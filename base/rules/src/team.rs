//! Who fights whom.

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// One of the two teams. Blue and orange stay apart under every common kind of colour blindness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, Serialize, Deserialize)]
pub enum Team {
    /// The first team.
    #[default]
    Blue,
    /// The second team.
    Orange,
}

impl Team {
    /// Both teams, in the order that lists of team scores use.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];

    /// The team's name, as players see it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Orange => "Orange",
        }
    }

    /// The opposing team.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The side that a fighter is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Faction {
    /// The fighter has no allies.
    #[default]
    Alone,
    /// The fighter belongs to this team.
    Team(Team),
    /// The fighter is one of the arena's guards, which fight every player.
    Guards,
}

impl Faction {
    /// Whether the two are on the same side. Two fighters who are each alone are not.
    pub fn is_allied(self, other: Self) -> bool {
        self == other && self != Self::Alone
    }

    /// The team, if this faction is one.
    pub fn team(self) -> Option<Team> {
        match self {
            Self::Team(team) => Some(team),
            Self::Alone | Self::Guards => None,
        }
    }
}
