//! Behaviour and weapon files as the editor changes them: in place, keeping the author's text.

use crate::content::Content;
use crate::state_dir::write_whole;
use crate::{Context, Error, Result};
use fyrox::core::reflect::Reflect;
use ringer_bots::{Behaviour, Chart, unknown_weapons};
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use ringer_rules::weapons::Weapon;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{Read, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// What a kind of tuned file holds.
pub trait Tunable: Clone + PartialEq + Reflect + Serialize + DeserializeOwned {
    /// Where new files go, as a content path.
    const FOLDER: &str;
    const EXTENSION: &str;

    fn newest_version() -> u32;

    /// The text of a new file. `name` is a quoted string.
    fn template(name: &str) -> String;

    /// The warnings about a file that parses, or why the game would refuse it.
    fn check(source: &Source, content: &Content) -> Result<Vec<String>>;
}

impl Tunable for Behaviour {
    const FOLDER: &str = "data/bots";
    const EXTENSION: &str = "ron";

    fn newest_version() -> u32 {
        Self::default().version
    }

    fn template(name: &str) -> String {
        format!(
            r#"Behaviour(
    version: 1,
    name: {name},
    states: [
        (name: "Roam", actions: [Explore],
         transitions: [
            (when: EnemyVisible, to: "Fight"),
            (when: PickupKnown(kind: Weapon), to: "Loot"),
         ]),
        (name: "Loot", actions: [Fetch(kind: Weapon)],
         transitions: [(on: "done failed", to: "Roam")]),
        (name: "Fight", actions: [ChooseWeapon, Shoot, Strafe],
         transitions: [(when: EnemyLost, held_s: 1, to: "Roam")]),
    ],
)
"#
        )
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

    fn newest_version() -> u32 {
        Self::default().version
    }

    fn template(name: &str) -> String {
        format!(
            r#"Weapon(
    version: 1,
    name: {name},
    model: "data/prefabs/weapons/blaster.rgs",
    sounds: ["data/sounds/blaster-1.wav", "data/sounds/blaster-2.wav"],
)
"#
        )
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let weapon = Self::parse(source).map_err(Error::new)?;
        let optional =
            [&weapon.model, &weapon.projectile].into_iter().filter(|path| !path.is_empty());
        let mut parts = optional.chain(&weapon.sounds);
        match parts.find(|path| !content.file(path).is_some_and(|file| file.is_file())) {
            Some(path) => {
                Err(Error::new(source.error_at(None, format!("there is no file {path:?}"))))
            }
            None => Ok(Vec::new()),
        }
    }
}

/// The names of the weapons in the data folder, if it has a folder of them.
pub fn weapon_names(content: &Content) -> Option<Vec<String>> {
    let files = content.file(Weapon::FOLDER)?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let files = files.filter(|file| file.extension() == Some(Weapon::EXTENSION.as_ref()));
    let mut names: Vec<_> = files
        .filter_map(|file| Some(TunedFile::<Weapon>::read(&file).ok()?.value().ok()?.name))
        .collect();
    names.sort();
    Some(names)
}

/// Writes a new file that works as it is, and is named after `file`. Never replaces one.
pub fn create<T: Tunable>(file: &Path) -> Result<()> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = T::template(&ron::to_string(&name).map_err(Error::new)?);
    std::fs::File::create_new(file)
        .and_then(|mut created| created.write_all(text.as_bytes()))
        .context(|| format!("cannot create {}", file.display()))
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
        let mut bytes = Vec::new();
        // One byte too many is enough to be refused for its size.
        std::fs::File::open(file)
            .and_then(|opened| opened.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .context(|| format!("cannot read {}", file.display()))?;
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
