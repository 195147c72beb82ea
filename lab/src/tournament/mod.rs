//! Ranks behaviour files by playing them against each other.
//!
//! Each match has a key, which is a hash of everything that decides it. Results are saved under
//! their keys as they come in. A run that is resumed, split into shards or given one changed entry
//! therefore plays only the matches that are missing.

mod class;
mod class_report;
mod entered;
mod entries;
mod entry;
mod faults;
mod files;
mod findings;
mod journal;
mod likenesses;
mod listing;
mod merit;
mod mode_figures;
mod mode_report;
mod overrides;
mod parts;
mod playing;
mod program_folder;
mod rating;
mod records;
mod report;
mod schedule;
mod sides;
mod skill;
mod standings;
mod stored;
mod team;
mod trust;

pub use entered::{Entered, Entering, as_entered, copies_as_entered, is_zipped};
pub(crate) use entry::Entry;
pub(crate) use journal::lacks_software;
pub(crate) use merit::merits;
pub(crate) use records::{Competitor, Loss, Tally, Unplayed, moodle_number};
pub use skill::Skill;
pub(crate) use skill::with_skill;
pub use trust::Trust;

use entries::Entries;
use journal::{Journal, MatchResult};
use ringer_game::content::Content;
use ringer_game::lines::line_of;
use ringer_game::simulation::{MatchSettings, Mode};
use ringer_game::{Error, OutputFile, Project, Result};
use schedule::{Arena, PlannedMatch};
use standings::Standings;
use std::collections::BTreeSet;
use std::iter::{Skip, StepBy};
use std::path::{Path, PathBuf};
use trust::Runner;

/// What to play. Start from the default or from [`Plan::of_mode`], and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Behaviour files, folders or zips of them, or the names of shipped bots.
    pub entries: Vec<PathBuf>,
    /// The mode of every match.
    pub mode: &'static dyn Mode,
    /// The names or paths of the arenas. If there are none, those of the mode's contest are used.
    pub arenas: Vec<PathBuf>,
    /// How many seeds are played. The default is 5 for a round robin of three or more bots, and
    /// otherwise 30.
    pub seeds: Option<u32>,
    /// The lowest of the seeds, which is 1 by default.
    pub first_seed: u32,
    /// The length of a match, in seconds of game time.
    pub seconds: f32,
    /// The players on each side, in a mode with teams. The default is that of the mode's contest.
    pub team_size: Option<u32>,
    /// Whether every bot plays in every match, in place of meeting in pairs.
    pub free_for_all: bool,
    /// The skill with which the entries play.
    pub traits: Skill,
    /// Values for the entries' parameters.
    pub overrides: Vec<ringer_bots::Override>,
    /// How the entries' programs run.
    pub trust: Trust,
    /// Whether the standings say how like people each entry [moves](crate::tells).
    pub tells: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self::of_mode(MatchSettings::default().mode)
    }
}

impl Plan {
    /// A plan with no entries, and with the length of a match that `mode` asks for.
    pub fn of_mode(mode: &'static dyn Mode) -> Self {
        Self {
            entries: Vec::new(),
            mode,
            arenas: Vec::new(),
            seeds: None,
            first_seed: 1,
            seconds: mode.contest().seconds,
            team_size: None,
            free_for_all: false,
            traits: Skill::default(),
            overrides: Vec::new(),
            trust: Trust::default(),
            tells: false,
        }
    }

    /// The players that each entry has in a match.
    fn side_size(&self) -> usize {
        let size = self.team_size.unwrap_or(self.mode.contest().team_size);
        if self.mode.teams().is_empty() { 1 } else { size as usize }
    }

    /// Whether each match is between two entries.
    fn is_in_pairs(&self) -> bool {
        !self.free_for_all && !self.mode.is_cooperative()
    }

    /// The name of the mode, unless it is the default, which keys and commands leave out.
    fn other_mode(&self) -> Option<&'static str> {
        Some(self.mode.name()).filter(|&name| name != MatchSettings::default().mode.name())
    }

    /// The settings that all matches in `arena` share.
    fn settings(&self, arena: &Path) -> MatchSettings {
        MatchSettings {
            arena: arena.to_owned(),
            mode: self.mode,
            time_limit_s: Some(self.seconds),
            ..MatchSettings::default()
        }
    }
}

