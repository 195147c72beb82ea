//! From what the teacher typed to the charts that play, and the students who cannot.

use super::class::{Student, Submission, submissions};
use super::listing::{Contents, is_behaviour, is_zip, read_zipped};
use super::skill::{Skill, with_skill};
use ringer_bots::language::Traits;
use ringer_bots::{Behaviour, Chart};
use ringer_game::bytes::hash_of;
use ringer_game::content::{Content, Kind, read_at_most};
use ringer_game::state_dir::write_whole;
use ringer_game::{Error, Result, StateDir};
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use ringer_rules::printable;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The reason why a student has no bot names at most this many of their files.
const MAX_CAUSES: usize = 5;
/// In a message, this follows the name of a file that is of the wrong kind.
pub(super) const PASSED_OVER: &str = " is passed over";

/// A behaviour file that can play.
pub(super) struct Entry {
    /// The name in the reports. It is the bot's own name, with the student's before it if that is
    /// certain, and with the file's after it if two entries would otherwise share it.
    pub label: String,
    /// The student who handed it in. It is `None` for a shipped bot that was given by name, which
    /// keeps its own traits.
    pub student: Option<String>,
    /// The path as the user typed it, or as it was found in a folder or zip.
    pub file: String,
    /// The file's text, rewritten to have the traits that it plays with.
    pub text: String,
    /// A hash of `text`.
    pub hash: String,
    /// A hash that is the same for copies, which differ at most in their name, note and comments
    /// and so play alike.
    pub behaviour_hash: [u8; 32],
    pub chart: Chart,
}

/// A file that cannot play, or a student who has none.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Rejected {
    pub student: String,
    pub file: String,
    pub error: String,
}

#[derive(Default)]
pub(super) struct Entries {
    /// The entries, sorted by file so that the order in which they were typed changes nothing.
    pub accepted: Vec<Entry>,
    pub rejected: Vec<Rejected>,
    /// A message for each unused file of a student who is listed as accepted or rejected.
    pub passed_over: Vec<String>,
    /// The traits whose skill every entry plays with, except for the shipped bots.
    pub skill: Option<Traits>,
}

/// One behaviour file that the user named on the command line.
struct TypedFile {
    bytes: Vec<u8>,
    /// The file's canonical path, or `None` if it is inside a zip.
    real: Option<PathBuf>,
    is_shipped: bool,
}

impl TypedFile {
    fn read(content: &Content, typed: &Path) -> Result<Self> {
        if let Some(bytes) = read_zipped(typed) {
            return Ok(Self { bytes: bytes?, real: None, is_shipped: false });
        }
        let mut content = content.clone();
        let found = content.find(Kind::BOT, typed)?;
        let file = content.file(&found.path).unwrap_or_default();
        Ok(Self {
            bytes: read_at_most(&file, MAX_FILE_BYTES as u64)?,
            real: file.canonicalize().ok(),
            is_shipped: found.path.starts_with("data/bots/"),
        })
    }
}

/// Prepares the behaviours `typed` to play one match as they would in a tournament with `skill`.
///
/// It returns a path for each. A behaviour whose traits had to be changed, or that came out of a
/// zip, is written to the cache in the state folder.
pub fn as_entered(
    content: &Content,
    state: impl Fn() -> Result<StateDir>,
    typed: &[PathBuf],
    skill: &Skill,
) -> Result<Vec<PathBuf>> {
    let skill = skill.shared(content.registry().vocabulary())?;
    let enter = |typed: &PathBuf| {
        let bytes = match read_zipped(typed) {
            Some(bytes) => bytes?,
            None if skill.is_none() => return Ok(typed.clone()),
            None => match TypedFile::read(content, typed)? {
                TypedFile { is_shipped: true, .. } => return Ok(typed.clone()),
                TypedFile { bytes, .. } => bytes,
            },
        };
        let (text, state) = (Entry::read(content, typed, &bytes, skill)?.text, state()?);
        let file = state.cached(&hash_of(text.as_bytes()));
        state.make_room_in_cache(text.len() as u64);
        write_whole(&file, text.as_bytes()).map(|()| file)
    };
    typed.iter().map(enter).collect()
}

impl Entry {
    fn read(content: &Content, path: &Path, bytes: &[u8], skill: Option<Traits>) -> Result<Self> {
        let file = path.display().to_string();
        let (source, chart) = with_skill(
            Source::new(&file, bytes).map_err(Error::new)?,
            skill,
            content.registry().vocabulary(),
        )?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = Some(chart.behaviour().name.trim()).filter(|name| !name.is_empty());
        let nameless =
            Behaviour { name: String::new(), note: String::new(), ..chart.behaviour().clone() };
        Ok(Self {
            label: name.unwrap_or(&stem).to_owned(),
            student: None,
            file,
            text: source.text().to_owned(),
            hash: ringer_game::bytes::hex(&hash_of(source.text().as_bytes())[..16]),
            behaviour_hash: hash_of(format!("{nameless:?}").as_bytes()),
            chart,
        })
    }

    /// The traits that the entry has in a match, where the caps apply.
    pub fn traits(&self) -> Traits {
        self.chart.behaviour().traits.capped()
    }
}

