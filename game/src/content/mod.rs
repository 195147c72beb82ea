//! Finding and loading arenas, prefabs, weapons and behaviours.
//!
//! Inside the game every file has a *content path* that starts with `data/`, as in the editor.
//! [`Content`] maps those to real files: first the ones given by path or downloaded, then the data
//! folders, a project's own before the built-in one. Nothing is ever written through it.

mod assets;
mod behaviours;
mod built_in;
mod folders;
mod foreign;
mod guarded;
mod io;
mod kept;
mod library;
mod maps;
mod scripts;
pub mod templates;

pub(crate) use assets::add_loaders;
pub use assets::{BehaviourAsset, BehaviourResource, TextAsset, WeaponAsset, WeaponResource};
pub use behaviours::{read_included, with_included_files};
pub use folders::OVERLAY_MARK;
pub(crate) use foreign::is_shader;
pub use library::Library;
pub(crate) use library::step_scripts;
pub use library::{headless_engine, step_engine};
pub(crate) use maps::MapImporter;
pub use maps::{ImportedMap, is_map};
pub(crate) use scripts::runners_of;
pub use scripts::{SCRIPT_RUNNERS, behaviour_of_script, is_script, read_behaviour};

use crate::objects::Registry;
use crate::{Context, Error, Result};
use ringer_bots::language::Values;
use ringer_rules::files::{MAX_FILE_BYTES, Source, did_you_mean, normal_name};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const PLAYER_PREFAB: &str = "data/prefabs/player.rgs";
pub(crate) const BOT_PREFAB: &str = "data/prefabs/bot.rgs";
pub(crate) const HEALTH_DROP_PREFAB: &str = "data/prefabs/health_drop.rgs";

/// Reads a file from anywhere, unless it is too large.
pub fn read_at_most(file: &Path, most: u64) -> Result<Vec<u8>> {
    let read = || {
        let (opened, mut bytes) = (std::fs::File::open(file)?, Vec::new());
        // A pipe or a device has no size until it is read.
        let size = match opened.metadata()?.len() {
            size if size > most => size,
            _ => opened.take(most + 1).read_to_end(&mut bytes)? as u64,
        };
        let too_large =
            || std::io::Error::other(format!("it has {size} bytes, and the most is {most}"));
        (size <= most).then_some(bytes).ok_or_else(too_large)
    };
    read().context(|| file.display().to_string())
}

/// Reads a text file from anywhere, with any files that it includes. One that is too large is refused
/// unread.
pub fn read_source(file: &Path) -> Result<Source> {
    let bytes = read_at_most(file, MAX_FILE_BYTES as u64)?;
    with_included_files(Source::new(&file.display().to_string(), &bytes).map_err(Error::new)?, file)
}

/// A kind of file that is picked by name or by path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    noun: &'static str,
    folder: &'static str,
    extension: &'static str,
}

impl Kind {
    /// The scenes and the Quake maps in `data/arenas`.
    pub const ARENA: Self = Self { noun: "arena", folder: "arenas", extension: "rgs" };
    /// The bots that are made for one mode. Each is found as a [`Kind::BOT`] named `modes/NAME`.
    pub const MODE_BOT: Self = Self { folder: "bots/modes", ..Self::BOT };
    /// The drills in `data/drills`.
    pub const DRILL: Self = Self { noun: "drill", folder: "drills", extension: "drill" };
    /// The behaviours in `data/bots`.
    pub const BOT: Self = Self { noun: "bot", folder: "bots", extension: "ron" };
}

/// A file that was asked for by name or by path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The file's name without its extension.
    pub name: String,
    /// Its content path.
    pub path: String,
}

/// The game's files and the scripts that they may use.
#[derive(Clone, Debug)]
pub struct Content {
    /// The data folders, the topmost first. There is at least one.
    folders: Vec<PathBuf>,
    /// Content paths that stand for files outside the data folder.
    overlay: BTreeMap<String, PathBuf>,
    /// The files of the overlay that the user gave by path.
    given: BTreeSet<PathBuf>,
    /// The content paths of the overlay whose files came from a server or a replay.
    foreign: BTreeSet<String>,
    /// What is read in place of some real files, whatever they hold now.
    stand_ins: BTreeMap<PathBuf, Arc<[u8]>>,
    /// The values that have been set for the behaviours at some content paths.
    parameters: BTreeMap<String, Values>,
    maps: maps::Maps,
    cache: Option<crate::StateDir>,
    registry: Arc<Registry>,
}

impl Content {
    /// Uses `folder`, or else `data` beside the program, or else the sources that the program was
    /// built from. A folder that has an [`OVERLAY_MARK`] is laid over the next of these.
    pub fn open(folder: Option<&Path>, registry: impl Into<Arc<Registry>>) -> Result<Self> {
        let registry = registry.into();
        Ok(Self::of(folders::layers(folder, &registry, folders::none_built_in)?, registry))
    }

    fn of(folders: Vec<PathBuf>, registry: Arc<Registry>) -> Self {
        let (overlay, given, foreign, stand_ins, parameters, maps) = Default::default();
        Self {
            folders,
            overlay,
            given,
            foreign,
            stand_ins,
            parameters,
            maps,
            cache: None,
            registry,
        }
    }

