//! Turns a panic of the engine's loaders into an error. They trust a file's handles and sizes, and
//! after a panic the resource would be waited for for ever.

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader, ResourceLoadersContainer};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::core::futures::FutureExt;
use fyrox::core::uuid::Uuid;
use fyrox::material::loader::MaterialLoader;
use fyrox::resource::gltf::GltfLoader;
use fyrox::resource::model::loader::ModelLoader;
use fyrox::scene::mesh::surface::SurfaceDataLoader;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;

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
        let loading = AssertUnwindSafe(self.loader().load(path, io)).catch_unwind();
        Box::pin(loading.map(|end| end.unwrap_or_else(|_| Err(LoadError::new("it is damaged")))))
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
    guard::<ModelLoader>(loaders);
    guard::<GltfLoader>(loaders);
    guard::<MaterialLoader>(loaders);
    guard::<SurfaceDataLoader>(loaders);
}
