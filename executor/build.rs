//! Packs the data folder, to be built into the program.

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    // Relative, since one target folder may serve several checkouts.
    let files = ringer_package::files_below(Path::new("../data"), "")?;
    let mut folders = std::collections::BTreeSet::new();
    let mut packed = Vec::new();
    for (name, path) in files {
        // Not the data folder itself, where the editor writes an index at each start.
        folders.insert(path.iter().take(3).collect::<PathBuf>());
        for part in [&name.as_bytes()[1..], &std::fs::read(path)?] {
            packed.extend((part.len() as u32).to_le_bytes());
            packed.extend(part);
        }
    }
    folders.iter().for_each(|folder| println!("cargo::rerun-if-changed={}", folder.display()));
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out.join("data.packed"), packed)
}
