//! From what the teacher typed to the charts that play, and the students who cannot.

use super::class::{Student, Submission, by_student, repeated, submissions};
pub(crate) use super::entry::Entry;
use super::files::{Files, Shelf, TypedFile};
use super::listing::{Contents, ends_in, is_behaviour, is_zip};
use super::parts::{Parts, is_client};
use super::skill::Skill;
use super::trust::{Runner, Trust};
use ringer_bots::language::Traits;
use ringer_game::content::Content;
use ringer_game::programs::Programs;
use ringer_game::simulation::Mode;
use ringer_game::{Error, Result};
use ringer_rules::printable;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The most that all the programs of a class may take up once they are unpacked.
const MAX_PROGRAM_BYTES: u64 = 8 << 30;
/// The reason why a student has no bot names at most this many of their files.
const MAX_CAUSES: usize = 5;
/// In a message, this follows the name of a file that is of the wrong kind.
pub(super) const PASSED_OVER: &str = " is passed over";

/// A file that cannot play, or a student who has none.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Rejected {
    pub student: String,
    pub file: String,
    pub error: String,
}

pub(super) struct Entries {
    /// The entries, sorted by file so that the order in which they were typed changes nothing.
    pub accepted: Vec<Entry>,
    pub rejected: Vec<Rejected>,
    /// A message for each unused file of a student who is listed as accepted or rejected.
    pub passed_over: Vec<String>,
    /// The traits whose skill every entry plays with, except for the shipped bots.
    pub skill: Option<Traits>,
    runner: Runner,
    mode: &'static dyn Mode,
}

