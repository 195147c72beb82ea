//! What the editor must know about a kind of file in order to create, show and check it.

use crate::content::{Content, Library, TextAsset, templates};
use crate::objects::Registry;
use crate::{Error, Result};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::reflect::Reflect;
use ringer_bots::language::Variants;
use ringer_rules::files::{FileError, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};

/// A [`TextAsset`] that has a form in the editor's inspector, and a button that creates one.
///
/// The form has a row for each reflected field of [`Self::Value`], with the field's doc comment as
/// its tooltip. A `String` named `model` or `projectile` is picked from the weapons' models, and the
/// items of a list named `sounds` from the sounds.
pub trait Tunable: TextAsset {
    /// What a file says.
    type Value: Clone + PartialEq + Reflect + Serialize + DeserializeOwned;

    /// The text of the button that creates a file, such as `Weapon`.
    const TITLE: &str;
    /// What a new file holds, for that button's tooltip, such as `a plain weapon`.
    const NEW_FILE: &str;
    /// The content path of the folder that new files go in.
    const FOLDER: &str;

    /// The newest version of the format that this program reads.
    fn newest_version() -> u32;

    /// The warnings about a file, or why the game would refuse it.
    fn check(source: &Source, content: &Content) -> Result<Vec<String>>;

    /// The choices for `value`, if it is of one of this kind's enums. See [`Variants::of_enum`].
    fn variants(_value: &dyn Reflect, _registry: &Registry) -> Option<Variants> {
        None
    }

    /// What the plus button adds to `list`, if that is one of this kind's lists.
    fn new_item(_list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
        None
    }

    /// Whether a field with the reflection tag `tag` changes anything, given the other fields of
    /// its `owner`. The form hides a field that does not.
    fn has_effect(_tag: &str, _owner: &dyn Reflect) -> bool {
        true
    }

    /// Parses a file without checking its values, so that the form can show a faulty one.
    fn read(source: &Source, _registry: &Registry) -> Result<Self::Value, FileError> {
        source.parse(Self::newest_version())
    }

    /// The file, changed to say `new`.
    fn rewrite(
        source: &Source,
        new: &Self::Value,
        _registry: &Registry,
    ) -> Result<Source, FileError> {
        source.rewritten(Self::newest_version(), new)
    }
}

/// `value`, if it is a `T`.
pub fn cast<T: Reflect>(value: &dyn Reflect) -> Option<&T> {
    (value as &dyn Any).downcast_ref()
}

/// For [`Tunable::check`]: fails if `load` cannot load the files that `source` names.
pub fn check_parts(
    source: &Source,
    content: &Content,
    load: impl FnOnce(&Library) -> Result<()>,
) -> Result<Vec<String>> {
    load(&Library::new(content)?).map_err(|error| Error::new(source.error_at(None, error)))?;
    Ok(Vec::new())
}

type Value = Box<dyn Reflect>;

/// A [`Tunable`] of any type.
#[derive(Clone, Copy, Debug)]
pub struct TunedKind {
    /// See [`Tunable::TITLE`].
    pub title: &'static str,
    /// See [`Tunable::NEW_FILE`].
    pub new_file: &'static str,
    /// See [`Tunable::FOLDER`].
    pub folder: &'static str,
    /// See [`TextAsset::EXTENSION`].
    pub extension: &'static str,
    /// See [`Tunable::check`].
    pub check: fn(&Source, &Content) -> Result<Vec<String>>,
    /// The type of its resource.
    pub asset: TypeId,
    /// Finds the file of a loaded resource of this kind, by the address of the resource's data.
    pub file_of: fn(&ResourceManager, usize) -> Option<PathBuf>,
    template: &'static str,
    pub(super) variants: fn(&dyn Reflect, &Registry) -> Option<Variants>,
    pub(super) new_item: fn(&dyn Reflect) -> Option<Value>,
    pub(super) has_effect: fn(&str, &dyn Reflect) -> bool,
    pub(super) read: fn(&Source, &Registry) -> Result<Value>,
    pub(super) rewrite: fn(&Source, &dyn Reflect, &Registry) -> Result<Source>,
    pub(super) equals: fn(&dyn Reflect, &dyn Reflect) -> bool,
}

impl TunedKind {
    /// The kind that `T` describes.
    pub fn of<T: Tunable>() -> Self {
        Self {
            title: T::TITLE,
            new_file: T::NEW_FILE,
            folder: T::FOLDER,
            extension: T::EXTENSION,
            check: T::check,
            asset: TypeId::of::<T>(),
            file_of: file_of::<T>,
            template: T::TEMPLATE,
            variants: T::variants,
            new_item: T::new_item,
            has_effect: T::has_effect,
            read: |source, registry| Ok(Box::new(T::read(source, registry).map_err(Error::new)?)),
            rewrite: |source, new, registry| {
                let new = cast(new).ok_or_else(|| Error::new("this is the wrong kind of file"))?;
                T::rewrite(source, new, registry).map_err(Error::new)
            },
            equals: |a, b| cast::<T::Value>(a) == cast::<T::Value>(b),
        }
    }

    /// Writes a new file that works as it is, and is named after `file`. It never replaces one.
    pub fn create(&self, file: &Path) -> Result<()> {
        templates::create(file, self.template)
    }
}

fn file_of<T: Tunable>(manager: &ResourceManager, address: usize) -> Option<PathBuf> {
    let resources = manager.state().resources();
    let mut assets = resources.iter().filter_map(|resource| resource.try_cast::<T>());
    let address_of = |data: &T| std::ptr::from_ref(data).addr();
    let asset = assets.find(|it| it.data_ref().as_loaded_ref().map(address_of) == Some(address))?;
    manager.resource_path(asset.as_ref())
}
