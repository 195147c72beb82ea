//! Gathers what every student was given: the shipped bots, the starters and the teacher's files.

use super::{Fingerprint, Handouts, is_code};
use ringer_bots::Chart;
use ringer_game::content::{Content, read_at_most, read_source};
use ringer_game::programs::{CLIENT_FILES, STARTERS};
use ringer_game::team_file::TeamFile;
use ringer_game::{Context, Error, Result};
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use std::path::Path;

/// How deep a folder of handouts is searched. The limit also ends a loop of links.
const MAX_DEPTH: usize = 8;

impl Handouts {
    /// The shipped bots, and the starters and clients for programs.
    pub fn shipped(content: &Content) -> Self {
        let mut handouts = Self::default();
        let mut waiting = content.files_in("data/bots");
        while let Some(path) = waiting.pop() {
            waiting.extend(content.files_in(&path));
            let name = path.strip_prefix("data/bots/").and_then(|it| it.strip_suffix(".ron"));
            // A shipped file that does not load is nothing that a student could have started from.
            if let Some((name, file)) = name.zip(content.file(&path)) {
                let _ = handouts.add_file(content, &format!("the shipped bot {name}"), &file);
            }
        }
        for starter in STARTERS {
            let mut whole = Fingerprint::default();
            for (name, text) in starter.files {
                if CLIENT_FILES.contains(name) {
                    let mut client = Fingerprint::default();
                    client.add_code(Path::new(name), text.as_bytes());
                    handouts.0.push((format!("the client {name}"), client));
                } else if is_code(Path::new(name)) {
                    whole.add_code(Path::new(name), text.as_bytes());
                } else if let Ok(source) = Source::new(name, text.as_bytes())
                    && let Ok(chart) = Chart::load(&source, content.registry().vocabulary())
                {
                    whole.add_chart(chart.behaviour());
                }
            }
            handouts.0.push((format!("the starter {}", starter.files[1].0), whole));
        }
        handouts
    }

    /// Adds a behaviour, a source file, or all of those in a folder.
    pub fn add(&mut self, content: &Content, path: &Path) -> Result<()> {
        let known = self.0.len();
        self.add_within(content, path, MAX_DEPTH)?;
        if self.0.len() == known {
            let path = path.display();
            return Err(Error::new(format!("the handout {path} holds no behaviour and no code")));
        }
        Ok(())
    }

    fn add_within(&mut self, content: &Content, path: &Path, depth: usize) -> Result<()> {
        if !path.is_dir() {
            let name = path.file_name().unwrap_or_default().display();
            return self.add_file(content, &format!("the handout {name}"), path);
        }
        let cannot_read = || format!("cannot read {}", path.display());
        let listing = path.read_dir().context(cannot_read)?.map(|entry| Ok(entry?.path()));
        let mut inside = listing.collect::<std::io::Result<Vec<_>>>().context(cannot_read)?;
        inside.sort();
        for path in inside {
            let is_hidden =
                path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
            let is_behaviour = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
            if !is_hidden && (is_behaviour || is_code(&path) || (path.is_dir() && depth > 0)) {
                self.add_within(content, &path, depth.saturating_sub(1))?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, content: &Content, name: &str, file: &Path) -> Result<()> {
        let mut fingerprint = Fingerprint::default();
        if is_code(file) {
            fingerprint.add_code(file, &read_at_most(file, MAX_FILE_BYTES as u64)?);
        } else {
            let source = read_source(file)?;
            if TeamFile::is_meant(&source) {
                return Ok(());
            }
            let chart =
                Chart::load(&source, content.registry().vocabulary()).map_err(Error::new)?;
            fingerprint.add_chart(chart.behaviour());
        }
        self.0.push((name.to_owned(), fingerprint));
        Ok(())
    }
}
