//! Whether the gates of a track make a lap that can be driven.

use crate::Checkpoint;
use crate::physics::Gate;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::check::{Fault, Inspection};
use ringer_rules::flat;

/// Metres above the water or the ground from which a craft would pass under a gate.
const MAX_HOVER_M: f32 = 2.0;
/// The cosine of the angle between a gate and the lap beyond which it faces the wrong way.
const BACKWARDS: f32 = -0.3;

pub(crate) fn check_track(arena: &mut Inspection) {
    let (graph, navmesh) = (arena.graph, arena.navmesh);
    let course = Checkpoint::course_in(graph);
    let order = |node: Handle<Node>| graph[node].try_get_script::<Checkpoint>().map(|it| *it.order);
    for pair in course.windows(2).filter(|pair| order(pair[0].0) == order(pair[1].0)) {
        let text = format!("has the same order as {:?}", graph[pair[0].0].name());
        arena.report(Fault::ModeError, pair[1].0, text);
    }
    let open: Vec<_> = course
        .iter()
        .filter_map(|&(node, gate)| Some((node, gate, opening(arena, node, gate)?)))
        .collect();
    let Some(&(first, gate, entrance)) = open.first() else { return };
    for spawn in arena.spawns.clone() {
        if navmesh.path(spawn.feet, entrance).is_none() {
            let text = format!("has no way to the first gate, {:?}", graph[first].name());
            arena.report(Fault::Unreachable, spawn.node, text);
        } else if graph[spawn.node].look_vector().dot(&flat(gate.foot - spawn.feet).into()) < 0.0 {
            arena.report(Fault::FacesBackwards, spawn.node, "faces away from the first gate");
        }
    }
    for (at, &(node, gate, opening)) in open.iter().enumerate() {
        let [before, after] = [open.len() - 1, 1].map(|step| open[(at + step) % open.len()]);
        let name = graph[before.0].name();
        let Some(way_in) = navmesh.path(before.2, opening) else {
            arena.report(Fault::Unreachable, node, format!("cannot be reached from {name:?}"));
            continue;
        };
        let from = way_in.iter().rev().nth(1).copied().unwrap_or(before.2);
        let to = navmesh.path(opening, after.2).and_then(|way| way.first().copied());
        let heading = |from: Vec3, to: Vec3| flat(to - from).normalize_or_zero();
        let lap = heading(from, opening) + heading(opening, to.unwrap_or(after.2));
        if lap.dot(gate.way) / 2.0 < BACKWARDS {
            let text =
                format!("faces against the way from {name:?}; turn it round or change its order");
            arena.report(Fault::FacesBackwards, node, text);
        }
    }
}

/// The place nearest the gate's middle where a craft fits through.
fn opening(arena: &mut Inspection, node: Handle<Node>, gate: Gate) -> Option<Vec3> {
    let lanes =
        [0.0, 0.3, -0.3, 0.6, -0.6].map(|side| gate.foot + gate.across() * gate.half_width * side);
    let (top, reach) = (Vec3::Y * gate.height * 0.6, Vec3::Y * (gate.height * 0.6 + 100.0));
    let floor = |lane: Vec3| {
        arena
            .world
            .cast(lane + top, lane + top - reach)
            .map(|hit| lane + top - reach * hit.fraction)
    };
    let fits = |feet: &Vec3| arena.world.fits(arena.movement.bounds(*feet + Vec3::Y * 0.5, false));
    let floors: Vec<_> = lanes.into_iter().filter_map(floor).collect();
    let opening = floors.iter().copied().find(fits);
    match opening.map(|floor| gate.foot.y - floor.y) {
        None if floors.is_empty() => arena.report_mid_air(node, None),
        None => arena.report(Fault::Buried, node, "is blocked: no craft fits through it"),
        Some(height) if height > MAX_HOVER_M => arena.report_mid_air(node, Some(height)),
        Some(_) => return opening,
    }
    None
}
