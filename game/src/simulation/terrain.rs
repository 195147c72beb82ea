//! The world of a match, as the rules take it from the scene.

use super::Mode;
use crate::geometry::solids_of;
use crate::scripts::{Hazard, JumpPad, SpawnPoint, Water, enabled};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;

/// Metres of water round the mode's destinations and the spawn points that bots find their way in.
const SEA_ROOM: f32 = 30.0;

/// The solids of an arena, with its jump pads, hazards and water.
pub fn playable_world(graph: &Graph, tuning: &MovementTuning) -> World {
    let mut world = solids_of(graph).build();
    world.furnish(JumpPad::pads_in(graph, tuning.gravity), Hazard::dangers_in(graph));
    Water::sea_in(graph).into_iter().for_each(|sea| world.flood(sea));
    world
}

/// For players who float in an arena that has water: its solids, and still water as one more.
pub(crate) fn footing_afloat(graph: &Graph, mode: &dyn Mode) -> Option<World> {
    let level = Water::sea_in(graph).filter(|_| mode.chassis().floats)?.level;
    let mut places = mode.destinations(graph);
    places.extend(enabled::<SpawnPoint>(graph).map(|(node, _)| Vec3::from(node.global_position())));
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| places.iter().copied().reduce(pick));
    let mut solids = solids_of(graph);
    solids.add_box((low? - SEA_ROOM).with_y(level - 1.0), (high? + SEA_ROOM).with_y(level));
    let mut world = solids.build();
    world.furnish(Vec::new(), Hazard::dangers_in(graph));
    Some(world)
}
