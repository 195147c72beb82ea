//! `ringer tournament`

use crate::options::{seconds, team_size};
use crate::program::Program;
use indicatif::{ProgressBar, ProgressStyle};
use ringer_game::{Error, Result, print_line};
use ringer_lab::tournament::{Plan, Shard, Skill, Tournament, Trust};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "\
Run the same command again to resume. It plays only the matches that are missing from --out.

Examples:
  ringer tournament submissions --out results
  ringer tournament moodle.zip regular veteran --traits class.ron --out results
  ringer tournament submissions teams/squad --mode ctf --out flags
  ringer tournament old.ron new.ron --out compare
  ringer tournament submissions --out results --shard 3/8")]
pub struct Arguments {
    /// Behaviour files, teams, programs such as mine.py, a class as a folder or a zip, or the names of shipped bots
    #[arg(required = true, value_name = "FILE_OR_DIR")]
    entries: Vec<PathBuf>,
    /// The folder for the standings, the matches and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Add a column that says how like people each bot moves; see `bot tells`
    #[arg(long)]
    tells: bool,
    #[command(flatten)]
    contest: Contest,
}

/// The options that `tournament` and `grade` share.
#[derive(clap::Args)]
pub struct Contest {
    /// What to play
    #[arg(long)]
    mode: Option<String>,
    /// Seeds for each pair and side [default: 5; 30 for two bots, a free-for-all or co-op]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seeds: Option<u32>,
    /// The lowest seed. Choose one that no bot was tuned on
    #[arg(long, value_name = "N", default_value_t = Plan::default().first_seed)]
    first_seed: u32,
    /// Game seconds in a match [default: the mode's own]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The players on each side; a single bot plays as copies [default: the mode's own]
    #[arg(long, value_name = "N", value_parser = team_size())]
    team_size: Option<u32>,
    /// An arena's name or file; give it again for more [default: the mode's own]
    #[arg(long = "arena", value_name = "NAME_OR_FILE")]
    arenas: Vec<PathBuf>,
    /// Put everyone in each match, in place of pairs
    #[arg(long)]
    free_for_all: bool,
    /// The skill of the bots given by path: `default`, a file of traits, or each bot's `own`
    #[arg(long, value_name = "FILE", default_value = "default")]
    traits: Skill,
    #[command(flatten)]
    set: crate::options::Set,
    /// Run the entries' programs unconfined, with all your rights
    #[arg(long)]
    trust_programs: bool,
    /// Matches at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Play only the Ith of N parts, counted from 0 or from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Contest {
    pub fn plan(&self, program: &Program, entries: Vec<PathBuf>) -> Result<Plan> {
        let mut plan = Plan::default();
        if let Some(name) = &self.mode {
            plan = Plan::of_mode(program.registry.mode_named(name)?);
        }
        plan.entries = entries;
        plan.arenas = self.arenas.clone();
        plan.seeds = self.seeds;
        plan.first_seed = self.first_seed;
        plan.seconds = self.seconds.map_or(plan.seconds, |length| length.as_secs_f32());
        plan.team_size = self.team_size;
        plan.free_for_all = self.free_for_all;
        plan.traits = self.traits.clone();
        plan.overrides = self.set.overrides.clone();
        plan.trust = Trust::of_option(self.trust_programs);
        Ok(plan)
    }

    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// Shows how many of the `things` have been played. The bar goes when the closure is dropped.
pub fn progress_in(things: &'static str) -> Result<impl FnMut(u64, u64) + Send> {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).map_err(Error::new)?;
    let bar = ProgressBar::no_length().with_style(style);
    Ok(move |done, total| {
        let is_first = bar.length().is_none();
        bar.set_length(total);
        bar.set_position(done);
        if is_first {
            bar.reset_eta();
        }
        // A log, such as a batch job's, gets a line for each tenth.
        if bar.is_hidden() && (is_first || done * 10 % total < 10) {
            eprintln!("{done} of {total} {things} played");
        }
    })
}

pub fn run(program: &Program, Arguments { entries, out, tells, contest }: Arguments) -> Result<()> {
    let mut plan = contest.plan(program, entries)?;
    plan.tells = tells;
    let tournament = Tournament::open(&program.content()?, plan, &out)?;
    for warning in tournament.warnings() {
        eprintln!("warning: {warning}");
    }
    tournament.play(contest.shard(), contest.jobs(), progress_in("matches")?)?;
    print_line(&tournament.report()?);
    print_line(&format!("The report is {}", out.join("report.html").display()));
    Ok(())
}
