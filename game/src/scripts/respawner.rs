//! Brings a player into the arena, and back after each death.

use super::prelude::*;
use super::update::Update;
use fyrox::scene::node::Node;
use ringer_rules::{NetId, Tick};

/// Asks for a spawn when one is due. The referee picks the place.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b03")]
#[visit(optional)]
pub struct Respawner {
    /// Seconds from a death to the next spawn.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub delay_s: InheritableVariable<f32>,
    /// A spawn point with a player nearer than this is taken, in metres.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5, tag = "on foot")]
    pub clearance_m: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    due: Option<Tick>,
}

impl Default for Respawner {
    fn default() -> Self {
        Self { delay_s: 4.0.into(), clearance_m: 3.0.into(), due: None }
    }
}

impl Respawner {
    /// The tick of the next spawn, while the player waits for one.
    pub fn due(&self) -> Option<Tick> {
        self.due
    }

    pub(crate) fn set_due(&mut self, due: Option<Tick>) {
        self.due = due;
    }
}

impl ScriptTrait for Respawner {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for Respawner {
    fn update(&mut self, id: NetId, _: &Node, authority: &mut Authority) {
        if self.due.is_some_and(|due| authority.tick().has_reached(due)) {
            authority.intents.spawns.push((id, *self.clearance_m));
        }
    }
}

impl Replicated for Respawner {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &self.due);
    }

    fn apply(&mut self, record: Record) {
        self.due = record.value().flatten();
    }
}
