//! Models that come from modelling tools: reading glTF, keeping a scene's instances true to a file
//! that has been exported again, and finding the pieces and the clips in it by their names.

mod character;
mod gltf;
mod instances;
mod markers;
mod names;
mod prefabs;
mod rings;

pub use character::{Character, Clip, ClipName, Role};
pub use instances::{follow_models, measure_again};
pub(crate) use markers::{Fit, Marker};
pub use markers::{has_piece, place_pieces};
pub use names::words_of;

use crate::geometry::Decoration;
use crate::vetting::Allowance;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::pool::Handle;
use fyrox::graph::{NodeMapping, PrefabData, SceneGraph};
use fyrox::resource::gltf::GltfLoader as StockGltfLoader;
use fyrox::resource::model::ModelResource;
use fyrox::resource::model::loader::ModelLoader;
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::base::PropertyValue;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
pub(crate) use prefabs::PrefabLoader;
pub(crate) use rings::stored_scene;
use std::sync::Arc;

/// The name of the properties in which a model's root lists what was left out of it.
const NOTE: &str = "Left out";

/// Puts our loaders of models in place of the engine's.
pub(crate) fn replace_loaders(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    let mut loaders = loaders.lock();
    loaders.try_replace::<StockGltfLoader, _>(gltf::GltfLoader::default());
    if let Some(loader) = loaders.find::<ModelLoader>().map(PrefabLoader::like) {
        loaders.try_replace::<ModelLoader, _>(loader);
    }
}

/// Has the parts of glTF files and the instances in prefabs paid for out of `allowance`, if there is
/// one.
pub(crate) fn limit_loaders(manager: &ResourceManager, allowance: Option<Arc<Allowance>>) {
    let loaders = manager.state().loaders.clone();
    let mut loaders = loaders.lock();
    if let Some(loader) = loaders.find_mut::<gltf::GltfLoader>() {
        loader.allowance = allowance.clone();
    }
    if let Some(loader) = loaders.find_mut::<PrefabLoader>() {
        loader.allowance = allowance;
    }
}

/// Whether a model has loaded, and is from a modelling tool. Its nodes are then known only by name.
fn is_imported(model: &ModelResource) -> bool {
    let model = model.data_ref();
    model.as_loaded_ref().is_some_and(|model| matches!(model.mapping(), NodeMapping::UseNames))
}

/// `node` and the nodes above it.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    std::iter::successors(graph.try_get_node(node).ok(), |it| graph.try_get_node(it.parent()).ok())
}

/// What the loader had to leave out of the model of which `node` is an instance's root.
pub fn left_out_of(node: &Node) -> Vec<String> {
    let Some(model) = node.resource().filter(|_| node.is_resource_instance_root()) else {
        return Vec::new();
    };
    let model = model.data_ref();
    let nodes = model.as_loaded_ref().into_iter().flat_map(|it| it.graph().linear_iter());
    let notes = nodes.flat_map(|node| node.find_properties_ref(NOTE));
    let texts = notes.filter_map(|note| match &note.value {
        PropertyValue::String(text) => Some(text.clone()),
        _ => None,
    });
    texts.collect()
}

/// Lets the clips of imported models move only decoration, since a solid stays where it was loaded.
pub(crate) fn hold_solids_still(graph: &mut Graph) {
    let is_imported_player = |node: &Node| {
        node.is_animation_player() && node.root_resource().is_some_and(|it| is_imported(&it))
    };
    let players = graph.pair_iter().filter(|(_, node)| is_imported_player(node));
    for player in players.map(|(handle, _)| handle.to_variant()).collect::<Vec<_>>() {
        let player: Handle<AnimationPlayer> = player;
        let mut clips = graph[player].animations().clone_inner();
        for binding in clips.iter_mut().flat_map(|clip| clip.track_bindings_mut().values_mut()) {
            binding.enabled &=
                lineage(graph, binding.target).any(|it| it.has_script::<Decoration>());
        }
        graph[player].animations_mut().set_value_silent(clips);
    }
}
