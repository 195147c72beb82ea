//! Plays a player by a behaviour file.

use super::prelude::*;
use crate::content::BehaviourResource;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use ringer_bots::{Brain, Chart};
use ringer_rules::NetId;
use ringer_rules::files::Source;
use std::sync::Arc;

/// Gives the player below it the same commands that a person would. Only the server has it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0e")]
#[visit(optional)]
pub struct Bot {
    /// The behaviour of every bot for which the match names no other.
    pub behaviour: InheritableVariable<Option<BehaviourResource>>,
    /// The player that it drives, and what with.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) pilot: Option<(NetId, Brain)>,
}

impl Bot {
    /// The brain that drives `player`, on the server.
    pub fn brain_of(graph: &Graph, player: NetId) -> Option<&Brain> {
        let mut pilots =
            graph.linear_iter().filter_map(|node| node.try_get_script::<Self>()?.pilot.as_ref());
        pilots.find(|(id, _)| *id == player).map(|(_, brain)| brain)
    }

    /// Puts `source` into the resource, for bots that join later, and into each bot that plays it.
    pub(crate) fn reload_all(graph: &mut Graph, behaviour: &BehaviourResource, source: &Source) {
        let Ok(chart) = Chart::load(source).map(Arc::new) else { return };
        behaviour.data_ref().chart = Some(chart.clone());
        let bots = graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Self>());
        for bot in bots.filter(|bot| bot.behaviour.as_ref() == Some(behaviour)) {
            bot.pilot.iter_mut().for_each(|(_, brain)| brain.reload(chart.clone()));
        }
    }
}

impl ScriptTrait for Bot {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((player, brain)) = &mut self.pilot else { return Ok(()) };
        let Some(authority) = Authority::find(&mut context.plugins) else { return Ok(()) };
        // Every bot sees the end of the last tick and acts in the next, whatever its place in the
        // order of scripts.
        if let Some(me) = authority.last_tick.selves.iter().find(|me| me.id == *player) {
            let situation = authority.situation();
            let command = ringer_rules::Command {
                view: situation.tick.into(),
                ..brain.think(me, &situation)
            };
            authority.intents.bot_commands.push((*player, command));
        }
        Ok(())
    }
}
