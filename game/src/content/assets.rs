//! Weapons and behaviours as engine resources.

use super::Content;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::asset::{Resource, ResourceData, TypedResourceData};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use ringer_bots::Chart;
use ringer_rules::files::{FileError, Source};
use ringer_rules::weapons::Weapon;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type WeaponResource = Resource<WeaponAsset>;
pub type BehaviourResource = Resource<BehaviourAsset>;

/// A `.weapon` file.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a01")]
pub struct WeaponAsset {
    #[reflect(hidden)]
    #[visit(skip)]
    pub weapon: Weapon,
}

/// A behaviour file, compiled.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a02")]
pub struct BehaviourAsset {
    /// None only in the empty resource that the engine makes by default.
    #[reflect(hidden)]
    #[visit(skip)]
    pub chart: Option<Arc<Chart>>,
}

/// These files are written by hand, and a save from the editor would drop their comments.
macro_rules! read_only_resource {
    ($asset:ty) => {
        impl ResourceData for $asset {
            fn type_uuid(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
                Err(format!("{} is edited as text", path.display()).into())
            }

            fn can_be_saved(&self) -> bool {
                false
            }

            fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}
read_only_resource!(WeaponAsset);
read_only_resource!(BehaviourAsset);

struct TextLoader<T> {
    extension: [&'static str; 1],
    parse: fn(&Source) -> Result<T, FileError>,
    /// Gives errors the name by which the user knows the file.
    content: Option<Content>,
}

impl<T: TypedResourceData> ResourceLoader for TextLoader<T> {
    fn extensions(&self) -> &[&str] {
        &self.extension
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let text = path.to_string_lossy();
        let name = self
            .content
            .as_ref()
            .map_or_else(|| text.to_string(), |content| content.describe(&text));
        let parse = self.parse;
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            let asset = Source::new(&name, &bytes).and_then(|source| parse(&source));
            asset.map(LoaderPayload::new).map_err(LoadError::new)
        })
    }
}

pub(crate) fn add_loaders(manager: &ResourceManager, content: Option<&Content>) {
    manager.add_loader(TextLoader {
        extension: ["weapon"],
        parse: |source| Ok(WeaponAsset { weapon: Weapon::parse(source)? }),
        content: content.cloned(),
    });
    manager.add_loader(TextLoader {
        extension: ["ron"],
        parse: |source| Ok(BehaviourAsset { chart: Some(Arc::new(Chart::load(source)?)) }),
        content: content.cloned(),
    });
    let state = manager.state();
    state.constructors_container.add::<WeaponAsset>();
    state.constructors_container.add::<BehaviourAsset>();
}
