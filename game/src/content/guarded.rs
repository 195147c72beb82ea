//! Keeps a damaged file from making the engine panic. Its loaders trust handles and sizes, and a
//! resource whose loader has panicked never ends its loading.

use crate::models::PrefabLoader;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader, ResourceLoadersContainer};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::core::pool::Handle;
use fyrox::core::uuid::Uuid;
use fyrox::graph::SceneGraph;
use fyrox::material::loader::MaterialLoader;
use fyrox::material::shader::loader::ShaderLoader;
use fyrox::resource::curve::loader::CurveLoader;
use fyrox::resource::texture::loader::TextureLoader;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::surface::SurfaceDataLoader;
use fyrox::scene::sound::SoundBufferLoader;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) const DAMAGED: &str = "it is damaged";

/// Whether every node hangs from the root exactly once. The engine loads a graph in which that is
/// not so, and panics when it is used.
pub(super) fn is_tree(graph: &Graph) -> bool {
    let (mut pending, mut seen) = (vec![(Handle::NONE, graph.get_root())], HashSet::new());
    while let Some((parent, handle)) = pending.pop() {
        match graph.try_get_node(handle) {
            Ok(node) if node.parent() == parent && seen.insert(handle) => {
                pending.extend(node.children().iter().map(|&child| (handle, child)))
            }
            _ => return false,
        }
    }
    seen.len() == graph.linear_iter().count()
}

/// Empty only while it changes places with the loader that it guards.
struct Guarded<L>(Option<L>);

impl<L> Guarded<L> {
    fn loader(&self) -> &L {
        self.0.as_ref().expect("the loader is put in before any use")
    }
}

impl<L: ResourceLoader> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.loader().extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.loader().data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let mut loading = self.loader().load(path, io);
        Box::pin(std::future::poll_fn(move |context| {
            let progress = crate::crash::caught(|| loading.as_mut().poll(context));
            progress.unwrap_or_else(|_| Err(LoadError::new(DAMAGED)).into())
        }))
    }
}

fn guard<L: ResourceLoader>(loaders: &mut ResourceLoadersContainer) {
    let loader = loaders.try_replace::<L, _>(Guarded::<L>(None));
    if let Some(guarded) = loaders.find_mut::<Guarded<L>>() {
        guarded.0 = loader;
    }
}

pub(super) fn guard_loaders(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    let loaders = &mut *loaders.lock();
    guard::<PrefabLoader>(loaders);
    guard::<MaterialLoader>(loaders);
    guard::<SurfaceDataLoader>(loaders);
    guard::<ShaderLoader>(loaders);
    guard::<TextureLoader>(loaders);
    guard::<SoundBufferLoader>(loaders);
    guard::<CurveLoader>(loaders);
}
