//! From the results of bots to one grade for each student.

use crate::drill::{Verdict, findings};
use crate::tournament::{Competitor, Unplayed};
use ringer_rules::files::caseless_name;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The most characters in the name of a student's folder.
const MAX_FOLDER_NAME: usize = 48;

/// A bot that students are measured against.
pub(super) struct Mark<'a> {
    pub name: &'a str,
    pub bot: &'a Competitor<'a>,
}

/// A student's bot, with its verdict in each drill.
pub(super) struct Work<'a> {
    pub bot: &'a Competitor<'a>,
    pub verdicts: Vec<&'a Verdict>,
}

pub(super) struct Grade<'a> {
    pub student: &'a str,
    /// The name of the folder of the student's feedback.
    pub folder: String,
    /// Their bots, the one that is graded first.
    pub works: Vec<Work<'a>>,
    pub unplayed: Vec<&'a Unplayed>,
    /// The rank of the graded bot among those of the other students.
    pub place: Option<usize>,
}

/// Where a bot stands among the marks.
pub(super) struct Band<'a> {
    /// How many of the marks it is rated at or above, counted from the first until one is missed.
    pub number: usize,
    pub name: String,
    /// The marks from which it differs by no more than luck could explain.
    pub close_to: Vec<&'a str>,
}

impl<'a> Band<'a> {
    /// `marks` go from the weakest to the strongest.
    pub fn of(bot: &Competitor, marks: &[Mark<'a>]) -> Self {
        let number = marks.iter().take_while(|mark| mark.bot.rating <= bot.rating).count();
        let name = match (marks[..number].last(), marks.get(number)) {
            (Some(reached), _) => format!("reaches {}", reached.name),
            (None, Some(lowest)) => format!("below {}", lowest.name),
            (None, None) => String::new(),
        };
        let reach = |bot: &Competitor| bot.rating_interval.map(|[low, high]| (high - low) / 2.0);
        let is_close = |mark: &&Mark| {
            let reaches = reach(bot).zip(reach(mark.bot));
            reaches.is_none_or(|(own, its)| (bot.rating - mark.bot.rating).abs() <= own.hypot(its))
        };
        Self { number, name, close_to: marks.iter().filter(is_close).map(|it| it.name).collect() }
    }
}

impl Work<'_> {
    pub fn drills_passed(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.passed).count()
    }

    /// What play showed of the bot, in the tournament and in the drills together.
    pub fn findings(&self) -> Vec<String> {
        let members = self.bot.entry.team.iter().flat_map(|team| &team.bots);
        let labels: Vec<_> = members.map(|bot| short_name(&bot.file)).collect();
        findings(self.bot.records.clone(), self.verdicts.iter().copied(), &labels)
    }
}

impl<'a> Grade<'a> {
    /// A grade for everyone who has a bot or a file that could not play, in order of name.
    pub fn of_class(works: Vec<Work<'a>>, unplayed: &'a [Unplayed]) -> Vec<Self> {
        let mut class = BTreeMap::new();
        let blank = |student| Self {
            student,
            folder: String::new(),
            works: Vec::new(),
            unplayed: Vec::new(),
            place: None,
        };
        for work in works {
            let Some(student) = work.bot.entry.student.as_deref() else { continue };
            class.entry(student).or_insert_with(|| blank(student)).works.push(work);
        }
        for file in unplayed {
            class.entry(&file.student).or_insert_with(|| blank(&file.student)).unplayed.push(file);
        }
        let mut grades: Vec<Self> = class.into_values().collect();
        grades.sort_by_cached_key(|grade| grade.student.to_lowercase());

        let mut taken = BTreeSet::new();
        for grade in &mut grades {
            grade.works.sort_by(|a, b| {
                b.drills_passed()
                    .cmp(&a.drills_passed())
                    .then(b.bot.rating.total_cmp(&a.bot.rating))
            });
            grade.folder = folder_name(grade.student, &mut taken);
        }
        let ratings: Vec<_> =
            grades.iter().filter_map(|it| Some(it.graded()?.bot.rating)).collect();
        for grade in &mut grades {
            let ahead = |own: &Work| ratings.iter().filter(|&&it| it > own.bot.rating).count();
            grade.place = grade.graded().map(|own| 1 + ahead(own));
        }
        grades
    }

    /// The bot that passed most drills, or of several such the one with the best rating.
    pub fn graded(&self) -> Option<&Work<'a>> {
        self.works.first()
    }

    /// The file that was graded, or else the first that could not play.
    pub fn file(&self) -> &str {
        let unplayed = self.unplayed.first().map(|unplayed| &*unplayed.file);
        self.graded().map(|work| &*work.bot.entry.file).or(unplayed).unwrap_or_default()
    }
}

/// The last part of a path.
pub(super) fn short_name(file: &str) -> String {
    Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name that every file system and every link takes as it is, and that is not yet `taken`.
fn folder_name(student: &str, taken: &mut BTreeSet<String>) -> String {
    let words = student.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join("-").chars().take(MAX_FOLDER_NAME).collect();
    // Windows keeps short names such as `con` and `com1` for devices.
    let device = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let is_unfit = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&&*device);
    let name = if is_unfit { format!("student-{name}") } else { name };
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut candidates = std::iter::once(name.clone()).chain(numbered);
    candidates.find(|candidate| taken.insert(caseless_name(candidate))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_student_gets_a_plain_folder_of_their_own() {
        let mut taken = Default::default();
        let names = ["Ada Lì", "ada/../lì", "..", "CON", "a#b?c"];
        let folders = names.map(|name| super::folder_name(name, &mut taken));
        assert_eq!(folders, ["Ada-Lì", "ada-lì-2", "student-", "student-CON", "a-b-c"]);
    }
}
