//! Marks where players appear.

use super::prelude::*;
use ringer_rules::Team;

/// Who may spawn at a point when there are teams. Without teams, everyone uses every point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit)]
pub enum Allegiance {
    /// Any team that has no points of its own.
    #[default]
    Anyone,
    /// Only the blue team.
    Blue,
    /// Only the orange team.
    Orange,
}

impl Allegiance {
    /// The team that the point is kept for, if any.
    pub fn team(self) -> Option<Team> {
        match self {
            Self::Anyone => None,
            Self::Blue => Some(Team::Blue),
            Self::Orange => Some(Team::Orange),
        }
    }
}

/// Players appear on the floor below this node, facing along its Z axis.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b08")]
#[visit(optional)]
pub struct SpawnPoint {
    /// Whose it is. A team that has points of its own uses no others.
    pub team: InheritableVariable<Allegiance>,
}

impl ScriptTrait for SpawnPoint {}
