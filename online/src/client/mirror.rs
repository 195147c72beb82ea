//! Keeps a scene's network objects in step with their records, from a server or from a replay.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::geometry::drop_scenery;
use ringer_game::objects::{
    Contents, Header, Objects, Origin, Part, Record, move_node, move_node_in_arena,
};
use ringer_net::Track;
use ringer_net::replication::{Key, Receiver, Update};
use ringer_rules::{Moment, NetId, Tick};
use std::collections::{BTreeMap, BTreeSet};

pub(super) trait Records {
    fn contents(&self, key: Key) -> Contents<'_>;

    fn keys_on(&self, object: NetId) -> Vec<Key>;
}

impl Records for Receiver {
    fn contents(&self, key: Key) -> Contents<'_> {
        self.get(key).map_or(Contents::Withdrawn, Contents::Sent)
    }

    fn keys_on(&self, object: NetId) -> Vec<Key> {
        self.keys_of(object).collect()
    }
}

pub(super) struct Mirror {
    pub objects: Objects,
    pub prefabs: Vec<ModelResource>,
    /// The arena's network nodes, and those of each spawned prefab by its first object, until the
    /// records have named all that still exist.
    pub placed: Vec<Handle<Node>>,
    nested: BTreeMap<NetId, Vec<Handle<Node>>>,
    /// Objects whose header has changed and whose node is yet to follow.
    unsettled: BTreeSet<NetId>,
    /// The recent places of the objects whose scripts say where their nodes belong.
    tracks: BTreeMap<NetId, Track<Vec3>>,
    pub is_drawn: bool,
}

impl Mirror {
    pub fn new(objects: Objects, prefabs: Vec<ModelResource>, placed: Vec<Handle<Node>>) -> Self {
        let (nested, unsettled, tracks) = Default::default();
        Self { objects, prefabs, placed, nested, unsettled, tracks, is_drawn: true }
    }

    /// Takes in the records of `tick`, of which `update` names those that have changed.
    pub fn update(
        &mut self,
        records: &dyn Records,
        update: &Update,
        tick: Tick,
        scene: &mut Scene,
    ) {
        self.unsettled.extend(
            update
                .keys
                .iter()
                .filter(|key| key.part == Part::Header.number())
                .map(|key| key.object),
        );
        update.keys.iter().for_each(|&key| self.apply(records, key, &mut scene.graph));
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.retain(|&id| self.settle(records, id, scene).is_none());
        self.unsettled = unsettled;

        if update.complete && self.unsettled.is_empty() {
            self.drop_unclaimed(&mut scene.graph);
        }

        for (id, _) in self.objects.iter() {
            self.objects.each_replicated(&mut scene.graph, id, |kind, script| {
                let was_sent = |audience| {
                    let part = Part::Script { kind, audience }.number();
                    update.keys.binary_search(&Key { object: id, part }).is_ok()
                };
                if update.complete || Part::AUDIENCES.into_iter().any(was_sent) {
                    script.synchronised(tick);
                    if let Some(place) = script.place() {
                        self.tracks.entry(id).or_default().push(tick, Some(place));
                    }
                }
            });
        }
    }

    /// Moves each node whose script gives a place to where that place was at `moment`.
    pub fn move_nodes(&mut self, graph: &mut Graph, moment: Moment) {
        self.tracks.retain(|&id, track| {
            let Some(node) = self.objects.node_of(id) else { return false };
            if let Some(place) = track.at_or_soon(moment) {
                move_node_in_arena(graph, node, place);
            }
            true
        });
    }

    /// Removes the nodes whose objects the server despawned before this client heard of them.
    fn drop_unclaimed(&mut self, graph: &mut Graph) {
        let nested = std::mem::take(&mut self.nested).into_values().flatten();
        for node in std::mem::take(&mut self.placed).into_iter().chain(nested) {
            let is_unclaimed = self.objects.id_of(node).is_none() && node != graph.get_root();
            if is_unclaimed && graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }

    fn apply(&self, records: &dyn Records, key: Key, graph: &mut Graph) {
        if let Part::Script { kind, audience } = Part::from_number(key.part) {
            let record = Record { audience, contents: records.contents(key) };
            self.objects.each_replicated(graph, key.object, |found, script| {
                if found == kind {
                    script.apply(record);
                }
            });
        }
    }

    /// Makes the scene agree with an object's header. Gives nothing if that has to wait.
    fn settle(&mut self, records: &dyn Records, id: NetId, scene: &mut Scene) -> Option<()> {
        let header =
            records.contents(Key { object: id, part: Part::Header.number() }).value::<Header>();
        let known = self.objects.get(id).map(|object| object.header.origin);
        if known != header.map(|header| header.origin) {
            self.objects.remove(&mut scene.graph, id);
            self.nested.remove(&id);
            if let Some(header) = header {
                self.build(records, id, header, scene)?;
            }
        }
        self.objects.set_owner(id, header.and_then(|header| header.owner));
        Some(())
    }

    fn build(
        &mut self,
        records: &dyn Records,
        id: NetId,
        header: Header,
        scene: &mut Scene,
    ) -> Option<()> {
        let alone = |nodes: &[Handle<Node>], index: u16| {
            nodes.get(usize::from(index)).map(|&node| (node, node))
        };
        let (node, root) = match header.origin {
            Origin::Placed(index) => alone(&self.placed, index)?,
            Origin::Nested { first, index } => alone(self.nested.get(&first)?, index)?,
            Origin::Prefab(index, place) => {
                let root = self.prefabs.get(usize::from(index))?.instantiate(scene);
                if !self.is_drawn {
                    drop_scenery(&mut scene.graph, root);
                }
                move_node(&mut scene.graph, root, place);
                let nodes = self
                    .nested
                    .entry(id)
                    .insert_entry(self.objects.network_nodes(&scene.graph, root));
                (nodes.get().first().copied().unwrap_or(root), root)
            }
        };
        let graph = &mut scene.graph;
        graph.try_get_node(node).ok()?;
        self.objects.insert(graph, id, header, node, root);
        records.keys_on(id).into_iter().for_each(|key| self.apply(records, key, graph));
        self.objects.each_replicated(graph, id, |_, script| script.spawned(id));
        Some(())
    }
}
