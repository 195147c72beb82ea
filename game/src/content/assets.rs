//! Weapons, behaviours and other text files as engine resources.

use super::{Content, templates};
use crate::objects::Registry;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use ringer_bots::Chart;
use ringer_rules::files::{FileError, Source};
use ringer_rules::weapons::Weapon;
use std::path::PathBuf;
use std::sync::Arc;

/// A script's reference to a weapon file.
pub type WeaponResource = Resource<WeaponAsset>;
/// A script's reference to a behaviour file.
pub type BehaviourResource = Resource<BehaviourAsset>;

/// A `.weapon` file.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a01")]
pub struct WeaponAsset {
    /// What the file says.
    #[reflect(hidden)]
    #[visit(skip)]
    pub weapon: Weapon,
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

/// A kind of text file that scripts refer to as a [`Resource`]. Implement it with
/// [`text_asset!`](crate::text_asset), and add it with [`Registry::asset`].
pub trait TextAsset: TypedResourceData {
    /// The ending of its files, without the dot. No two kinds may share one.
    const EXTENSION: &str;
    /// The text of a new file, with `{name}` for its name.
    const TEMPLATE: &str;

    /// Reads a file for the game that has `registry`, or says where the file is wrong.
    fn parse(source: &Source, registry: &Registry) -> Result<Self, FileError>;
}

/// Implements [`TextAsset`](crate::content::TextAsset) and the engine's `ResourceData` for a type
/// that derives `Clone`, `Debug`, `Default`, `Reflect`, `Visit` and `TypeUuidProvider`.
///
/// The arguments are the type, the extension, the text of a new file with `{name}` for its name,
/// and a function from a `&Source` and a `&Registry` to a `Result<Self, FileError>`.
#[macro_export]
macro_rules! text_asset {
    ($asset:ty, $extension:expr, $template:expr, $parse:expr) => {
        impl $crate::content::TextAsset for $asset {
            const EXTENSION: &str = $extension;
            const TEMPLATE: &str = $template;

            fn parse(
                source: &ringer_rules::files::Source,
                registry: &$crate::objects::Registry,
            ) -> ::std::result::Result<Self, ringer_rules::files::FileError> {
                let parse: fn(&ringer_rules::files::Source, &$crate::objects::Registry) -> _ =
                    $parse;
                parse(source, registry)
            }
        }

        impl fyrox::asset::ResourceData for $asset {
            fn type_uuid(&self) -> fyrox::core::uuid::Uuid {
                <Self as fyrox::core::TypeUuidProvider>::type_uuid()
            }

            // The engine saves a file only to create it. The editor makes later changes to the
            // text itself, so that the author's comments are kept.
            fn save(
                &mut self,
                path: &::std::path::Path,
            ) -> ::std::result::Result<(), Box<dyn ::std::error::Error>> {
                Ok($crate::content::templates::create(path, $template)?)
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn fyrox::asset::ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}
text_asset!(WeaponAsset, "weapon", templates::WEAPON, |source, _| {
    Ok(Self { weapon: Weapon::parse(source)? })
});
text_asset!(BehaviourAsset, "ron", templates::BEHAVIOUR, |source, registry| {
    Ok(Self { chart: Some(Arc::new(Chart::load(source, registry.vocabulary())?)) })
});

/// What [`Registry::asset`] keeps of a kind of file in order to load it.
struct AssetKind {
    parse: fn(&Source, &Registry),
    extension: &'static str,
    add_loader: fn(&ResourceManager, &Arc<Registry>, Option<&Content>),
}

impl Registry {
    /// Lets scripts refer to a kind of text file. Matches load such files, replays carry them, and
    /// the inspector shows a field that holds one or a list of them.
    ///
    /// # Panics
    /// If another kind has the same extension.
    pub fn asset<A: TextAsset>(self) -> Self {
        let extension = A::EXTENSION;
        assert!(!self.is_text_asset(&format!(".{extension}")), "two assets end in .{extension}");
        let parse = |source: &Source, registry: &Self| drop(A::parse(source, registry));
        self.with(AssetKind { extension, parse, add_loader: add_loader::<A> })
            .inspect_resource::<A>()
    }

    /// Reads `source` as each kind of text file that this game has, for fuzzing.
    pub fn parse_as_every_asset(&self, source: &Source) {
        let _ = WeaponAsset::parse(source, self);
        let _ = BehaviourAsset::parse(source, self);
        for kind in self.all::<AssetKind>() {
            (kind.parse)(source, self);
        }
    }

    /// Whether a content path is that of a behaviour, a weapon or another [`TextAsset`].
    pub(crate) fn is_text_asset(&self, path: &str) -> bool {
        let Some((_, extension)) = path.rsplit_once('.') else { return false };
        [WeaponAsset::EXTENSION, BehaviourAsset::EXTENSION].contains(&extension)
            || self.all::<AssetKind>().any(|kind| kind.extension == extension)
    }
}

struct TextLoader<T> {
    extension: [&'static str; 1],
    parse: fn(&Source, &Registry) -> Result<T, FileError>,
    registry: Arc<Registry>,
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
        let registry = self.registry.clone();
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            let asset = Source::new(&name, &bytes).and_then(|source| parse(&source, &registry));
            let asset = if forgives { Ok(asset.unwrap_or_default()) } else { asset };
            asset.map(LoaderPayload::new).map_err(LoadError::new)
        })
    }
}

fn add_loader<A: TextAsset>(
    manager: &ResourceManager,
    registry: &Arc<Registry>,
    content: Option<&Content>,
) {
    let (registry, content) = (registry.clone(), content.cloned());
    manager.add_loader(TextLoader {
        extension: [A::EXTENSION],
        parse: A::parse,
        registry,
        content,
    });
    manager.state().constructors_container.add::<A>();
}

pub(crate) fn add_loaders(
    manager: &ResourceManager,
    registry: &Arc<Registry>,
    content: Option<&Content>,
) {
    crate::models::replace_loaders(manager);
    add_loader::<WeaponAsset>(manager, registry, content);
    add_loader::<BehaviourAsset>(manager, registry, content);
    for kind in registry.all::<AssetKind>() {
        (kind.add_loader)(manager, registry, content);
    }
}
