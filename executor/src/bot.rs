//! `ringer bot`

use crate::cues::Cues;
use crate::options::Set;
use crate::output::print_json;
use crate::program::Program;
use ringer_bots::diagram::Diagram;
use ringer_bots::{Chart, Override};
use ringer_game::content::{BehaviourAsset, Kind, read_behaviour, read_source};
use ringer_game::programs::Starter;
use ringer_game::team_file::TeamFile;
use ringer_game::tuning::Tunable;
use ringer_game::{Context, Error, Project, Result, print_line};
use ringer_lab::tournament::quoted;
use ringer_rules::files::Source;
use ringer_rules::printable;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a commented bot in Python or C#, which plays at once.
    #[command(group = clap::ArgGroup::new("language").required(true))]
    New {
        /// The folder for a bot in Python
        #[arg(long, value_name = "DIR", group = "language")]
        python: Option<PathBuf>,
        /// The folder for a bot in C#
        #[arg(long, value_name = "DIR", group = "language")]
        csharp: Option<PathBuf>,
    },
    /// Find the mistakes in behaviour files and teams.
    Check {
        /// Files, or the names of shipped bots
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        set: Set,
    },
    /// Run a chart with no game, and show where events, conditions and time take it.
    #[command(after_help = "\
The options count in the order in which they are given, and each may be given again.

Example:
  ringer bot trace starter --when EnemyVisible --wait 1 --unless EnemyVisible --wait 6")]
    Trace {
        /// A file, or the name of a shipped bot
        file: PathBuf,
        #[command(flatten)]
        cues: Cues,
        /// Print only the active innermost states after each step, as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        set: Set,
    },
    /// Print a chart as a Mermaid diagram, or as an image.
    Graph {
        /// A file, or the name of a shipped bot
        file: PathBuf,
        /// Print an SVG image
        #[arg(long)]
        svg: bool,
        #[command(flatten)]
        set: Set,
    },
    /// Search a behaviour's parameters for the values that win most.
    Tune(crate::tune::Arguments),
    /// Say how like a person a bot looks about and moves, feature by feature.
    Tells(crate::tells::Arguments),
    /// List every condition, action, measure and trait.
    Vocabulary,
}

pub fn run(program: &Program, command: Command) -> Result<()> {
    match command {
        Command::New { python: Some(folder), .. } => return new(program, Starter::PYTHON, &folder),
        Command::New { csharp, .. } => {
            return new(program, Starter::CSHARP, &csharp.unwrap_or_default());
        }
        Command::Check { files, set } => return check(program, &files, &set),
        Command::Trace { file, cues, json, set } => {
            return trace(&load(program, &file, &set)?, &cues, json);
        }
        Command::Graph { file, svg: true, set } => {
            print_line(Diagram::of(&load(program, &file, &set)?).to_svg().trim_end())
        }
        Command::Graph { file, svg: false, set } => {
            print_line(load(program, &file, &set)?.to_mermaid().trim_end())
        }
        Command::Tune(arguments) => return crate::tune::run(program, arguments),
        Command::Tells(arguments) => return crate::tells::run(program, arguments),
        Command::Vocabulary => print_line(program.registry.vocabulary().reference().trim_end()),
    }
    Ok(())
}

fn new(program: &Program, starter: Starter, folder: &Path) -> Result<()> {
    let files = starter.write_into(folder)?;
    let [behaviour, code] = [0, 1].map(|at| files[at].to_string_lossy());
    let name = Project::of(&program.registry).map_or("ringer", |project| project.name);
    print_line(&printable(&format!("Your bot is {behaviour} with {code}. To watch it play:")));
    let command = format!("{name} host --spectate --bot {} --bot rookie", quoted(&behaviour));
    print_line(&format!("  {}", printable(&command)));
    Ok(())
}

/// A file given by its path needs no data folder.
fn read(program: &Program, typed: &Path) -> Result<Source> {
    if typed.is_file() {
        return read_behaviour(typed);
    }
    let mut content = program.content()?;
    let found = content.find(Kind::BOT, typed)?;
    read_source(&content.file(&found.path).unwrap_or_default())
}

/// Reads each file, with the values that `--set` gives it.
fn read_all(program: &Program, typed: &[PathBuf], set: &Set) -> Result<Vec<Result<Source>>> {
    let mut sources: Vec<_> = typed.iter().map(|typed| read(program, typed)).collect();
    let vocabulary = program.registry.vocabulary();
    // A file that cannot be read has its own error to show, and may be the one that was meant.
    let parsed = sources.iter().map(|source| vocabulary.read(source.as_ref().ok()?).ok());
    let Some(behaviours) = parsed.collect::<Option<Vec<_>>>() else { return Ok(sources) };
    let bots: Vec<_> = typed.iter().map(PathBuf::as_path).zip(&behaviours).collect();
    let assigned = Override::assign(&set.overrides, &bots).map_err(Error::new)?;
    for (source, values) in sources.iter_mut().flatten().zip(assigned) {
        *source = vocabulary.with_values(source, &values).map_err(Error::new)?;
    }
    Ok(sources)
}

fn load(program: &Program, typed: &Path, set: &Set) -> Result<Chart> {
    let source = read_all(program, &[typed.to_owned()], set)?.swap_remove(0)?;
    if TeamFile::is_meant(&source) {
        return Err(Error::new(source.error_at(None, "it is a team; give the file of one member")));
    }
    Chart::load(&source, program.registry.vocabulary()).map_err(Error::new)
}

fn check(program: &Program, files: &[PathBuf], set: &Set) -> Result<()> {
    let (content, mut refused) = (program.content()?, 0);
    for (file, source) in files.iter().zip(read_all(program, files, set)?) {
        let checked = match TeamFile::find(&content, file) {
            Some((real, source)) => TeamFile::check(&content, &real, &source),
            None => source.and_then(|source| BehaviourAsset::check(&source, &content)),
        };
        match checked {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| eprintln!("{warning}\n"));
                let verdict = if warnings.is_empty() { "ok" } else { "ok, with warnings" };
                print_line(&printable(&format!("{}: {verdict}", file.display())));
            }
            Err(error) => {
                eprintln!("{error}\n");
                refused += 1;
            }
        }
    }
    match refused {
        0 => Ok(()),
        _ => Err(Error::new(format!("{refused} of {} checked cannot be played", files.len()))),
    }
}

fn trace(chart: &Chart, cues: &Cues, json: bool) -> Result<()> {
    let steps = chart.trace_cues(&cues.read(chart)?).context(|| "cannot trace".to_owned())?;
    if json {
        return print_json(&steps.iter().map(|step| &step.leaves).collect::<Vec<_>>());
    }
    for step in steps {
        let changes = step.changes.iter().map(|change| format!("  {change}"));
        let active = format!("  active: {}", step.leaves.join(", "));
        [step.title]
            .into_iter()
            .chain(changes)
            .chain([active])
            .for_each(|line| print_line(&printable(&line)));
    }
    Ok(())
}
