//! Bounds what a scene grows to. The engine copies into it whatever its instances lack, so ten
//! prefabs that each hold ten of the next would make ten billion nodes.

use super::Allowance;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::reflect::Reflect;
use fyrox::graph::{NodeMapping, PrefabData};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use std::any::TypeId;
use std::collections::HashMap;

/// About what the engine needs for a node, apart from its lists and texts.
const NODE_BYTES: usize = 1500;

/// The bytes of a copy of `node`. Copies share their meshes and other resources.
fn bytes_of(node: &Node) -> usize {
    let mut bytes = NODE_BYTES + node.name().len();
    let mut count = |value: &dyn Reflect| {
        value.downcast_ref::<String>(&mut |text| bytes += text.map_or(0, String::len));
        value.as_array(&mut |list| {
            let item = list.and_then(|list| list.reflect_index(0)).map_or(0, size_of_val);
            bytes += item * list.map_or(0, |list| list.reflect_len());
        });
    };
    (node as &dyn Reflect).apply_recursively(&mut count, &[TypeId::of::<UntypedResource>()]);
    bytes
}

/// How many times over the nodes that came from one model can make the engine copy it.
fn copies_among(nodes: &[&Node], is_by_name: bool) -> usize {
    // A node takes its original's values whether or not it has an instance's root above it.
    let mut takers = HashMap::<_, usize>::new();
    for node in nodes {
        let name = is_by_name.then(|| node.name());
        let handle = (!is_by_name).then(|| node.original_handle_in_resource());
        *takers.entry((name, handle)).or_default() += 1;
    }
    let roots = nodes.iter().filter(|node| node.is_resource_instance_root()).count();
    takers.into_values().fold(roots, usize::max)
}

/// Each model that the scene has nodes of, with [`copies_among`] them by handle and by name.
#[expect(clippy::mutable_key_type, reason = "a resource is hashed by its address")]
fn copies_in(scene: &Scene) -> Vec<(UntypedResource, [usize; 2])> {
    let mut members = HashMap::<_, Vec<_>>::new();
    for node in scene.graph.linear_iter() {
        if let Some(model) = node.resource() {
            members.entry(model.into_untyped()).or_default().push(node);
        }
    }
    let copies = |nodes: Vec<&Node>| [false, true].map(|by_name| copies_among(&nodes, by_name));
    members.into_iter().map(|(model, nodes)| (model, copies(nodes))).collect()
}

impl Allowance {
    /// Pays for `count` instances of a model that has loaded.
    pub fn vet_copies(&self, model: &ModelResource, count: usize) -> Result<(), String> {
        let model = model.data_ref();
        let nodes =
            model.as_loaded_ref().into_iter().flat_map(|it| it.get_scene().graph.linear_iter());
        self.spend(nodes.map(bytes_of).sum::<usize>().saturating_mul(count) as u64)
    }

    /// Loads the models that a [stored](crate::models::stored_scene) scene uses, and pays for its
    /// instances of them.
    pub fn vet_instances(
        &self,
        scene: &Scene,
    ) -> impl Future<Output = Result<(), String>> + use<'_> {
        let models = copies_in(scene);
        async move {
            for (model, copies) in models {
                if let Some(model) = model.await.ok().and_then(|it| it.try_cast::<Model>()) {
                    let is_by_name = matches!(model.data_ref().mapping(), NodeMapping::UseNames);
                    self.vet_copies(&model, copies[usize::from(is_by_name)])?;
                }
            }
            Ok(())
        }
    }
}
