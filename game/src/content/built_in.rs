//! The copy of the data folder that a program carries inside it.

use super::Content;
use super::folders::layers;
use crate::bytes::hash_of;
use crate::objects::Registry;
use crate::state_dir::unique_name;
use crate::{Context, Result, StateDir};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each part follows its length, and they alternate: a file's name, and its contents.
fn parts(mut packed: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = packed.split_first_chunk()?;
        let part;
        (part, packed) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(part)
    })
}

fn unpack(packed: &[u8], folder: &Path) -> std::io::Result<()> {
    let mut parts = parts(packed);
    while let Some((name, contents)) = parts.next().zip(parts.next()) {
        let file = folder.join(&*String::from_utf8_lossy(name));
        std::fs::create_dir_all(file.with_file_name(""))?;
        std::fs::write(file, contents)?;
    }
    Ok(())
}

/// Gives the folder in the cache, where the files are real ones that a user can look at and copy.
fn unpacked(packed: &[u8], state: &StateDir) -> Result<PathBuf> {
    let folder = state.unpacked(&hash_of(packed));
    if !folder.is_dir() {
        let partial = folder.with_extension(unique_name());
        let outcome = unpack(packed, &partial).and_then(|()| std::fs::rename(&partial, &folder));
        let _ = std::fs::remove_dir_all(partial);
        // Another process may have come first.
        outcome.or_else(|error| folder.is_dir().then_some(()).ok_or(error)).context(|| {
            format!(
                "cannot unpack the game's data (name a writable folder with --state-dir) to {}",
                folder.display()
            )
        })?;
    }
    Ok(folder)
}

impl Content {
    /// Like [`Content::open`], for a program that carries a packed data folder. That folder takes the
    /// place of Ringer's sources if they are gone.
    pub fn open_or_unpack(
        folder: Option<&Path>,
        registry: Arc<Registry>,
        packed: &[u8],
        state: Result<StateDir>,
    ) -> Result<Self> {
        Ok(Self::of(layers(folder, &registry, |_| unpacked(packed, &state?))?, registry))
    }

    /// Uses the packed data folder alone.
    pub fn unpack(packed: &[u8], state: &StateDir, registry: Arc<Registry>) -> Result<Self> {
        Ok(Self::of(vec![unpacked(packed, state)?], registry))
    }
}