    /// The data folders, the topmost first.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The scripts, modes and other parts that this game is made of.
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// The names of the files of one kind in the data folders, in order.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let paths = self.files_in(&format!("data/{}", kind.folder));
        let files = paths.iter().map(Path::new);
        let extensions = [kind.extension, if kind == Kind::ARENA { "map" } else { kind.extension }];
        let files =
            files.filter(|file| extensions.iter().any(|it| file.extension() == Some(it.as_ref())));
        let mut names: Vec<_> =
            files.filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The content paths of the files and folders in a folder such as `data/weapons`, in order.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let listings = self.in_each_layer(folder).filter_map(|real| real.read_dir().ok());
        let names =
            listings.flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let paths: BTreeSet<_> = names.map(|name| format!("{folder}/{name}")).collect();
        paths.into_iter().collect()
    }

    /// Resolves what a user typed: a name in the data folder, or a path to a file anywhere.
    pub fn find(&mut self, kind: Kind, typed: &Path) -> Result<Found> {
        let Kind { noun, folder, extension } = kind;
        let text = typed.to_string_lossy();
        let names = self.names(kind);
        // A name may have a subfolder, as in `modes/raider`.
        let is_there = |name: &str| self.has(&format!("data/{folder}/{name}.{extension}"));
        // Systems differ in how they compose the accents of a file's name.
        let listed = |name: &str| names.iter().find(|it| normal_name(it) == normal_name(name));
        let named =
            |name: &str| is_there(name).then(|| name.to_owned()).or_else(|| listed(name).cloned());
        let map = text.strip_suffix(".map").filter(|_| kind == Kind::ARENA);
        let short = text.strip_suffix(&format!(".{extension}")).or(map).filter(|_| !typed.exists());
        if let Some(name) = named(&text).or_else(|| named(short?)) {
            return Ok(Found { path: format!("data/{folder}/{name}.{extension}"), name });
        }
        if typed.is_file() || self.has_stand_in(typed) {
            // The engine picks a loader by extension, and a user's file may have any.
            let path = format!("data/given/{}.{extension}", self.overlay.len());
            self.overlay.insert(path.clone(), typed.to_owned());
            self.given.insert(typed.to_owned());
            let name = typed.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            return Ok(Found { name, path });
        }
        let cause = if typed.is_dir() { "it is a folder" } else { "there is no such file" };
        let hint = did_you_mean(&text, names.iter().map(String::as_str));
        Err(Error::new(format!(
            "cannot open the {noun} {text:?}: {cause}, and the {noun}s known by name are {}{hint}",
            names.join(", ")
        )))
    }

    /// Lets the content path `path` stand for `file`.
    pub fn overlay(&mut self, path: &str, file: PathBuf) {
        self.overlay.insert(path.to_owned(), file);
    }

    /// Has `contents` read in place of the real file `file`, even if that is gone.
    pub fn stand_in(&mut self, file: PathBuf, contents: Arc<[u8]>) {
        self.stand_ins.insert(file, contents);
    }

    /// Whether [`Content::stand_in`] has given other contents for a real file.
    pub fn has_stand_in(&self, file: &Path) -> bool {
        self.stand_ins.contains_key(file)
    }

    fn has(&self, path: &str) -> bool {
        self.file(path).is_some_and(|file| file.is_file() || self.has_stand_in(&file))
    }

    /// What the file at a content path holds.
    pub(crate) fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        if let Some(behaviour) = self.script_as_behaviour(path) {
            return Ok(behaviour);
        }
        let file = self.file(path).ok_or(std::io::ErrorKind::NotFound)?;
        if path.ends_with(".rgs") && is_map(&file) {
            return self.scene_of_map(&file);
        }
        let bytes = self.read_file(&file)?;
        match path.ends_with(".ron") {
            true => self.whole_behaviour(path, &file, bytes).map_err(std::io::Error::other),
            false => Ok(bytes),
        }
    }

    fn read_file(&self, file: &Path) -> std::io::Result<Vec<u8>> {
        self.stand_ins.get(file).map_or_else(|| std::fs::read(file), |it| Ok(it.to_vec()))
    }

    /// The real file behind a content path: the topmost that exists, or else where a new one would
    /// go. None if the path could lead outside the data folders.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        if let Some(file) = self.overlay.get(path) {
            return Some(file.clone());
        }
        let top = self.in_each_layer(path).next();
        let is_arena = path.starts_with("data/arenas/") && path.ends_with(".rgs");
        if self.folders.len() == 1 && !is_arena {
            return top;
        }
        // A Quake map stands for an arena's scene, unless that is in the same folder too.
        let mut files = self.in_each_layer(path).flat_map(|file| {
            let map = is_arena.then(|| file.with_extension("map"));
            std::iter::once(file).chain(map)
        });
        files.find(|file| file.exists() || self.has_stand_in(file)).or(top)
    }

    fn in_each_layer(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        let mut parts = path.split('/');
        let is_plain =
            |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']);
        let is_inside = parts.next() == Some("data") && parts.clone().all(is_plain);
        let folders = self.folders.iter().filter(move |_| is_inside);
        folders.map(move |folder| parts.clone().fold(folder.clone(), |file, part| file.join(part)))
    }

    /// What to call a content path in a message.
    pub fn describe(&self, path: &str) -> String {
        self.file(path).map_or_else(|| path.to_owned(), |file| file.display().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_content_path_leads_out_of_the_data_folder() {
        let content = Content::open(None, Registry::standard()).unwrap();
        assert!(content.file("data/arenas/a b é.rgs").unwrap().ends_with("data/arenas/a b é.rgs"));
        for path in [
            "data/../x",
            "data//etc/passwd",
            "/etc/passwd",
            "data/C:/x",
            "data/..\\x",
            "database/x",
            "",
        ] {
            assert_eq!(content.file(path), None, "{path}");
        }
    }
}
