//! JSON Lines files that are appended to as things happen, and that a crash may have cut.

use crate::{Context, Result};
use ringer_rules::files::decode_text;
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(crate) struct LineFile {
    path: PathBuf,
    file: File,
}

impl LineFile {
    /// Fails if the file exists, so that nothing is ever added to a line that was cut.
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            File::create_new(path)
        };
        Ok(Self { file: create().context(|| cannot_write(path))?, path: path.to_owned() })
    }

    /// Once this returns, the line outlives the process.
    pub fn append(&mut self, value: &impl Serialize) -> Result<()> {
        self.file.write_all(line_of(value).as_bytes()).context(|| cannot_write(&self.path))
    }

    /// Once this returns, the lines outlive a power cut too.
    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(super) fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// The text of a file that may end in the middle of a character, or in the zeros of a power cut.
pub(super) fn decode_cut(bytes: &[u8]) -> Result<String, &'static str> {
    let is_wide = matches!(
        bytes,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] | [1..=0x7f, 0, ..]
    );
    if is_wide {
        return decode_text(&bytes[..bytes.len() & !1]);
    }
    let bytes = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match std::str::from_utf8(bytes) {
        Err(fault) if fault.error_len().is_none() => decode_text(&bytes[..fault.valid_up_to()]),
        _ => decode_text(bytes),
    }
}
