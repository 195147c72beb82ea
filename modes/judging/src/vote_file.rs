//! The vote file of one session or sitting.

use crate::ledger::Record;
use ringer_game::lines::LineFile;
use ringer_game::state_dir::unique_name;
use ringer_game::{Result, StateDir};
use std::path::PathBuf;

pub(crate) struct VoteFile {
    /// The names of the file and of each round start with this.
    pub name: String,
    pub path: PathBuf,
    /// The file is made for its first record, since an empty one is an error to read.
    file: Option<LineFile>,
}

impl VoteFile {
    pub fn new(state: &StateDir) -> Self {
        let name = unique_name();
        Self { path: state.join("votes").join(format!("{name}.jsonl")), name, file: None }
    }

    /// Once this returns, the record is on the disk.
    pub fn write(&mut self, record: &Record) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(LineFile::create(&self.path)?),
        };
        file.append(record)?;
        file.sync()
    }
}
