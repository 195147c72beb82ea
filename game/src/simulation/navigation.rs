//! The navmesh of an arena: what the scene demands of it, and its bake or its copy in the cache.

use crate::content::Content;
use crate::geometry::only_shapes;
use crate::scripts::{
    ArenaSettings, Brushes, Guard, Hazard, JumpPad, Pickup, SpawnPoint, Supply, Zone, enabled,
    is_intangible, mover_at, moves,
};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_bots::{BakeError, Demands, Navmesh, StoredMesh};
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;

/// An arena of this many triangles is slow enough to bake that its navmesh is worth a file.
const MANY_TRIANGLES: usize = 30_000;

/// All that a scene tells a bake, besides its world. It is read before the scenery is dropped.
pub(crate) struct Groundwork {
    demands: Demands,
    is_imported: bool,
}

/// The way by which `node` moves with the door or lift that it is part of.
pub(crate) fn travel_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    let parent = |node: &Handle<Node>| Some(graph.try_get_node(*node).ok()?.parent());
    let mut line = std::iter::successors(Some(node), parent);
    let carrier = line.find(|&node| graph.try_get_node(node).is_ok_and(moves))?;
    Some(mover_at(graph, carrier)?.travel)
}

/// Whether players have a reason to go to `node`. Any script that the shooter does not know is taken
/// for one of a mode's markers.
fn is_goal(node: &Node) -> bool {
    let is_other = moves(node)
        || is_intangible(node)
        || node.has_script::<ArenaSettings>()
        || node.has_script::<Guard>()
        || node.has_script::<Hazard>()
        || node.has_script::<JumpPad>()
        || node.has_script::<SpawnPoint>()
        || node.has_script::<Zone>();
    node.is_globally_enabled() && !is_other && node.scripts().any(|script| !only_shapes(script))
}

impl Groundwork {
    pub fn of(graph: &Graph) -> Self {
        let starts = enabled::<SpawnPoint>(graph).map(|(node, _)| node.global_position().into());
        let mut goals = Vec::new();
        for (handle, node) in graph.pair_iter().filter(|(_, node)| is_goal(node)) {
            let place = Vec3::from(node.global_position());
            goals.push(place);
            goals.extend(travel_of(graph, handle).map(|travel| place + travel));
        }
        let has_jetpack = enabled::<Pickup>(graph).any(|(_, it)| *it.supply == Supply::Jetpack);
        Self {
            demands: Demands { starts: starts.collect(), goals, has_jetpack },
            is_imported: enabled::<Brushes>(graph).next().is_some(),
        }
    }

    pub fn bake(
        &self,
        content: &Content,
        world: &World,
        tuning: &MovementTuning,
    ) -> Result<Navmesh, BakeError> {
        if !self.is_imported && world.triangles().len() < MANY_TRIANGLES {
            return Navmesh::bake_for(world, tuning, &self.demands);
        }
        let rest = (tuning, &self.demands, world.pads(), world.dangers(), world.fittings());
        let inputs = ("navmesh", world.triangles(), format!("{rest:?}"));
        if let Some(stored) = content.recall::<StoredMesh>(&inputs) {
            return Ok(stored.into());
        }
        let navmesh = Navmesh::bake_for(world, tuning, &self.demands)?;
        content.keep(&inputs, &StoredMesh::from(&navmesh));
        Ok(navmesh)
    }
}