/// One of several equal parts of a tournament's matches, so that several machines can share the
/// work.
///
/// It is parsed from text such as `2/8`. The shards may be numbered from 0 or from 1, since shard 8
/// of 8 is the same as shard 0.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The shard that holds every match.
    pub const WHOLE: Self = Self { number: 0, count: 1 };

    /// The items of `all` that fall to this shard.
    pub(crate) fn share_of<I: Iterator>(self, all: I) -> StepBy<Skip<I>> {
        all.skip(self.number % self.count).step_by(self.count)
    }
}

impl std::str::FromStr for Shard {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let parsed = typed.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = parsed.map(|(number, count)| Self { number, count });
        shard
            .filter(|shard| shard.count > 0 && shard.number <= shard.count)
            .ok_or_else(|| Error::new("expected I/N, such as 2/8, with I no greater than N"))
    }
}

/// A tournament whose entries have been read. [`Tournament::play`] plays it, and
/// [`Tournament::report`] writes its standings.
pub struct Tournament {
    content: Content,
    plan: Plan,
    /// The files to write, in the order of [`journal::REPORTS`].
    reports: Vec<OutputFile>,
    journal: Journal,
    entries: Entries,
    arenas: Vec<Arena>,
    planned_matches: Vec<PlannedMatch>,
    planned_rounds: Vec<PlannedMatch>,
}

impl Tournament {
    /// Reads the entries and the arenas. The results go to `folder`, which may hold those of
    /// earlier runs.
    pub fn open(content: &Content, plan: Plan, folder: &Path) -> Result<Self> {
        let is_no_entry = |path: &Path| {
            let is_traits = matches!(&plan.traits, Skill::File(file) if is_same(file, path));
            is_traits || is_same(folder, path) || journal::is_output(path)
        };
        let private = [&plan.entries[..], &[folder.to_owned()]].concat();
        let runner = Runner::new(plan.trust, plan.seconds, private);
        let mut entries =
            Entries::gather(content, &plan.entries, &plan.traits, &is_no_entry, runner, plan.mode)?;
        overrides::apply(&plan.overrides, &mut entries.accepted, content.registry().vocabulary())?;
        schedule::check_mode(&plan, entries.accepted.len())?;
        let arenas = Arena::all_of(content, &plan)?;
        let planned_matches = schedule::plan_matches(&plan, &entries.accepted, &arenas)?;
        let mut inputs = [&plan.entries[..], &plan.arenas].concat();
        if let Skill::File(file) = &plan.traits {
            inputs.push(file.clone());
        }
        let reports = OutputFile::claim_in(folder, &journal::REPORTS, &inputs)?;
        let journal = Journal::open(folder, &entries.accepted)?;
        Ok(Self {
            content: content.clone(),
            planned_rounds: schedule::plan_rounds(&plan, &planned_matches),
            plan,
            reports,
            journal,
            entries,
            arenas,
            planned_matches,
        })
    }