impl Entries {
    /// Reads all that the user typed. Fails unless at least two entries can play. `skips` says
    /// which paths in a folder are not part of the class.
    pub fn gather(
        content: &Content,
        typed: &[PathBuf],
        skill: &Skill,
        skips: &dyn Fn(&Path) -> bool,
        runner: Runner,
        mode: &'static dyn Mode,
    ) -> Result<Self> {
        let (accepted, rejected, passed_over) = Default::default();
        let skill = skill.shared(content.registry().vocabulary())?;
        let mut entries = Self { accepted, rejected, passed_over, skill, runner, mode };
        let typed: BTreeSet<&Path> = typed.iter().map(PathBuf::as_path).collect();
        let (roots, files): (Vec<&Path>, Vec<&Path>) = typed
            .iter()
            .partition(|path| path.is_dir() || (path.is_file() && is_zip(&path.to_string_lossy())));
        // A program that is given by path must not see a class that lies beside it.
        let classes: BTreeSet<_> = roots.iter().flat_map(|root| root.canonicalize()).collect();
        let is_private = |path: &Path| skips(path) || classes.contains(path);
        let on_disk = Files::Typed { content, skips: &is_private };

        let mut handed_in = submissions(&roots, skips)?;
        let mut owners = BTreeMap::new();
        // A module may be shared by several students, but a file that is reached twice counts once.
        handed_in
            .retain(|one| *owners.entry(one.real.clone()).or_insert(one.path.clone()) == one.path);
        let mut named = entries.take_shipped_bots(content, &files, &on_disk);
        let is_listed =
            |one: &Submission| handed_in.iter().any(|it| it.real == one.real && it.is_read());
        named.retain(|one| !is_listed(one));
        handed_in.retain(|one| named.iter().all(|it| it.real != one.real));
        let named = without_parts(named);
        let given: BTreeSet<_> = named.iter().map(|one| one.path.clone()).collect();
        for (student, theirs) in by_student([named, handed_in].concat()) {
            entries.take_student(content, &student, &theirs, (&given, &on_disk));
            if entries.accepted.iter().map(Entry::program_bytes).sum::<u64>() > MAX_PROGRAM_BYTES {
                let most = MAX_PROGRAM_BYTES >> 30;
                return Err(Error::new(format!("the programs' folders hold more than {most} GB")));
            }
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

    /// What runs the entries' programs in one match.
    pub fn programs(&self) -> Programs {
        self.runner.programs()
    }

    /// Reads an entry, and refuses it if its program cannot be run as the user wants.
    fn admit(
        &self,
        content: &Content,
        path: &Path,
        files: &Files,
        skill: Option<Traits>,
    ) -> Result<Entry> {
        let mut entry = Entry::read(content, path, files, skill)?;
        if entry.team.is_some() && self.mode.teams().is_empty() {
            let (file, mode) = (&entry.file, self.mode.name());
            let cause = format!("{file}: it is a team, and the mode {mode} has no teams");
            return Err(Error::new(printable(&cause)));
        }
        if entry.has_program() {
            self.runner.admit(&entry.file)?;
            if self.runner.trust == Trust::Trust {
                entry.mark_as_trusted();
            }
        }
        Ok(entry)
    }

    /// Enters the shipped bots that were given by name, and returns the other files.
    fn take_shipped_bots(
        &mut self,
        content: &Content,
        paths: &[&Path],
        files: &Files,
    ) -> Vec<Submission> {
        let (mut others, mut seen) = (Vec::new(), BTreeSet::new());
        for &path in paths {
            let (real, contents) = match TypedFile::read(content, path) {
                Ok(TypedFile { real: Some(real), .. }) if !seen.insert(real.clone()) => continue,
                Ok(TypedFile { real, is_shipped: true, .. }) => {
                    match self.admit(content, path, files, None) {
                        Ok(entry) => {
                            self.accepted.push(entry);
                            continue;
                        }
                        Err(error) => (real, Contents::Unreadable(error)),
                    }
                }
                Ok(TypedFile { contents, real, .. }) => (real, contents),
                Err(error) => (None, Contents::Unreadable(error)),
            };
            let (student, real) = (Student::of_file(path), real.unwrap_or(path.to_owned()));
            let path = path.to_owned();
            others.push(Submission { student, path, real, contents, stored: None, loose_in: None });
        }
        others
    }

    /// Reads one student's files. The student ends up among the accepted or the rejected, whatever
    /// they handed in. Those of `given` were typed, and so take their parts from `on_disk`.
    fn take_student(
        &mut self,
        content: &Content,
        student: &Student,
        theirs: &[Submission],
        (given, on_disk): (&BTreeSet<PathBuf>, &Files),
    ) {
        let is_file = |one: &&Submission| !matches!(one.contents, Contents::Folder);
        let first = theirs.iter().find(is_file).unwrap_or(&theirs[0]).path.display().to_string();
        let listed = self.accepted.len() + self.rejected.len();
        let parts = parts_among(theirs).of_one_student();
        let bots = bots_of(&parts);
        let used = parts.used_by(bots.iter().copied());
        let owned = Files::Owned(Shelf::from_iter(theirs));
        let mut others = Vec::new();
        let mut homes = Vec::new();
        for Submission { path, contents, loose_in, .. } in theirs {
            let (file, is_given) = (path.display().to_string(), given.contains(path));
            let outcome = match contents {
                Contents::Folder => continue,
                Contents::Unreadable(error) => Err(error.clone()),
                _ if is_given => self.admit(content, path, on_disk, self.skill),
                _ if bots.contains(&**path) => self.admit(content, path, &owned, self.skill),
                _ if used.contains(&**path) || is_client(path) => continue,
                Contents::Script(_) => Err(passed_over(&file, "it does not start a bot")),
                _ => Err(passed_over(&file, "only .ron and .txt files and programs can play")),
            };
            let is_a_script = matches!(contents, Contents::Script(_)) && bots.contains(&**path);
            match outcome {
                Ok(mut entry) => {
                    if student.is_certain {
                        entry.label = format!("{}: {}", student.name, entry.label);
                    }
                    homes.extend(path.parent().filter(|_| entry.has_program()));
                    let (student, loose_in) = (Some(student.name.clone()), loose_in.clone());
                    self.accepted.push(Entry { student, loose_in, ..entry });
                }
                Err(error) if is_behaviour(&file) || is_zip(&file) || is_given || is_a_script => {
                    let (student, error) = (student.name.clone(), error.to_string());
                    self.rejected.push(Rejected { student, file, error });
                }
                // A text file that is no behaviour may be a note to the teacher.
                Err(error) => others.push((path, error.to_string())),
            }
        }
        // The files in a program's folder go with it, and so are not passed over.
        others.retain(|(path, _)| !homes.iter().any(|home| path.starts_with(home)));
        let others: Vec<_> = others.into_iter().map(|(_, cause)| cause).collect();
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

fn passed_over(file: &str, cause: &str) -> Error {
    Error::new(printable(&format!("{file}{PASSED_OVER}: {cause}")))
}

fn parts_among(handed_in: &[Submission]) -> Parts<'_> {
    Parts::among(handed_in.iter().map(|one| (&*one.path, &one.contents)))
}

/// A student's bots. If there seems to be none, a lone script is tried, so that its fault shows.
fn bots_of<'a>(parts: &Parts<'a>) -> BTreeSet<&'a Path> {
    let mut bots = parts.bots();
    let is_a_note = |path: &&Path| ends_in(&path.to_string_lossy(), &[".txt"]);
    let has_none = bots.iter().all(|it| is_a_note(it) && !is_behaviour(&it.to_string_lossy()));
    if let (true, [script]) = (has_none, &parts.unused_scripts()[..]) {
        bots.insert(script);
    }
    bots
}

/// Drops the clients, programs and modules that a pattern such as `*` brings with a bot.
fn without_parts(typed: Vec<Submission>) -> Vec<Submission> {
    let parts = parts_among(&typed);
    let (used, whole) = (parts.used_by(typed.iter().map(|one| &*one.path)), parts.whole_programs());
    let behaviours = typed.iter().filter(|one| matches!(one.contents, Contents::Text(_)));
    let run = parts.used_by(behaviours.map(|one| &*one.path));
    let is_part = |one: &&Submission| {
        let path = &*one.path;
        let is_module = used.contains(path) && !whole.contains(path);
        let is_script = matches!(one.contents, Contents::Script(_));
        is_client(path) || (is_script && (is_module || run.contains(path)))
    };
    typed.iter().filter(|one| !is_part(one)).cloned().collect()
}
