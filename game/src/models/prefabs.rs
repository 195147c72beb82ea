//! Loading a prefab, whose imported models may have changed since it was saved.

use super::instances::follow_models;
use super::rings::{Uses, stored_scene};
use crate::vetting::Allowance;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{
    BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
};
use fyrox::asset::options::BaseImportOptions;
use fyrox::asset::state::LoadError;
use fyrox::core::uuid::Uuid;
use fyrox::graph::NodeMapping;
use fyrox::resource::model::Model;
use fyrox::resource::model::loader::ModelLoader;
use fyrox::scene::SceneLoader;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) struct PrefabLoader {
    stock: ModelLoader,
    uses: Arc<Uses>,
    pub(super) allowance: Option<Arc<Allowance>>,
}

impl PrefabLoader {
    pub fn like(stock: &ModelLoader) -> Self {
        let stock = ModelLoader {
            resource_manager: stock.resource_manager.clone(),
            serialization_context: stock.serialization_context.clone(),
            dyn_type_constructors: stock.dyn_type_constructors.clone(),
            default_import_options: stock.default_import_options.clone(),
        };
        Self { stock, uses: Arc::default(), allowance: None }
    }
}

impl ResourceLoader for PrefabLoader {
    fn extensions(&self) -> &[&str] {
        self.stock.extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.stock.is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.stock.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        if !self.is_native_extension(&path.extension().unwrap_or_default().to_string_lossy()) {
            return self.stock.load(path, io);
        }
        let (scripts, types) =
            (self.stock.serialization_context.clone(), self.stock.dyn_type_constructors.clone());
        let manager = self.stock.resource_manager.clone();
        let (allowance, uses) = (self.allowance.clone(), self.uses.clone());
        Box::pin(async move {
            let reader = (scripts.clone(), types.clone(), manager.clone());
            let loading = SceneLoader::from_file(&path, &*io, scripts, types, manager.clone());
            let (loader, bytes) = loading.await.map_err(LoadError::new)?;
            let stored = stored_scene(&bytes, reader).map_err(LoadError::new)?;
            uses.note(&path, &stored, &manager).map_err(LoadError::new)?;
            if let Some(allowance) = allowance {
                allowance.vet_instances(&stored).await.map_err(LoadError::new)?;
            }
            drop(stored);
            let mut scene = loader.finish().await;
            follow_models(&mut scene);
            Ok(LoaderPayload::new(Model::new(NodeMapping::UseHandles, scene)))
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.stock.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.stock.default_import_options()
    }
}
