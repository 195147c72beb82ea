//! Ranks behaviour files by playing them against each other.
//!
//! A match is known by a hash of all that decides it. Results are kept under those keys as they
//! come, so a run that is resumed, sharded or given one changed entry plays only what is missing.

mod class;
mod entries;
mod fixtures;
mod journal;
mod listing;
mod playing;
mod rating;
mod report;
mod roll;
mod skill;
mod standings;

pub use entries::as_entered;
pub use skill::Skill;

use entries::Entries;
use fixtures::{Fixture, Ground};
use journal::{Journal, Played};
use ringer_game::content::Content;
use ringer_game::lines::line_of;
use ringer_game::{Error, OutputFile, Result};
use standings::Standings;
use std::path::{Path, PathBuf};

/// What to play. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Behaviour files, folders or zips of them, or the names of shipped bots.
    pub entries: Vec<PathBuf>,
    /// Names or paths; with none, the default arena.
    pub arenas: Vec<PathBuf>,
    /// Seeds 1 to this are played. With none: 5 for a round robin of three or more, and else 30.
    pub seeds: Option<u32>,
    pub seconds: f32,
    /// Everyone in each match, in place of pairs.
    pub free_for_all: bool,
    pub traits: Skill,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            arenas: Vec::new(),
            seeds: None,
            seconds: 60.0,
            free_for_all: false,
            traits: Skill::default(),
        }
    }
}

/// One of several equal parts of the matches. The numbers may start at 0 or at 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 0, count: 1 };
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

pub struct Tournament {
    content: Content,
    plan: Plan,
    /// In the order of [`journal::REPORTS`].
    reports: Vec<OutputFile>,
    journal: Journal,
    entries: Entries,
    grounds: Vec<Ground>,
    fixtures: Vec<Fixture>,
}

impl Tournament {
    /// Reads the entries and the arenas. `folder` takes the results, and may hold earlier ones.
    pub fn open(content: &Content, plan: Plan, folder: &Path) -> Result<Self> {
        let is_no_entry = |path: &Path| {
            let is_traits = matches!(&plan.traits, Skill::File(file) if is_same(file, path));
            is_traits || is_same(folder, path) || journal::is_output(path)
        };
        let entries = Entries::gather(content, &plan.entries, &plan.traits, &is_no_entry)?;
        let grounds = Ground::all_of(content, &plan)?;
        let fixtures = fixtures::draw(&plan, &entries.accepted, &grounds)?;
        let mut inputs = [&plan.entries[..], &plan.arenas].concat();
        if let Skill::File(file) = &plan.traits {
            inputs.push(file.clone());
        }
        let reports = OutputFile::claim_in(folder, &journal::REPORTS, &inputs)?;
        let journal = Journal::open(folder, &entries.accepted)?;
        Ok(Self { content: content.clone(), plan, reports, journal, entries, grounds, fixtures })
    }

    /// What the user should hear of before the matches begin: files refused, passed over or copied.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let rejected = self.entries.rejected.iter();
        let rejected = rejected.map(|rejected| format!("an entry cannot play: {}", rejected.error));
        let copies = self.entries.accepted.iter().filter_map(|entry| {
            let first = self.entries.original_of(entry)?;
            Some(ringer_rules::printable(&format!("{} is the same as {}", entry.file, first.file)))
        });
        copies.chain(rejected).chain(self.entries.passed_over.iter().cloned())
    }

    /// Writes the reports on every match that has been played, by any run. Gives a summary.
    pub fn report(&self) -> Result<String> {
        // Of shards that share the folder, the last to finish must be the last to write.
        let _turn = self.journal.take_turn();
        let known = self.journal.read();
        let results: Vec<(&Fixture, Played)> = (self.fixtures.iter())
            .filter_map(|fixture| Some((fixture, known.get(&fixture.key)?.clone())))
            .filter(|(fixture, played)| fixture.sides.len() == played.players.len())
            .map(|(fixture, played)| (fixture, self.labelled(fixture, played)))
            .collect();
        let standings = Standings::of(self, &results);
        let matches: String = results.iter().map(|(_, played)| line_of(played)).collect();
        let json = serde_json::to_string_pretty(&standings).map_err(Error::new)? + "\n";
        let contents = [
            matches.into_bytes(),
            json.into_bytes(),
            report::spreadsheet(&standings).csv(),
            report::page(self, &standings, &results).into_bytes(),
        ];
        OutputFile::write_all(&self.reports, &contents)?;
        Ok(report::summary(&standings))
    }

    /// A result under the names that its entries have in this run.
    fn labelled(&self, fixture: &Fixture, mut played: Played) -> Played {
        for (side, &entry) in played.players.iter_mut().zip(&fixture.sides) {
            let entry = &self.entries.accepted[entry];
            (side.report.name, side.file) = (entry.label.clone(), entry.file.clone());
            side.traits = entry.traits();
        }
        let best = played.players.iter().map(|side| side.report.score).max();
        let mut leaders = played.players.iter().filter(|side| Some(side.report.score) == best);
        played.winner = leaders
            .next()
            .filter(|_| leaders.next().is_none())
            .map(|side| side.report.name.clone());
        let ground = &self.grounds[fixture.ground];
        let bots = played.players.iter().map(|side| format!(" --bot {}", quoted(&side.file)));
        let traits = self.plan.traits.typed().map(|typed| format!(" --traits {}", quoted(&typed)));
        played.command = format!(
            "ringer simulate --arena {}{}{} --seed {} --seconds {} --record match.replay{THEN}ringer replay match.replay",
            quoted(&ground.typed.to_string_lossy()),
            bots.collect::<String>(),
            traits.unwrap_or_default(),
            fixture.seed,
            self.plan.seconds
        );
        Played { arena: ground.name.clone(), ..played }
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Between two commands. The PowerShell that comes with Windows has no `&&`.
const THEN: &str = if cfg!(windows) { "; " } else { " && " };

/// One word for this platform's shell, whatever a student has called their file.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        word.to_owned()
    } else {
        // PowerShell doubles the quote.
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}
