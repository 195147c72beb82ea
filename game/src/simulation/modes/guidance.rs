//! What a mode tells its players to head for, and to do.

use glam::Vec3;
use ringer_bots::Sign;
use ringer_rules::{NetId, Team};

/// A place that the HUD's compass points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// Where it is.
    pub place: Vec3,
    /// The text that is shown beside it.
    pub label: String,
    /// The team whose colour it has.
    pub team: Option<Team>,
    /// The one player who is shown it. With none, everyone is.
    pub only_for: Option<NetId>,
    pub(crate) sign: Option<Sign>,
}

impl Marker {
    /// A marker in a neutral colour that everyone is shown.
    pub fn new(place: Vec3, label: impl Into<String>) -> Self {
        Self { place, label: label.into(), team: None, only_for: None, sign: None }
    }

    /// Gives it a team's colour.
    pub fn of_team(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Shows it to one player alone.
    pub fn only_for(self, player: NetId) -> Self {
        Self { only_for: Some(player), ..self }
    }

    /// Tells bots what it means, since they cannot read its label.
    pub fn with_sign(self, sign: Sign) -> Self {
        Self { sign: Some(sign), ..self }
    }
}

/// A line in the HUD's list of things to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// What the players are told.
    pub text: String,
    /// Whether it is ticked off.
    pub done: bool,
    /// Whether the players can win without it.
    pub optional: bool,
}

impl Task {
    /// A task that is needed and not yet done.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), done: false, optional: false }
    }
}
