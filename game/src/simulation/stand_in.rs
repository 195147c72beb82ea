//! A bot that plays an absent person's body in a blind match.

use crate::authority::Authority;
use crate::content::BehaviourResource;
use crate::scripts::{Bot, PlayerStats};
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::pivot::PivotBuilder;
use ringer_bots::Brain;
use ringer_rules::NetId;

/// Does nothing unless the match is blind and a person plays the body.
pub(super) fn begin(
    authority: &mut Authority,
    graph: &mut Graph,
    player: NetId,
    behaviour: &BehaviourResource,
) -> Option<()> {
    authority.objects.script::<PlayerStats>(graph, player)?;
    if Bot::drives(&authority.objects, graph, player) {
        return None;
    }
    let (root, me) = (authority.objects.get(player)?.root, *authority.last_tick.me(player)?);
    let chart = behaviour.data_ref().chart.clone()?;
    let figure = authority.last_tick.figures.iter().find(|figure| figure.id == player);
    let aim = figure.map(|figure| figure.pose.aim).unwrap_or_default();
    authority.disguises.as_mut()?.stand_in(&me, aim, authority.random.split(), authority.tick);
    authority.arriving.remove(&player);

    let mut brain = Brain::new(chart, authority.random.split());
    brain.take_over(&me, aim, &authority.situation());
    let bot = Bot {
        behaviour: Some(behaviour.clone()).into(),
        pilot: Some((player, brain)),
        thought: None,
    };
    let node = PivotBuilder::new(BaseBuilder::new().with_script(bot)).build(graph);
    graph.link_nodes(node, root);
    Some(())
}

pub(super) fn end(authority: &mut Authority, graph: &mut Graph, player: NetId) -> Option<()> {
    if !authority.has_stand_in(player) {
        return None;
    }
    let root = authority.objects.get(player)?.root;
    let (node, _) = graph.find(root, &mut |node| node.has_script::<Bot>())?;
    graph.remove_node(node);
    authority.disguises.as_mut()?.take_off(player);
    // A tag that the bot has fired, or is about to fire, must not land as the person's.
    authority.intents.bot_commands.retain(|(bot, _)| *bot != player);
    let Authority { flying_bullets, rules, .. } = authority;
    let is_tag = |weapon| rules.arsenal.get(weapon).is_some_and(|gun| gun.tags);
    flying_bullets.retain(|flying| flying.shooter != player || !is_tag(flying.shot.weapon));
    Some(())
}
