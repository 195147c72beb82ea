//! A Quake map stands wherever an arena's scene does. What is read from it is that scene, so guests
//! and replays need neither the map nor its textures.

use super::{Content, read_at_most};
use crate::bytes::{encode, hash_of};
use crate::{Error, Result};
use ringer_quake::{MAX_MAP_BYTES, wads_beside};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// A match reads its arena several times, so the last few scenes are kept in memory.
const KEPT: usize = 4;

/// A map as a scene.
#[derive(Debug, Serialize, Deserialize)]
pub struct ImportedMap {
    /// The text of the scene's file, which holds its meshes and textures.
    pub scene: String,
    /// What was passed over or replaced, with a sentence for each kind of thing.
    pub notes: Vec<String>,
    /// The files and folders that it was made from, besides the map.
    pub sources: Vec<PathBuf>,
    /// Those, and the game's files that it refers to, each as it was then.
    stamps: Vec<(PathBuf, Stamp)>,
}

/// A file's time of change and its size, if it exists.
type Stamp = Option<(SystemTime, u64)>;

fn stamp_of(file: &Path) -> Stamp {
    file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()
}

impl ImportedMap {
    /// It is made again when any of `sources` or of the game's files that it `uses` changes.
    pub(crate) fn new(
        scene: String,
        notes: Vec<String>,
        sources: Vec<PathBuf>,
        uses: &[PathBuf],
    ) -> Self {
        let stamps =
            sources.iter().chain(uses).map(|file| (file.clone(), stamp_of(file))).collect();
        Self { scene, notes, sources, stamps }
    }

    fn is_current(&self) -> bool {
        self.stamps.iter().all(|(file, stamp)| stamp_of(file) == *stamp)
    }
}

/// The function that makes the scene, from the map's file and its contents.
pub(crate) struct MapImporter(pub fn(&Content, &Path, &[u8]) -> Result<ImportedMap>);

#[derive(Debug)]
struct Kept {
    file: PathBuf,
    hash: [u8; 32],
    map: Arc<ImportedMap>,
    is_told: AtomicBool,
}

/// Clones share what has been imported.
#[derive(Clone, Debug, Default)]
pub(super) struct Maps {
    textures: Vec<PathBuf>,
    kept: Arc<Mutex<Vec<Kept>>>,
}

impl Maps {
    fn kept(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a file's name is that of a Quake map. A compiled or packed one counts, so that the
/// importer can say what to do with it.
pub fn is_map(file: &Path) -> bool {
    file.extension()
        .is_some_and(|own| ["map", "bsp", "gz"].iter().any(|it| own.eq_ignore_ascii_case(it)))
}

impl Content {
    /// Has maps look for their textures in these folders and WADs first.
    pub fn with_textures(mut self, places: &[PathBuf]) -> Result<Self> {
        if let Some(missing) = places.iter().find(|place| !place.exists()) {
            let missing = missing.display();
            return Err(Error::new(format!(
                "cannot open the textures {missing}: there is no such folder"
            )));
        }
        self.maps = Maps { textures: places.to_owned(), kept: Arc::default() };
        Ok(self)
    }

    pub(crate) fn texture_places(&self) -> &[PathBuf] {
        &self.maps.textures
    }

    /// Makes a scene of the Quake map in `file`.
    pub fn import_map(&self, file: &Path) -> Result<Arc<ImportedMap>> {
        let bytes = read_at_most(file, MAX_MAP_BYTES)?;
        self.import(file, &bytes)
            .map_err(|cause| Error::new(format!("{}: {cause}", file.display())))
    }

    fn import(&self, file: &Path, bytes: &[u8]) -> Result<Arc<ImportedMap>> {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default().into_os_string();
        let folders: Vec<_> =
            self.folders.iter().chain(&self.maps.textures).map(|it| whole(it)).collect();
        let wads: Vec<_> = wads_beside(file).iter().map(|wad| whole(wad)).collect();
        let hash = hash_of(&encode(&(hash_of(bytes), whole(file), folders, wads)));
        let is_current = |it: &&Kept| it.file == file && it.hash == hash && it.map.is_current();
        if let Some(kept) = self.maps.kept().iter().find(is_current) {
            return Ok(kept.map.clone());
        }
        let importer = self.registry.all::<MapImporter>().next();
        let MapImporter(import) = importer.ok_or_else(|| Error::new("this game reads no maps"))?;
        let map = Arc::new(match self.recall(&hash).filter(ImportedMap::is_current) {
            Some(map) => map,
            None => import(self, file, bytes).inspect(|map| self.keep(&hash, map))?,
        });
        let mut kept = self.maps.kept();
        let was_told = |it: &Kept| it.is_told.load(Ordering::Relaxed) && it.map.notes == map.notes;
        let is_told = kept.iter().any(|it| it.file == file && was_told(it)).into();
        kept.retain(|it| it.file != file);
        kept.truncate(KEPT - 1);
        kept.insert(0, Kept { file: file.to_owned(), hash, map: map.clone(), is_told });
        Ok(map)
    }

    /// The scene of the map in `file`. An error does not name the file.
    pub(super) fn scene_of_map(&self, file: &Path) -> std::io::Result<Vec<u8>> {
        let unnamed = |error: Error| {
            std::io::Error::other(error.to_string().replacen(
                &format!("{}: ", file.display()),
                "",
                1,
            ))
        };
        let map = match self.stand_ins.get(file) {
            Some(bytes) => self.import(file, bytes),
            None => self.import_map(file),
        };
        Ok(map.map_err(unnamed)?.scene.clone().into_bytes())
    }

    /// The real files behind a content path. For a map that has been read, its textures are among them.
    pub fn sources_of(&self, path: &str) -> Vec<PathBuf> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let kept = self.maps.kept();
        let sources = kept.iter().filter(|it| it.file == file).flat_map(|it| &it.map.sources);
        std::iter::once(&file).chain(sources).cloned().collect()
    }

    /// What was passed over in the maps that have been read, each line with its map's name. A line
    /// is given only once, unless the map's list changes.
    pub fn take_map_notes(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for kept in self.maps.kept().iter().filter(|it| !it.is_told.swap(true, Ordering::Relaxed)) {
            let name = kept.file.file_name().unwrap_or_default().display();
            let notes = kept.map.notes.iter();
            lines.extend(notes.map(|note| ringer_rules::printable(&format!("{name}: {note}"))));
        }
        lines
    }
}
