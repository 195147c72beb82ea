//! The list of the files that come with a match from elsewhere: from a server, or in a replay.
//!
//! Such a file is stored in the cache under its hash. The paths in the list are only ever looked
//! up, so nothing in it decides where a file is written.

use crate::bytes::hash_of;
use crate::content::{Content, is_shader};
use crate::state_dir::write_whole;
use crate::{Error, Result, StateDir};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The most bytes, and files, that are taken for one arena.
const MAX_DOWNLOAD_BYTES: u64 = 64 << 20;
const MAX_DOWNLOAD_FILES: usize = 1024;

/// What scenes are made of. Behaviours are not here: a server never sends them.
const DOWNLOADABLE: [&str; 19] = [
    "rgs", "meta", "options", "surface", "material", "shader", "png", "jpg", "jpeg", "tga", "bmp",
    "dds", "webp", "gltf", "glb", "bin", "fbx", "wav", "ogg",
];

/// Whether a server may send the file at a content path, and a client accept it.
pub fn is_downloadable(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    DOWNLOADABLE.iter().any(|known| known.eq_ignore_ascii_case(extension))
        && !path.ends_with(".ron.meta")
        && !path.ends_with(".weapon.meta")
}

/// One file in the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    /// Its content path.
    pub path: String,
    /// Its length in bytes.
    pub size: u64,
    /// The hash of its contents.
    pub hash: [u8; 32],
}

impl FileEntry {
    /// The entry for a file that holds `bytes`.
    pub fn of(path: String, bytes: &[u8]) -> Self {
        Self { path, size: bytes.len() as u64, hash: hash_of(bytes) }
    }

    fn matches(&self, bytes: &[u8]) -> bool {
        bytes.len() as u64 == self.size && hash_of(bytes) == self.hash
    }

    fn is_in(&self, file: &Path) -> bool {
        let same_size = std::fs::metadata(file).is_ok_and(|metadata| metadata.len() == self.size);
        same_size && std::fs::read(file).is_ok_and(|bytes| self.matches(&bytes))
    }

    /// Writes `bytes` to the place that [`lay_over`] gave, if they are this file.
    pub fn keep(&self, bytes: &[u8], cached: &Path) -> Result<()> {
        if !self.matches(bytes) {
            return Err(Error::new(format!("the file {:?} does not match its hash", self.path)));
        }
        write_whole(cached, bytes)
    }
}

/// Fails if there are more files than a client would accept.
pub fn check_count(files: &[FileEntry]) -> Result<(), String> {
    match files.len() {
        ..=MAX_DOWNLOAD_FILES => Ok(()),
        count => Err(format!("it uses {count} files, and the most is {MAX_DOWNLOAD_FILES}")),
    }
}

/// A file that this machine lacks: its place in the list, and where it is to be kept.
pub type Missing = (u16, PathBuf);

/// `content` with the cache laid over it where `files` differ, and those that the cache lacks.
/// Refuses a list that breaks a limit, or has a path that is not plain or not `is_allowed`.
pub fn lay_over(
    content: &Content,
    state: &StateDir,
    files: &[FileEntry],
    is_allowed: impl Fn(&str) -> bool,
) -> Result<(Content, Vec<Missing>), String> {
    check_count(files)?;
    let (mut layered, mut missing, mut total) = (content.clone(), Vec::new(), 0_u64);
    for (place, entry) in (0..).zip(files) {
        let local = content.file(&entry.path).filter(|_| is_allowed(&entry.path));
        let local = local.ok_or(format!("{:?} is not a file that an arena may use", entry.path))?;
        if is_shader(&entry.path) {
            layered.replace_shader(&entry.path, |own| entry.is_in(own));
        } else if !entry.is_in(&local) {
            let cached = state.cached(&entry.hash);
            if !entry.is_in(&cached) {
                total = total.saturating_add(entry.size);
                missing.push((place, cached.clone()));
            }
            layered.overlay_foreign(&entry.path, cached);
        }
    }
    if total > MAX_DOWNLOAD_BYTES {
        let (needed, most) = (total >> 20, MAX_DOWNLOAD_BYTES >> 20);
        return Err(format!("it brings {needed} MB of files, and the most is {most} MB"));
    }
    if total > 0 {
        state.make_room_in_cache(total);
    }
    Ok((layered, missing))
}
