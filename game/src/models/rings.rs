//! Refuses prefabs that hold each other, since the engine would have each wait for the next for ever.

use fyrox::asset::manager::ResourceManager;
use fyrox::core::dyntype::DynTypeConstructorContainer;
use fyrox::core::parking_lot::Mutex;
use fyrox::core::visitor::prelude::{Visit, VisitError, Visitor};
use fyrox::engine::SerializationContext;
use fyrox::scene::Scene;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const RING: &str = "it is part of a ring of prefabs that hold each other";

/// What the engine reads a scene with.
pub(crate) type SceneReader =
    (Arc<SerializationContext>, Arc<DynTypeConstructorContainer>, ResourceManager);

/// The scene as it is stored, with nothing copied into it yet.
pub(crate) fn stored_scene(
    bytes: &[u8],
    (scripts, types, manager): SceneReader,
) -> Result<Scene, VisitError> {
    let mut visitor = Visitor::load_from_memory(bytes)?;
    visitor.blackboard.register(scripts);
    visitor.blackboard.register(types);
    visitor.blackboard.register(Arc::new(manager));
    let mut scene = Scene::default();
    scene.graph.visit("Graph", &mut *visitor.enter_region("Scene")?)?;
    Ok(scene)
}

/// The files that each prefab uses.
#[derive(Debug, Default)]
pub(super) struct Uses(Mutex<BTreeMap<PathBuf, Vec<PathBuf>>>);

impl Uses {
    /// Notes what the [stored](stored_scene) prefab at `path` uses, unless that closes a ring.
    pub fn note(
        &self,
        path: &Path,
        scene: &Scene,
        manager: &ResourceManager,
    ) -> Result<(), &'static str> {
        let models = scene.graph.linear_iter().filter_map(|node| node.resource());
        let mut models = models.filter_map(|model| manager.resource_path(model));
        // A script may name its own prefab, which the engine does not wait for.
        if models.any(|file| file == path) {
            return Err(RING);
        }
        let used = scene.collect_used_resources().into_iter();
        let used =
            Vec::from_iter(used.filter_map(|it| manager.resource_path(it)).filter(|it| it != path));
        let mut uses = self.0.lock();
        uses.remove(path);
        let (mut pending, mut seen) = (Vec::from_iter(&used), BTreeSet::new());
        while let Some(file) = pending.pop() {
            if file == path {
                return Err(RING);
            } else if seen.insert(file) {
                pending.extend(uses.get(file).into_iter().flatten());
            }
        }
        uses.insert(path.to_owned(), used);
        Ok(())
    }
}
