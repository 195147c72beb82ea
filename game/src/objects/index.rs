//! The index from network ids to scene nodes. The game's state is in the scripts, and not here.

use super::shared::SharedType;
use super::{Envelope, Mail, Post, Presence, Registry, Replicated};
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_net::replication::{PartReader, Value, Wire, WordReader};
use ringer_net::wire_struct;
use ringer_rules::{IdMap, NetId, Tick};
use std::any::TypeId;
use std::sync::Arc;

/// Where a client finds an object's node, or how it builds one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The nth network object of the arena, in the order of the scene tree.
    Placed(u16),
    /// The first network object of the nth prefab in the match's table, and the place at which the
    /// prefab was spawned.
    Prefab(u16, Vec3),
    /// The nth network object of the prefab that `first` came from.
    Nested {
        /// The first network object of that prefab.
        first: NetId,
        /// This object's place among the prefab's network objects.
        index: u16,
    },
}

impl Wire for Origin {
    fn put(&self, words: &mut Vec<i32>) {
        match *self {
            Self::Placed(index) => (0_u8, index).put(words),
            Self::Prefab(index, place) => (1_u8, index, place).put(words),
            Self::Nested { first, index } => (2_u8, index, first).put(words),
        }
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        match Wire::take(words)? {
            (0_u8, index) => Some(Self::Placed(index)),
            (1, index) => Some(Self::Prefab(index, Wire::take(words)?)),
            (2, index) => Some(Self::Nested { first: Wire::take(words)?, index }),
            _ => None,
        }
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        match *self {
            Self::Placed(index) => ("placed".to_owned(), index).describe(parts),
            Self::Prefab(index, place) => ("prefab".to_owned(), index, place).describe(parts),
            Self::Nested { first, index } => ("nested".to_owned(), index, first).describe(parts),
        }
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        let (kind, index): (String, u16) = Wire::restore(parts)?;
        match kind.as_str() {
            "placed" => Some(Self::Placed(index)),
            "prefab" => Some(Self::Prefab(index, Wire::restore(parts)?)),
            "nested" => Some(Self::Nested { first: Wire::restore(parts)?, index }),
            _ => None,
        }
    }
}

/// The record by which a client knows that an object exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    /// Where the object's node comes from.
    pub origin: Origin,
    /// The player who has the input authority.
    pub owner: Option<NetId>,
}
wire_struct!(Header { origin, owner });

/// One entry of [`Objects`].
#[derive(Debug)]
pub struct Object {
    /// What every client is told of the object.
    pub header: Header,
    /// The node that has its replicated scripts.
    pub node: Handle<Node>,
    /// The node that is removed with the object: the root of its prefab, or else its own node.
    pub root: Handle<Node>,
    /// The kinds of its replicated scripts. A kind is a place in the registry.
    pub kinds: Vec<u8>,
    /// If it has a pawn, the place of that script among the registry's controllers.
    pub controller: Option<usize>,
    /// The type of its shared script, if a client can hold it.
    pub(crate) shared: Option<SharedType>,
}

/// Sets a node's place, and brings that of everything below it up to date.
pub fn move_node(graph: &mut Graph, node: Handle<Node>, place: Vec3) {
    graph[node].local_transform_mut().set_position(place.into());
    graph.update_hierarchical_data_for_descendants(node);
}

/// Like [`move_node`], for a place in the arena's frame, whatever nodes lie above this one.
pub fn move_node_in_arena(graph: &mut Graph, node: Handle<Node>, place: Vec3) {
    let parent = graph.try_get_node(graph[node].parent()).ok();
    let inwards = parent.and_then(|parent| parent.global_transform().try_inverse());
    let local =
        inwards.map_or(place, |it| it.transform_point(&place.to_array().into()).coords.into());
    move_node(graph, node, local);
}

/// The network objects of one match, on the server or on a client. Its methods take the graph of
/// the scene that the objects are in.
#[derive(Debug)]
pub struct Objects {
    registry: Arc<Registry>,
    /// In order of id. Every tick goes through them several times, so they lie together.
    by_id: IdMap<Object>,
    by_node: FxHashMap<Handle<Node>, NetId>,
    /// The node of every object, and of those that have each replicated script.
    nodes: IdMap<Handle<Node>>,
    by_script: FxHashMap<TypeId, IdMap<Handle<Node>>>,
}

