//! Plays a player by a behaviour file.

use super::Guard;
use super::prelude::*;
use crate::content::BehaviourResource;
use crate::objects::Objects;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use ringer_bots::{Brain, Chart, Vocabulary};
use ringer_rules::files::Source;
use ringer_rules::{Command, NetId};
use std::sync::Arc;

/// Gives the player below it the same commands that a person would. Only the server has it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0e")]
#[visit(optional)]
pub struct Bot {
    /// The behaviour of every bot for which neither the match nor its mode names another.
    #[reflect(tag = "default behaviour")]
    pub behaviour: InheritableVariable<Option<BehaviourResource>>,
    /// The player that it drives, and what with.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) pilot: Option<(NetId, Brain)>,
    /// Its command for this tick, if it has thought ahead of its turn.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) thought: Option<Command>,
}

impl Bot {
    /// The brain that drives a player or a guard, on the server.
    pub fn brain_of<'a>(objects: &Objects, graph: &'a Graph, fighter: NetId) -> Option<&'a Brain> {
        let mut nodes = graph.traverse_iter(objects.get(fighter)?.root);
        nodes.find_map(|(_, node)| match node.try_get_script::<Self>() {
            Some(bot) => bot.pilot.as_ref().map(|(_, brain)| brain),
            None => node.try_get_script::<Guard>()?.state.brain.as_ref(),
        })
    }

    pub(crate) fn brain_of_mut<'a>(
        objects: &Objects,
        graph: &'a mut Graph,
        fighter: NetId,
    ) -> Option<&'a mut Brain> {
        let has_brain = &mut |node: &Node| node.has_script::<Self>() || node.has_script::<Guard>();
        let (handle, _) = graph.find(objects.get(fighter)?.root, has_brain)?;
        let node = &mut graph[handle];
        if node.has_script::<Guard>() {
            return node.try_get_script_mut::<Guard>()?.state.brain.as_mut();
        }
        node.try_get_script_mut::<Self>()?.pilot.as_mut().map(|(_, brain)| brain)
    }

    /// Whether `player` is a bot. Only the server knows.
    pub fn drives(objects: &Objects, graph: &Graph, player: NetId) -> bool {
        Self::brain_of(objects, graph, player).is_some()
    }

    pub(super) fn play(&mut self, authority: &mut Authority) {
        match (&mut self.pilot, self.thought.take()) {
            (Some((player, brain)), None) => authority.drive(*player, brain, None),
            (Some((player, brain)), Some(command)) => authority.obey(*player, brain, [command]),
            (None, _) => {}
        }
    }

    /// Puts `source` into the resource, for bots that join later, and into each bot and guard that
    /// plays it.
    pub(crate) fn reload_all(
        graph: &mut Graph,
        behaviour: &BehaviourResource,
        source: &Source,
        vocabulary: &Vocabulary,
    ) {
        let Ok(chart) = Chart::load(source, vocabulary).map(Arc::new) else { return };
        behaviour.data_ref().chart = Some(chart.clone());
        let plays = |played: &Option<BehaviourResource>| played.as_ref() == Some(behaviour);
        for node in graph.linear_iter_mut() {
            if let Some(bot) = node.try_get_script_mut::<Self>().filter(|bot| plays(&bot.behaviour))
            {
                bot.pilot.iter_mut().for_each(|(_, brain)| brain.reload(chart.clone()));
            }
            if let Some(guard) =
                node.try_get_script_mut::<Guard>().filter(|guard| plays(&guard.behaviour))
            {
                guard.state.brain.iter_mut().for_each(|brain| brain.reload(chart.clone()));
            }
        }
    }
}

impl ScriptTrait for Bot {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some(authority) = Authority::find(&mut context.plugins) {
            self.play(authority);
        }
        Ok(())
    }
}
