//! Noticing that a file has been saved, without reading it.

use std::path::Path;
use std::time::SystemTime;

/// A file's time of change and its size. A missing file has none.
pub(super) type Stamp = Option<(SystemTime, u64)>;

pub(super) fn stamp_of(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
