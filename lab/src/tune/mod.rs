//! Searches a behaviour's parameters for the values that do best against given opponents.
//!
//! The search is noisy and would flatter itself, so its result is then compared with the file as it
//! was, on seeds that the search never played.

mod matches;
mod report;
mod search;

pub use report::{Change, Record, Report, Verdict};

use crate::tournament::Skill;
use matches::Matches;
use ringer_bots::language::{NamedParameter, Values};
use ringer_bots::{Chart, Override};
use ringer_game::content::{Content, Kind, read_at_most, read_behaviour};
use ringer_game::simulation::{MatchSettings, Mode};
use ringer_game::{Context, Error, FileKind, OutputFile, Result};
use ringer_rules::Random;
use ringer_rules::files::{MAX_FILE_BYTES, Source, normal_name, resaved};
use search::Search;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// The tuner adds this comment to its output, and replaces no file that lacks it.
const MARK: &str = "// The parameters were set by `bot tune`.";
const TUNED: FileKind = FileKind::new("tuned bot", |text| text.contains(MARK));
const MAX_MATCHES: u64 = 10_000_000;

/// What to tune, and how hard. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The behaviour file, or the name of a shipped bot.
    pub bot: PathBuf,
    /// The opponents, by name or path. Each seed is played against each.
    pub opponents: Vec<PathBuf>,
    /// The mode of every match. It must set players against each other.
    pub mode: &'static dyn Mode,
    /// The arenas, which the seeds take in turn. If there are none, a tournament's are used.
    pub arenas: Vec<PathBuf>,
    /// The length of a match, in seconds of game time. Without it, a tournament's length is used.
    pub seconds: Option<f32>,
    /// The skill of the bots that are given by path.
    pub traits: Skill,
    /// Values for the opponents' parameters, and for those of the bot that are not to be searched.
    pub overrides: Vec<Override>,
    /// How many times the search draws candidates and learns from them.
    pub generations: u32,
    /// The seeds that each candidate plays, from both sides.
    pub seeds: u32,
    /// The fresh seeds on which the result is compared with the file as it was. At least 2.
    pub test_seeds: u32,
    /// Fixes the search and every match.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            bot: PathBuf::new(),
            opponents: Vec::new(),
            mode: MatchSettings::default().mode,
            arenas: Vec::new(),
            seconds: None,
            traits: Skill::Own,
            overrides: Vec::new(),
            generations: 15,
            seeds: 4,
            test_seeds: 50,
            seed: 0,
        }
    }
}

/// A search that is ready to run.
pub struct Tuner {
    plan: Plan,
    content: Content,
    /// The file as it was saved.
    saved: Vec<u8>,
    /// The parameters that are searched.
    searched: Vec<NamedParameter>,
    /// The values that the plan's overrides give to the others.
    fixed: Values,
    matches: Matches,
    output: OutputFile,
}

impl Tuner {
    /// Reads the bots and the arenas, and makes sure that the result can be written to `out`.
    pub fn open(content: &Content, plan: Plan, out: &Path) -> Result<Self> {
        let mut content = content.clone();
        let found = content.find(Kind::BOT, &plan.bot)?;
        let file = content.file(&found.path).unwrap_or_default();
        let source = read_behaviour(&file)?;
        let chart = Chart::load(&source, content.registry().vocabulary()).map_err(Error::new)?;
        if (chart.has_program() || chart.has_includes()) && !are_neighbours(&file, out) {
            let (file, out) = (file.display(), out.display());
            return Err(Error::new(format!(
                "{out} must be in the same folder as {file}, which uses other files there"
            )));
        }
        let (matches, fixed) = Matches::open(&content, &plan)?;
        let is_free = |it: &&NamedParameter| it.min < it.max && !fixed.contains_key(&it.name);
        let searched: Vec<_> =
            chart.behaviour().parameters.iter().filter(is_free).cloned().collect();
        if searched.is_empty() {
            let example = r#"parameters: [(name: "near", value: 6, min: 2, max: 20)]"#;
            return Err(Error::new(match chart.behaviour().parameters.is_empty() {
                true => format!(
                    "{} has nothing to tune; declare `{example}`, and write `$near` in place of a number",
                    file.display()
                ),
                false => format!("{} has no parameter that is free to change", file.display()),
            }));
        }
        let mut inputs = matches.files();
        inputs.extend(source.included().iter().map(|it| file.with_file_name(&it.path)));
        let output = OutputFile::claim(out, TUNED, &inputs)?;
        let saved = read_at_most(&file, MAX_FILE_BYTES as u64)?;
        let tuner = Self { plan, content, saved, searched, fixed, matches, output };
        match tuner.total_matches() {
            ..=MAX_MATCHES => Ok(tuner),
            total => {
                Err(Error::new(format!("that is {total} matches, and the most is {MAX_MATCHES}")))
            }
        }
    }

