//! A node that carries one model at a time.

use crate::scene::livery::{Livery, LiveryCache, ModelMaterials};
use crate::scene::{named, place_of, put};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};

pub struct Mount {
    parent: Handle<Node>,
    held: Option<(ModelResource, Handle<Node>, ModelMaterials)>,
}

impl Mount {
    pub fn new(parent: Handle<Node>) -> Self {
        Self { parent, held: None }
    }

    /// Changes to `model` if it is not the one there, and tells if that put up a new one.
    pub fn hold(&mut self, scene: &mut Scene, model: Option<&ModelResource>) -> bool {
        if let Some((_, root, _)) = self.held.take_if(|(held, ..)| Some(&*held) != model) {
            scene.graph.remove_node(root);
        }
        let is_free = self.held.is_none() && scene.graph.is_valid_handle(self.parent);
        let Some(model) = model.filter(|_| is_free) else { return false };
        let root = model.instantiate(scene);
        scene.graph.link_nodes(root, self.parent);
        self.held = Some((model.clone(), root, ModelMaterials::of(&scene.graph, root)));
        true
    }

    /// Like [`Self::hold`] for a pickup's model, of which only the part named Item is kept.
    pub fn hold_item(
        &mut self,
        scene: &mut Scene,
        pickup: Option<&ModelResource>,
        place: Vec3,
        turn: Quat,
    ) {
        if !self.hold(scene, pickup) {
            return;
        }
        let (graph, root) = (&mut scene.graph, self.root());
        let item = named(graph, root, "Item");
        if item.is_some() && item != root {
            graph.link_nodes(item, root);
            put(graph, item, place, turn);
            let others = graph[root].children().iter().copied().filter(|&child| child != item);
            others.collect::<Vec<_>>().into_iter().for_each(|other| graph.remove_node(other));
        }
    }

    /// The node that carries the model.
    pub fn parent(&self) -> Handle<Node> {
        self.parent
    }

    /// The root node of the model that is held.
    pub fn root(&self) -> Handle<Node> {
        self.held.as_ref().map(|(_, root, _)| *root).unwrap_or_default()
    }

    pub fn part(&self, graph: &Graph, name: &str) -> Handle<Node> {
        named(graph, self.root(), name)
    }

    pub fn wear(&mut self, graph: &mut Graph, liveries: &mut LiveryCache, livery: Livery) {
        if let Some((.., materials)) = &mut self.held {
            materials.wear(graph, liveries, livery);
        }
    }

    /// Whether the held weapon is a gun for each hand.
    pub fn is_pair(&self, graph: &Graph) -> bool {
        self.part(graph, "MuzzleL").is_some()
    }

    /// Where the left hand goes, from the grip.
    pub fn foregrip(&self, graph: &Graph) -> Vec3 {
        let node = graph.try_get_node(self.part(graph, "Foregrip"));
        node.map_or(Vec3::Z * 0.24, |node| (**node.local_transform().position()).into())
    }

    /// Where the held weapon's barrel ends, as it is now posed.
    pub fn muzzle(&self, graph: &Graph, is_left: bool) -> Option<Vec3> {
        let left = is_left.then(|| place_of(graph, self.part(graph, "MuzzleL"))).flatten();
        left.or_else(|| place_of(graph, self.part(graph, "Muzzle")))
    }
}
