//! Adding network objects to a match, and taking them away.

use super::Authority;
use crate::geometry::drop_scenery;
use crate::objects::{Header, Origin, move_node};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::NetId;

/// Network objects in one match. It leaves most ids free, so that none is soon used again.
pub(crate) const MAX_OBJECTS: usize = 2048;

/// Copies a node and those below it, in the order in which the engine would.
fn copy_nodes(source: &Graph, node: Handle<Node>, graph: &mut Graph) -> Handle<Node> {
    let copy = graph.add_node(source.copy_single_node(node));
    for &child in source[node].children() {
        let child = copy_nodes(source, child, graph);
        graph.link_nodes(child, copy);
    }
    copy
}

impl Authority {
    /// Spawns a prefab from the registry's table, here and on every client. Gives nothing if it is
    /// not in the table, has no replicated script, or the match already has 2,048 objects.
    /// Every client is told `place`.
    pub fn spawn(&mut self, scene: &mut Scene, prefab: &str, place: Vec3) -> Option<NetId> {
        self.spawn_in(&mut scene.graph, prefab, place)
    }

    pub(crate) fn spawn_in(
        &mut self,
        graph: &mut Graph,
        prefab: &str,
        place: Vec3,
    ) -> Option<NetId> {
        let index = self.rules.prefabs.iter().position(|path| path == prefab)?;
        let model = self.prefabs[index].clone();
        let root = self.copy_of(&model, graph);
        self.enrol_instance(graph, root, index as u16, place)
    }

    /// The engine's `instantiate` needs a whole scene, and a mode is lent only the graph.
    fn copy_of(&self, model: &ModelResource, graph: &mut Graph) -> Handle<Node> {
        let data = model.data_ref();
        let source = &data.get_scene().graph;
        if !self.is_pruned {
            let root = source.get_root();
            return ModelResource::instantiate_from(
                model.clone(),
                &data,
                root,
                graph,
                &mut |_, _| {},
            )
            .0;
        }
        // The engine would also mend the handles in each copy, by a reflection that takes far longer.
        let root = copy_nodes(source, source.get_root(), graph);
        graph.update_hierarchical_data_for_descendants(root);
        root
    }

    /// Removes an object and those nested in it, here and on every client.
    pub fn despawn(&mut self, graph: &mut Graph, object: NetId) {
        self.objects.remove(graph, object);
    }

    /// Builds `model`, which clients will know as the nth prefab of the table.
    pub(crate) fn instantiate(
        &mut self,
        scene: &mut Scene,
        model: &ModelResource,
        prefab: u16,
        place: Vec3,
    ) -> Option<NetId> {
        let root = match self.is_pruned {
            true => self.copy_of(model, &mut scene.graph),
            false => model.instantiate(scene),
        };
        self.enrol_instance(&mut scene.graph, root, prefab, place)
    }

    fn enrol_instance(
        &mut self,
        graph: &mut Graph,
        root: Handle<Node>,
        prefab: u16,
        place: Vec3,
    ) -> Option<NetId> {
        let nodes = self.objects.network_nodes(graph, root);
        let Some((&node, nested)) = nodes
            .split_first()
            .filter(|_| self.objects.iter().count() + nodes.len() <= MAX_OBJECTS)
        else {
            graph.remove_node(root);
            return None;
        };
        drop_scenery(graph, root);
        move_node(graph, root, place);
        let first = self.enrol(graph, Origin::Prefab(prefab, place), node, root);
        for (index, &node) in (1..).zip(nested) {
            self.enrol(graph, Origin::Nested { first, index }, node, node);
        }
        Some(first)
    }

    pub(crate) fn enrol(
        &mut self,
        graph: &mut Graph,
        origin: Origin,
        node: Handle<Node>,
        root: Handle<Node>,
    ) -> NetId {
        let mut id = NetId(self.last_id.0.wrapping_add(1));
        // Id 0 stands for nobody, and for the viewer of a replay.
        while id == NetId::default() || self.objects.get(id).is_some() {
            id.0 = id.0.wrapping_add(1);
        }
        self.last_id = id;
        self.objects.insert(graph, id, Header { origin, owner: None }, node, root);
        self.begin_sharing(graph, id);
        self.objects.each_replicated(graph, id, |_, script| script.spawned(id));
        id
    }
}
