//! `ringer bot tune`

use crate::options::{Set, seconds};
use crate::output::print_json;
use crate::program::Program;
use indicatif::{ProgressBar, ProgressStyle};
use ringer_game::{Error, Result, print_line};
use ringer_lab::tournament::Skill;
use ringer_lab::tune::{Plan, Tuner};
use ringer_rules::printable;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "\
A parameter that --set gives a value is held there, and the others are searched.

Examples:
  ringer bot tune mine.ron --against regular --out tuned.ron
  ringer bot tune mine.ron --against regular --against veteran --generations 40 --out tuned.ron")]
pub struct Arguments {
    /// A behaviour file that declares `parameters`
    file: PathBuf,
    /// An opponent's name or file; give it again for more
    #[arg(long, required = true, value_name = "BOT")]
    against: Vec<PathBuf>,
    /// The file to write, which is FILE with the tuned values
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to play
    #[arg(long)]
    mode: Option<String>,
    /// An arena's name or file; give it again for more [default: as in a tournament]
    #[arg(long = "arena", value_name = "NAME_OR_FILE")]
    arenas: Vec<PathBuf>,
    /// Game seconds in a match [default: as in a tournament]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The skill of the bots given by path: each bot's `own`, a tournament's `default`, or a file of traits
    #[arg(long, value_name = "FILE", default_value = "own")]
    traits: Skill,
    #[command(flatten)]
    set: Set,
    /// Rounds of the search, each with ten or more candidates
    #[arg(long, value_name = "N", default_value_t = Plan::default().generations, value_parser = clap::value_parser!(u32).range(1..))]
    generations: u32,
    /// Seeds that each candidate plays, from both sides
    #[arg(long, value_name = "N", default_value_t = Plan::default().seeds, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Fresh seeds on which the result is compared with FILE
    #[arg(long, value_name = "N", default_value_t = Plan::default().test_seeds, value_parser = clap::value_parser!(u32).range(5..))]
    test_seeds: u32,
    /// Fixes the search and its matches
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Matches at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let mut plan = Plan::default();
    if let Some(name) = &arguments.mode {
        plan.mode = program.registry.mode_named(name)?;
    }
    plan.bot = arguments.file;
    plan.opponents = arguments.against;
    plan.arenas = arguments.arenas;
    plan.seconds = arguments.seconds.map(|length| length.as_secs_f32());
    plan.traits = arguments.traits;
    plan.overrides = arguments.set.overrides;
    plan.generations = arguments.generations;
    plan.seeds = arguments.seeds;
    plan.test_seeds = arguments.test_seeds;
    plan.seed = arguments.seed;
    let Arguments { out, jobs, json, .. } = arguments;
    let tuner = Tuner::open(&program.content()?, plan, &out)?;

    let (total, done) = (tuner.total_matches(), AtomicU64::new(0));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    let bar = ProgressBar::new(total).with_style(style.map_err(Error::new)?);
    let jobs = jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let report = tuner.run(jobs, |played| {
        bar.inc(played);
        let before = done.fetch_add(played, Ordering::Relaxed);
        // A log, such as a batch job's, gets a line for each tenth.
        if bar.is_hidden() && before * 10 / total != (before + played) * 10 / total {
            eprintln!("{} of {total} matches played", before + played);
        }
    });
    bar.finish_and_clear();
    if json {
        return print_json(&report?);
    }
    print_line(&report?.to_string());
    print_line(&printable(&format!("The tuned bot is {}", out.display())));
    Ok(())
}
