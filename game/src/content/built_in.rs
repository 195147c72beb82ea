//! The copy of the data folder that a program carries inside it.

use super::Content;
use crate::bytes::hash_of;
use crate::objects::Registry;
use crate::state_dir::unique_name;
use crate::{Context, Result, StateDir};
use std::path::Path;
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

impl Content {
    /// Uses a packed data folder. It is unpacked into the cache once, so that its files are real
    /// ones that a user can look at and copy.
    #[doc(hidden)]
    pub fn built_in(packed: &[u8], state: &StateDir, registry: Arc<Registry>) -> Result<Self> {
        let folder = state.unpacked(&hash_of(packed));
        if !folder.is_dir() {
            let partial = folder.with_extension(unique_name());
            let outcome =
                unpack(packed, &partial).and_then(|()| std::fs::rename(&partial, &folder));
            let _ = std::fs::remove_dir_all(partial);
            // Another process may have come first.
            outcome.or_else(|error| folder.is_dir().then_some(()).ok_or(error)).context(|| {
                format!(
                    "cannot unpack the game's data (name a writable folder with --state-dir) to {}",
                    folder.display()
                )
            })?;
        }
        Self::open(Some(&folder), registry)
    }
}
