//! The world of a match, as the rules take it from the scene.

use super::{Mode, OpenSurface};
use crate::scripts::{Hazard, JumpPad, SpawnPoint, enabled, fittings_in, fixed_solids};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;

/// Metres of an open surface round its destinations and the spawn points that the navmesh covers.
const MARGIN_M: f32 = 30.0;

/// The solids of an arena, with its jump pads, hazards and fittings, and whatever `mode` adds. Its
/// movers are at rest.
pub fn playable_world(graph: &Graph, mode: &dyn Mode, tuning: &MovementTuning) -> World {
    let mut world = fixed_solids(graph).build();
    world.install(fittings_in(graph, &world, tuning));
    world.furnish(JumpPad::pads_in(graph, tuning.gravity), Hazard::dangers_in(graph));
    mode.furnish(graph, &mut world);
    world
}

/// The arena's solids with the mode's open surface as one more, if the mode has one here.
pub(crate) fn world_with_surface(graph: &Graph, mode: &dyn Mode) -> Option<World> {
    let OpenSurface { level, destinations: mut places } = mode.open_surface(graph)?;
    places.extend(enabled::<SpawnPoint>(graph).map(|(node, _)| Vec3::from(node.global_position())));
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| places.iter().copied().reduce(pick));
    let mut solids = fixed_solids(graph);
    solids.add_box((low? - MARGIN_M).with_y(level - 1.0), (high? + MARGIN_M).with_y(level));
    let mut world = solids.build();
    world.furnish(Vec::new(), Hazard::dangers_in(graph));
    Some(world)
}
