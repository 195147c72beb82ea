//! Where players and guards appear.

use super::balance;
use super::modes::{Field, Mode};
use super::placing::{begin_life, settled};
use crate::authority::{Authority, Spawn};
use crate::scripts::{
    Guard, HealthSync, Inventory, PlayerController, PlayerStats, Respawner, SpawnPoint, Status,
    enabled,
};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::files::out_of_range;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Aim, Faction, NetId, Team, flat};
use std::f32::consts::PI;

/// Spots of the navmesh that are tried when every point is taken.
const SPOTS_TRIED: usize = 24;
/// Metres beyond which more distance from the others is no better, so that spawns stay varied.
const FAR_ENOUGH: f32 = 15.0;

/// On the floor below `node`, facing along its Z axis.
fn spawn_under(node: &Node, world: &World, tuning: &MovementTuning) -> Option<Spawn> {
    let feet = settled(node.global_position().into(), world, tuning)?;
    Some(Spawn { feet, aim: Aim::towards(flat(node.look_vector().into())) })
}

/// The arena's spawn points, each set down on the floor. Those with no room or no floor are left out.
pub(super) fn spawn_points(
    graph: &Graph,
    world: &World,
    tuning: &MovementTuning,
) -> Result<Vec<(Spawn, Option<Team>)>, String> {
    let markers = || enabled::<SpawnPoint>(graph);
    let usable = markers()
        .filter_map(|(node, point)| Some((spawn_under(node, world, tuning)?, point.team.team())));
    match (usable.collect::<Vec<_>>(), markers().next()) {
        (_, None) => Err("it has no spawn point; place prefabs/spawn_point.rgs in it".to_owned()),
        (spawns, Some((first, _))) if spawns.is_empty() => Err(format!(
            "every spawn point, such as {:?}, is inside a wall or has no floor below it",
            first.name()
        )),
        (spawns, _) => Ok(spawns),
    }
}

/// Starts a player's next life. If there is no room anywhere, their script asks again next tick.
pub(super) fn respawn(
    authority: &mut Authority,
    graph: &mut Graph,
    status: &mut Status,
    mode: &dyn Mode,
    player: NetId,
    clearance: f32,
) -> Option<()> {
    balance::even_out(authority, graph, mode.teams(), player);
    let team = authority.objects.script::<PlayerStats>(graph, player)?.team();
    let spawn = mode.spawn_for(&mut Field { authority, graph, status }, player);
    let spawn = spawn.or_else(|| choose(authority, team, clearance))?;
    authority.objects.script_mut::<Respawner>(graph, player)?.set_due(None);
    begin_life(authority, graph, player, spawn)?;
    let loadout = &mut authority.objects.script_mut::<Inventory>(graph, player)?.loadout;
    loadout.owned |= 1 << authority.extra_weapon?.0;
    Some(())
}

/// Readies a guard that was placed in the arena, or says what is wrong with it.
pub(super) fn station_guard(
    authority: &mut Authority,
    graph: &mut Graph,
    id: NetId,
) -> Result<(), String> {
    let Some(handle) = authority.objects.node_of(id) else { return Ok(()) };
    if let Some(controller) = graph[handle].try_get_script_mut::<PlayerController>() {
        // Shots, routes and clients know of only one size of body.
        let MovementTuning { height, crouched_height, radius, .. } = authority.rules.movement;
        let own = *controller.movement;
        controller.movement.set_value_silent(MovementTuning {
            height,
            crouched_height,
            radius,
            ..own
        });
    }
    let node = &graph[handle];
    let fault = |fault: &str| format!("the guard {:?} {fault}", node.name());
    let controller = node
        .try_get_script::<PlayerController>()
        .filter(|_| node.has_script::<Inventory>() && node.has_script::<HealthSync>())
        .ok_or_else(|| fault("needs the scripts PlayerController, Inventory and HealthSync"))?;
    if let Some(wrong) = out_of_range(&*controller.movement).first() {
        return Err(fault(&format!("cannot move: {wrong}")));
    }
    let post = spawn_under(node, authority.world(), &controller.movement)
        .ok_or_else(|| fault("is inside a wall or has no floor below it"))?;
    let idle = fault("has no behaviour");

    // A guard moves in the world's frame, whatever group a designer has put it in.
    graph.link_nodes(handle, graph.get_root());
    authority.grant_input(id, Some(id));
    let guard = graph[handle].try_get_script_mut::<Guard>();
    guard
        .and_then(|guard| guard.station(post, authority.tick, authority.random.split()))
        .ok_or(idle)
}

