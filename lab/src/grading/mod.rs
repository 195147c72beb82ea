//! Turns a class as it was downloaded into a gradebook, and into a page of feedback for each student.
//!
//! The class plays a [`Tournament`] together with the *marks*, which are bots of known strength, and
//! each student's bots play the drills. Both are saved as they go, so a run can be resumed or sharded.

mod class;
mod drilling;
mod feedback;
mod gradebook;
mod grades;
mod handing_back;

use crate::copies::Handouts;
use crate::drill::{Drill, file_of_bot};
use crate::tournament::{Competitor, Plan, Tournament};
use class::Class;
use grades::{Grade, Mark, Work};
use ringer_game::content::Content;
use ringer_game::{Context, Error, FileKind, OutputFile, Project, Result, StateDir};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// The marks of a mode that has no bot of its own.
const USUAL_MARKS: [&str; 3] = ["rookie", "regular", "veteran"];
const GRADEBOOK: [(&str, FileKind); 2] = [
    ("gradebook.csv", FileKind::new("gradebook", |text| text.starts_with("student,id,band,"))),
    ("gradebook.html", FileKind::new("page", |text| text.contains("<title>Ringer gradebook<"))),
];

/// What a class is measured by. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rubric {
    /// The drills that each student's bots play.
    pub drills: Vec<Drill>,
    /// The names or paths of the marks, the weakest first. With none, they are the mode's own bot, or
    /// else `rookie`, `regular` and `veteran`. They play with the same skill as the class.
    pub marks: Vec<PathBuf>,
    /// Files and folders that the whole class was given, and that therefore show no copying.
    pub handouts: Vec<PathBuf>,
}

/// A class that has been read. Play its [tournament](Self::tournament) and its
/// [drills](Self::play_drills), and then write the [report](Self::report).
pub struct Grading {
    content: Content,
    folder: PathBuf,
    tournament: Tournament,
    drills: Vec<Drill>,
    drill_hashes: Vec<[u8; 32]>,
    /// The index of each mark among the tournament's entries.
    marks: Vec<usize>,
    handouts: Handouts,
    gradebook: Vec<OutputFile>,
}

impl Grading {
    /// Reads the class in `plan`. The results go to `folder`, which may hold those of earlier runs.
    pub fn open(content: &Content, mut plan: Plan, rubric: Rubric, folder: &Path) -> Result<Self> {
        for class in &plan.entries {
            let real =
                class.canonicalize().context(|| format!("cannot read {}", class.display()))?;
            if folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)) {
                let (class, folder) = (class.display(), folder.display());
                return Err(Error::new(format!(
                    "the results need a folder of their own, and {folder} holds the class {class}"
                )));
            }
        }
        let mut handouts = Handouts::shipped(content);
        rubric.handouts.iter().try_for_each(|path| handouts.add(content, path))?;
        let marks = marks_of(content, &plan, rubric.marks)?;
        plan.entries.extend(marks.iter().map(|(_, file)| file.clone()));
        let inputs = plan.entries.clone();

        let mut tournament = Tournament::open(content, plan, folder)?;
        let set_apart = |(name, file): &(String, PathBuf)| {
            tournament.set_apart(file, name).context(|| format!("the mark {name} cannot play"))
        };
        let marks = marks.iter().map(set_apart).collect::<Result<_>>()?;
        if tournament.entries().iter().all(|it| it.student.is_none())
            && tournament.unplayed().is_empty()
        {
            return Err(Error::new("the class has no students"));
        }
        let hash = |drill| drilling::hash_of_drill(content, &tournament, drill);
        Ok(Self {
            content: content.clone(),
            folder: folder.to_owned(),
            drill_hashes: rubric.drills.iter().map(hash).collect::<Result<_>>()?,
            gradebook: OutputFile::claim_in(folder, &GRADEBOOK, &inputs)?,
            tournament,
            drills: rubric.drills,
            marks,
            handouts,
        })
    }

    /// The tournament among the class and the marks.
    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// Writes the tournament's report, the gradebook and each student's folder, and returns a summary
    /// for a terminal. While any match or drill has yet to be played, nobody is graded and there is
    /// no summary.
    pub fn report(&self, state: &StateDir, jobs: NonZeroUsize) -> Result<Option<String>> {
        self.tournament.report()?;
        // When shards share the folder, only one of them writes at a time.
        let _lock = self.tournament.lock();
        let Some(bots) = self.tournament.competitors() else { return Ok(None) };
        let (verdicts, unplayed) = (self.verdicts(), self.tournament.unplayed());
        let works = bots.iter().filter(|bot| bot.student().is_some()).map(|bot| {
            let own =
                (0..self.drills.len()).map(|drill| verdicts.get(&self.key_of(drill, bot.entry)));
            Some(Work { bot, verdicts: own.collect::<Option<_>>()? })
        });
        let Some(works) = works.collect() else { return Ok(None) };

        let marks = self.marks.iter().map(|&index| &bots[index]);
        let marks = marks.map(|bot| Mark { name: &bot.entry.label, bot }).collect();
        let origin = |bot: &Competitor| self.handouts.origin_of(&bot.entry.fingerprint());
        let class = Class {
            program: Project::program_of(self.content.registry()),
            format: self.tournament.format(),
            drills: &self.drills,
            bots: &bots,
            origins: bots.iter().map(origin).collect(),
            likenesses: self.tournament.likenesses(&self.handouts),
            marks,
            grades: Grade::of_class(works, &unplayed),
        };
        OutputFile::write_all(
            &self.gradebook,
            &[class.spreadsheet().csv(), class.page().into_bytes()],
        )?;
        self.hand_back(&class, state, jobs)?;
        Ok(Some(class.summary()))
    }
}

/// The name and the real file of each mark.
fn marks_of(
    content: &Content,
    plan: &Plan,
    mut typed: Vec<PathBuf>,
) -> Result<Vec<(String, PathBuf)>> {
    if typed.is_empty() {
        let own = plan.mode.default_behaviours().iter().filter_map(|path| content.file(path));
        typed = own.take(1).collect();
    }
    if typed.is_empty() {
        typed = USUAL_MARKS.map(PathBuf::from).into();
    }
    let mut marks: Vec<(String, PathBuf)> = Vec::new();
    for typed in &typed {
        let file = file_of_bot(content, typed)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match marks.iter().find(|(known, _)| *known == name) {
            None => marks.push((name, file)),
            Some((_, known)) if *known == file => {}
            Some(_) => {
                return Err(Error::new(format!("two marks are called {name:?}; rename one file")));
            }
        }
    }
    Ok(marks)
}
