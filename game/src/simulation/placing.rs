//! Putting a body into the arena at a place that has been chosen.

use crate::authority::{Authority, Spawn};
use crate::objects::{Placement, pose_node};
use crate::scripts::{HealthSync, Inventory};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{NetId, TICK_SECONDS};

/// Metres by which a point that is sunk into the floor is raised, at most.
const MAX_LIFT: f32 = 2.0;
/// Metres below a point within which there must be a floor.
const MAX_DROP: f32 = 20.0;

/// Where a body near `place` would stand.
pub fn settled(place: Vec3, world: &World, tuning: &MovementTuning) -> Option<Vec3> {
    let lifts = (1..=20).map(|step| place + Vec3::Y * MAX_LIFT * step as f32 / 20.0);
    let free = lifts
        .filter(|feet| feet.is_finite())
        .find(|&feet| world.fits(tuning.bounds(feet, false)))?;
    let floor = world.sweep(tuning.bounds(free, false), Vec3::NEG_Y * MAX_DROP)?;
    Some(free - Vec3::Y * MAX_DROP * floor.fraction)
}

/// Where something that lay at `place` a tick ago lies now, if a lift carries it or its floor has
/// slid away. It is lost if a mover has closed on it, or has left it with no floor.
pub fn carried_along(place: Vec3, world: &World, tuning: &MovementTuning) -> Option<Vec3> {
    let (room, lately) = (tuning.bounds(place, false), world.moment().tick.plus(-2));
    let disturbs = |index| {
        world.has_run_since(index, lately) && world.extent_of(index).grown(0.5).overlaps(&room)
    };
    if !(0..world.movers().len()).any(disturbs) {
        return Some(place);
    }
    let floor = settled(place, world, tuning)?;
    let carrier = world.carrier_of(tuning.bounds(floor, false));
    let drift = carrier.map_or(Vec3::ZERO, |it| world.velocity_of(it).with_y(0.0) * TICK_SECONDS);
    Some(
        floor
            + drift * world.sweep(tuning.bounds(floor, false), drift).map_or(1.0, |it| it.fraction),
    )
}

pub(super) fn begin_life(
    authority: &mut Authority,
    graph: &mut Graph,
    id: NetId,
    spawn: Spawn,
) -> Option<()> {
    place(authority, graph, id, spawn);
    authority.objects.script_mut::<HealthSync>(graph, id)?.restore();
    if let Some(inventory) = authority.objects.script_mut::<Inventory>(graph, id) {
        inventory.renew(&authority.weapon_ids(&inventory.starting_weapons));
    }
    Some(())
}

pub(super) fn place(authority: &mut Authority, graph: &mut Graph, player: NetId, spawn: Spawn) {
    let Some(node) = authority.objects.node_of(player) else { return };
    let Some(presence) = authority.objects.presence_mut(graph, player) else { return };
    let (Spawn { feet, aim }, tick) = (spawn, authority.tick);
    let held_ticks = authority.starts.map_or(0, |starts| starts.since(tick).max(0) as u16);
    presence.place(Placement { feet, aim, tick, held_ticks });
    pose_node(&mut graph[node], feet, aim);
    graph.update_hierarchical_data_for_descendants(node);
    authority.set_body(player, Some(authority.rules.movement.bounds(spawn.feet, false)));
}
