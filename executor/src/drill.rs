//! `ringer drill`

use crate::options::Set;
use crate::output::print_json;
use crate::program::Program;
use ringer_game::{Project, Result, print_line};
use ringer_lab::drill::{Drill, Keeping, MAX_SEEDS, Trainee, Verdict};
use ringer_lab::sheet::{Cell, Sheet};
use ringer_lab::tournament::{Skill, quoted};
use ringer_rules::printable;
use serde::Serialize;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// The exit status if a drill was failed. An error gives 1, and a wrong option 2.
const FAILED: i32 = 3;

#[derive(clap::Args)]
#[command(after_help = "\
The exit status is 0 if every drill is passed, 3 if any is failed, and 1 if they cannot be played.

Examples:
  ringer drill --list
  ringer drill mine.ron
  ringer drill mine.py 2 heal-unseen
  ringer drill team.ron week5 --json")]
pub struct Arguments {
    /// A behaviour's name or file, a program, or a team's file
    #[arg(required_unless_present = "list")]
    bot: Option<PathBuf>,
    /// Shipped drills by name or number, files, or folders of them [default: every shipped drill]
    #[arg(value_name = "DRILL")]
    drills: Vec<PathBuf>,
    /// Show what each drill asks, and play nothing. No bot is then named
    #[arg(long, conflicts_with = "json")]
    list: bool,
    /// The skill of the bot: a tournament's `default`, a file of traits, or its `own`
    #[arg(long, value_name = "FILE", default_value = "default")]
    traits: Skill,
    #[command(flatten)]
    set: Set,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// How many seeds to play [default: each drill's own number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_SEEDS as i64))]
    seeds: Option<u32>,
    /// The folder for the replays
    #[arg(long, value_name = "DIR", default_value = "drill-replays")]
    out: PathBuf,
    /// The drills of which a replay is kept
    #[arg(long, value_enum, default_value_t)]
    keep: Keeping,
    /// Drills at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    drills: Vec<Outcome>,
    /// What play showed of the bot's chart, over all the drills.
    findings: Vec<String>,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    verdict: Verdict,
    replay: Option<PathBuf>,
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let Arguments { bot, drills, list, traits, set, seed, seeds, out, keep, jobs, json } =
        arguments;
    let content = program.content()?;
    let Some(bot) = bot.clone().filter(|_| !list) else {
        print_list(&Drill::find_all(&content, &Vec::from_iter(bot.into_iter().chain(drills)))?);
        return Ok(());
    };
    let drills = Drill::find_all(&content, &drills)?;
    let mut trainee = Trainee::new(&content, &program.state()?, &bot, &traits, &set.overrides)?;
    trainee.first_seed = seed;
    trainee.seeds = seeds;
    trainee.replays = out;
    trainee.keeping = keep;

    let jobs = jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let (name, mut outcomes) = (Project::program_of(&program.registry), Vec::new());
    trainee.play_all(&drills, jobs, |drill, verdict, replay| {
        if !json {
            print_outcome(name, drill, &verdict, replay.as_deref());
        }
        outcomes.push(Outcome { verdict, replay });
    })?;
    let findings = trainee.findings(outcomes.iter().map(|outcome| &outcome.verdict));
    let passed = outcomes.iter().filter(|outcome| outcome.verdict.passed).count();
    let report = Report { passed, failed: drills.len() - passed, drills: outcomes, findings };
    if json {
        print_json(&report)?;
    } else {
        if !report.findings.is_empty() {
            print_line("\nWhat play showed:");
        }
        report.findings.iter().for_each(|finding| print_line(&printable(&format!("  {finding}"))));
        print_line(&format!("\nDrills passed: {passed} of {}", drills.len()));
    }
    if report.failed > 0 {
        drop(trainee);
        std::process::exit(FAILED);
    }
    Ok(())
}

fn print_list(drills: &[Drill]) {
    let row = |drill: &Drill| {
        vec![("drill", Cell::text(drill.name())), ("task", Cell::text(drill.task()))]
    };
    print_line(&drills.iter().map(row).collect::<Sheet>().text());
}

fn print_outcome(program: &str, drill: &Drill, verdict: &Verdict, replay: Option<&Path>) {
    let word = if verdict.passed { "pass" } else { "FAIL" };
    print_line(&printable(&format!("{word}  {}: {}", drill.name(), verdict.score())));
    let mut details = Vec::new();
    if let Some(failure) = verdict.failures().next().filter(|_| !verdict.passed) {
        details.push(("task", drill.task().to_owned()));
        details.push(("why", failure.sentence()));
        details.push(("hint", drill.hint().to_owned()));
    }
    let watch = |file: &Path| format!("{program} replay {}", quoted(&file.to_string_lossy()));
    details.extend(replay.map(|file| ("watch", watch(file))));
    for (label, text) in details.iter().filter(|(_, text)| !text.is_empty()) {
        print_line(&printable(&format!("      {label:<6}{text}")));
    }
}
