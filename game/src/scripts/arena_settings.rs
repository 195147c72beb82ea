//! What an arena says of itself.

use super::prelude::*;
use fyrox::scene::graph::Graph;
use ringer_rules::movement::MovementTuning;

/// Put one on any node of an arena. Without it, the arena is for the modes that need no gear.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b10")]
#[visit(optional)]
pub struct ArenaSettings {
    /// Shown in the menu. If it is empty, the file's name is.
    pub title: InheritableVariable<String>,
    /// The modes that can be played here.
    pub modes: InheritableVariable<ModeList>,
    /// The highest ledge that is walked over here without a jump, in metres. With 0, it is the
    /// player prefab's.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub step_height_m: InheritableVariable<f32>,
}

impl Default for ArenaSettings {
    fn default() -> Self {
        Self {
            title: String::new().into(),
            modes: ModeList::of(&["deathmatch", "teams"]).into(),
            step_height_m: 0.0.into(),
        }
    }
}

/// The names of modes, of which a playtest takes the first. It is a type of its own so that the
/// inspector can give it tick boxes.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct ModeList(#[reflect(hidden)] Vec<String>);

impl ModeList {
    /// A list of these modes.
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.to_owned()).collect())
    }

    /// The names, spelled as they are after `--mode`.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|name| name.trim().to_lowercase())
    }

    /// Whether the list has the mode with this name.
    pub fn has(&self, mode: &str) -> bool {
        self.names().any(|name| name == mode)
    }

    /// Adds `mode` at the end, or takes it out.
    pub fn set(&mut self, mode: &str, is_listed: bool) {
        let others = self.names().filter(|name| name != mode);
        self.0 = others.chain(is_listed.then(|| mode.to_owned())).collect();
    }
}

/// A scene holds it as a plain list of text.
impl Visit for ModeList {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.0.visit(name, visitor)
    }
}

impl ArenaSettings {
    /// The settings of an arena, or the defaults if it has none.
    pub fn of(graph: &Graph) -> Self {
        super::enabled::<Self>(graph).next().map(|(_, found)| found.clone()).unwrap_or_default()
    }

    /// The arena's own step height, if it sets one.
    pub fn step_height(&self) -> Option<f32> {
        (*self.step_height_m > 0.0).then(|| self.step_height_m.min(1.0))
    }

    /// How a body with this `tuning` moves in the arena.
    pub fn applied_to(&self, tuning: MovementTuning) -> MovementTuning {
        MovementTuning { step_height: self.step_height().unwrap_or(tuning.step_height), ..tuning }
    }
}

impl ScriptTrait for ArenaSettings {}
