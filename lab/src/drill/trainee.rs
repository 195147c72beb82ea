//! One user's own bot or team, played through drills.

use super::Drill;
use super::stage::{Member, Stage};
use super::verdict::{Verdict, findings};
use crate::tournament::{Skill, copies_as_entered};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use ringer_bots::{Chart, Override};
use ringer_game::content::{Content, Kind, read_behaviour};
use ringer_game::programs::Programs;
use ringer_game::team_file::TeamFile;
use ringer_game::{Context, Error, Result, StateDir};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The drills of which a replay is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Keeping {
    /// Those that are failed
    #[default]
    Failed,
    /// Every one, with a failed seed if it has any
    All,
    /// None
    None,
}

/// A bot or a team that is ready for drills. Its program runs with the user's own rights.
pub struct Trainee {
    /// The first seed of each drill.
    pub first_seed: u32,
    /// How many seeds are played, if not each drill's own number.
    pub seeds: Option<u32>,
    /// The folder for the replays. It is made once there is one.
    pub replays: PathBuf,
    /// The drills of which a replay is kept.
    pub keeping: Keeping,
    content: Content,
    behaviours: Vec<PathBuf>,
    /// What the user calls each of the behaviours.
    labels: Vec<String>,
    members: Vec<Member>,
    overrides: Vec<Override>,
    /// Each behaviour that is played from a copy, with its original, beside which its program lies.
    copies: Vec<(PathBuf, PathBuf)>,
}

/// The real file behind the name or the path of a bot. Given so, a shipped bot gets a tournament's
/// traits like any other.
pub(crate) fn file_of_bot(content: &Content, typed: &Path) -> Result<PathBuf> {
    let mut content = content.clone();
    let found = content.find(Kind::BOT, typed)?;
    Ok(content.file(&found.path).unwrap_or(typed.to_owned()))
}

/// Gives each override the place of its bot among `files`, so that none reaches a drill's own bots.
fn by_place(content: &Content, overrides: &[Override], files: &[PathBuf]) -> Result<Vec<Override>> {
    let vocabulary = content.registry().vocabulary();
    let load = |file: &PathBuf| Chart::load(&read_behaviour(file)?, vocabulary).map_err(Error::new);
    let charts = files.iter().map(load).collect::<Result<Vec<_>>>()?;
    let bots: Vec<_> =
        files.iter().zip(&charts).map(|(file, it)| (&**file, it.behaviour())).collect();
    let mut placed = Vec::new();
    for (place, values) in (1..).zip(Override::assign(overrides, &bots).map_err(Error::new)?) {
        let at_place = |(name, value)| Override { bot: Some(format!("{place}")), name, value };
        placed.extend(values.into_iter().map(at_place));
    }
    Ok(placed)
}

impl Trainee {
    /// Reads a behaviour, a program or a team, and gives it `skill` and the values in `overrides`.
    pub fn new(
        content: &Content,
        state: &StateDir,
        typed: &Path,
        skill: &Skill,
        overrides: &[Override],
    ) -> Result<Self> {
        let file = file_of_bot(content, typed)?;
        let (mut behaviours, mut labels, mut members) = (Vec::new(), Vec::new(), Vec::new());
        match TeamFile::find(content, &file) {
            None => {
                behaviours.push(file);
                members.push(Member::default());
            }
            Some((file, source)) => {
                let team = TeamFile::parse(&source).map_err(Error::new)?;
                for (member, path) in
                    team.members.iter().zip(team.member_paths(content, &file, &source)?)
                {
                    let path = file_of_bot(content, &path)?;
                    let known = behaviours.iter().position(|known| *known == path);
                    members.push(Member::of_team(&team, member, known.unwrap_or(behaviours.len())));
                    if known.is_none() {
                        behaviours.push(path);
                        labels.push(member.bot.clone());
                    }
                }
            }
        }
        let overrides = by_place(content, overrides, &behaviours)?;
        let mut copies = Vec::new();
        let note = |copy: &Path, original: &Path| copies.push((copy.into(), original.into()));
        let behaviours =
            copies_as_entered(content, || Ok(state.clone()), &behaviours, skill, note)?;
        Ok(Self {
            first_seed: 1,
            seeds: None,
            replays: PathBuf::new(),
            keeping: Keeping::None,
            content: content.clone(),
            behaviours,
            labels,
            members,
            overrides,
            copies,
        })
    }

    /// Plays a drill, and gives the verdict with the file of its replay if one was kept.
    pub fn play(&self, drill: &Drill) -> Result<(Verdict, Option<PathBuf>)> {
        let mut stage = Stage::load(&self.content, drill, &self.behaviours, &self.overrides)?;
        let programs = || {
            let mut programs = Programs::waiting();
            for (copy, original) in &self.copies {
                programs.set_home_of_copy(copy, original);
            }
            programs
        };
        let first = u64::from(self.first_seed);
        let seeds = first..first + u64::from(self.seeds.unwrap_or(drill.seeds()).max(1));
        let verdict = stage.examine(&programs, &self.members, seeds)?;
        let is_kept = match self.keeping {
            Keeping::Failed => !verdict.passed,
            Keeping::All => true,
            Keeping::None => false,
        };
        if !is_kept {
            return Ok((verdict, None));
        }
        let cannot_write = || format!("cannot write {}", self.replays.display());
        std::fs::create_dir_all(&self.replays).context(cannot_write)?;
        let file = self.replays.join(format!("{}.replay", drill.name));
        let seed = verdict.failures().next().map_or(first, |play| play.seed);
        // What the program prints is shown for this one play, where it helps to find the fault.
        stage.play(programs().echoing(true), &self.members, seed, Some(&file))?;
        Ok((verdict, Some(file)))
    }

    /// Plays `drills`, `jobs` at a time, and calls `report` with the outcome of each in their order.
    pub fn play_all(
        &self,
        drills: &[Drill],
        jobs: NonZeroUsize,
        report: impl FnMut(&Drill, Verdict, Option<PathBuf>) + Send,
    ) -> Result<()> {
        // A job waits for the disk and for assets, so it must not hold up rayon's global pool.
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get().min(drills.len())).build();
        let queue = Mutex::new((report, 0, BTreeMap::new()));
        pool.context(|| "cannot start a job".to_owned())?.install(|| {
            drills.iter().enumerate().par_bridge().try_for_each(|(number, drill)| {
                let outcome = self.play(drill)?;
                let (report, next, waiting) =
                    &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
                waiting.insert(number, outcome);
                while let Some((verdict, replay)) = waiting.remove(&*next) {
                    report(&drills[*next], verdict, replay);
                    *next += 1;
                }
                Ok(())
            })
        })
    }

    /// What play showed of the bot's chart in all of these drills together, in whole sentences.
    pub fn findings<'a>(&self, verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<String> {
        findings(vec![Default::default(); self.behaviours.len()], verdicts, &self.labels)
    }
}
