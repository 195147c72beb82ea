//! What an arena says of itself.

use super::prelude::*;
use fyrox::scene::graph::Graph;

/// Put one on any node of an arena. Without it, the arena is for the modes that need no gear.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b10")]
#[visit(optional)]
pub struct ArenaSettings {
    /// Shown in the menu. If it is empty, the file's name is.
    pub title: InheritableVariable<String>,
    /// The modes that can be played here: deathmatch, teams, ctf, coop, race or duel. Judging goes with deathmatch.
    pub modes: InheritableVariable<Vec<String>>,
}

impl Default for ArenaSettings {
    fn default() -> Self {
        let modes = ["deathmatch", "teams"].map(str::to_owned).to_vec();
        Self { title: String::new().into(), modes: modes.into() }
    }
}

impl ArenaSettings {
    pub fn of(graph: &Graph) -> Self {
        super::enabled::<Self>(graph).next().map(|(_, found)| found.clone()).unwrap_or_default()
    }
}

impl ScriptTrait for ArenaSettings {}
