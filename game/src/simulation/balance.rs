//! Keeping the teams the same size.

use crate::authority::Authority;
use crate::scripts::{Bot, PlayerStats};
use fyrox::scene::graph::Graph;
use ringer_rules::{NetId, Team};

fn members(authority: &Authority, graph: &Graph, team: Team) -> Vec<NetId> {
    let players = authority.objects.scripts::<PlayerStats>(graph);
    players.filter(|(_, stats)| stats.team() == Some(team)).map(|(id, _)| id).collect()
}

/// The team for a newcomer: the smaller one, or else the one with fewer people.
pub(super) fn team_to_join(authority: &Authority, graph: &Graph, teams: &[Team]) -> Option<Team> {
    teams.iter().copied().min_by_key(|&team| {
        let members = members(authority, graph, team);
        let people = members.iter().filter(|&&id| !Bot::drives(&authority.objects, graph, id));
        (members.len(), people.count())
    })
}

/// Moves a player who is about to spawn out of a team that is two larger than the other. A person
/// is moved only if the team has no bot that could be. Nobody leaves a team that they were given.
pub(super) fn even_out(
    authority: &mut Authority,
    graph: &mut Graph,
    teams: &[Team],
    player: NetId,
) -> Option<()> {
    let movable =
        |id| authority.objects.script::<PlayerStats>(graph, id).filter(|it| !it.keeps_team);
    let team = movable(player)?.team()?;
    let smallest = team_to_join(authority, graph, teams)?;
    let (own, others) = (members(authority, graph, team), members(authority, graph, smallest));
    let is_bot = |&id: &NetId| movable(id).is_some() && Bot::drives(&authority.objects, graph, id);
    if own.len() >= others.len() + 2 && (is_bot(&player) || !own.iter().any(is_bot)) {
        let stats = authority.objects.script_mut::<PlayerStats>(graph, player)?;
        stats.team = Some(smallest);
        let news = format!("{} joins {} to even the teams", stats.name(), smallest.name());
        authority.announce(&news, None);
    }
    Some(())
}