    /// Messages to show before the matches begin, about files that were refused, passed over or
    /// copied.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let rejected = self.entries.rejected.iter();
        let rejected = rejected.map(|rejected| format!("an entry cannot play: {}", rejected.error));
        let copies = self.entries.accepted.iter().filter_map(|entry| {
            let first = self.entries.original_of(entry)?;
            Some(ringer_rules::printable(&format!("{} is the same as {}", entry.file, first.file)))
        });
        let size = self.plan.side_size();
        let benched = self.entries.accepted.iter().filter_map(move |entry| {
            let count = Some(entry.team.as_ref()?.places.len()).filter(|&count| count > size)?;
            let news =
                format!("{} has {count} members, and only the first {size} play", entry.file);
            Some(ringer_rules::printable(&news))
        });
        let copies = copies.chain(self.disguised_copies());
        copies.chain(benched).chain(rejected).chain(self.entries.passed_over.iter().cloned())
    }

    /// Writes the report files from the matches that any run has played so far, and returns a
    /// summary for a terminal.
    pub fn report(&self) -> Result<String> {
        // When shards share the folder, the last to finish must also be the last to write.
        let _lock = self.journal.lock();
        let results = self.results();
        let standings = Standings::of(self, &results);
        let matches: String = results.iter().map(|(_, played)| line_of(played)).collect();
        let json = serde_json::to_string_pretty(&standings).map_err(Error::new)? + "\n";
        let contents = [
            matches.into_bytes(),
            json.into_bytes(),
            report::spreadsheet(&standings).csv(),
            report::page(self, &standings, &results).into_bytes(),
            mode_report::players(&standings).csv(),
        ];
        // The folder may hold the results of another mode, which has other columns.
        let statistics = self.content.registry().modes().flat_map(|mode| mode.statistics());
        let own: Vec<_> =
            statistics.map(|it| it.name).chain([mode_figures::CLEARED, report::TELL_AUC]).collect();
        OutputFile::write_all_dropping(&self.reports, &contents, &own)?;
        let findings = findings::summary(results.iter().map(|(_, played)| played));
        let findings = findings.map(|text| text + "\n\n").unwrap_or_default();
        Ok(findings + &report::summary(&standings))
    }

    /// The planned matches that any run has played, each with its result.
    fn results(&self) -> Vec<(&PlannedMatch, MatchResult)> {
        let known = self.journal.read();
        (self.planned_matches.iter())
            .filter_map(|planned| Some((planned, known.get(&planned.key)?.clone())))
            .filter(|(planned, played)| planned.sides.len() == played.players.len())
            .map(|(planned, played)| (planned, self.labelled(planned, played)))
            .collect()
    }

    /// Fills in a result with the names that its entries have in this run, its winner and its
    /// command.
    fn labelled(&self, planned: &PlannedMatch, mut played: MatchResult) -> MatchResult {
        for (side, &entry) in played.players.iter_mut().zip(&planned.sides) {
            let entry = &self.entries.accepted[entry];
            side.report.name = entry.label.clone();
            side.file = entry.file.clone();
            side.traits = entry.traits();
        }
        let has_failed = matches!(&played.players[..], [only] if !only.cleared);
        played.winner = sides::leader_of(&played.players).filter(|_| !has_failed);
        let arena = &self.arenas[planned.arena];
        let bots = played.players.iter().map(|side| format!(" --bot {}", quoted(&side.file)));
        let sides = planned.sides.iter().map(|&entry| &self.entries.accepted[entry]);
        let bots = bots.chain([overrides::options(&self.plan.overrides, sides)]);
        let traits = self.plan.traits.typed().map(|typed| format!(" --traits {}", quoted(&typed)));
        let mode = self.plan.other_mode().map(|name| format!(" --mode {}", quoted(name)));
        let size = self.plan.mode.teams().first().map(|_| self.plan.side_size());
        let mode = mode
            .map(|mode| mode + &size.map(|it| format!(" --team-size {it}")).unwrap_or_default());
        let program = Project::of(self.content.registry()).map_or("ringer", |project| project.name);
        played.command = format!(
            "{program} simulate{} --arena {}{}{}{} --seed {} --seconds {} --record match.replay{THEN}{program} replay match.replay",
            mode.unwrap_or_default(),
            quoted(&arena.typed.to_string_lossy()),
            bots.collect::<String>(),
            traits.unwrap_or_default(),
            self.program_options(planned),
            planned.seed,
            self.plan.seconds
        );
        MatchResult { arena: arena.name.clone(), ..played }
    }

    /// The options with which `simulate` runs a match's programs as the tournament did.
    fn program_options(&self, planned: &PlannedMatch) -> String {
        let entries = planned.sides.iter().map(|&entry| &self.entries.accepted[entry]);
        let programs: Vec<_> = entries.clone().filter(|entry| entry.has_program()).collect();
        let with_parts = entries.filter(|entry| {
            entry.has_program() || entry.chart.has_includes() || entry.team.is_some()
        });
        let classes: BTreeSet<_> = with_parts.flat_map(|entry| &entry.loose_in).collect();
        let classes =
            classes.iter().map(|it| format!(" --class {}", quoted(&it.to_string_lossy())));
        let trust = programs.first().map(|_| format!(" {}", self.plan.trust.option()));
        classes.chain(trust).collect()
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Separates two shell commands. The PowerShell that comes with Windows has no `&&`.
const THEN: &str = if cfg!(windows) { "; " } else { " && " };

/// Quotes `word` for this platform's shell, whatever a student has called their file.
pub fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        word.to_owned()
    } else {
        // PowerShell doubles the quote.
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}
