//! Where players appear.

use super::authority::Authority;
use crate::scripts::{HealthSync, Inventory, PlayerController, Respawner, SpawnPoint};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Aim, NetId, flat};
use std::f32::consts::PI;

/// Metres by which a point that is sunk into the floor is raised, at most.
const MAX_LIFT: f32 = 2.0;
/// Metres below a point within which there must be a floor.
const MAX_DROP: f32 = 20.0;
/// Spots of the navmesh that are tried when every point is taken.
const SPOTS_TRIED: usize = 24;
/// Metres beyond which more distance from the others is no better, so that spawns stay varied.
const FAR_ENOUGH: f32 = 15.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Spawn {
    pub feet: Vec3,
    pub aim: Aim,
}

/// The arena's spawn points, each set down on the floor. Those with no room or no floor are left out.
pub(super) fn spawn_points(
    graph: &Graph,
    world: &World,
    tuning: &MovementTuning,
) -> Result<Vec<Spawn>, String> {
    let markers: Vec<_> = graph
        .linear_iter()
        .filter(|node| node.has_script::<SpawnPoint>() && node.is_globally_enabled())
        .collect();
    let usable = markers.iter().filter_map(|node| {
        let feet = settled(node.global_position().into(), world, tuning)?;
        Some(Spawn { feet, aim: Aim::towards(flat(node.look_vector().into())) })
    });
    match (usable.collect::<Vec<_>>(), markers.first()) {
        (_, None) => Err("it has no spawn point; place prefabs/spawn_point.rgs in it".to_owned()),
        (spawns, Some(first)) if spawns.is_empty() => Err(format!(
            "every spawn point, such as {:?}, is inside a wall or has no floor below it",
            first.name()
        )),
        (spawns, _) => Ok(spawns),
    }
}

/// Where a body near `place` would stand.
fn settled(place: Vec3, world: &World, tuning: &MovementTuning) -> Option<Vec3> {
    let lifts = (1..=20).map(|step| place + Vec3::Y * MAX_LIFT * step as f32 / 20.0);
    let free = lifts
        .filter(|feet| feet.is_finite())
        .find(|&feet| world.fits(tuning.bounds(feet, false)))?;
    let floor = world.sweep(tuning.bounds(free, false), Vec3::NEG_Y * MAX_DROP)?;
    Some(free - Vec3::Y * MAX_DROP * floor.fraction)
}

/// Starts a player's next life. If there is no room anywhere, their script asks again next tick.
pub(super) fn respawn(
    authority: &mut Authority,
    graph: &mut Graph,
    player: NetId,
    clearance: f32,
) -> Option<()> {
    let spawn = choose(authority, clearance)?;
    place(authority, graph, player, spawn);
    authority.objects.script_mut::<Respawner>(graph, player)?.set_due(None);
    authority.objects.script_mut::<HealthSync>(graph, player)?.restore();
    let inventory = authority.objects.script_mut::<Inventory>(graph, player)?;
    inventory.loadout =
        inventory.loadout.renewed(&authority.weapon_ids(&inventory.starting_weapons));
    Some(())
}

pub(super) fn place(authority: &mut Authority, graph: &mut Graph, player: NetId, spawn: Spawn) {
    let Some(node) = authority.objects.node_of(player) else { return };
    PlayerController::place(&mut graph[node], spawn.feet, spawn.aim);
    graph.update_hierarchical_data_for_descendants(node);
    authority.set_body(player, Some(authority.rules.movement.bounds(spawn.feet, false)));
}

fn choose(authority: &mut Authority, clearance: f32) -> Option<Spawn> {
    let Authority { arena, rules, bodies, random, .. } = authority;
    let tuning = &rules.movement;
    let room = |spawn: &Spawn| {
        let centre = tuning.bounds(spawn.feet, false).centre;
        bodies.values().map(|body| body.centre.distance(centre)).fold(f32::MAX, f32::min)
    };
    let mut candidates: Vec<_> =
        arena.spawns.iter().copied().filter(|spawn| room(spawn) >= clearance).collect();
    if candidates.is_empty() {
        let spots = (0..SPOTS_TRIED).filter_map(|_| {
            let spot = arena.navmesh.random_spot(random.pick(&arena.spawns)?.feet, random)?;
            Some(Spawn {
                feet: settled(spot, &arena.world, tuning)?,
                aim: Aim::from_radians(random.between(-PI, PI), 0.0),
            })
        });
        let is_free = |spawn: &Spawn| {
            !bodies.values().any(|body| body.overlaps(&tuning.bounds(spawn.feet, false)))
        };
        candidates.extend(spots.filter(is_free));
    }
    // Of equally good places the last wins, so shuffling makes that one random.
    random.shuffle(&mut candidates);
    candidates.into_iter().max_by_key(|spawn| {
        let eye = tuning.eye(spawn.feet, false);
        let unseen = || {
            !bodies
                .values()
                .any(|body| arena.world.is_clear(body.centre + Vec3::Y * body.half.y * 0.8, eye))
        };
        let room = room(spawn);
        (
            room >= clearance,
            room >= clearance && unseen(),
            (room.min(FAR_ENOUGH.max(clearance)) * 4.0) as u32,
        )
    })
}
