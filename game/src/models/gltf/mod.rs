//! Reads glTF. The engine's own loader mixes up meshes whose order is not that of their nodes, drops
//! those without a material, and cannot read linked images, data URIs or lights.

mod accessors;
mod clips;
mod document;
mod lights;
mod links;
mod materials;
mod meshes;
mod nodes;
mod shader;

use crate::vetting::Allowance;
use document::File;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::state::LoadError;
use fyrox::core::TypeUuidProvider;
use fyrox::core::uuid::Uuid;
use fyrox::graph::NodeMapping;
use fyrox::resource::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The error is the cause, in words that follow the file's name.
type Result<T> = std::result::Result<T, String>;

#[derive(Default)]
pub(super) struct GltfLoader {
    pub allowance: Option<Arc<Allowance>>,
}

impl ResourceLoader for GltfLoader {
    fn extensions(&self) -> &[&str] {
        &["gltf", "glb"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let allowance = self.allowance.clone();
        Box::pin(async move {
            let model = load(&path, &*io, allowance).await.map_err(LoadError::new)?;
            Ok(LoaderPayload::new(model))
        })
    }
}

async fn load(
    path: &Path,
    io: &dyn ResourceIo,
    allowance: Option<Arc<Allowance>>,
) -> Result<Model> {
    let bytes = io.load_file(path).await.map_err(|error| error.to_string())?;
    let mut file = guarded(|| File::parse(&bytes))?;
    drop(bytes);
    file.allowance = allowance;
    links::read_linked(&mut file, path, io).await?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(Model::new(NodeMapping::UseNames, guarded(|| nodes::scene_of(&file, &name))?))
}

/// The `gltf` crate panics on some faults that its validation lets through.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    crate::crash::caught(work).unwrap_or_else(|_| Err("it is damaged".to_owned()))
}
