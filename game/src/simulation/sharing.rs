//! The checks that keep shared scripts apart from all that only the server may change.

use crate::content::Library;
use crate::objects::Registry;
use crate::{Context, Result};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::graph::Graph;

/// Fails if a shared script has another replicated script on its node or below it.
pub(super) fn check_scene(registry: &Registry, graph: &Graph) -> Result<(), String> {
    for (handle, node) in graph.pair_iter() {
        if registry.shared_on(node).is_some()
            && let Some([one, other]) = registry.two_replicated_at_or_below(graph, handle)
        {
            return Err(format!(
                "{:?} has a shared script, which must be the only replicated script on its node \
                 and below it, but there are both {one} and {other}",
                node.name()
            ));
        }
    }
    Ok(())
}

/// Checks a prefab as a scene. One that clients may spawn must also be a single shared object.
pub(super) fn check_prefab(library: &Library, prefab: &ModelResource) -> Result<()> {
    let registry = library.content().registry();
    let name = library.describe(prefab);
    let is_for_clients = library.path_of(prefab).is_some_and(|it| registry.lets_clients_spawn(&it));
    let model = prefab.data_ref();
    let graph = &model.get_scene().graph;
    check_scene(registry, graph).context(|| name.clone())?;
    let is_one_shared_object = || {
        graph.linear_iter().any(|node| registry.shared_on(node).is_some())
            && registry.two_replicated_at_or_below(graph, graph.get_root()).is_none()
    };
    if is_for_clients && !is_one_shared_object() {
        return Err(
            "clients may spawn it, so it needs a shared script and no other replicated one",
        )
        .context(|| name);
    }
    Ok(())
}
