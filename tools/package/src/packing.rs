//! Packs a data folder into one file, which a program can carry inside it.

use crate::files_below;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// For a build script: packs `data` into `data.packed` in `OUT_DIR`, and has cargo do so again when
/// it changes. Give a relative path, since one target folder may serve several checkouts.
pub fn pack_for_build(data: &Path) -> std::io::Result<()> {
    let mut folders = BTreeSet::new();
    let mut packed = Vec::new();
    for (name, path) in files_below(data, "")? {
        // Not the data folder itself, where the editor writes an index at each start.
        folders.insert(path.iter().take(data.iter().count() + 1).collect::<PathBuf>());
        for part in [&name.as_bytes()[1..], &std::fs::read(path)?] {
            packed.extend((part.len() as u32).to_le_bytes());
            packed.extend(part);
        }
    }
    folders.iter().for_each(|folder| println!("cargo::rerun-if-changed={}", folder.display()));
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out.join("data.packed"), packed)
}
