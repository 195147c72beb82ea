//! What the debugger is told of the bots.

use glam::Vec3;
use ringer_bots::Insight;
use ringer_game::programs::ProgramView;
use ringer_game::scripts::{Bot, name_of};
use ringer_game::simulation::Simulation;
use ringer_rules::NetId;

/// What is in the head of one bot, and which others there are.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Every bot, with its name.
    pub bots: Vec<(NetId, String)>,
    /// The mind of the bot that was asked for, or of the first bot if that one has left.
    pub insight: Option<Insight>,
    /// That bot's program, if it has one that a server is running.
    pub program: Option<ProgramView>,
    /// What a replay holds of that bot, for when there is no insight.
    pub recorded: Option<RecordedMind>,
    /// The lowest and highest corners of the floor.
    pub extent: (Vec3, Vec3),
}

/// The little that a replay keeps of a bot's mind.
#[derive(Clone, Debug)]
pub struct RecordedMind {
    /// The names of the bot's active states.
    pub states: Vec<String>,
    /// Why there is no more to show.
    pub reason: String,
}

impl Report {
    /// Reports on the bot `wanted` as it is in this tick.
    pub fn of(simulation: &Simulation, wanted: NetId) -> Self {
        let (objects, graph) = (simulation.objects(), simulation.graph());
        let brain = |bot: NetId| Bot::brain_of(objects, graph, bot);
        let bots: Vec<_> =
            objects.iter().map(|(id, _)| id).filter(|&id| brain(id).is_some()).collect();
        let navmesh = simulation.authority().situation().navmesh;
        Self {
            bots: bots.iter().map(|&bot| (bot, name_of(objects, graph, bot))).collect(),
            insight: brain(wanted)
                .or_else(|| brain(*bots.first()?))
                .map(|it| it.insight_in(navmesh)),
            program: None,
            recorded: None,
            extent: navmesh.extent(),
        }
    }
}
