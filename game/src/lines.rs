//! JSON Lines files that are appended to as things happen, and that a crash may have cut.

use crate::{Context, Result};
use ringer_rules::files::decode_text;
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A JSON Lines file that is open for appending.
pub struct LineFile {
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

/// A value as one line of JSON, with its line break.
pub fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// The text of a file that a crash may have cut. Half a character, or the zeros of a power cut,
/// would spoil the reading of all the rest, and a whole line ends in neither.
pub fn decode_cut(bytes: &[u8]) -> Result<String, &'static str> {
    let debris = bytes.iter().rev().take_while(|byte| !matches!(byte, 1..=0x7f)).count();
    let (kept, debris) = bytes.split_at(bytes.len() - debris);
    // In UTF-16 one zero is the second half of the last character.
    decode_text(if debris == [0] { bytes } else { kept })
}
