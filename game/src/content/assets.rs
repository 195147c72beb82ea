//! Weapons, actions and behaviours as engine resources.

use super::{Content, templates};
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::asset::{Resource, ResourceData, TypedResourceData};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use ringer_bots::Chart;
use ringer_rules::duel::Action;
use ringer_rules::files::{FileError, Source};
use ringer_rules::weapons::Weapon;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type WeaponResource = Resource<WeaponAsset>;
pub type ActionResource = Resource<ActionAsset>;
pub type BehaviourResource = Resource<BehaviourAsset>;

/// A `.weapon` file.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a01")]
pub struct WeaponAsset {
    #[reflect(hidden)]
    #[visit(skip)]
    pub weapon: Weapon,
}

/// An `.action` file.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a03")]
pub struct ActionAsset {
    #[reflect(hidden)]
    #[visit(skip)]
    pub action: Action,
}

/// A behaviour file, compiled.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a02")]
pub struct BehaviourAsset {
    /// None only in the empty resource.
    #[reflect(hidden)]
    #[visit(skip)]
    pub chart: Option<Arc<Chart>>,
}

/// The engine saves one only to create it, from the asset browser. Changes go through
/// [`crate::tuning::TunedFile`], which keeps the author's text.
macro_rules! text_resource {
    ($asset:ty, $template:expr) => {
        impl ResourceData for $asset {
            fn type_uuid(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
                Ok(templates::create(path, $template)?)
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}
text_resource!(WeaponAsset, templates::WEAPON);
text_resource!(ActionAsset, templates::ACTION);
text_resource!(BehaviourAsset, templates::BEHAVIOUR);

struct TextLoader<T> {
    extension: [&'static str; 1],
    parse: fn(&Source) -> Result<T, FileError>,
    /// Gives errors the name by which the user knows the file. The editor has none, and there a
    /// faulty file loads as an empty resource, so that it can be selected and mended.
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
        let (parse, forgives) = (self.parse, self.content.is_none());
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            let asset = Source::new(&name, &bytes).and_then(|source| parse(&source));
            let asset = if forgives { Ok(asset.unwrap_or_default()) } else { asset };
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
        extension: ["action"],
        parse: |source| Ok(ActionAsset { action: Action::parse(source)? }),
        content: content.cloned(),
    });
    manager.add_loader(TextLoader {
        extension: ["ron"],
        parse: |source| Ok(BehaviourAsset { chart: Some(Arc::new(Chart::load(source)?)) }),
        content: content.cloned(),
    });
    let state = manager.state();
    state.constructors_container.add::<WeaponAsset>();
    state.constructors_container.add::<ActionAsset>();
    state.constructors_container.add::<BehaviourAsset>();
}
