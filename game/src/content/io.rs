//! The engine's view of [`Content`].

use super::Content;
use crate::bytes::hash_of;
use crate::vetting::Allowance;
use fyrox::asset::io::{PathIter, ResourceIo, ResourceIoFuture};
use fyrox::core::io::FileError;
use fyrox::core::parking_lot::Mutex;
use fyrox::engine::SerializationContext;
use ringer_rules::files::decode_text;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::future::ready;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The engine's own text formats, whose readers take only UTF-8 without a byte-order mark.
const ENGINE_TEXT: [&str; 6] = ["rgs", "meta", "material", "surface", "shader", "options"];

pub(super) struct ContentIo {
    pub content: Content,
    /// The engine's own, which knows the scripts.
    pub serialization: Arc<SerializationContext>,
    /// The content paths that have been read, from which a server knows what its arena needs, each
    /// with the hash of what it held.
    pub read: Mutex<BTreeMap<String, [u8; 32]>>,
    /// There is one only if some of the files came from a server or a replay.
    pub allowance: Option<Arc<Allowance>>,
}

/// A content path in its one spelling. A path that climbs too far keeps its `..`, and is refused
/// when it is opened: the engine panics if this step fails.
fn spelled(path: &Path) -> String {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if parts.len() > 1 => drop(parts.pop()),
            other => parts.push(other.as_os_str().to_string_lossy()),
        }
    }
    parts.join("/")
}

impl ContentIo {
    fn file(&self, path: &Path) -> std::io::Result<PathBuf> {
        self.content.file(&spelled(path)).ok_or_else(|| ErrorKind::NotFound.into())
    }

    pub fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let bytes = self.content.read(&spelled(path))?;
        let hash = hash_of(&bytes);
        self.read.lock().entry(spelled(path)).or_insert(hash);
        let is_text = path
            .extension()
            .is_some_and(|extension| ENGINE_TEXT.iter().any(|text| extension == *text));
        // What the engine wrote is passed on unread, since guessing a large scene's encoding is slow.
        let is_as_written = str::from_utf8(&bytes).is_ok_and(|text| !text.starts_with('\u{feff}'));
        let text = (is_text && !is_as_written).then(|| decode_text(&bytes).ok()).flatten();
        let bytes = text.map_or(bytes, String::into_bytes);
        if let Some(allowance) = &self.allowance {
            // A model may link to any file any number of times.
            allowance.spend(bytes.len() as u64).map_err(std::io::Error::other)?;
            if self.content.foreign.contains(&spelled(path)) {
                allowance.vet(&spelled(path), &bytes).map_err(std::io::Error::other)?;
            }
        }
        if path.extension().is_some_and(|extension| extension == "rgs") {
            self.check_scripts(&String::from_utf8_lossy(&bytes))?;
        }
        Ok(bytes)
    }

    /// The engine drops all of a node's scripts, without a word, if it does not know one of them.
    fn check_scripts(&self, scene: &str) -> std::io::Result<()> {
        let known = self.serialization.script_constructors.map();
        let before_each = scene.match_indices("ScriptData[").map(|(at, _)| &scene[..at]);
        let mut ids = before_each
            .filter_map(|before| before.rsplit_once("TypeUuid<uuid:")?.1.get(..36)?.parse().ok());
        match ids.find(|id| !known.contains_key(id)) {
            None => Ok(()),
            Some(id) => Err(std::io::Error::new(
                ErrorKind::Unsupported,
                format!(
                    "it has a script that this game lacks ({id}), so it is for a mode that this game lacks, or from a newer or changed Ringer"
                ),
            )),
        }
    }

    fn list(&self, folder: &Path) -> PathIter {
        // These are in order, so of two files that share an id the same one wins on every machine.
        let paths = self.content.files_in(&spelled(folder));
        Box::new(paths.into_iter().map(PathBuf::from))
    }
}

fn done<'a>() -> ResourceIoFuture<'a, Result<(), FileError>> {
    Box::pin(ready(Ok(())))
}

/// Claims to write and discards the writes: the engine builds its registry only if it may save it.
impl ResourceIo for ContentIo {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(async move { Ok(self.read(path)?) })
    }

    fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> ResourceIoFuture<'a, Result<PathIter, FileError>> {
        Box::pin(ready(Ok(self.list(path))))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        Ok(spelled(path).into())
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.file(path).is_ok_and(|file| file.exists() || self.content.has_stand_in(&file))
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.content.has(&spelled(path))))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.file(path).is_ok_and(|file| file.is_dir())))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn write_file<'a>(
        &'a self,
        _: &'a Path,
        _: Vec<u8>,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        done()
    }

    fn move_file<'a>(
        &'a self,
        _: &'a Path,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        done()
    }

    fn copy_file<'a>(
        &'a self,
        _: &'a Path,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        done()
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        done()
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }
}
