//! Behaviour and weapon files as the editor changes them: in place, keeping the author's text.

use crate::content::Library;
use crate::content::{Content, read_at_most, templates};
use crate::simulation::load_weapon_parts;
use crate::state_dir::write_whole;
use crate::{Context, Error, Result};
use fyrox::core::reflect::Reflect;
use ringer_bots::{Behaviour, Chart, unknown_weapons};
use ringer_rules::duel::Action;
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use ringer_rules::weapons::Weapon;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// What a kind of tuned file holds.
pub trait Tunable: Clone + PartialEq + Reflect + Serialize + DeserializeOwned {
    /// Where new files go, as a content path.
    const FOLDER: &str;
    const EXTENSION: &str;
    /// The text of a new file, with `{name}` for its name.
    const TEMPLATE: &str;

    fn newest_version() -> u32;

    /// The warnings about a file that parses, or why the game would refuse it.
    fn check(source: &Source, content: &Content) -> Result<Vec<String>>;
}

impl Tunable for Behaviour {
    const FOLDER: &str = "data/bots";
    const EXTENSION: &str = "ron";
    const TEMPLATE: &str = templates::BEHAVIOUR;

    fn newest_version() -> u32 {
        Self::default().version
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let mut warnings = Chart::load(source).map_err(Error::new)?.warnings().to_vec();
        let known = weapon_names(content);
        warnings.extend(known.iter().flat_map(|known| unknown_weapons(source, known)));
        Ok(warnings)
    }
}

impl Tunable for Weapon {
    const FOLDER: &str = "data/weapons";
    const EXTENSION: &str = "weapon";
    const TEMPLATE: &str = templates::WEAPON;

    fn newest_version() -> u32 {
        Self::default().version
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let weapon = Self::parse(source).map_err(Error::new)?;
        check_parts(source, content, |library| load_weapon_parts(library, &weapon))
    }
}

impl Tunable for Action {
    const FOLDER: &str = "data/actions";
    const EXTENSION: &str = "action";
    const TEMPLATE: &str = templates::ACTION;

    fn newest_version() -> u32 {
        Self::default().version
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let action = Self::parse(source).map_err(Error::new)?;
        check_parts(source, content, |library| library.load_parts(&action.model, &action.sounds))
    }
}

/// Fails if the files that `source` names do not load, as the game would load them.
fn check_parts(
    source: &Source,
    content: &Content,
    load: impl FnOnce(&Library) -> Result<()>,
) -> Result<Vec<String>> {
    load(&Library::new(content)?).map_err(|error| Error::new(source.error_at(None, error)))?;
    Ok(Vec::new())
}

/// The names of the weapons in the data folder, if it has a folder of them.
pub fn weapon_names(content: &Content) -> Option<Vec<String>> {
    content.file(Weapon::FOLDER).filter(|folder| folder.is_dir())?;
    let files = content.files_in(Weapon::FOLDER).into_iter().filter_map(|path| content.file(&path));
    let files = files.filter(|file| file.extension() == Some(Weapon::EXTENSION.as_ref()));
    let mut names: Vec<_> = files
        .filter_map(|file| Some(TunedFile::<Weapon>::read(&file).ok()?.value().ok()?.name))
        .collect();
    names.sort();
    Some(names)
}

/// Writes a new file that works as it is, and is named after `file`. Never replaces one.
pub fn create<T: Tunable>(file: &Path) -> Result<()> {
    templates::create(file, T::TEMPLATE)
}

/// A file's bytes at one moment, whether or not they parse.
#[derive(Clone, Debug, PartialEq)]
pub struct TunedFile<T> {
    file: PathBuf,
    bytes: Vec<u8>,
    holds: PhantomData<T>,
}

impl<T: Tunable> TunedFile<T> {
    pub fn read(file: &Path) -> Result<Self> {
        let bytes = read_at_most(file, MAX_FILE_BYTES as u64)?;
        Ok(Self { file: file.to_owned(), bytes, holds: PhantomData })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn source(&self) -> Result<Source> {
        Source::new(&self.file.display().to_string(), &self.bytes).map_err(Error::new)
    }

    /// What it says. The game may still refuse that; see [`Tunable::check`].
    pub fn value(&self) -> Result<T> {
        self.source()?.parse(T::newest_version()).map_err(Error::new)
    }

    /// The bytes that would say `value`: UTF-8, with the line ends that the file has now.
    pub fn saying(&self, value: &T) -> Result<Self> {
        let source = self.source()?.rewritten(T::newest_version(), value).map_err(Error::new)?;
        let line_end = if self.bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let mark = if self.bytes.starts_with(UTF8_MARK) { UTF8_MARK } else { &[] };
        let bytes = [mark, source.text().replace('\n', line_end).as_bytes()].concat();
        Ok(Self { bytes, ..self.clone() })
    }

    /// Replaces this version on disk with `next`. Refuses if the disk holds any other, so nothing
    /// that was written elsewhere meanwhile is lost.
    pub fn replace_with(&self, next: &Self) -> Result<()> {
        let name = self.file.display();
        if Self::read(&self.file)? != *self {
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
