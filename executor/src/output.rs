//! Reports, on standard output or in a file.

use ringer_game::{Context, Result, print_line};
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).context(|| "cannot write JSON".to_owned())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    json(value).map(|text| print_line(&text))
}

/// A file to be written at the end of a run, checked at its start so that no run is wasted.
pub struct ReportFile(Option<PathBuf>);

impl ReportFile {
    pub fn check(path: Option<PathBuf>) -> Result<Self> {
        if let Some(path) = &path {
            let existed = path.exists();
            File::options().append(true).create(true).open(path).context(|| cannot_write(path))?;
            if !existed {
                std::fs::remove_file(path).context(|| cannot_write(path))?;
            }
        }
        Ok(Self(path))
    }

    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn write(&self, report: &impl Serialize) -> Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        let text = json(report)?;
        File::create(path)
            .and_then(|mut file| writeln!(file, "{text}"))
            .context(|| cannot_write(path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report {}", path.display())
}