    /// How many matches [`Self::run`] plays.
    pub fn total_matches(&self) -> u64 {
        let candidates = Search::population(self.searched.len()) as u64;
        let searching =
            (candidates * u64::from(self.plan.generations)).saturating_mul(self.plan.seeds.into());
        let seeds = searching.saturating_add(2 * u64::from(self.plan.test_seeds));
        seeds.saturating_mul(self.matches.per_seed() as u64)
    }

    /// Searches, tests the result and writes it. It plays `jobs` matches at a time, which changes
    /// nothing but the speed. `progress` is given the number of matches that have just been done.
    pub fn run(&self, jobs: NonZeroUsize, progress: impl Fn(u64) + Sync) -> Result<Report> {
        let Plan { generations, seeds, test_seeds, seed, .. } = self.plan;
        let players = self.matches.players(jobs, &progress)?;
        // The search has even seeds and the test odd ones, far from those that a tournament plays.
        let first = (1 << 32) + 2 * Random::new(seed, 0).index(1 << 30) as u64;
        let (mut even, odd) = ((first..).step_by(2), (first + 1..).step_by(2));

        let declared: Values = self.searched.iter().map(|it| (it.name.clone(), it.value)).collect();
        let mut search = Search::new(&self.searched, seed)?;
        let mut best = declared.clone();
        for _ in 0..generations {
            // The candidates of one generation share their seeds, so luck favours none of them.
            let seeds: Vec<_> = even.by_ref().take(seeds as usize).collect();
            let candidates = search.ask();
            let scores = players.mean_leads(&candidates, &seeds)?;
            let scored = candidates.into_iter().zip(&scores);
            let playable = scored.filter_map(|(values, score)| Some((values, (*score)?)));
            best = playable.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |(values, _)| values);
            search.tell(&scores)?;
        }
        // The centre of the search has had less luck than its best candidate, but may break a rule
        // between two parameters, such as that `near_m` is no more than `far_m`.
        let tuned = Some(search.centre()).filter(|it| self.matches.can_play(it)).unwrap_or(best);

        let seeds: Vec<_> = odd.take(test_seeds as usize).collect();
        let leads = players.leads(&[declared, tuned.clone()], &seeds)?;
        let report = Report::new(&self.searched, &tuned, &leads, self.matches.per_seed());
        self.write(tuned)?;
        Ok(report)
    }

    fn write(&self, mut values: Values) -> Result<()> {
        values.extend(self.fixed.iter().map(|(name, value)| (normal_name(name), *value)));
        let vocabulary = self.content.registry().vocabulary();
        let tuned = Source::new(&self.plan.bot.display().to_string(), &self.saved)
            .and_then(|source| vocabulary.with_values(&source, &values))
            .context(|| "cannot write the tuned values".to_owned())?;
        let text = match tuned.text().starts_with(MARK) {
            true => tuned.text().to_owned(),
            false => format!("{MARK}\n{}", tuned.text()),
        };
        self.output.write(&resaved(&text, &self.saved))
    }
}

fn are_neighbours(one: &Path, other: &Path) -> bool {
    let folder = |file: &Path| file.with_file_name(".").canonicalize().ok();
    folder(one) == folder(other)
}
