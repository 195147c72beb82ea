//! One bot that can play: its behaviour, and the files of its program if it has one.

use super::files::Files;
use super::parts::{name_of, split_moodle_name};
use super::program_folder::ProgramFolder;
use super::skill::with_skill;
use ringer_bots::language::Traits;
use ringer_bots::{Behaviour, Chart};
use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::content::{Content, behaviour_of_script, is_script};
use ringer_game::state_dir::write_whole;
use ringer_game::{Error, Result};
use ringer_rules::files::Source;
use std::path::{Path, PathBuf};

/// A behaviour file or a script that can play.
pub(crate) struct Entry {
    /// The name in the reports. It is the bot's own name, with the student's before it if that is
    /// certain, and with the file's after it if two entries would otherwise share it.
    pub label: String,
    /// The student who handed it in. It is `None` for a shipped bot that was given by name, which
    /// keeps its own traits.
    pub student: Option<String>,
    /// The path as the user typed it, or as it was found in a folder or zip.
    pub file: String,
    /// The class in which the file lies loose, if it does. Only that tells which files are its own.
    pub loose_in: Option<PathBuf>,
    /// The behaviour's text, rewritten to have the traits that it plays with.
    pub text: String,
    /// A hash of `text`, and of the program's files.
    pub hash: String,
    /// A hash that is the same for copies, which differ at most in their name, note and comments
    /// and so play alike.
    pub behaviour_hash: [u8; 32],
    pub chart: Chart,
    pub program: Option<ProgramFolder>,
}

/// Reads the behaviour at `path`, or makes that of a script, to play with `skill`.
pub(super) fn read_chart(
    content: &Content,
    path: &Path,
    files: &Files,
    skill: Option<Traits>,
) -> Result<(Source, Chart)> {
    let mut bytes = files.read(path)?;
    if is_script(path) {
        bytes = behaviour_of_script(Path::new(&own_name(path))).into_bytes();
    }
    let source = Source::new(&path.display().to_string(), &bytes).map_err(Error::new)?;
    with_skill(files.with_included(source, path)?, skill, content.registry().vocabulary())
}

/// The name that a file had before Moodle lengthened it.
fn own_name(path: &Path) -> String {
    split_moodle_name(&name_of(path)).1.to_owned()
}

impl Entry {
    /// Reads the entry at `path`. Whatever else it uses comes from `files`.
    pub fn read(
        content: &Content,
        path: &Path,
        files: &Files,
        skill: Option<Traits>,
    ) -> Result<Self> {
        let (source, chart) = read_chart(content, path, files, skill)?;
        let program = chart.has_program().then(|| files.program_folder(path)).transpose()?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = Some(chart.behaviour().name.trim()).filter(|name| !name.is_empty());
        let mut nameless =
            Behaviour { name: String::new(), note: String::new(), ..chart.behaviour().clone() };
        if is_script(path) {
            nameless.program.clear();
        }
        let (mut all, mut work) = (source.text().as_bytes().to_vec(), format!("{nameless:?}"));
        if let Some(program) = &program {
            all.extend(program.hash());
            work += &hex(&program.hash_of_work(&own_name(path)));
        }
        Ok(Self {
            label: name.unwrap_or(&stem).to_owned(),
            student: None,
            file: path.display().to_string(),
            loose_in: None,
            text: source.text().to_owned(),
            hash: hex(&hash_of(&all)[..16]),
            behaviour_hash: hash_of(work.as_bytes()),
            chart,
            program,
        })
    }

    /// The traits that the entry has in a match, where the caps apply.
    pub fn traits(&self) -> Traits {
        self.chart.behaviour().traits.capped()
    }

    pub fn has_program(&self) -> bool {
        self.program.is_some()
    }

    /// The size of its program's files.
    pub fn program_bytes(&self) -> u64 {
        self.program.as_ref().map_or(0, ProgramFolder::bytes)
    }

    /// Gives the entry another hash, because a program may play otherwise when it is not confined.
    pub fn mark_as_trusted(&mut self) {
        self.hash = hex(&hash_of(&encode(&("trusted", &self.hash)))[..16]);
    }

    /// The behaviour file that [`Entry::save_in`] writes. A program's files lie beside it.
    pub fn copy_in(&self, folder: &Path) -> PathBuf {
        let own = self.program.as_ref().map(|_| folder.join(&self.hash));
        own.as_deref().unwrap_or(folder).join(format!("{}.ron", self.hash))
    }

    /// Writes a copy to play from, so that an edit during a run changes nothing.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf> {
        if let Some(program) = &self.program {
            program.save_as(&folder.join(&self.hash))?;
        }
        let copy = self.copy_in(folder);
        write_whole(&copy, self.text.as_bytes()).map(|()| copy)
    }
}