/// Starts a guard's next life. While someone stands in its place, its script asks again.
pub(super) fn post_guard(authority: &mut Authority, graph: &mut Graph, id: NetId) -> Option<()> {
    let state = &mut authority.objects.script_mut::<Guard>(graph, id)?.state;
    let (post, room) = (state.post, authority.rules.movement.bounds(state.post.feet, false));
    if authority.bodies.overlap(room) {
        return None;
    }
    state.due = None;
    state.destroyed = false;
    begin_life(authority, graph, id, post)
}

/// A team's own points if it has any, or else those that are nobody's, or else all.
fn points_for(spawns: &[(Spawn, Option<Team>)], team: Option<Team>) -> Vec<Spawn> {
    let has_points = |owner: &Option<Team>| spawns.iter().any(|(_, known)| known == owner);
    let owner = [team, None].into_iter().find(has_points).filter(|_| team.is_some());
    let theirs = spawns.iter().filter(|(_, known)| owner.is_none_or(|owner| *known == owner));
    theirs.map(|(spawn, _)| *spawn).collect()
}

fn choose(authority: &mut Authority, team: Option<Team>, clearance: f32) -> Option<Spawn> {
    let Authority { arena, world, rules, bodies, random, last_tick, .. } = authority;
    let points = points_for(&arena.spawns, team);
    let faction = team.map_or(Faction::Alone, Faction::Team);
    let enemies = || {
        let others = bodies.iter().filter(|(id, _)| !last_tick.faction_of(*id).is_allied(faction));
        others.map(|(_, body)| body)
    };
    let tuning = &rules.movement;
    let room = |spawn: &Spawn| {
        let centre = tuning.bounds(spawn.feet, false).centre;
        bodies.iter().map(|(_, body)| body.centre.distance(centre)).fold(f32::MAX, f32::min)
    };
    // A lift may have left a point, or a door may have opened into it.
    let is_usable = |spawn: &Spawn| {
        !world.has_movers()
            || settled(spawn.feet, world, tuning).is_some_and(|it| it.distance(spawn.feet) < 0.3)
    };
    let mut candidates: Vec<_> = points
        .iter()
        .copied()
        .filter(|spawn| room(spawn) >= clearance && is_usable(spawn))
        .collect();
    if candidates.is_empty() {
        let spots = (0..SPOTS_TRIED).filter_map(|_| {
            let spot = arena.navmesh.random_spot(random.pick(&points)?.feet, random)?;
            Some(Spawn {
                feet: settled(spot, world, tuning)?,
                aim: Aim::from_radians(random.between(-PI, PI), 0.0),
            })
        });
        let is_free = |spawn: &Spawn| !bodies.overlap(tuning.bounds(spawn.feet, false));
        candidates.extend(spots.filter(is_free));
    }
    // Of equally good places the last wins, so shuffling makes that one random.
    random.shuffle(&mut candidates);
    candidates.into_iter().max_by_key(|spawn| {
        let eye = tuning.eye(spawn.feet, false);
        let unseen = || {
            !enemies().any(|body| world.is_clear(body.centre + Vec3::Y * body.half.y * 0.8, eye))
        };
        let is_clear = room(spawn) >= clearance;
        let far = FAR_ENOUGH.max(clearance);
        let distance = if is_clear {
            enemies().map(|body| body.centre.distance(eye)).fold(far, f32::min)
        } else {
            room(spawn)
        };
        (is_clear, is_clear && unseen(), (distance * 4.0) as u32)
    })
}
