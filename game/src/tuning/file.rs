//! A tuned file on disk, and what it says.

use super::kind::{TunedKind, cast};
use crate::content::{read_at_most, with_included_files};
use crate::objects::Registry;
use crate::state_dir::write_whole;
use crate::{Context, Error, Result};
use fyrox::core::reflect::Reflect;
use ringer_bots::language::Variants;
use ringer_rules::files::{MAX_FILE_BYTES, Source, resaved};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a [`TunedFile`] says.
pub struct Tuned {
    kind: TunedKind,
    registry: Arc<Registry>,
    value: Box<dyn Reflect>,
}

impl Tuned {
    /// The [`Tunable::Value`](super::Tunable::Value) of the file's kind.
    pub fn value(&self) -> &dyn Reflect {
        &*self.value
    }

    /// The same value, to be changed.
    pub fn value_mut(&mut self) -> &mut dyn Reflect {
        &mut *self.value
    }

    /// The value, if it is a `T`.
    pub fn get<T: Reflect>(&self) -> Option<&T> {
        cast(self.value())
    }

    /// The choices for a part of the value, if that part is an enum.
    pub fn variants(&self, part: &dyn Reflect) -> Option<Variants> {
        (self.kind.variants)(part, &self.registry)
    }

    /// What the plus button adds to one of the value's lists.
    pub fn new_item(&self, list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
        match cast::<Vec<String>>(list) {
            Some(texts) => Some(Box::new(texts.last().cloned().unwrap_or_default())),
            None => (self.kind.new_item)(list),
        }
    }

    /// See [`Tunable::has_effect`](super::Tunable::has_effect).
    pub fn has_effect(&self, tag: &str, owner: &dyn Reflect) -> bool {
        (self.kind.has_effect)(tag, owner)
    }

    /// A copy; none if the value's reflection forbids cloning.
    pub fn try_clone(&self) -> Option<Self> {
        let value = self.value().try_clone_box()?;
        Some(Self { kind: self.kind, registry: self.registry.clone(), value })
    }
}

impl PartialEq for Tuned {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.equals)(self.value(), other.value())
    }
}

impl fmt::Debug for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// A file's bytes at one moment, whether or not they parse.
#[derive(Clone, Debug)]
pub struct TunedFile {
    kind: TunedKind,
    registry: Arc<Registry>,
    file: PathBuf,
    bytes: Vec<u8>,
}

impl PartialEq for TunedFile {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && self.bytes == other.bytes
    }
}

impl TunedFile {
    /// Reads a file of this kind from disk.
    pub fn read(kind: TunedKind, file: &Path, registry: &Arc<Registry>) -> Result<Self> {
        let bytes = read_at_most(file, MAX_FILE_BYTES as u64)?;
        Ok(Self { kind, registry: registry.clone(), file: file.to_owned(), bytes })
    }

    /// The same file as it is on disk now.
    pub fn read_again(&self) -> Result<Self> {
        Self::read(self.kind, &self.file, &self.registry)
    }

    /// What kind of file it is.
    pub fn kind(&self) -> TunedKind {
        self.kind
    }

    /// Where it is.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Its text.
    pub fn source(&self) -> Result<Source> {
        Source::new(&self.file.display().to_string(), &self.bytes).map_err(Error::new)
    }

    /// Its text with the files that it includes, as they are on disk now.
    pub fn whole_source(&self) -> Result<Source> {
        with_included_files(self.source()?, &self.file)
    }

    /// What it says. The game may still refuse that; see [`TunedKind::check`].
    pub fn value(&self) -> Result<Tuned> {
        let value = (self.kind.read)(&self.source()?, &self.registry)?;
        Ok(Tuned { kind: self.kind, registry: self.registry.clone(), value })
    }

    /// The bytes that would say `value`: UTF-8, with the line ends that the file has now.
    pub fn saying(&self, value: &Tuned) -> Result<Self> {
        let source = (self.kind.rewrite)(&self.source()?, value.value(), &self.registry)?;
        Ok(Self { bytes: resaved(source.text(), &self.bytes), ..self.clone() })
    }

    /// Replaces this version on disk with `next`. Refuses if the disk holds any other, so nothing
    /// that was written elsewhere meanwhile is lost.
    pub fn replace_with(&self, next: &Self) -> Result<()> {
        let name = self.file.display();
        if self.read_again()? != *self {
            return Err(Error::new(format!(
                "{name} was changed elsewhere, so it is left as it is"
            )));
        }
        // A whole new file takes the old one's place, which would replace a link and ignore a lock.
        let real = self.file.canonicalize().context(|| format!("cannot write {name}"))?;
        if real.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(Error::new(format!("cannot write {name}: it is read-only")));
        }
        write_whole(&real, &next.bytes)
    }
}