impl Entries {
    /// Reads all that the user typed. Fails unless at least two entries can play. `skips` says
    /// which paths in a folder are not part of the class.
    pub fn gather(
        content: &Content,
        typed: &[PathBuf],
        skill: &Skill,
        skips: &dyn Fn(&Path) -> bool,
    ) -> Result<Self> {
        let mut entries =
            Self { skill: skill.shared(content.registry().vocabulary())?, ..Self::default() };
        let typed: BTreeSet<&Path> = typed.iter().map(PathBuf::as_path).collect();
        let (roots, files): (Vec<&Path>, Vec<&Path>) = typed
            .iter()
            .partition(|path| path.is_dir() || (path.is_file() && is_zip(&path.to_string_lossy())));
        let mut handed_in = entries.take_shipped_bots(content, &files);
        handed_in.extend(submissions(&roots, skips)?);
        let mut seen = BTreeSet::new();
        handed_in.retain(|one| seen.insert(one.real.clone()));
        for (student, theirs) in by_student(handed_in) {
            entries.take_student(content, &student, theirs, &typed);
        }
        entries.accepted.sort_by(|a, b| Path::new(&a.file).cmp(Path::new(&b.file)));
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

    /// Enters the shipped bots that were given by name, and returns the other files.
    fn take_shipped_bots(&mut self, content: &Content, files: &[&Path]) -> Vec<Submission> {
        let (mut others, mut shipped) = (Vec::new(), BTreeSet::new());
        for &path in files {
            let (real, contents) = match TypedFile::read(content, path) {
                Ok(TypedFile { bytes, real, is_shipped: true }) => {
                    match Entry::read(content, path, &bytes, None) {
                        Ok(entry) => {
                            self.accepted.extend(shipped.insert(real).then_some(entry));
                            continue;
                        }
                        Err(error) => (real, Contents::Unreadable(error)),
                    }
                }
                Ok(TypedFile { bytes, real, .. }) => (real, Contents::Text(bytes)),
                Err(error) => (None, Contents::Unreadable(error)),
            };
            let (student, real) = (Student::of_file(path), real.unwrap_or(path.to_owned()));
            others.push(Submission { student, path: path.to_owned(), real, contents });
        }
        others
    }

    /// Reads one student's files. The student ends up among the accepted or the rejected, whatever
    /// they handed in.
    fn take_student(
        &mut self,
        content: &Content,
        student: &Student,
        theirs: Vec<Submission>,
        typed: &BTreeSet<&Path>,
    ) {
        let is_file = |one: &&Submission| !matches!(one.contents, Contents::Folder);
        let first = theirs.iter().find(is_file).unwrap_or(&theirs[0]).path.display().to_string();
        let listed = self.accepted.len() + self.rejected.len();
        let mut others = Vec::new();
        for Submission { path, contents, .. } in theirs {
            let file = path.display().to_string();
            let outcome = match contents {
                Contents::Folder => continue,
                Contents::Text(bytes) => Entry::read(content, &path, &bytes, self.skill),
                Contents::Unreadable(error) => Err(error),
                Contents::Other => {
                    let cause = format!("{file}{PASSED_OVER}: only .ron and .txt files can play");
                    others.push(printable(&cause));
                    continue;
                }
            };
            match outcome {
                Ok(mut entry) => {
                    if student.is_certain {
                        entry.label = format!("{}: {}", student.name, entry.label);
                    }
                    self.accepted.push(Entry { student: Some(student.name.clone()), ..entry });
                }
                Err(error) if is_behaviour(&file) || is_zip(&file) || typed.contains(&*path) => {
                    let (student, error) = (student.name.clone(), error.to_string());
                    self.rejected.push(Rejected { student, file, error });
                }
                // A text file that is no behaviour may be a note to the teacher.
                Err(error) => others.push(error.to_string()),
            }
        }
        if self.accepted.len() + self.rejected.len() > listed {
            let headlines = others.iter().filter_map(|cause| cause.lines().next());
            return self.passed_over.extend(headlines.map(str::to_owned));
        }
        let error = match others.len() {
            0 => printable(&format!("{first}: nothing was handed in")),
            1..=MAX_CAUSES => others.join("\n"),
            count => {
                format!("{}\nand {} more", others[..MAX_CAUSES].join("\n"), count - MAX_CAUSES)
            }
        };
        self.rejected.push(Rejected { student: student.name.clone(), file: first, error });
    }

    /// Adds the file's name to a shared name, and its whole path if that is shared too.
    fn tell_apart(&mut self) {
        let names: Vec<_> = self.accepted.iter().map(|entry| entry.label.clone()).collect();
        let short =
            |file: &str| Path::new(file).file_name().unwrap_or_default().display().to_string();
        for detail in [short, str::to_owned] as [fn(&str) -> String; 2] {
            let shared = repeated(self.accepted.iter().map(|entry| &entry.label));
            for (entry, name) in self.accepted.iter_mut().zip(&names) {
                if shared.contains(&entry.label) {
                    entry.label = format!("{name} ({})", detail(&entry.file));
                }
            }
        }
    }

    /// The first entry that plays exactly as this one does, if that is another.
    pub fn original_of(&self, entry: &Entry) -> Option<&Entry> {
        let first =
            self.accepted.iter().find(|first| first.behaviour_hash == entry.behaviour_hash)?;
        (first.file != entry.file).then_some(first)
    }
}

fn repeated<'a>(names: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !seen.insert(*name)).cloned().collect()
}

/// Groups the files by student. Two students who have the same name are called by their ids.
fn by_student(handed_in: Vec<Submission>) -> Vec<(Student, Vec<Submission>)> {
    let mut class: BTreeMap<String, (Student, Vec<Submission>)> = BTreeMap::new();
    for one in handed_in {
        let (student, theirs) =
            class.entry(one.student.id.clone()).or_insert((one.student.clone(), Vec::new()));
        student.is_certain |= one.student.is_certain;
        theirs.push(one);
    }
    let shared = repeated(class.values().map(|(student, _)| &student.name));
    for (student, _) in class.values_mut().filter(|(student, _)| shared.contains(&student.name)) {
        student.name.clone_from(&student.id);
    }
    class.into_values().collect()
}