impl Objects {
    /// An index with no objects.
    pub fn new(registry: Arc<Registry>) -> Self {
        let by_script = registry.replicated_types().map(|it| (it, IdMap::default())).collect();
        let (by_id, by_node, nodes) = Default::default();
        Self { registry, by_id, by_node, nodes, by_script }
    }

    /// The id of the object at `node`.
    pub fn id_of(&self, node: Handle<Node>) -> Option<NetId> {
        self.by_node.get(&node).copied()
    }

    /// The node of an object.
    pub fn node_of(&self, id: NetId) -> Option<Handle<Node>> {
        self.nodes.get(id).copied()
    }

    /// The player who has the object's input authority.
    pub fn owner_of(&self, id: NetId) -> Option<NetId> {
        self.get(id)?.header.owner
    }

    /// The script `S` of an object.
    pub fn script<'a, S: ScriptTrait>(&self, graph: &'a Graph, id: NetId) -> Option<&'a S> {
        graph.try_get_node(self.node_of(id)?).ok()?.try_get_script()
    }

    /// The script `S` of an object, to change.
    pub fn script_mut<'a, S: ScriptTrait>(
        &self,
        graph: &'a mut Graph,
        id: NetId,
    ) -> Option<&'a mut S> {
        graph.try_get_node_mut(self.node_of(id)?).ok()?.try_get_script_mut()
    }

    /// Every object that has the script `S`, in order of id.
    pub fn scripts<'a, S: ScriptTrait>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (NetId, &'a S)> {
        self.candidates_for::<S>()
            .iter()
            .filter_map(|&(id, node)| Some((id, graph.try_get_node(node).ok()?.try_get_script()?)))
    }

    /// Tells at a glance whether an object has the replicated script `S`.
    pub(crate) fn has_script<S: ScriptTrait>(&self) -> impl Fn(NetId) -> bool {
        let members = self.by_script.get(&TypeId::of::<S>());
        move |id| members.is_some_and(|members| members.get(id).is_some())
    }

    /// The objects that may have the script `S`, in order of id. For a replicated script these are
    /// just those that do.
    fn candidates_for<S: ScriptTrait>(&self) -> &[(NetId, Handle<Node>)] {
        self.by_script.get(&TypeId::of::<S>()).unwrap_or(&self.nodes).entries()
    }

    /// The ids of [`Objects::scripts`], for a loop that changes the scene.
    pub fn ids_with<S: ScriptTrait>(&self, graph: &Graph) -> Vec<NetId> {
        self.scripts::<S>(graph).map(|(id, _)| id).collect()
    }

    /// The pawn of a player or a guard, whatever its kind.
    pub fn presence<'a>(&self, graph: &'a Graph, id: NetId) -> Option<&'a dyn Presence> {
        let object = self.get(id)?;
        self.registry.presence(graph.try_get_node(object.node).ok()?, object.controller?)
    }

    pub(crate) fn presence_mut<'a>(
        &self,
        graph: &'a mut Graph,
        id: NetId,
    ) -> Option<&'a mut dyn Presence> {
        let object = self.get(id)?;
        self.registry.presence_mut(graph.try_get_node_mut(object.node).ok()?, object.controller?)
    }

    /// Every player and guard, living or not, in order of id.
    pub fn presences<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (NetId, &'a dyn Presence)> {
        self.iter().filter_map(|(id, object)| {
            let (controller, node) = (object.controller?, graph.try_get_node(object.node).ok()?);
            Some((id, self.registry.presence(node, controller)?))
        })
    }

    /// Where an object is. The node of a pawn may lag behind it, so the pawn itself is asked.
    pub fn place_of(&self, graph: &Graph, id: NetId) -> Option<Vec3> {
        let object = self.get(id)?;
        Some(self.place_at(object, graph.try_get_node(object.node).ok()?))
    }

    pub(crate) fn place_at(&self, object: &Object, node: &Node) -> Vec3 {
        let pawn = object.controller.and_then(|it| self.registry.presence(node, it));
        let feet = |pawn: &dyn Presence| pawn.pose().map_or(pawn.last_body().feet, |it| it.feet);
        pawn.map_or_else(|| node.global_position().into(), feet)
    }

    /// Visits every object that has the script `S`, in order of id.
    pub fn for_each_mut<S: ScriptTrait>(
        &self,
        graph: &mut Graph,
        mut visit: impl FnMut(NetId, &mut S),
    ) {
        for &(id, node) in self.candidates_for::<S>() {
            if let Some(script) =
                graph.try_get_node_mut(node).ok().and_then(|node| node.try_get_script_mut())
            {
                visit(id, script);
            }
        }
    }

    /// The registry that these objects were built with.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Every object, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (NetId, &Object)> {
        self.by_id.entries().iter().map(|(id, object)| (*id, object))
    }

    /// The entry of one object.
    pub fn get(&self, id: NetId) -> Option<&Object> {
        self.by_id.get(id)
    }

    /// Records who has an object's input authority.
    pub fn set_owner(&mut self, id: NetId, owner: Option<NetId>) {
        if let Some(object) = self.by_id.get_mut(id) {
            object.header.owner = owner;
        }
    }

    /// The enabled network nodes at and below `root`, in an order that is the same on every machine.
    pub fn network_nodes(&self, graph: &Graph, root: Handle<Node>) -> Vec<Handle<Node>> {
        let nodes = graph.traverse_iter(root).filter(|(_, node)| {
            node.is_globally_enabled() && !self.registry.kinds_on(node).is_empty()
        });
        nodes.map(|(handle, _)| handle).collect()
    }

    /// Makes `node` a network object. `root` is the node that will be removed with it.
    pub fn insert(
        &mut self,
        graph: &Graph,
        id: NetId,
        header: Header,
        node: Handle<Node>,
        root: Handle<Node>,
    ) {
        let found = graph.try_get_node(node).ok();
        let kinds = found.map(|node| self.registry.kinds_on(node)).unwrap_or_default();
        let controller = found.and_then(|node| self.registry.controller_on(node));
        // Loading has checked this for arenas and prefabs, but a script can build any node.
        let is_alone =
            |_: &SharedType| self.registry.two_replicated_at_or_below(graph, node).is_none();
        let shared = found.and_then(|node| self.registry.shared_on(node)).filter(is_alone);
        self.nodes.insert(id, node);
        for (kind, script) in (0..).zip(self.registry.replicated_types()) {
            let members = self.by_script.entry(script).or_default();
            if kinds.contains(&kind) { members.insert(id, node) } else { members.remove(id) }
        }
        let object = Object { header, node, root, kinds, controller, shared };
        self.by_id.insert(id, object);
        self.by_node.insert(node, id);
    }

    /// Removes an object, its nodes, and every object nested in them.
    pub fn remove(&mut self, graph: &mut Graph, id: NetId) {
        let Some(root) = self.get(id).map(|object| object.root) else { return };
        if graph.is_valid_handle(root) && root != graph.get_root() {
            graph.remove_node(root);
        }
        self.by_id.retain(|other, object| {
            let stays = other != id && graph.is_valid_handle(object.node);
            if !stays {
                if self.by_node.get(&object.node) == Some(&other) {
                    self.by_node.remove(&object.node);
                }
                for members in self.by_script.values_mut().chain([&mut self.nodes]) {
                    members.remove(other);
                }
            }
            stays
        });
    }

    /// Visits an object's replicated scripts, each with its kind.
    pub fn each_replicated(
        &self,
        graph: &mut Graph,
        id: NetId,
        mut visit: impl FnMut(u8, &mut dyn Replicated),
    ) {
        let Some(object) = self.get(id) else { return };
        let Ok(node) = graph.try_get_node_mut(object.node) else { return };
        for &kind in &object.kinds {
            if let Some(script) = self.registry.find_mut(node, kind) {
                visit(kind, script);
            }
        }
    }

    /// Hands a message to its script. The message is dropped if the object or the script is
    /// missing.
    pub fn deliver(&self, graph: &mut Graph, envelope: &Envelope, tick: Tick, post: &mut Post) {
        if let Some(node) =
            self.node_of(envelope.object).and_then(|node| graph.try_get_node_mut(node).ok())
        {
            self.registry.deliver(
                envelope,
                node,
                &mut Mail { object: envelope.object, tick, post },
            );
        }
    }
}
