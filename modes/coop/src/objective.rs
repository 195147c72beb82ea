//! One thing for the players to do in co-op.

use glam::Vec3;
use ringer_game::scripts::prelude::*;
use ringer_net::wire_struct;

/// The kinds of objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit)]
pub enum Goal {
    /// Destroy guards.
    #[default]
    Destroy,
    /// Come to this node.
    Reach,
    /// Take the item at this node.
    Collect,
}

/// How far the players have come with one objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Its stage has come, and it is not yet done.
    pub open: bool,
    /// The players have completed it.
    pub done: bool,
    /// The guards destroyed so far, or 1 once the place has been reached.
    pub count: u32,
    /// The count at which it is done.
    pub needed: u32,
}
wire_struct!(Progress { open, done, count, needed });

/// Something for the players to do in co-op. The players win when every one that is not optional is done.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b16")]
#[visit(optional)]
pub struct Objective {
    /// What is to be done.
    pub goal: InheritableVariable<Goal>,
    /// What the players are told. If it is empty, they get a plain line for the goal.
    pub text: InheritableVariable<String>,
    /// How many guards, counted from the start of the match; 0 for all.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0, tag = "counts guards")]
    pub count: InheritableVariable<u32>,
    /// How near a player must come, in metres.
    #[reflect(min_value = 0.25, max_value = 50.0, step = 0.25, tag = "is a place")]
    pub reach_m: InheritableVariable<f32>,
    /// The players can win without it.
    pub optional: InheritableVariable<bool>,
    /// It opens when all that are needed of the lower stages are done.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub stage: InheritableVariable<u32>,
    /// While it is in play, its progress and the place that the compass points at.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) play: Option<(Progress, Vec3)>,
}

impl Default for Objective {
    fn default() -> Self {
        let (goal, text, count, optional, stage, play) = Default::default();
        Self { goal, text, count, reach_m: 2.0.into(), optional, stage, play }
    }
}

impl Objective {
    /// Whether the match is one of co-op. In any other mode an objective is not shown.
    pub fn is_in_play(&self) -> bool {
        self.play.is_some()
    }

    /// How far the players have come with it.
    pub fn progress(&self) -> Progress {
        self.play.unwrap_or_default().0
    }

    /// What the players are told.
    pub fn wording(&self) -> String {
        ringer_rules::printable(match (self.text.trim(), *self.goal) {
            ("", Goal::Destroy) => "Destroy the guards",
            ("", Goal::Reach) => "Reach the beacon",
            ("", Goal::Collect) => "Collect the item",
            (text, _) => text,
        })
    }
}

impl ScriptTrait for Objective {}

impl Replicated for Objective {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.play);
    }

    fn apply(&mut self, record: Record) {
        self.play = record.value().flatten();
    }
}
