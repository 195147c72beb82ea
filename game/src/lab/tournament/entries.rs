//! From what the teacher typed to the charts that play, and the files that cannot.

use crate::bytes::hash_of;
use crate::content::{Content, Kind, read_source};
use crate::{Context, Error, Result};
use ringer_bots::Chart;
use ringer_rules::printable;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(super) struct Entry {
    /// Its own name, and its file's too if another entry has that name.
    pub label: String,
    /// As typed, or as found in a folder that was typed.
    pub file: String,
    pub text: String,
    /// Of its text, however that was encoded.
    pub hash: String,
    pub chart: Chart,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Rejected {
    pub file: String,
    pub error: String,
}

#[derive(Default)]
pub(super) struct Entries {
    /// In the order of their files, so that the order in which they were typed changes nothing.
    pub accepted: Vec<Entry>,
    pub rejected: Vec<Rejected>,
    pub passed_over: Vec<String>,
}

impl Entries {
    /// Fails unless two can play.
    pub fn gather(content: &Content, typed: &[PathBuf]) -> Result<Self> {
        let (mut entries, mut files, mut seen) =
            (Self::default(), BTreeSet::new(), BTreeSet::new());
        for path in typed {
            files.extend(if path.is_dir() { entries.files_in(path)? } else { vec![path.clone()] });
        }
        for path in files {
            let file = path.display().to_string();
            match locate(content, &path).and_then(|real| Ok((read(&real, &file)?, real))) {
                Ok((entry, real)) => entries
                    .accepted
                    .extend(seen.insert(real.canonicalize().unwrap_or(real)).then_some(entry)),
                Err(error) => entries.rejected.push(Rejected { file, error: error.to_string() }),
            }
        }
        entries.tell_apart();
        let count = entries.accepted.len();
        if count < 2 {
            let errors = entries.rejected.iter().map(|rejected| &rejected.error);
            let causes: String =
                errors.chain(&entries.passed_over).map(|cause| format!("\n{cause}")).collect();
            return Err(Error::new(format!(
                "a tournament needs two bots that can play, and there are {count}{causes}"
            )));
        }
        Ok(entries)
    }

    /// The behaviour files directly in a folder. Notepad likes to add `.txt`.
    fn files_in(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let listing = folder.read_dir().context(|| format!("cannot read {}", folder.display()))?;
        let name_of =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_clutter = |name: String| name.starts_with('.') || name.ends_with(".meta");
        let paths: BTreeSet<_> = listing
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| !is_clutter(name_of(path)))
            .collect();
        let is_behaviour = |path: &PathBuf| {
            [".ron", ".ron.txt"].iter().any(|end| name_of(path).ends_with(end)) && !path.is_dir()
        };
        let (files, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_behaviour);
        self.passed_over.extend(others.iter().map(|other| {
            printable(&format!(
                "{} is passed over: only the .ron files directly in a folder play",
                other.display()
            ))
        }));
        Ok(files)
    }

    /// Adds the file's name to a shared name, and its whole path if that is shared too.
    fn tell_apart(&mut self) {
        let names: Vec<_> = self.accepted.iter().map(|entry| entry.label.clone()).collect();
        let short =
            |file: &str| Path::new(file).file_name().unwrap_or_default().display().to_string();
        for detail in [short, str::to_owned] as [fn(&str) -> String; 2] {
            let labels: Vec<_> = self.accepted.iter().map(|entry| entry.label.clone()).collect();
            for (entry, name) in self.accepted.iter_mut().zip(&names) {
                if labels.iter().filter(|label| **label == entry.label).count() > 1 {
                    entry.label = format!("{name} ({})", detail(&entry.file));
                }
            }
        }
    }
}

fn locate(content: &Content, typed: &Path) -> Result<PathBuf> {
    let mut content = content.clone();
    let found = content.find(Kind::BOT, typed)?;
    Ok(content.file(&found.path).unwrap_or_default())
}

fn read(real: &Path, file: &str) -> Result<Entry> {
    let source = read_source(real)?;
    let chart = Chart::load(&source).map_err(Error::new)?;
    let stem = real.file_stem().unwrap_or_default().to_string_lossy();
    let label = Some(chart.behaviour().name.trim())
        .filter(|name| !name.is_empty())
        .unwrap_or(&stem)
        .to_owned();
    let (text, hash) =
        (source.text().to_owned(), crate::hex(&hash_of(source.text().as_bytes())[..16]));
    Ok(Entry { label, file: file.to_owned(), text, hash, chart })
}
