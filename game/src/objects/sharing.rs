//! Finding the shared objects of a scene.

use super::index::Objects;
use super::shared::{AnyShared, MAX_SHARED_OBJECTS, MAX_SPAWNED, MasterClient, Refusal};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use ringer_rules::{Moment, NetId};

impl Objects {
    /// The shared script of an object, whatever its type.
    pub fn shared<'a>(&self, graph: &'a Graph, id: NetId) -> Option<&'a dyn AnyShared> {
        let object = self.get(id)?;
        (object.shared?.as_ref)(graph.try_get_node(object.node).ok()?)
    }

    /// The same script, for the server and the client to update.
    #[doc(hidden)]
    pub fn shared_mut<'a>(&self, graph: &'a mut Graph, id: NetId) -> Option<&'a mut dyn AnyShared> {
        let object = self.get(id)?;
        (object.shared?.as_mut)(graph.try_get_node_mut(object.node).ok()?)
    }

    /// Every shared object, in order of id.
    pub fn shared_ids(&self) -> impl Iterator<Item = NetId> {
        self.iter().filter(|(_, object)| object.shared.is_some()).map(|(id, _)| id)
    }

    /// The player who holds a shared object, and so may write its value.
    pub fn holder_of(&self, graph: &Graph, id: NetId) -> Option<NetId> {
        self.shared(graph, id)?.holding()?.holder
    }

    /// The master client's player. It is `None` while no person plays, and in a game whose
    /// registry has no shared script.
    pub fn master_client(&self, graph: &Graph) -> Option<NetId> {
        let (_, master) = self.scripts::<MasterClient>(graph).next()?;
        master.player().filter(|_| self.registry().has_shared_scripts())
    }

    /// Checks that the match has room for one more object from the client of `player`.
    ///
    /// # Errors
    /// If [`MAX_SPAWNED`] or [`MAX_SHARED_OBJECTS`] has been reached.
    pub fn room_to_spawn(&self, graph: &Graph, player: NetId) -> Result<(), Refusal> {
        let spawners =
            self.shared_ids().filter_map(|id| self.shared(graph, id)?.holding()?.spawner);
        let spawned = spawners.filter(|(spawner, _)| *spawner == player).count();
        if spawned >= MAX_SPAWNED || self.shared_ids().count() >= MAX_SHARED_OBJECTS {
            return Err(Refusal::TooMany);
        }
        Ok(())
    }

    /// On a client, marks the start of a tick for every shared object.
    #[doc(hidden)]
    pub fn begin_shared_tick(&self, graph: &mut Graph) {
        for id in self.shared_ids() {
            if let Some(script) = self.shared_mut(graph, id) {
                script.begin_tick();
            }
        }
    }

    /// On a client, poses every shared object's node for a frame. The arguments are those of
    /// [`SharedState::drawn`](super::SharedState::drawn).
    pub fn draw_shared(&self, graph: &mut Graph, moment: Moment, progress: f32) {
        for (_, object) in self.iter() {
            if let Some(shared) = object.shared
                && let Ok(node) = graph.try_get_node_mut(object.node)
            {
                (shared.draw)(node, moment, progress);
                graph.update_hierarchical_data_for_descendants(object.node);
            }
        }
    }
}
