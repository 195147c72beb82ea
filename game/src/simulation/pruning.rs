//! Taking out of a scene the nodes that play never reads. The engine visits each node three times in
//! a tick, which in a match of two costs as much as the players do.

use crate::scripts::{Decoration, Hazard, JumpPad, Pool, SpawnPoint, Teleporter, Waypoint, Zone};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::Pivot;
use fyrox::script::Script;

/// Whether the engine would never move or remove this node by itself.
pub(super) fn stays_still(node: &Node) -> bool {
    !(node.lifetime().is_some()
        || node.is_animation_player()
        || node.is_absm()
        || node.is_ragdoll()
        || node.is_rigid_body()
        || node.is_rigid_body2d()
        || node.is_sound())
}

pub(super) fn is_still(graph: &Graph) -> bool {
    graph.linear_iter().all(stays_still)
}

fn is_read_only_on_loading(script: &Script) -> bool {
    script.cast::<SpawnPoint>().is_some()
        || script.cast::<Waypoint>().is_some()
        || script.cast::<Zone>().is_some()
        || script.cast::<JumpPad>().is_some()
        || script.cast::<Teleporter>().is_some()
        || script.cast::<Pool>().is_some()
        || script.cast::<Hazard>().is_some()
        || script.cast::<Decoration>().is_some()
}

/// Removes the idle nodes below `root`, and adds their handles to `pruned`.
pub(super) fn prune(graph: &mut Graph, root: Handle<Node>, pruned: &mut Vec<Handle<Node>>) {
    for child in graph[root].children().to_vec() {
        prune(graph, child, pruned);
        if graph[child].children().is_empty() && graph[child].scripts().all(is_read_only_on_loading)
        {
            graph.remove_node(child);
            pruned.push(child);
        }
    }
}

/// Keeps the slots of the pruned nodes from being used again. Scripts run in the order of their
/// nodes' slots, so a player who was put in one of them would change the match.
pub(super) fn reserve(graph: &mut Graph, pruned: &[Handle<Node>]) {
    // Making a node asks the system for a random id, and copying one does not.
    let Some(blank) = pruned.first().map(|_| Pivot::default()) else { return };
    for &handle in pruned {
        graph.add_node_at_handle(Node::new(blank.clone()), handle);
        // A slot is reserved until its ticket is handed back. The ticket owns no memory.
        std::mem::forget(graph.take_reserve(handle).0);
    }
}
