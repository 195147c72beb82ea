//! Who fights whom.

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// Blue and orange stay apart under every common kind of colour blindness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, Serialize, Deserialize)]
pub enum Team {
    #[default]
    Blue,
    Orange,
}

impl Team {
    /// A team's place here is its place in a list of scores.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Orange => "Orange",
        }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The side that a fighter is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Faction {
    /// Against everyone.
    #[default]
    Alone,
    Team(Team),
    Guards,
}

impl Faction {
    pub fn is_allied(self, other: Self) -> bool {
        self == other && self != Self::Alone
    }

    pub fn team(self) -> Option<Team> {
        match self {
            Self::Team(team) => Some(team),
            Self::Alone | Self::Guards => None,
        }
    }
}
